//! Games as JSON: a match's `games.jsonl`, and what `convert` and `analyse` write.

use std::collections::BTreeSet;

use itertools::Itertools;
use mylly_rules::Rules;
use mylly_rules::notation::moves::read_typed_move;
use mylly_rules::util::text::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::draft::Draft;
use super::prose::side_named;
use super::puzzles;
use crate::records::json::VERSION;
use crate::records::lexer::Token;
use crate::records::record::Margins;
use crate::records::tags;

/// Fields that become tags.
const TAGS: [(&str, &str); 6] = [
    ("white", "White"),
    ("black", "Black"),
    ("game", "Round"),
    ("rules", "Rules"),
    ("start", "FEN"),
    ("result", "Result"),
];

/// The names of the fields that were skipped.
type UnreadFields = BTreeSet<String>;

#[derive(Default, Deserialize)]
struct ReadMoveJson {
    #[serde(alias = "notation")]
    r#move: String,
    #[serde(default)]
    glyphs: Vec<u8>,
    comment: Option<String>,
    side: Option<String>,
    #[serde(default)]
    variations: Vec<Vec<Value>>,
    #[serde(flatten)]
    margins: Margins,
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
pub(super) fn drafts(
    line: u64,
    text: &str,
    assumed: Option<Rules>,
    unread: &mut UnreadFields,
) -> Vec<Draft> {
    let cut_short = || Err("the JSON is cut short".to_owned());
    let items = text.trim_start_matches('[').trim_end_matches([']', ',']);
    let ends = seams(items.as_bytes()).chain([items.len()]);
    let parse = |(start, end)| match serde_json::from_str(items[start..end].trim_end_matches(',')) {
        Err(error) if error.is_eof() => cut_short(),
        parsed => parsed.map_err(|error| format!("bad JSON: {error}").replace(" line 1 ", " ")),
    };
    let values = [0].into_iter().chain(ends).tuple_windows().map(parse);
    let values = values.chain((text.starts_with('[') && text.ends_with('}')).then(cut_short));
    let unpacked =
        |value: Result<Value, String>| match value.as_ref().ok().and_then(puzzles::games_of) {
            Some(games) => Vec::from_iter(games.into_iter().map(|game| (game, true))),
            None => vec![(value, false)],
        };
    let draft = |(value, is_puzzle): (Result<Value, String>, bool)| {
        let mut draft = Draft::new(assumed);
        (draft.main.line, draft.is_puzzle) = (line, is_puzzle);
        if let Err(why) = value.and_then(|value| draft.read_object(value, unread)) {
            draft.fail_as(line, "bad-json", why);
        }
        draft
    };
    let values = values.take_while_inclusive(Result::is_ok);
    values.flat_map(unpacked).map(draft).collect()
}

impl Draft {
    fn read_object(&mut self, value: Value, unread: &mut UnreadFields) -> Result<(), String> {
        let Value::Object(mut fields) = value else {
            return Err("a game in JSON is an object".to_owned());
        };
        if let Some(version) = fields.remove("version")
            && version.as_f64() != Some(VERSION as f64)
        {
            let version = quoted(&version.to_string());
            return Err(format!("this mylly reads version {VERSION}, not {version}"));
        }
        // Its moves would be played from the empty board.
        if fields.get("position").is_some_and(Value::is_string) && !fields.contains_key("start") {
            return Err("the object has a position and no start, and so is no game".to_owned());
        }
        let Some(Value::Array(moves)) = fields.remove("moves") else {
            return Err("the object has no list named moves".to_owned());
        };
        // Even with no moves and no other field, it is a game.
        let mut named = vec![("SetUp".to_owned(), Value::from(""))];
        for (name, value) in fields {
            let tag = TAGS.iter().find(|(field, _)| *field == name);
            match (name.as_str(), value, tag) {
                // The end of the game is worked out again from the moves.
                (_, Value::Null, _) | ("final" | "status", ..) => {}
                ("start", Value::String(start), _) if start == "startpos" => {}
                ("reason", Value::String(reason), _) => {
                    let ending = tags::termination_tags(&reason);
                    named.extend(ending.map(|(tag, text)| (tag.to_owned(), text.into())));
                }
                (_, value, Some((_, tag))) => named.push((tag.to_string(), value)),
                ("comment", Value::String(text), _) => self.add_json(Token::Comment, &text),
                ("tags", Value::Object(tags), _) => named.extend(tags),
                _ => drop(unread.insert(name)),
            }
        }
        for (name, value) in named {
            match value {
                _ if !tags::is_name(&name) => drop(unread.insert(name)),
                Value::String(text) => self.add_tag(self.main.line, &name, &text),
                other => self.add_tag(self.main.line, &name, &other.to_string()),
            }
        }
        self.read_moves(moves, unread)
    }

    fn add_json(&mut self, token: Token, text: &str) {
        self.add(self.main.line, token, text);
        self.quote(text);
        self.quote(" ");
    }

    fn read_moves(&mut self, moves: Vec<Value>, unread: &mut UnreadFields) -> Result<(), String> {
        for value in moves {
            let turn: ReadMoveJson = match value {
                Value::String(r#move) => ReadMoveJson {
                    r#move,
                    ..ReadMoveJson::default()
                },
                Value::Object(_) => ReadMoveJson::deserialize(value).map_err(|error| {
                    format!("bad JSON for a move: {}", quoted(&error.to_string()))
                })?,
                other => return Err(format!("{} is not a move", quoted(&other.to_string()))),
            };
            let token = read_typed_move(&turn.r#move).map_or(Token::Misspelt, Token::Move);
            self.side = turn.side.as_deref().and_then(side_named);
            self.add_json(token, &turn.r#move);
            if let Some(last) = self.branch().entries.last_mut() {
                last.margins.append(&turn.margins);
            }
            for glyph in turn.glyphs {
                self.add_json(Token::Glyph(glyph), "$");
            }
            if let Some(comment) = turn.comment {
                self.add_json(Token::Comment, &comment);
            }
            for variation in turn.variations {
                self.add_json(Token::Open, "(");
                self.read_moves(variation, unread)?;
                self.add_json(Token::Close, ")");
            }
            unread.extend(turn.others.into_iter().map(|(name, _)| name));
        }
        Ok(())
    }
}
