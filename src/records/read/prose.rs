//! Tells moves from the titles, letters and page text that get pasted around them.

use super::lexer::{Lexeme, Token};
use crate::notation::moves::numbered_point;
use crate::records::GameResult;
use crate::rules::{Color, Move};

/// Words that lists carry among their moves, and that make no line prose.
const FILLERS: [&str; 20] = [
    "white", "black", "win", "wins", "won", "lose", "loses", "lost", "draw", "drawn", "agreed",
    "resign", "resigns", "resigned", "result", "on", "time", "game", "txt", "",
];

/// What the lines above lead the reader to expect.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    /// Whether a game's moves have begun and not ended.
    pub(super) in_moves: bool,
    pub(super) has_tags: bool,
    pub(super) last_number: u32,
    /// Whether the game so far numbers its points, if it has moves.
    pub(super) numeric: Option<bool>,
}

fn letters(word: &str) -> String {
    let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    word.to_lowercase()
}

pub(super) fn is_filler(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.all(|word| FILLERS.contains(&letters(word).as_str()))
}

fn is_prose(lexeme: &Lexeme) -> bool {
    lexeme.token == Token::Word && !is_filler(lexeme.text)
}

/// Whether these two words are the `Quick Jump` that ends the moves on a page of GoldToken's.
pub(super) fn begins_page_text(pair: &[Lexeme]) -> bool {
    pair[0].text.eq_ignore_ascii_case("quick") && letters(pair[1].text) == "jump"
}

/// Whether a line is surely the first of a game, even amid page text.
pub(super) fn opens_game(lexemes: &[Lexeme]) -> bool {
    let is_placement = |it: &Lexeme| matches!(it.token, Token::Move(turn) if turn.is_placement());
    match lexemes {
        [first, second, ..] if first.token == Token::Number(1) => second.token.is_move(),
        _ => lexemes.len() >= 4 && lexemes[..4].iter().all(is_placement),
    }
}

/// The result that a whole sentence such as `White resigns.` gives.
pub(super) fn closing_result(text: &str) -> Option<GameResult> {
    let words: Vec<_> = text.split_whitespace().take(5).map(letters).collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let side = |word| Color::BOTH.into_iter().find(|side| side.word() == word);
    match words.strip_suffix(&["on", "time"]).unwrap_or(&words) {
        [name, "win" | "wins" | "won"] => side(*name).map(GameResult::Win),
        [
            name,
            "resign" | "resigns" | "resigned" | "lose" | "loses" | "lost",
        ] => side(*name).map(|loser| GameResult::Win(!loser)),
        ["draw" | "drawn"] | ["draw", "agreed"] | ["game", "drawn"] => Some(GameResult::Draw),
        ["result", score] => Some(super::result::result(score).ok()?.1),
        _ => None,
    }
}

/// Decides what each number with no dot is: a move's number, a placement or a mere word.
pub(super) fn settle_numbers(lexemes: &mut [Lexeme], context: Context) {
    let (mut lettered, mut numeric, mut previous) = (0, 0, Token::Open);
    for lexeme in &*lexemes {
        lettered += usize::from(matches!(lexeme.token, Token::Move(_)));
        let is_numeric = matches!(lexeme.token, Token::Bare(_) | Token::Numeric(_));
        numeric += usize::from(is_numeric && previous != Token::Word);
        if !is_numeric {
            previous = lexeme.token;
        }
    }
    let restarts = lexemes.iter().any(|next| next.token == Token::Number(1));
    let is_numeric = match context.numeric {
        Some(false) if !restarts => false,
        Some(true) if lettered == 0 => true,
        _ => numeric > lettered,
    };
    for index in 0..lexemes.len() {
        let mut after = lexemes[index + 1..].iter().map(|next| next.token);
        // The bracket of `1) d6`.
        let next = after.next().and_then(|next| match next {
            Token::Close => after.next(),
            _ => Some(next),
        });
        lexemes[index].token = match lexemes[index].token {
            Token::Bare(number @ ..100) if is_numeric => numbered_point(number)
                .map_or(Token::Misspelt, |point| Token::Numeric(Move::place(point))),
            Token::Bare(number) if next.is_some_and(Token::is_move) => Token::Number(number),
            Token::Bare(_) => Token::Word,
            Token::Numeric(_) if !is_numeric => Token::Word,
            token => token,
        };
    }
}

/// Where the moves begin among `lexemes`, or `None` if they are all prose.
pub(super) fn start_of_moves(lexemes: &[Lexeme], context: Context) -> Option<usize> {
    let line = Tally::of(lexemes);
    let mut start = 0;
    for lexemes_in_run in lexemes.split(is_prose) {
        let run = Tally::of(lexemes_in_run);
        if start == 0 && leads(lexemes_in_run, &run, &line, context) {
            return Some(0);
        }
        let introduced = start > 0 && letters(lexemes[start - 1].text) == "moves";
        let resumes = context.in_moves && run.number == context.last_number.checked_add(1);
        if run.lettered >= if introduced { 1 } else { 4 } && !context.in_moves && !run.restarts
            || resumes && run.moves >= 2
        {
            return Some(start);
        }
        let first = |lexeme: &Lexeme| lexeme.token == Token::Number(1);
        if let Some(offset) = lexemes_in_run.iter().position(first)
            && Tally::of(&lexemes_in_run[offset..]).valid >= 2
        {
            return Some(start + offset);
        }
        start += lexemes_in_run.len() + 1;
    }
    None
}

/// Whether a line is one of moves, given the `run` of it that comes before any prose.
fn leads(lexemes: &[Lexeme], run: &Tally, line: &Tally, context: Context) -> bool {
    let Some(first) = lexemes.first().map(|first| first.token) else {
        return false;
    };
    let is_whole = line.words == 0;
    let mostly_moves = run.lettered > 0 && (line.moves > line.words || run.moves >= 3);
    let has_moves =
        run.valid > 0 || is_whole && run.moves > 0 || line.lettered >= line.words.max(1);
    if run.number == Some(1) && has_moves || mostly_moves {
        return true;
    }
    if context.in_moves {
        let goes_on = run.number.is_some_and(|n| n >= context.last_number);
        let is_next = context.last_number.checked_add(1).map(Token::Number) == Some(first);
        return is_whole && (run.moves > 0 || first != Token::Word)
            || goes_on && run.moves > 0
            || is_next
            || run.valid >= 3
            || matches!(first, Token::Result(_))
            || first == Token::Open && line.lettered > 0;
    }
    let only = |wanted: fn(Token) -> bool| lexemes.iter().all(|lexeme| wanted(lexeme.token));
    let is_aside = only(|token| matches!(token, Token::Comment | Token::OpenComment));
    let is_numeric_game = run.valid >= 4 && run.valid == run.moves && !counts_up(lexemes);
    is_whole
        && (is_aside
            || only(|token| token == Token::Number(1))
            || is_numeric_game
            || run.number.is_some() && run.lettered + run.valid / 2 > 0
            || context.has_tags && (run.valid > 0 || first != Token::Word && run.moves == 0))
}

/// Whether these are a page's links to moves 1, 2, 3 and so on.
fn counts_up(lexemes: &[Lexeme]) -> bool {
    let number = |lexeme: &Lexeme| lexeme.text.parse::<u32>().ok();
    let mut pairs = lexemes.windows(2);
    pairs.all(|pair| number(&pair[0]).is_some_and(|n| n.checked_add(1) == number(&pair[1])))
}

#[derive(Default)]
struct Tally {
    /// Misspelt ones too.
    moves: usize,
    valid: usize,
    lettered: usize,
    words: usize,
    /// The move number before the first move.
    number: Option<u32>,
    restarts: bool,
}

impl Tally {
    fn of(lexemes: &[Lexeme]) -> Self {
        let mut tally = Self::default();
        for lexeme in lexemes {
            if let (Token::Number(number) | Token::Resume(number), 0) = (lexeme.token, tally.moves)
            {
                tally.number = Some(number);
            }
            tally.restarts |= lexeme.token == Token::Number(1);
            tally.moves += usize::from(lexeme.token.is_move());
            tally.valid += usize::from(lexeme.token.played().is_some());
            tally.lettered += usize::from(matches!(lexeme.token, Token::Move(_)));
            tally.words += usize::from(is_prose(lexeme));
        }
        tally
    }
}
