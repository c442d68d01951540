//! The words after `go`.

use std::time::Duration;

use super::Syntax;
use super::native::CLOCKS;
use super::words::{Parsed, count, expected, fault, integer, text_until, word};
use crate::rules::{parse_move_words, quoted};
use crate::search::Limits;

const NAMES: [&str; 8] = [
    "depth",
    "nodes",
    "movetime",
    "mate",
    "movestogo",
    "searchmoves",
    "infinite",
    "ponder",
];

/// Which of the four clock words this is. Ours are understood in every dialect.
fn clock_index(syntax: &Syntax, name: &str) -> Option<usize> {
    let mut names = syntax.clocks.iter().chain(&CLOCKS);
    let index = names.position(|clock| clock.eq_ignore_ascii_case(name));
    index.map(|index| index % CLOCKS.len())
}

/// A clock that has run out may be negative.
fn time<'a>(name: &str, input: &'a str) -> Parsed<'a, Option<Duration>> {
    let (rest, milliseconds) = integer(name, input)?;
    Ok((
        rest,
        Some(Duration::from_millis(milliseconds.max(0) as u64)),
    ))
}

fn small_count<'a>(name: &str, input: &'a str) -> Parsed<'a, Option<u32>> {
    let (rest, number) = count(name, input)?;
    Ok((rest, Some(number.try_into().unwrap_or(u32::MAX))))
}

pub(super) fn read<'a>(syntax: &Syntax, mut input: &'a str) -> Parsed<'a, Limits> {
    let mut limits = Limits::default();
    while let Ok((rest, name)) = word(input) {
        input = rest;
        match name.to_ascii_lowercase().as_str() {
            "infinite" => limits.infinite = true,
            "ponder" => limits.ponder = true,
            "depth" => (input, limits.depth) = small_count(name, rest)?,
            "mate" => (input, limits.mate) = small_count(name, rest)?,
            "movestogo" => (input, limits.moves_to_go) = small_count(name, rest)?,
            "movetime" => (input, limits.move_time) = time(name, rest)?,
            "nodes" => {
                (input, limits.nodes) = count(name, rest).map(|(rest, n)| (rest, Some(n)))?
            }
            "searchmoves" => {
                let is_limit = |found: &str| {
                    NAMES.iter().any(|name| name.eq_ignore_ascii_case(found))
                        || clock_index(syntax, found).is_some()
                };
                let (after, text) = text_until(rest, is_limit)?;
                if text.is_empty() {
                    return Err(expected(name, "a move", rest));
                }
                let words = text.split_whitespace();
                // Where each capture is a move of its own, a list of them is a list of choices.
                let moves = if text.starts_with(['x', 'X']) {
                    words.map(str::parse).collect()
                } else {
                    parse_move_words(words)
                };
                limits.search_moves.extend(moves.map_err(fault)?);
                input = after;
            }
            _ => match clock_index(syntax, name) {
                Some(side @ 0..2) => (input, limits.clocks[side]) = time(name, rest)?,
                Some(index) => (input, limits.increments[index - 2]) = time(name, rest)?,
                None => return Err(fault(format!("go has no limit {}", quoted(name)))),
            },
        }
    }
    if syntax.leaves_limit_to_engine {
        limits.depth.take_if(|depth| *depth == 0);
    }
    Ok((input, limits))
}

pub(super) fn write(syntax: &Syntax, limits: &Limits) -> Vec<String> {
    let times = limits.clocks.iter().chain(&limits.increments);
    let clocks = syntax
        .clocks
        .into_iter()
        .zip(times.map(|time| time.map(|time| time.as_millis())));
    let others = [
        ("movestogo", limits.moves_to_go.map(u128::from)),
        ("depth", limits.depth.map(u128::from)),
        ("nodes", limits.nodes.map(u128::from)),
        ("mate", limits.mate.map(u128::from)),
        ("movetime", limits.move_time.map(|time| time.as_millis())),
    ];
    let numbers = clocks.chain(others);
    let mut words: Vec<_> = numbers
        .filter_map(|(name, value)| Some(format!("{name} {}", value?)))
        .collect();
    let flags = [
        ("ponder", limits.ponder),
        ("infinite", limits.infinite),
        ("searchmoves", !limits.search_moves.is_empty()),
    ];
    words.extend(
        flags
            .iter()
            .filter(|flag| flag.1)
            .map(|flag| flag.0.to_owned()),
    );
    words.extend(limits.search_moves.iter().map(ToString::to_string));
    words
}
