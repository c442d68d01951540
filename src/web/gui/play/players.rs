//! Who moves each side. A saved game remembers them by their names.

use serde::{Deserialize, Serialize};

use crate::play::{MAX_LEVEL, Seats};
use crate::records::Record;
use crate::rules::Color;
use crate::web::gui::engines::{Engines, MYLLY};
use crate::web::gui::outlet::Outcome;

const LEVEL_NAME: &str = "mylly level ";
const PERSON: &str = "Human";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::web::gui) enum Player {
    Person,
    Level(u8),
    /// An engine of the command line, by its place among the engines.
    Guest(usize),
}

impl Player {
    pub(super) fn check(self, engines: &Engines) -> Outcome {
        match self {
            Self::Level(level) if level > MAX_LEVEL => {
                Err(format!("the levels go from 0 to {MAX_LEVEL}").into())
            }
            Self::Guest(MYLLY) => Err("mylly plays at a level".into()),
            Self::Guest(engine) => engines.spec(engine).map(drop),
            _ => Ok(()),
        }
    }

    fn named(name: &str, engines: &Engines) -> Option<Self> {
        let level = name.strip_prefix(LEVEL_NAME).and_then(|it| it.parse().ok());
        let guest = engines.specs.iter().rposition(|spec| spec.name == name);
        let player = level.map(Self::Level).or(guest.map(Self::Guest));
        player.filter(|player| player.check(engines).is_ok())
    }

    /// mylly stands in for a guest that this run does not have.
    pub(super) fn of(record: &Record, side: Color, engines: &Engines) -> Self {
        let seats = Seats::of(record);
        let named = record.player(side).and_then(|it| Self::named(it, engines));
        let seated = (seats.engine == Some(side)).then_some(Self::Level(seats.level));
        named.or(seated).unwrap_or(Self::Person)
    }

    /// A person keeps the name that `record` has for him.
    pub(super) fn name(self, record: &Record, side: Color, engines: &Engines) -> String {
        let is_persons = |name: &&str| Self::named(name, engines).is_none();
        match self {
            Self::Person => (record.player(side).filter(is_persons).unwrap_or(PERSON)).to_owned(),
            Self::Level(level) => format!("{LEVEL_NAME}{level}"),
            Self::Guest(engine) => engines.specs[engine].name.clone(),
        }
    }
}

/// The nearest that `mylly play` has, which knows one engine at most.
pub(super) fn seats(players: [Player; 2], record: &Record) -> Seats {
    let engine = match players.map(|player| player != Player::Person) {
        [true, false] => Some(Color::White),
        [false, true] => Some(Color::Black),
        _ => None,
    };
    let level = match engine.map(|side| players[side.index()]) {
        Some(Player::Level(level)) => level,
        _ => Seats::of(record).level,
    };
    Seats { engine, level }
}
