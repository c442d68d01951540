//! Looks at the lines below the current one, where they decide how it is read.

use itertools::PeekNth;
use mylly_rules::Color;
use mylly_rules::util::text::{Lines, MAX_BYTES};

use super::prose::{LexemeCounts, closing_result, side_named, without_bullet};
use crate::records::GameResult;
use crate::records::lexer::{Lexeme, Token, lex};

pub(crate) type Lookahead<'a> = PeekNth<Lines<'a>>;

/// The text of the next line, or of the one `skipped` lines further down.
pub(crate) fn line_below<'a>(below: &'a mut Lookahead, skipped: usize) -> Option<&'a str> {
    below.peek_nth(skipped)?.as_ref().ok()?.text.as_deref()
}

pub(super) fn first_lexeme(line: Option<&str>) -> Option<Lexeme<'_>> {
    let word = without_bullet(line?).split_whitespace().next()?;
    lex(word).first().copied()
}

/// Whether `line` begins like a game's first line of moves.
pub(super) fn begins_moves(line: Option<&str>) -> bool {
    first_lexeme(line).is_some_and(|it| it.opens() || it.is_move() || it.token == Token::Bare(1))
}

/// Whether `text` is a lone `White` above a line of moves, with a lone `Black` below that.
pub(super) fn heads_whites_moves(text: &str, below: &mut Lookahead) -> bool {
    side_named(text) == Some(Color::White)
        && begins_moves(line_below(below, 0))
        && (1..=2).any(|n| line_below(below, n).and_then(side_named) == Some(Color::Black))
}

/// Whether the next curly bracket closes a comment, within the size of a game.
pub(super) fn closes_comment(below: &mut Lookahead) -> bool {
    let (mut skipped, mut bytes) = (0, 0);
    while let Some(text) = line_below(below, skipped).filter(|_| bytes < MAX_BYTES) {
        if let Some(bracket) = text.matches(['{', '}']).next() {
            return bracket == "}";
        }
        (skipped, bytes) = (skipped + 1, bytes + text.len() + 1);
    }
    false
}

/// The result in `text`, if it stands between a game's title and its moves. `is_set_apart` says
/// that a gap is above the title, which then cannot be a remark on the game before.
pub(super) fn heading_result(
    text: &str,
    is_set_apart: bool,
    below: &mut Lookahead,
) -> Option<GameResult> {
    let lexemes = lex(text);
    let result = match lexemes.first()?.token {
        Token::Result(result) if LexemeCounts::of(&lexemes).moves == 0 => result,
        _ => closing_result(text)?,
    };
    let is_blank = |&n: &usize| line_below(below, n) == Some("");
    let blanks = (0..4).take_while(is_blank).count();
    let last = if blanks > 0 { blanks } else { 3 };
    let has_game = (blanks..=last).any(|n| begins_moves(line_below(below, n)));
    (has_game && (is_set_apart || blanks == 0)).then_some(result)
}
