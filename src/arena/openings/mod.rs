//! The positions that games begin in.

mod file;
mod generator;

use std::path::Path;

use generator::Generator;
pub(crate) use generator::MAX_RANDOM_PLIES;
use serde::{Deserialize, Serialize};

use super::ArenaError;
use crate::protocol::Dialect;
use crate::protocol::client::position_command;
use crate::rules::{Game, Move, Position, Rules};

/// A game that is not over, packed small since a book may hold a million.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    fn of(game: &Game) -> Self {
        Self {
            start: *game.start(),
            moves: game.moves().into(),
        }
    }

    pub(super) fn game(&self, rules: Rules) -> Game {
        let mut game = Game::from_position(self.start, rules).expect("it was taken from a game");
        for &turn in &self.moves {
            game.play(turn).expect("it was taken from a game");
        }
        game
    }

    /// As a line of an openings file.
    pub(super) fn text(&self, rules: &Rules) -> String {
        let moves = Vec::from_iter(self.moves.iter().map(Move::to_string)).join(" ");
        match (self.start == Position::start(rules), moves.is_empty()) {
            (true, true) => "startpos".to_owned(),
            (true, false) => moves,
            (false, true) => self.start.to_string(),
            (false, false) => format!("{} moves {moves}", self.start),
        }
    }
}

/// What the settings say of the openings: enough to tell whether they have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "from", rename_all = "lowercase")]
pub(crate) enum Source {
    Generator { seed: u64, plies: Option<u32> },
    File { count: usize, crc32: u32 },
}

pub(crate) struct Book {
    pub(crate) source: Source,
    rules: Rules,
    listed: Vec<Opening>,
}

impl Book {
    /// Openings of `plies` random plies, or by default of as many as keep them all different.
    pub(crate) fn generated(rules: Rules, seed: u64, plies: Option<u32>) -> Self {
        Self {
            source: Source::Generator { seed, plies },
            rules,
            listed: Vec::new(),
        }
    }

    /// Refuses an opening that one of `dialects` cannot express.
    pub(crate) fn read(
        path: &Path,
        rules: Rules,
        dialects: &[Dialect],
    ) -> Result<Self, ArenaError> {
        let mut checksum = crc32fast::Hasher::new();
        let listed = file::read(path, rules, |game| {
            for dialect in Dialect::ALL
                .into_iter()
                .filter(|known| dialects.contains(known))
            {
                dialect.print_command(&position_command(game, dialect), &rules)?;
            }
            let opening = Opening::of(game);
            checksum.update((opening.text(&rules) + "\n").as_bytes());
            Ok(opening)
        })?;
        let (count, crc32) = (listed.len(), checksum.finalize());
        Ok(Self {
            source: Source::File { count, crc32 },
            rules,
            listed,
        })
    }

    /// In order, and round again when they run out.
    pub(super) fn openings(&self) -> Box<dyn Iterator<Item = Opening> + Send + '_> {
        match self.source {
            Source::Generator { seed, plies } => Box::new(Generator::new(self.rules, seed, plies)),
            Source::File { .. } => Box::new(self.listed.iter().cycle().cloned()),
        }
    }

    /// How many openings there are, if that is fewer than `wanted`.
    pub(super) fn shortage(&self, wanted: usize) -> Option<usize> {
        let count = match self.source {
            Source::File { count, .. } => count,
            Source::Generator { plies: None, .. } => wanted,
            Source::Generator { seed, plies } => {
                Generator::new(self.rules, seed, plies).count_up_to(wanted)
            }
        };
        (count < wanted).then_some(count)
    }
}
