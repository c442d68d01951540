//! Who plays which side, and the tags that remember it.

use crate::records::Record;
use crate::rules::Color;

pub(crate) const MAX_LEVEL: u8 = 20;
const DEFAULT_LEVEL: u8 = 6;

/// The tag that marks a file as written by `play`. Its value is the version of these tags.
const MARK: (&str, &str) = ("MyllyPlay", "1");
const ENGINE_TAG: &str = "MyllySide";
const LEVEL_TAG: &str = "MyllyLevel";
const PERSON: &str = "Human";

#[derive(Clone, Copy)]
pub(crate) struct Seats {
    /// `None` when two people play.
    pub(crate) engine: Option<Color>,
    pub(crate) level: u8,
}

pub(super) fn was_saved_by_play(record: &Record) -> bool {
    record.tag(MARK.0) == Some(MARK.1)
}

impl Seats {
    /// In a game from elsewhere, the person takes the side to move.
    pub(crate) fn of(record: &Record) -> Self {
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

    pub(super) fn write_tags(self, record: &mut Record) {
        let tags = &mut record.tags;
        let today = || jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        tags.entry("Date".into()).or_insert_with(today);
        tags.insert(MARK.0.into(), MARK.1.into());
        tags.insert(
            ENGINE_TAG.into(),
            self.engine.map_or("none", Color::word).into(),
        );
        tags.insert(LEVEL_TAG.into(), self.level.to_string());
        for side in Color::BOTH {
            let name = tags.entry(side.to_string()).or_insert(PERSON.into());
            if self.engine == Some(side) {
                *name = format!("mylly level {}", self.level);
            } else if name.starts_with("mylly level ") {
                *name = PERSON.into();
            }
        }
    }

    /// `White (you)`, `Black (mylly)`, or just `White` between two people.
    pub(crate) fn name(self, side: Color) -> String {
        match self.engine {
            None => side.to_string(),
            Some(engine) if engine == side => format!("{side} (mylly)"),
            Some(_) => format!("{side} (you)"),
        }
    }
}
