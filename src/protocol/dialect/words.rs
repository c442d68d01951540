//! nom parsers for lines made of words, with errors that name the offending one.

use std::num::IntErrorKind;

use mylly_rules::util::text::quoted;
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// Why a line was refused. Empty when a parser merely did not match.
#[derive(Debug, Default)]
pub(super) struct Cause(pub(super) String);

impl ParseError<&str> for Cause {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self::default()
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Cause>;

/// An error that no other alternative should be tried after.
pub(super) fn fault(cause: impl ToString) -> nom::Err<Cause> {
    nom::Err::Failure(Cause(cause.to_string()))
}

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(
        take_while(char::is_whitespace),
        take_till1(char::is_whitespace),
    )
    .parse(input)
}

/// This word, in any letter case.
pub(super) fn keyword<'a>(
    name: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = Cause> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// The text up to the first word that `ends` it, or to the end of the line, trimmed.
pub(super) fn text_until(input: &str, ends: impl Fn(&str) -> bool) -> Parsed<'_, &str> {
    let words = many0_count(verify(word, |found: &str| !ends(found)));
    recognize(words).map(str::trim).parse(input)
}

/// The error for finding the next word, or none, where `command` needs `wanted`.
pub(super) fn expected(command: &str, wanted: &str, input: &str) -> nom::Err<Cause> {
    match word(input) {
        Ok((_, found)) => fault(format!("{command} needs {wanted}, not {}", quoted(found))),
        Err(_) => fault(format!("{command} needs {wanted}")),
    }
}

/// The value that the next word stands for among `choices`.
pub(super) fn choice<'a, T: Copy>(
    command: &str,
    choices: &[(&str, T)],
    input: &'a str,
) -> Parsed<'a, T> {
    let named = |found: &str| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(found))
    };
    let chosen = word.map_opt(named).map(|&(_, value)| value).parse(input);
    chosen.map_err(|_| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        expected(command, &names.join(" or "), input)
    })
}

/// A whole number. One too large to hold is as good as the largest.
pub(super) fn integer<'a>(name: &str, input: &'a str) -> Parsed<'a, i64> {
    let read = |text: &str| match text.parse::<i64>().as_ref().map_err(|error| error.kind()) {
        Ok(&number) => Some(number),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        Err(_) => None,
    };
    let number = word.map_opt(read).parse(input);
    number.map_err(|_| expected(name, "a whole number", input))
}

/// A whole number that is not negative.
pub(super) fn count<'a>(name: &str, input: &'a str) -> Parsed<'a, u64> {
    let (rest, number) = integer(name, input)?;
    let count = u64::try_from(number).map_err(|_| expected(name, "a number from 0 up", input))?;
    Ok((rest, count))
}
