//! What stands above the moves: tags, and positions pasted bare.

use mylly_rules::notation::moves::{Parsed, spaces};
use mylly_rules::notation::{is_board, is_field, marked_length};
use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use nom::sequence::delimited;

/// The tags that PGN wants first, with their values for "unknown". `Result` follows them.
pub(super) const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Tags that a record's game and result stand for.
pub(super) const DERIVED: [&str; 6] = ["Result", "Variant", "Rules", "FEN", "SetUp", "PlyCount"];

/// The tags for a game of a match that ended for `reason`. `Termination` has one of the PGN
/// standard's words, and is empty for a reason that no match gives.
pub fn termination_tags(reason: &str) -> [(&'static str, String); 2] {
    let standard = match reason {
        "two-men" | "blocked" | "repetition" | "quiet-limit" | "full-board" => "normal",
        "time" => "time forfeit",
        "crash" | "stall" | "no-start" => "abandoned",
        "illegal-move" | "false-none" => "rules infraction",
        _ if reason.starts_with("adjudicated") => "adjudication",
        _ => "",
    };
    [("Termination", standard), ("TerminationDetails", reason)].map(|it| (it.0, it.1.to_owned()))
}

pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphanumeric()) && name.chars().all(in_name)
}

fn in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+#=:-".contains(letter)
}

/// The tags that mean something to us are known in any letter case.
pub(super) fn known_name(name: &str) -> Option<&'static str> {
    let mut known = ROSTER
        .iter()
        .map(|it| it.0)
        .chain(DERIVED)
        .chain(["GameType"]);
    known.find(|tag| tag.eq_ignore_ascii_case(name))
}

pub(super) fn usual_name(name: &str) -> &str {
    known_name(name).unwrap_or(name)
}

/// A value without its letter case and punctuation.
pub(super) fn letters(text: &str) -> String {
    text.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

fn opening(input: &str) -> Parsed<'_, &str> {
    delimited((char('['), spaces), take_while1(in_name), spaces).parse(input)
}

fn is_quote(letter: char) -> bool {
    "\"“”„".contains(letter)
}

/// Whether `line` begins as `[Event "` does.
pub(crate) fn begins_with_tag(line: &str) -> bool {
    opening(line).is_ok_and(|(rest, _)| rest.starts_with(is_quote))
}

/// The name and value of the tag that begins `line`, and the rest of the line.
pub(super) fn read_tag(line: &str) -> Option<(&str, String, &str)> {
    let (rest, name) = opening(line).ok().filter(|(_, name)| is_name(name))?;
    let Some(rest) = rest.strip_prefix(is_quote) else {
        let (value, rest) = rest.split_once(']').filter(|it| !it.0.is_empty())?;
        return Some((known_name(name)?, value.to_owned(), rest));
    };
    let (mut value, mut letters) = (String::new(), rest.chars());
    let ends_with_escape = |rest: &str| rest == "\"]";
    // Exporters forget to escape quotes, so only one before the closing bracket ends the value.
    loop {
        let (letter, rest) = (letters.next()?, letters.as_str());
        if letter == '\\' && rest.starts_with(['\\', '"']) && !ends_with_escape(rest) {
            value.extend(letters.next());
        } else if is_quote(letter)
            && let Some(rest) = rest.trim_start().strip_prefix(']')
            && (letter == '"' || rest.is_empty())
        {
            return Some((name, value, rest));
        } else {
            value.push(letter);
        }
    }
}

/// The name of a tag that decides how the game is read, if `line` is a broken one.
pub(super) fn broken_tag(line: &str) -> Option<&'static str> {
    let name = known_name(opening(line).ok()?.1)?;
    ["FEN", "Variant", "Rules"].contains(&name).then_some(name)
}

/// Splits `line` around a position, unless that stands in a comment.
pub(super) fn find_position(line: &str) -> Option<(&str, &str, &str)> {
    let outside = line.split(['{', ';', '[']).next();
    let outside = outside.filter(|it| it.contains(['/', ':', ',']))?;
    let is_gap = |letter: char| letter.is_whitespace() || letter == '"';
    let mut words = outside.split_inclusive(is_gap).peekable();
    let mut start = 0;
    loop {
        if let Some(length) = marked_length(&line[start..]) {
            let (position, rest) = line[start..].split_at(length);
            return Some((&line[..start], position, rest));
        }
        match words.next_if(|word| !is_board(word.trim_matches(is_gap))) {
            Some(word) => start += word.len(),
            None => break,
        }
    }
    let board = words.next()?;
    let is_part = |word: &str| is_field(word) || word.trim_end_matches(':').contains(':');
    let fields = words.take_while(|word| is_part(word.trim_matches(is_gap)));
    let (head, rest) = line.split_at(start + board.len() + fields.map(str::len).sum::<usize>());
    Some((&head[..start], head[start..].trim_matches(is_gap), rest))
}
