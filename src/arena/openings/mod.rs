//! The positions that games begin in.

mod generator;
mod level;
mod opening;
mod sharp;

use std::fs::File;
use std::path::Path;

use generator::{Generator, MAX_RANDOM_PLIES};
use level::LevelFilter;
pub(super) use opening::Opening;
use serde::{Deserialize, Serialize};

use super::{ArenaError, Conventions};
use crate::client::position_command;
use crate::positions::{Entry, Purpose, read_whole};
use crate::protocol::Dialect;
use crate::rules::{Game, Rules};
use crate::search::Control;
use crate::util::random::Random;

const MAX_OPENINGS: usize = 1_000_000;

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
    pub(crate) fn generated(rules: Rules, seed: u64, plies: Option<u32>) -> Result<Self, String> {
        if plies > Some(MAX_RANDOM_PLIES) {
            return Err(format!(
                "--opening-plies: random openings have at most {MAX_RANDOM_PLIES} plies"
            ));
        } else if !Generator::new(rules, seed, plies).advance() {
            return Err(format!(
                "random games under {rules} end before their opening does"
            ));
        }
        Ok(Self {
            source: Source::Generator { seed, plies },
            rules,
            listed: Vec::new(),
        })
    }

    /// Reads a file, or `sharp`, under `named_rules`, for a match that is played by `rules`. Each
    /// opening is cut after `plies`. Refuses one that one of `dialects` cannot express.
    pub(crate) fn read(
        path: &Path,
        [named_rules, rules]: [Rules; 2],
        plies: Option<u32>,
        dialects: &[Dialect],
    ) -> Result<Self, ArenaError> {
        let (mut count, mut checksum) = (0, crc32fast::Hasher::new());
        let keep = |_, Entry { game, .. }| {
            let game = first_plies(game, plies, rules)?;
            count += 1;
            if count > MAX_OPENINGS {
                return Err("there are more than 1,000,000 openings".to_owned());
            } else if let Some(outcome) = game.outcome() {
                let hint = "--opening-plies N takes the first plies of each game";
                return Err(format!("the game is already over ({outcome}); {hint}"));
            } else if game.start().pending_captures() + game.position().pending_captures() > 0 {
                return Err("the position is in the middle of a turn".to_owned());
            }
            for &dialect in dialects {
                dialect.print_command(&position_command(&game, dialect), &rules)?;
            }
            let opening = Opening::of(&game);
            checksum.update((opening.text(&rules) + "\n").as_bytes());
            Ok(opening)
        };
        let listed = if sharp::is_meant_by(path) {
            sharp::check_rules(&rules).map_err(ArenaError::Refused)?;
            read_whole(
                Ok(sharp::TEXT.as_bytes()),
                path.display(),
                named_rules,
                Purpose::Openings,
                keep,
            )
        } else {
            read_whole(
                File::open(path),
                path.display(),
                named_rules,
                Purpose::Openings,
                keep,
            )
        };
        let listed = listed.map_err(|error| ArenaError::Refused(error.to_string()))?;
        let crc32 = checksum.finalize();
        Ok(Self {
            source: Source::File { count, crc32 },
            rules,
            listed,
        })
    }

    /// Puts listed openings in a random order, which is part of the journal's format.
    pub(crate) fn shuffle(&mut self, seed: u64) {
        Random::new(seed).shuffle(&mut self.listed);
    }

    /// For a match that needs `wanted`. It warns if they are fewer, as soon as that is known.
    pub(super) fn openings(&self, wanted: usize, conventions: Conventions) -> Openings<'_> {
        let supply = match self.source {
            Source::Generator { seed, plies } => {
                let generator = Generator::new(self.rules, seed, plies);
                match conventions.level_openings {
                    // Small steps keep the openings within the books for as long as can be.
                    true => Supply::Random(
                        generator.lengthening_by(1),
                        Some(Box::new(LevelFilter::new(self.rules))),
                    ),
                    false => Supply::Random(generator, None),
                }
            }
            Source::File { count, .. } => {
                warn_if_short(count, wanted);
                Supply::Listed(&self.listed)
            }
        };
        Openings {
            supply,
            wanted,
            made: 0,
            latest: None,
        }
    }
}

enum Supply<'a> {
    Listed(&'a [Opening]),
    Random(Generator, Option<Box<LevelFilter>>),
}

/// A book's openings in order, and round again when they run out.
pub(super) struct Openings<'a> {
    supply: Supply<'a>,
    wanted: usize,
    made: usize,
    latest: Option<Opening>,
}

impl Openings<'_> {
    /// `index` must not fall from one call to the next. `None` if `stop` is signalled on the way.
    pub(super) fn get(&mut self, index: usize, stop: &Control) -> Option<Opening> {
        let (generator, filter) = match &mut self.supply {
            Supply::Listed(listed) => return Some(listed[index % listed.len()].clone()),
            Supply::Random(generator, filter) => (generator, filter),
        };
        // Each depends on all before it, since it must differ from them.
        while self.made <= index {
            if stop.is_stopped() {
                return None;
            }
            let restarts = generator.restarts;
            self.latest = Some(match filter {
                Some(filter) => filter.next(generator),
                None => generator.next_opening(),
            });
            if restarts == 0 && generator.restarts > 0 {
                warn_if_short(self.made, self.wanted);
            }
            self.made += 1;
        }
        self.latest.clone()
    }
}

fn first_plies(game: Game, plies: Option<u32>, rules: Rules) -> Result<Game, String> {
    if plies.is_none() && *game.rules() == rules {
        return Ok(game);
    }
    let mut cut = Game::from_position(*game.start(), rules).map_err(|why| why.to_string())?;
    for &turn in (game.moves().iter()).take(plies.map_or(usize::MAX, |it| it as usize)) {
        cut.play_part(turn).map_err(|why| why.to_string())?;
    }
    Ok(cut)
}

fn warn_if_short(count: usize, wanted: usize) {
    if count < wanted {
        log::warn!(
            "the match needs {wanted} openings and has {count}, so they repeat; a pair of games \
             that repeats another move for move counts only once"
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{random_game, seeded};

    fn openings(text: &str, rules: Rules) -> Result<Vec<Opening>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let book = Book::read(file.path(), [rules; 2], None, &[]);
        book.map(|it| it.listed).map_err(|error| error.to_string())
    }

    #[test]
    fn what_no_game_can_begin_from_is_refused() {
        for (text, cause) in [
            (
                "d6\nWBW/.B./.../B....B/.../.../WBW w 0 0",
                "line 2: the game is already over",
            ),
            (
                "WWW/.B./.../....B./.../.../... w 6 7 0 3 x1",
                "middle of a turn",
            ),
            (
                "[Event \"a\"]\n1. a7 b6 2. d7 d6 3. g7 *",
                "game 1: the position is in the middle",
            ),
            ("# nothing\n", "has no openings"),
        ] {
            let error = openings(text, Rules::STANDARD).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_suite_is_a_book_of_its_positions() {
        let suite = include_str!("../../../assets/suites/standard.tsv");
        let book = openings(suite, Rules::STANDARD).unwrap();
        let written = book.iter().map(|opening| opening.text(&Rules::STANDARD));
        assert!(
            written.eq(suite
                .lines()
                .skip(1)
                .filter_map(|row| row.split('\t').next()))
        );
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn an_opening_survives_its_own_text(seed: u64, preset in 0..6usize, plies in 0..60usize) {
            let rules = Rules::PRESETS[preset].1;
            let states = random_game(rules, seed);
            let opening = Opening::of(&states[plies % (states.len() - 1)]);
            prop_assert_eq!(openings(&opening.text(&rules), rules).unwrap(), [opening]);
        }
    }
}
