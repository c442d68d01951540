//! Cuts one line into moves, numbers, annotations and other words.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::combinator::{not, value};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};

use super::result::result;
use crate::notation::moves::{self, Parsed, boundary, number, plain, sign};
use crate::records::record::{GLYPH_SIGNS, GameResult};
use crate::rules::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// `12.`
    Number(u32),
    /// `12...`, which resumes with Black.
    Resume(u32),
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
        self.played().is_some() || self == Self::Misspelt
    }

    pub(super) fn played(self) -> Option<Move> {
        match self {
            Self::Move(played) | Self::Numeric(played) => Some(played),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme<'a> {
    pub(super) token: Token,
    pub(super) text: &'a str,
    /// The line from the start of `text` on.
    tail: &'a str,
}

impl<'a> Lexeme<'a> {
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

/// The lexemes, and the rest of the line if `tags_may_follow` a result on it and seem to.
pub(super) fn lex(line: &str, tags_may_follow: bool) -> (Vec<Lexeme<'_>>, &str) {
    let (mut lexemes, mut tail) = (Vec::<Lexeme>::new(), line);
    loop {
        tail = tail.trim_start_matches(is_separator);
        let after_result = lexemes
            .last()
            .is_some_and(|last| matches!(last.token, Token::Result(_)));
        let (rest, token) = match tail.as_bytes().first() {
            None => return (lexemes, ""),
            Some(b'[') if after_result && tags_may_follow => return (lexemes, tail),
            Some(b';') if !lexemes.is_empty() && parts_moves(&tail[1..]) => {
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
        lexemes.push(Lexeme { token, text, tail });
        tail = rest;
    }
}

fn is_separator(letter: char) -> bool {
    let letter = plain(letter);
    letter.is_ascii_control() || " ,.:|#+…\"`".contains(letter)
}

/// Whether a semicolon before `rest` only parts moves. In PGN it begins a comment.
fn parts_moves(rest: &str) -> bool {
    let (next, _) = lex(rest.split(';').next().unwrap_or_default(), false);
    let words = next.iter().filter(|next| next.token == Token::Word).count();
    let moves = next.iter().filter(|next| next.token.is_move()).count();
    let starts_with_word = next.first().is_some_and(|next| next.token == Token::Word);
    words == 0 || !starts_with_word && moves >= words
}

fn token(input: &str) -> Parsed<'_, Token> {
    let glyph_number = number.map_opt(|glyph| u8::try_from(glyph).ok());
    alt((
        moves::lettered_move.map(Token::Move),
        result.map(Token::Result),
        move_number,
        terminated(number, (boundary, not(dated))).map(Token::Bare),
        terminated(moves::numbered_move, not(dated)).map(Token::Numeric),
        value(Token::Misspelt, moves::numbered_shape),
        moves::paired_move.map(Token::Move),
        value(
            Token::Misspelt,
            (sign('('), number, sign(','), number, sign(')')),
        ),
        value(Token::Open, sign('(')),
        value(Token::Close, sign(')')),
        preceded(sign('$'), glyph_number).map(Token::Glyph),
        take_while_m_n(1, 2, |c| matches!(plain(c), '!' | '?')).map_opt(glyph),
    ))
    .parse(input)
}

/// The rest of a date or a time, after its first number.
fn dated(input: &str) -> Parsed<'_, ()> {
    let dotted = (sign('.'), number, sign('.'), number);
    let other = (alt((sign(':'), sign('/'))), number);
    alt((value((), dotted), value((), other))).parse(input)
}

fn move_number(input: &str) -> Parsed<'_, Token> {
    let dots = alt((many1_count(sign('.')), value(3, sign('…'))));
    let numbered = |(number, dots)| match dots {
        1 => Token::Number(number),
        _ => Token::Resume(number),
    };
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

/// Such as `d4`, `h8-h9`, `d6x`, `d66` or `xq1`.
fn resembles_a_move(word: &str) -> bool {
    let word: Vec<char> = word.chars().map(plain).take(5).collect();
    let unmarked = word.strip_prefix(&['x']).filter(|rest| rest.len() > 1);
    matches!(
        unmarked.unwrap_or(&word),
        ['a'..='z', '0'..='9']
            | ['a'..='z', '0'..='9', '0'..='9']
            | ['a'..='z', '0'..='9', '-' | 'x', ..]
            | ['a'..='g', '1'..='7', ..]
    )
}
