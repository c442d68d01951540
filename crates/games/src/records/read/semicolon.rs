//! A semicolon begins a comment in PGN, and parts moves in some lists. The numbers decide.

use super::numbering::Numbering;
use super::prose;
use super::prose::{LexemeCounts, ProseContext};
use crate::records::lexer::{Lexeme, Token, lex, lex_with};
use crate::records::{Lookahead, line_below};

/// How far to look for the next move number.
const LINES_AHEAD: usize = 12;

/// Whether the semicolons of `text` part moves, and whether that is only a guess.
pub(super) fn parts_moves(
    text: &str,
    context: ProseContext,
    below: &mut Lookahead,
) -> (bool, bool) {
    let as_pgn = lex(text);
    let rest = match as_pgn.as_slice() {
        [_, .., last] if last.text.starts_with(';') => last.inner(),
        _ => return (false, false),
    };
    let (mut after, _) = lex_with(rest, false, prose::continues_list);
    prose::settle(&mut after, context);
    let (counts, has_more) = (LexemeCounts::of(&after), rest.contains(';'));
    let has_result = after.iter().any(Lexeme::is_result);
    let is_sentence = !has_more && after.first().is_some_and(|it| it.token == Token::Word);
    if (is_sentence || counts.moves < counts.words.max(1)) && !(has_result && counts.words == 0) {
        return (false, false);
    }
    let (comment, end) = follow(text, false, context, below);
    let (list, _) = follow(text, true, context, below);
    // As PGN, `1. d6;f4` and `2. d2;b4` would give each turn a number.
    let is_paired = |it: &Numbering| it.ply().is_some() || context.numbering.ply().is_none();
    let is_pgn = matches!(end, Some(Token::Result(_))) || context.has_tags && !has_result;
    let parts = match (comment.filter(is_paired), list) {
        (None, Some(_)) => return (true, false),
        (_, None) if comment.is_some() && end.is_some_and(Token::is_move) => return (false, false),
        (Some(_), None) => !is_pgn && (has_more || counts.label.is_some()),
        (_, Some(it)) if it.last().is_none() && !text.contains(" ;") => true,
        _ => has_more || !is_pgn,
    };
    let is_sure = counts.moves == 0 || parts && (has_more || counts.label.is_some());
    (parts, !is_sure)
}

/// Reads on to the first numbered move below, or to the game's end. Returns the numbering if it
/// holds so far, and the token that was reached.
fn follow(
    text: &str,
    list: bool,
    mut context: ProseContext,
    below: &mut Lookahead,
) -> (Option<Numbering>, Option<Token>) {
    let unless_overflowing = |it: Numbering| (!it.overflows()).then_some(it);
    let mut take = |text: &str, is_below: bool| {
        let list = list && !text.starts_with(';');
        let (mut lexemes, _) = lex_with(text, false, |it| list && prose::continues_list(it));
        context.depth = prose::settle(&mut lexemes, context);
        let start = prose::start_of_moves(&lexemes, context).filter(|_| is_below);
        let numbering = &mut context.numbering;
        for lexeme in &lexemes[start.or((!is_below).then_some(0))?..] {
            let restarts = lexeme.label().is_some_and(|it| numbering.restarts(it));
            if (restarts || lexeme.is_result()) && is_below {
                return Some((unless_overflowing(*numbering), Some(lexeme.token)));
            } else if restarts {
                *numbering = Numbering::default();
            }
            numbering.waiting = lexeme.label().or(numbering.waiting);
            if lexeme.is_move() {
                let is_checked = is_below && numbering.waiting.is_some();
                let holds = numbering.count(lexeme.is_turn()).is_ok();
                if is_checked || !holds {
                    return Some((holds.then_some(*numbering), Some(lexeme.token)));
                }
            }
        }
        None
    };
    let found = take(text, false)
        .or_else(|| (0..LINES_AHEAD).find_map(|n| take(line_below(below, n)?, true)));
    found.unwrap_or((unless_overflowing(context.numbering), None))
}
