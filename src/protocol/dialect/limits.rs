//! The words after `go`.

use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_rules::notation::read_move_list;
use mylly_rules::util::text::quoted;

use super::native::CLOCKS;
use super::syntax::Syntax;
use super::words::{Cause, Parsed, count, expected, fault, integer, text_until, word};

const NAMES: [&str; 9] = [
    "depth",
    "nodes",
    "movetime",
    "mate",
    "movestogo",
    "searchmoves",
    "infinite",
    "ponder",
    "topn",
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

/// The limits that can be read, and the first fault among the other words.
pub(super) fn read(syntax: &Syntax, mut input: &str) -> (Limits, Option<nom::Err<Cause>>) {
    let (mut limits, mut first_fault) = (Limits::default(), None);
    while let Ok((rest, name)) = word(input) {
        input = read_limit(syntax, name, rest, &mut limits).unwrap_or_else(|fault| {
            first_fault.get_or_insert(fault);
            rest
        });
    }
    if syntax.leaves_limit_to_engine {
        limits.depth.take_if(|depth| *depth == 0);
    }
    (limits, first_fault)
}

/// Reads the value of the limit `name` into `limits`, and returns what follows it.
fn read_limit<'a>(
    syntax: &Syntax,
    name: &str,
    mut input: &'a str,
    limits: &mut Limits,
) -> Result<&'a str, nom::Err<Cause>> {
    match name.to_ascii_lowercase().as_str() {
        "infinite" => limits.infinite = true,
        "ponder" => limits.ponder = true,
        "depth" => (input, limits.depth) = small_count(name, input)?,
        "mate" => (input, limits.mate) = small_count(name, input)?,
        "topn" => (input, limits.top_n) = small_count(name, input)?,
        "movestogo" => (input, limits.moves_to_go) = small_count(name, input)?,
        "movetime" => (input, limits.move_time) = time(name, input)?,
        "nodes" => (input, limits.nodes) = count(name, input).map(|(rest, n)| (rest, Some(n)))?,
        "searchmoves" => {
            let is_limit = |found: &str| {
                NAMES.iter().any(|name| name.eq_ignore_ascii_case(found))
                    || clock_index(syntax, found).is_some()
            };
            let (rest, text) = text_until(input, is_limit)?;
            if text.is_empty() {
                return Err(expected(name, "a move", input));
            }
            // Where each capture is a move of its own, a list of them is a list of choices.
            let (joins, mut first_fault) = (!text.starts_with(['x', 'X']), None);
            for word in text.split_whitespace() {
                match read_move_list([word]).as_deref() {
                    Ok(&[turn]) => {
                        let begun = limits
                            .search_moves
                            .pop_if(|_| joins && turn.target().is_none());
                        limits
                            .search_moves
                            .push(begun.and_then(|it| it.joined(turn)).unwrap_or(turn));
                    }
                    other => first_fault = first_fault.or(other.err().map(fault)),
                }
            }
            first_fault.map_or(Ok(()), Err)?;
            input = rest;
        }
        _ => match clock_index(syntax, name) {
            Some(side @ 0..2) => (input, limits.clocks[side]) = time(name, input)?,
            Some(index) => (input, limits.increments[index - 2]) = time(name, input)?,
            None => return Err(fault(format!("go has no limit {}", quoted(name)))),
        },
    }
    Ok(input)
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
        ("topn", limits.top_n.map(u128::from)),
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
