//! Cuts one line into moves, numbers, annotations and other words.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::space1;
use nom::combinator::{not, opt, peek, value};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};

use super::numbering::Label;
use super::result::result;
use crate::notation::moves::{self, Parsed, boundary, number, plain, sign, spaces};
use crate::records::record::{GLYPH_SIGNS, GameResult};
use crate::rules::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(Label),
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
    pub(super) fn label(&self) -> Option<Label> {
        match self.token {
            Token::Number(label) if !self.nested => Some(label),
            _ => None,
        }
    }

    /// Whether it is a number that a game may begin with.
    pub(super) fn opens(&self) -> bool {
        self.label().is_some_and(Label::opens)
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

/// The lexemes, and the rest of the line if `tags_may_follow` a result on it and seem to.
/// `parts_moves` is asked of the text after each semicolon.
pub(super) fn lex_with(
    line: &str,
    tags_may_follow: bool,
    parts_moves: impl Fn(&str) -> bool,
) -> (Vec<Lexeme<'_>>, &str) {
    let (mut lexemes, mut tail) = (Vec::<Lexeme>::new(), line);
    loop {
        let is_aside = begins_aside(tail);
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
        move_number,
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

/// The time that old Sanmill writes after a move, as `01:23` or `01:23.456`.
fn clock_time(input: &str) -> Parsed<'_, ()> {
    let fraction = opt((sign('.'), number));
    value((), (spaces, number, sign(':'), number, fraction)).parse(input)
}

/// The rest of a date or a time, after its first number.
fn dated(input: &str) -> Parsed<'_, ()> {
    let dotted = (sign('.'), number, sign('.'), number);
    let other = (alt((sign(':'), sign('/'))), number);
    alt((value((), dotted), value((), other))).parse(input)
}

fn move_number(input: &str) -> Parsed<'_, Token> {
    let dots = || alt((many1_count(sign('.')), value(3, sign('…'))));
    let apart = (
        sign('.'),
        spaces,
        peek(alt((preceded(sign('.'), sign('.')), sign('…')))),
        dots(),
    );
    let dots = alt((value(3, apart), dots()));
    let numbered = |(number, dots)| Token::Number(Label::new(number, dots > 1));
    (terminated(number, not(dated)), dots)
        .map(numbered)
        .parse(input)
}

fn glyph(signs: &str) -> Option<Token> {
    let same = |known: &&str| known.chars().eq(signs.chars().map(plain));
    Some(Token::Glyph(GLYPH_SIGNS.iter().position(same)? as u8 + 1))
}

/// Takes at least one letter.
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

/// Such as `d4`, `h8-h9`, `d6x`, `d66`, `xq1`, or `c3` with a Greek or Cyrillic letter.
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
