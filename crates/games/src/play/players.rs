//! Who plays which side, and the tags that remember it.

use mylly_rules::Color;
use serde::{Deserialize, Serialize};

use crate::records::Record;

pub const MAX_LEVEL: u8 = 20;
const DEFAULT_LEVEL: u8 = 6;

/// This tag marks a file as written by a session. Its value is the version of these tags.
const MARK: (&str, &str) = ("MyllyPlay", "1");
const ENGINE_TAG: &str = "MyllySide";
const LEVEL_TAG: &str = "MyllyLevel";
const LEVEL_NAME: &str = "mylly level ";
const PERSON: &str = "Human";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Person,
    /// mylly itself plays at this level.
    Level(u8),
    /// Another engine plays, and is known by its name.
    Engine(String),
}

impl Player {
    /// Reads the players of a saved game. mylly stands in for an engine that `is_engine` does not know.
    pub fn of(record: &Record, is_engine: impl Fn(&str) -> bool) -> [Self; 2] {
        let named = |name: &str| {
            let level = name.strip_prefix(LEVEL_NAME).and_then(|it| it.parse().ok());
            let level = level.filter(|&it| it <= MAX_LEVEL).map(Self::Level);
            level.or_else(|| is_engine(name).then(|| Self::Engine(name.to_owned())))
        };
        let seated = Seats::of(record).players();
        Color::BOTH.map(|side| {
            (record.player(side).and_then(named)).unwrap_or(seated[side.index()].clone())
        })
    }
}

/// These are the players as the tags and the terminal know them, with one engine at most.
#[derive(Clone, Copy)]
pub struct Seats {
    /// The engine has this side, if one plays against a person.
    pub engine: Option<Color>,
    pub level: u8,
}

pub fn was_saved_by_play(record: &Record) -> bool {
    record.tag(MARK.0) == Some(MARK.1)
}

/// `level` is remembered unless mylly plays against a person. A person keeps his name.
pub(super) fn write_tags(players: &[Player; 2], mut level: u8, record: &mut Record) {
    let (tags, mut engine) = (&mut record.tags, "none");
    for side in Color::BOTH {
        let player = &players[side.index()];
        let name = tags.entry(side.to_string()).or_insert(PERSON.into());
        match player {
            Player::Person if name.starts_with(LEVEL_NAME) => *name = PERSON.into(),
            Player::Person => {}
            Player::Level(level) => *name = format!("{LEVEL_NAME}{level}"),
            Player::Engine(own) => name.clone_from(own),
        }
        if *player != Player::Person && players[(!side).index()] == Player::Person {
            engine = side.word();
            if let Player::Level(own) = player {
                level = *own;
            }
        }
    }
    tags.insert(MARK.0.into(), MARK.1.into());
    tags.insert(ENGINE_TAG.into(), engine.into());
    tags.insert(LEVEL_TAG.into(), level.to_string());
}

impl Seats {
    /// In a game from elsewhere, the person takes the side to move.
    pub fn of(record: &Record) -> Self {
        let is_engine = |side: &Color| record.tag(ENGINE_TAG) == Some(side.word());
        let level = record.tag(LEVEL_TAG).and_then(|level| level.parse().ok());
        Self {
            engine: match was_saved_by_play(record) {
                true => Color::BOTH.into_iter().find(is_engine),
                false => Some(!record.game.position().side_to_move()),
            },
            level: level.map_or(DEFAULT_LEVEL, |level: u8| level.min(MAX_LEVEL)),
        }
    }

    pub fn players(self) -> [Player; 2] {
        Color::BOTH.map(|side| match self.engine == Some(side) {
            true => Player::Level(self.level),
            false => Player::Person,
        })
    }

    /// Gives `White (you)`, `Black (mylly)`, or just `White` between two people.
    pub fn name(self, side: Color) -> String {
        match self.engine {
            None => side.to_string(),
            Some(engine) if engine == side => format!("{side} (mylly)"),
            Some(_) => format!("{side} (you)"),
        }
    }
}
