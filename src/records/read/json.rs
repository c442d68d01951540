//! Games as JSON: a match's `games.jsonl`, and what `convert` and `analyse` write.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::draft::Draft;
use super::lexer::Token;
use super::tags;
use crate::notation::moves::read_typed_move;
use crate::records::json::VERSION;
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

/// Whether `line` begins a JSON value, and not a PGN comment. `between_games` tips the balance.
pub(super) fn begins_value(line: &str, between_games: bool) -> bool {
    let object = line.strip_prefix('[').map_or(line, str::trim_start);
    let Some(inside) = object.strip_prefix('{') else {
        return false;
    };
    let has_key = is_member(inside.trim_start());
    match inside.starts_with('"') {
        true => has_key || between_games && !line.contains('}'),
        false => has_key && between_games,
    }
}

/// Whether `text` begins like `"name":`.
pub(super) fn is_member(text: &str) -> bool {
    let after_key = text.strip_prefix('"').and_then(|key| key.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// How many more objects `text` opens than it closes.
pub(super) fn nesting_change(text: &str) -> i64 {
    let (mut change, mut in_string, mut bytes) = (0, false, text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'{' if !in_string => change += 1,
            b'}' if !in_string => change -= 1,
            _ => {}
        }
    }
    change
}

/// The games of an object or an array of them. The names of unread fields go to `unread`.
pub(super) fn drafts(line: u64, text: &str, unread: &mut BTreeSet<String>) -> Vec<Draft> {
    let values = match serde_json::from_str(text.trim_end_matches(',')) {
        Ok(Value::Array(values)) => values.into_iter().map(Ok).collect(),
        Ok(value) => vec![Ok(value)],
        Err(error) if error.is_eof() => vec![Err("the JSON is cut short".to_owned())],
        Err(error) => vec![Err(format!("bad JSON: {error}").replace(" line 1 ", " "))],
    };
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
    values.into_iter().map(draft).collect()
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
