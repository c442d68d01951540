//! The lexer of move lists. It cuts one line into moves, numbers, annotations and other words.
//! The file of positions reads its move numbers and results with the same parsers.

use mylly_rules::notation::is_board;
use mylly_rules::notation::moves::{self, Parsed, boundary, number, plain, sign, spaces};
use mylly_rules::{Color, Move};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while_m_n};
use nom::character::complete::space1;
use nom::combinator::{not, opt, peek, value, verify};
use nom::multi::many1_count;
use nom::sequence::{preceded, separated_pair, terminated};

use super::GameResult;
use super::record::GLYPH_SIGNS;

/// A move number: `12.`, or `12...` before a move of Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    pub(crate) number: u64,
    pub(crate) is_blacks: bool,
}

impl MoveNumber {
    pub(crate) fn new(number: u32, is_blacks: bool) -> Self {
        let number = number.into();
        Self { number, is_blacks }
    }

    /// Whether a game may begin with it.
    pub(crate) fn opens(self) -> bool {
        self.number <= 1 && !self.is_blacks
    }

    /// Counts turns where numbers cover pairs: 24 is `12.`, and 25 is `12...`.
    pub(super) fn ply(self) -> u64 {
        2 * self.number + u64::from(self.is_blacks)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(MoveNumber),
    /// A number with no dot: a move's number in a lettered list, a placement on PlayOK.
    Bare(u32),
    /// A move with lettered or paired points, or the captures that end one.
    Move(Move),
    /// A move with numbered points.
    Numeric(Move),
    /// A word that is meant for a move, and is none.
    Misspelt,
    Glyph(u8),
    Comment,
    /// A comment that goes on in the next line.
    OpenComment,
    Open,
    Close,
    Result(GameResult),
    Word,
}

impl Token {
    pub(super) fn is_move(self) -> bool {
        matches!(self, Self::Move(_) | Self::Numeric(_) | Self::Misspelt)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme<'a> {
    pub(super) token: Token,
    pub(super) text: &'a str,
    /// Whether it stands in brackets, where it is neither a turn of the game nor prose around it.
    pub(super) nested: bool,
    /// The line from the start of `text` on.
    tail: &'a str,
}

impl<'a> Lexeme<'a> {
    pub(super) fn label(&self) -> Option<MoveNumber> {
        match self.token {
            Token::Number(label) if !self.nested => Some(label),
            _ => None,
        }
    }

    /// Whether it is a number that a game may begin with.
    pub(super) fn opens(&self) -> bool {
        self.label().is_some_and(MoveNumber::opens)
    }

    pub(super) fn played(&self) -> Option<Move> {
        match self.token {
            Token::Move(played) | Token::Numeric(played) if !self.nested => Some(played),
            _ => None,
        }
    }

    pub(super) fn is_move(&self) -> bool {
        self.token.is_move() && !self.nested
    }

    /// Whether it is a move, and more than a capture.
    pub(super) fn is_turn(&self) -> bool {
        self.is_move() && self.played().is_none_or(|it| it.target().is_some())
    }

    pub(super) fn is_result(&self) -> bool {
        matches!(self.token, Token::Result(_)) && !self.nested
    }

    /// The text with the spaces and punctuation after it.
    pub(super) fn spaced(&self) -> &'a str {
        let rest = self.tail[self.text.len()..].trim_start_matches(|c| c == ';' || is_separator(c));
        &self.tail[..self.tail.len() - rest.len()]
    }

    /// A comment's text without its brackets.
    pub(super) fn inner(&self) -> &'a str {
        match self.token {
            Token::Comment if self.text.starts_with('{') => &self.text[1..self.text.len() - 1],
            _ => &self.text[1..],
        }
    }
}

/// The part of the line that these neighbouring lexemes cover.
pub(super) fn text_of<'a>(lexemes: &[Lexeme<'a>]) -> &'a str {
    match (lexemes.first(), lexemes.last()) {
        (Some(first), Some(last)) => {
            &first.tail[..first.tail.len() - last.tail.len() + last.text.len()]
        }
        _ => "",
    }
}

/// The lexemes of a line in which a semicolon begins a comment.
pub(super) fn lex(line: &str) -> Vec<Lexeme<'_>> {
    lex_with(line, false, |_| false).0
}

/// Cuts `line` into lexemes. If `tags_may_follow`, it stops at a `[` after a result, and returns
/// the rest of the line. `parts_moves` is given the text after each semicolon, and says whether
/// that goes on with the moves or is a comment.
pub(super) fn lex_with(
    line: &str,
    tags_may_follow: bool,
    parts_moves: impl Fn(&str) -> bool,
) -> (Vec<Lexeme<'_>>, &str) {
    let (mut lexemes, mut tail) = (Vec::<Lexeme>::new(), line);
    loop {
        let is_aside = begins_aside(tail);
        let may_have_sign = |it: &Lexeme| matches!(it.token, Token::Move(_) | Token::Glyph(_));
        if lexemes.last().is_some_and(may_have_sign)
            && let Some(sign) = position_sign(tail.trim_start_matches(' '))
        {
            tail = &sign.tail[sign.text.len()..];
            lexemes.push(sign);
            continue;
        }
        tail = tail.trim_start_matches(|it| is_separator(it) && !(is_aside && it == '#'));
        let after_result = lexemes.last().is_some_and(Lexeme::is_result);
        let (rest, token) = match tail.as_bytes().first() {
            None => return (lexemes, ""),
            Some(_) if is_aside => ("", Token::Word),
            Some(b'[') if after_result && tags_may_follow => return (lexemes, tail),
            Some(b';') if parts_moves(&tail[1..]) => {
                tail = &tail[1..];
                continue;
            }
            Some(b';') => ("", Token::Comment),
            Some(b'{') => match tail.split_once('}') {
                Some((_, rest)) => (rest, Token::Comment),
                None => ("", Token::OpenComment),
            },
            Some(_) => token(tail).unwrap_or_else(|_| word(tail)),
        };
        let text = &tail[..tail.len() - rest.len()];
        lexemes.push(Lexeme {
            token,
            text,
            nested: false,
            tail,
        });
        tail = rest;
    }
}

/// The signs that annotators write after a move for PGN's glyphs of a position, and for a novelty.
const POSITION_SIGNS: [(&str, u8); 17] = [
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
    ("TN", 146),
];

/// Reads such a sign, if it is the whole of the first word.
fn position_sign(tail: &str) -> Option<Lexeme<'_>> {
    POSITION_SIGNS.iter().find_map(|&(sign, glyph)| {
        let rest = tail.strip_prefix(sign)?;
        let ends = rest.chars().next().is_none_or(|it| " (){".contains(it));
        ends.then_some(Lexeme {
            token: Token::Glyph(glyph),
            text: &tail[..sign.len()],
            nested: false,
            tail,
        })
    })
}

/// Whether `text` begins as ` # b4` or ` // b4` does. Such a move must not be played silently.
fn begins_aside(text: &str) -> bool {
    let mark = alt((tag("#"), tag("//")));
    let mut aside = (space1, mark, spaces, moves::lettered_move);
    aside.parse(text).is_ok()
}

pub(super) fn is_separator(letter: char) -> bool {
    let letter = plain(letter);
    letter.is_ascii_control() || " ,.:|#+…\"`".contains(letter)
}

fn token(input: &str) -> Parsed<'_, Token> {
    let glyph_number = number.map_opt(|glyph| u8::try_from(glyph).ok());
    let pair = (sign('('), number, sign(','), number, sign(')'));
    alt((
        moves::lettered_move.map(Token::Move),
        result.map(Token::Result),
        move_number.map(Token::Number),
        terminated(number, (boundary, not(dated))).map(Token::Bare),
        terminated(moves::numbered_move, not(dated)).map(Token::Numeric),
        value(Token::Misspelt, moves::numbered_shape),
        terminated(moves::paired_move, opt(clock_time)).map(Token::Move),
        value(Token::Misspelt, pair),
        value(Token::Open, sign('(')),
        value(Token::Close, sign(')')),
        preceded(sign('$'), glyph_number).map(Token::Glyph),
        take_while_m_n(1, 2, |c| matches!(plain(c), '!' | '?')).map_opt(glyph),
    ))
    .parse(input)
}

/// The time that old Sanmill writes after a move, as `01:23`, `1:01:23` or `01:23.456`.
fn clock_time(input: &str) -> Parsed<'_, ()> {
    let fraction = opt((sign('.'), number));
    value(
        (),
        (spaces, number, many1_count((sign(':'), number)), fraction),
    )
    .parse(input)
}

/// The rest of a date or a time, after its first number.
fn dated(input: &str) -> Parsed<'_, ()> {
    let dotted = (sign('.'), number, sign('.'), number);
    let other = (alt((sign(':'), sign('/'))), number);
    alt((value((), dotted), value((), other))).parse(input)
}

/// Reads `12.`, or Black's `12...`, which is also written `12. ...`.
pub(crate) fn move_number(input: &str) -> Parsed<'_, MoveNumber> {
    let dots = || alt((many1_count(sign('.')), value(3, sign('…'))));
    // In `1. .../.W./` the dots after the space are the empty points of a board.
    let board = verify(take_till(char::is_whitespace), is_board);
    let several = peek(alt((preceded(sign('.'), sign('.')), sign('…'))));
    let apart = (sign('.'), spaces, several, not(board), dots());
    let dots = alt((value(3, apart), dots()));
    let numbered = |(number, dots)| MoveNumber::new(number, dots > 1);
    (terminated(number, not(dated)), dots)
        .map(numbered)
        .parse(input)
}

/// One side's score, in half points.
fn half_points(input: &str) -> Parsed<'_, u8> {
    let half = alt((tag_no_case("1/2"), tag_no_case("½"), tag_no_case("0.5")));
    alt((value(1, half), value(2, sign('1')), value(0, sign('0')))).parse(input)
}

pub(crate) fn result(input: &str) -> Parsed<'_, GameResult> {
    let dash = (spaces, alt((sign('-'), sign(':'))), spaces);
    let score = separated_pair(half_points, dash, half_points).map_opt(|score| match score {
        (2, 0) => Some(GameResult::Win(Color::White)),
        (1, 1) => Some(GameResult::Draw),
        (0, 2) => Some(GameResult::Win(Color::Black)),
        _ => None,
    });
    let unfinished = terminated(value(GameResult::Unfinished, sign('*')), not(sign('*')));
    terminated(alt((score, unfinished)), boundary).parse(input)
}

fn glyph(signs: &str) -> Option<Token> {
    let same = |known: &&str| known.chars().eq(signs.chars().map(plain));
    Some(Token::Glyph(GLYPH_SIGNS.iter().position(same)? as u8 + 1))
}

/// Reads a word that is no other token. It takes at least one letter, so the lexer always advances.
fn word(input: &str) -> (&str, Token) {
    let ends = |letter: char| {
        let letter = plain(letter);
        letter.is_ascii_control() || " ,;(){!?".contains(letter)
    };
    let mut letters = input.char_indices().skip(1);
    let end = letters.find_map(|(index, letter)| ends(letter).then_some(index));
    let (text, rest) = input.split_at(end.unwrap_or(input.len()));
    match resembles_a_move(text.trim_end_matches(is_separator)) {
        true => (rest, Token::Misspelt),
        false => (rest, Token::Word),
    }
}

/// Whether `word` is a misspelt move, such as `d4`, `d6x`, or `c3` with a Cyrillic letter.
fn resembles_a_move(word: &str) -> bool {
    let latin = |letter| match letter {
        'Α'..='џ' => 'z',
        _ => plain(letter),
    };
    let word: Vec<char> = word.chars().map(latin).take(5).collect();
    let unmarked = word.strip_prefix(&['x']).filter(|rest| rest.len() > 1);
    matches!(
        unmarked.unwrap_or(&word),
        ['a'..='z', '0'..='9']
            | ['a'..='z', '0'..='9', '0'..='9']
            | ['a'..='z', '0'..='9', '-' | 'x', ..]
            | ['a'..='g', '1'..='7', ..]
    )
}
