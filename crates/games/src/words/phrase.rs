//! Something to say, in no language yet.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use mylly_rules::{Color, Move, Point};
use serde::Serialize;

use super::catalogue::{ENGLISH, Piece};

/// This is the name of a message, with its arguments. Its `Display` is the English text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Phrase {
    id: String,
    args: BTreeMap<&'static str, Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Argument {
    Number(usize),
    Text(String),
    /// Commas part these.
    Phrases(Vec<Phrase>),
}

impl Phrase {
    pub fn new(id: impl Into<String>) -> Self {
        let (id, args) = (id.into(), BTreeMap::new());
        Self { id, args }
    }

    /// This text is the same in every language.
    pub fn plain(text: impl ToString) -> Self {
        Self::new("plain").with("text", text.to_string())
    }

    /// In English this is just `detail`. Other languages say its gist.
    pub fn detailed(id: &str, detail: impl ToString) -> Self {
        Self::new(id).with("detail", detail.to_string())
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.args.insert(name, value.into());
        self
    }

    pub(crate) fn exists(&self) -> bool {
        ENGLISH.messages.contains_key(&self.id)
    }

    fn write(&self, pieces: &[Piece], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Argument { argument } => write!(f, "{}", self.args[&**argument]),
            Piece::Choice {
                by,
                variants,
                usual,
            } => {
                let key = match &self.args[&**by] {
                    Argument::Number(1) => "one".to_owned(),
                    other => other.to_string(),
                };
                self.write(variants.get(&key).unwrap_or(&variants[usual]), f)
            }
        })
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&ENGLISH.messages[&self.id], f)
    }
}

impl std::error::Error for Phrase {}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Phrases(phrases) => phrases.iter().format(", ").fmt(f),
        }
    }
}

macro_rules! arguments {
    ($($type:ty => $make:expr,)*) => {$(
        impl From<$type> for Argument {
            fn from(value: $type) -> Self {
                ($make)(value)
            }
        }
    )*};
}

arguments! {
    usize => Self::Number,
    String => Self::Text,
    Vec<Phrase> => Self::Phrases,
    &str => |text| Self::Text(String::from(text)),
    bool => |is_so| Self::from(if is_so { "yes" } else { "no" }),
    Phrase => |phrase| Self::Phrases(vec![phrase]),
    Color => |side: Color| Phrase::new(side.word()).into(),
    Point => |point: Point| point.name().into(),
    Move => |turn: Move| turn.to_string().into(),
}
