//! Games as JSON: a match's `games.jsonl`, and what `convert` and `analyse` write.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::draft::Draft;
use super::lexer::Token;
use crate::notation::moves::read_typed_move;
use crate::records::json::VERSION;
use crate::records::tags;
use crate::util::text::quoted;

/// Fields that become tags.
const TAGS: [(&str, &str); 7] = [
    ("white", "White"),
    ("black", "Black"),
    ("game", "Round"),
    ("reason", "Termination"),
    ("rules", "Rules"),
    ("start", "FEN"),
    ("result", "Result"),
];

/// Fields that are worked out again from the moves.
const DERIVED: [&str; 2] = ["final", "status"];

#[derive(Deserialize)]
struct Annotated {
    #[serde(alias = "notation")]
    r#move: String,
    #[serde(default)]
    glyphs: Vec<u8>,
    comment: Option<String>,
    #[serde(default)]
    variations: Vec<Vec<Value>>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// Whether `line` begins a JSON value, and not a PGN comment such as `{"Cross": good}`.
pub(super) fn begins_value(line: &str, between_games: bool) -> bool {
    let object = line.trim_start_matches(['[', ' ', '\t']);
    let Some(inside) = object.strip_prefix('{').map(str::trim_start) else {
        return false;
    };
    let is_list = |rest: &str| rest.trim_start_matches([':', ' ']).starts_with('[');
    let has_moves = inside.split("\"moves\"").skip(1).any(is_list);
    let parsed = || serde_json::from_str::<IgnoredAny>(line.trim_end_matches(','));
    let is_json = match between_games {
        true => has_moves || parsed().map_or_else(|it| it.is_eof(), |_| true),
        // Our own comments begin with a space.
        false => has_moves && !object.starts_with("{ "),
    };
    inside.starts_with('"') && is_json
}

/// The index of each byte outside strings, with the count of objects that are open after it.
fn nesting(text: &[u8]) -> impl Iterator<Item = (usize, i64)> {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    text.iter().enumerate().filter_map(move |(index, byte)| {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'"' => in_string = !in_string,
            b'\\' => escaped = in_string,
            b'{' | b'}' if !in_string => depth += if *byte == b'{' { 1 } else { -1 },
            _ => {}
        }
        (!in_string).then_some((index, depth))
    })
}

/// How many more objects `text` opens than it closes.
pub(super) fn nesting_change(text: &str) -> i64 {
    nesting(text.as_bytes()).last().map_or(0, |it| it.1)
}

/// The places after each comma between two games.
fn seams(line: &[u8]) -> impl Iterator<Item = usize> {
    nesting(line).filter_map(|(at, depth)| (depth == 0 && line[at] == b',').then_some(at + 1))
}

/// Where a long line may be cut, if it is one of games.
pub(super) fn last_seam(line: &[u8]) -> Option<usize> {
    let text = String::from_utf8_lossy(line);
    let is_json = begins_value(text.trim_start_matches('\u{feff}'), true);
    seams(line).last().filter(|_| is_json)
}

/// The games of an object, an array or a piece of one. Unread fields are named in `unread`.
pub(super) fn drafts(line: u64, text: &str, unread: &mut BTreeSet<String>) -> Vec<Draft> {
    let cut_short = || Err("the JSON is cut short".to_owned());
    let items = text.trim_start_matches('[').trim_end_matches([']', ',']);
    let ends = seams(items.as_bytes()).chain([items.len()]);
    let parse = |(start, end)| match serde_json::from_str(items[start..end].trim_end_matches(',')) {
        Err(error) if error.is_eof() => cut_short(),
        parsed => parsed.map_err(|error| format!("bad JSON: {error}").replace(" line 1 ", " ")),
    };
    let values = [0].into_iter().chain(ends).tuple_windows().map(parse);
    let values = values.chain((text.starts_with('[') && text.ends_with('}')).then(cut_short));
    let draft = |value: Result<Value, String>| {
        let mut reader = ObjectReader {
            draft: Draft::default(),
            line,
            unread,
        };
        if let Err(why) = value.and_then(|value| reader.read_game(value)) {
            reader.draft.fail(line, why);
        }
        reader.draft
    };
    let values = values.take_while_inclusive(Result::is_ok);
    values.map(draft).collect()
}

struct ObjectReader<'a> {
    draft: Draft,
    line: u64,
    unread: &'a mut BTreeSet<String>,
}

impl ObjectReader<'_> {
    fn read_game(&mut self, value: Value) -> Result<(), String> {
        let Value::Object(mut fields) = value else {
            return Err("a game in JSON is an object".to_owned());
        };
        if let Some(version) = fields.remove("version")
            && version.as_f64() != Some(VERSION as f64)
        {
            let version = quoted(&version.to_string());
            return Err(format!("this mylly reads version {VERSION}, not {version}"));
        }
        let Some(Value::Array(moves)) = fields.remove("moves") else {
            return Err("the object has no list named moves".to_owned());
        };
        // Even with no moves and no other field, it is a game.
        self.draft.add_tag(self.line, "SetUp", "");
        for (name, value) in fields {
            let tag = TAGS.iter().find(|(field, _)| *field == name);
            match (name.as_str(), value, tag) {
                (_, Value::Null, _) => {}
                ("start", Value::String(start), _) if start == "startpos" => {}
                (_, value, Some((_, tag))) => self.add_tag(tag, value),
                ("comment", Value::String(text), _) => self.add(Token::Comment, &text),
                ("tags", Value::Object(tags), _) => {
                    for (name, value) in tags {
                        self.add_tag(&name, value);
                    }
                }
                (name, ..) if DERIVED.contains(&name) => {}
                _ => drop(self.unread.insert(name)),
            }
        }
        self.read_moves(moves)
    }

    fn add(&mut self, token: Token, text: &str) {
        self.draft.add(self.line, token, text);
        self.draft.quote(text);
    }

    fn add_tag(&mut self, name: &str, value: Value) {
        match value {
            _ if !tags::is_name(name) => drop(self.unread.insert(name.to_owned())),
            Value::String(text) => self.draft.add_tag(self.line, name, &text),
            other => self.draft.add_tag(self.line, name, &other.to_string()),
        }
    }

    fn add_move(&mut self, text: &str) {
        let token = read_typed_move(text).map_or(Token::Misspelt, Token::Move);
        self.add(token, text);
    }

    fn read_moves(&mut self, moves: Vec<Value>) -> Result<(), String> {
        for value in moves {
            let turn: Annotated = match value {
                Value::String(text) => {
                    self.add_move(&text);
                    continue;
                }
                Value::Object(_) => Annotated::deserialize(value).map_err(|error| {
                    format!("bad JSON for a move: {}", quoted(&error.to_string()))
                })?,
                other => return Err(format!("{} is not a move", quoted(&other.to_string()))),
            };
            self.add_move(&turn.r#move);
            for glyph in turn.glyphs {
                self.add(Token::Glyph(glyph), "$");
            }
            self.add(Token::Comment, &turn.comment.unwrap_or_default());
            for variation in turn.variations {
                self.add(Token::Open, "(");
                self.read_moves(variation)?;
                self.add(Token::Close, ")");
            }
            self.unread
                .extend(turn.others.into_iter().map(|(name, _)| name));
        }
        Ok(())
    }
}
