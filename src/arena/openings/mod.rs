//! The positions that games begin in.

mod generator;
mod level;
mod opening;

use std::fs::File;
use std::path::Path;

use generator::Generator;
use level::LevelFilter;
use mylly::Dialect;
use mylly::client::position_command;
use mylly_games::positions::{Entry, Purpose, read_whole};
use mylly_rules::util::random::Random;
use mylly_rules::{Game, Rules};
pub(super) use opening::Opening;
use serde::{Deserialize, Serialize};

use super::Conventions;

const MAX_OPENINGS: usize = 1_000_000;
const MAX_RANDOM_PLIES: u32 = 40;
/// The book `sharp`; `docs/data.md` has the command that made it. A resumed match compares its
/// book's checksum, so this one must never change.
const SHARP: &str = include_str!("../../../assets/sharp-openings.txt");

/// The settings keep this much of the openings, which is enough to tell whether they have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "from", rename_all = "lowercase")]
pub(crate) enum OpeningSource {
    Generator { seed: u64, plies: Option<u32> },
    File { count: usize, crc32: u32 },
}

pub(crate) struct Book {
    pub(crate) source: OpeningSource,
    rules: Rules,
    listed: Vec<Opening>,
}

impl Book {
    /// Makes random openings of `plies` plies. By default they grow so that they all differ.
    pub(crate) fn generated(rules: Rules, seed: u64, plies: Option<u32>) -> Result<Self, String> {
        if plies > Some(MAX_RANDOM_PLIES) {
            return Err(format!(
                "--opening-plies: random openings have at most {MAX_RANDOM_PLIES} plies"
            ));
        } else if Generator::new(rules, seed, plies, true)
            .find_new()
            .is_none()
        {
            return Err(format!(
                "random games under {rules} end before their opening does"
            ));
        }
        Ok(Self {
            source: OpeningSource::Generator { seed, plies },
            rules,
            listed: Vec::new(),
        })
    }

    /// Reads a file, or `sharp`, under `named_rules`, for a match that is played by `rules`. Each
    /// opening is cut after `plies`. An opening that one of `dialects` cannot express is an error.
    pub(crate) fn read(
        path: &Path,
        [named_rules, rules]: [Rules; 2],
        plies: Option<u32>,
        dialects: &[Dialect],
    ) -> Result<Self, String> {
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
        let (is_file, name) = (path.exists() && !path.is_dir(), path.display());
        let listed = if is_file || !path.as_os_str().eq_ignore_ascii_case("sharp") {
            read_whole(File::open(path), name, named_rules, Purpose::Openings, keep)
        } else if rules.plays_like(&Rules::STANDARD) {
            let text = Ok(SHARP.as_bytes());
            read_whole(text, name, named_rules, Purpose::Openings, keep)
        } else {
            return Err(format!(
                "the sharp openings are for standard, not {rules}; `mylly sample --kind openings` \
                 makes a book for other rules"
            ));
        };
        let listed = listed.map_err(|error| error.to_string())?;
        let crc32 = checksum.finalize();
        Ok(Self {
            source: OpeningSource::File { count, crc32 },
            rules,
            listed,
        })
    }

    /// Puts listed openings in a random order, which is part of the journal's format.
    pub(crate) fn shuffle(&mut self, seed: u64) {
        Random::new(seed).shuffle(&mut self.listed);
    }

    /// Gives the openings in order, and again from the first when they run out. It warns if they
    /// are fewer than `wanted`, as soon as that is known.
    pub(super) fn openings(
        &self,
        wanted: usize,
        conventions: Conventions,
    ) -> Box<dyn Iterator<Item = Opening> + Send + '_> {
        let OpeningSource::Generator { seed, plies } = self.source else {
            warn_if_short(self.listed.len(), wanted);
            return Box::new(self.listed.iter().cycle().cloned());
        };
        let mut filter = (conventions.level_openings).then(|| LevelFilter::new(self.rules));
        // Growing by single plies keeps the openings within the built-in books for longest.
        let mut generator = Generator::new(self.rules, seed, plies, filter.is_some());
        Box::new((0..).map(move |made| {
            let restarts = generator.restarts;
            let game = match &mut filter {
                Some(filter) => filter.next(&mut generator),
                None => generator.next_opening(),
            };
            if restarts == 0 && generator.restarts > 0 {
                warn_if_short(made, wanted);
            }
            Opening::of(&game)
        }))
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
    use mylly_rules::testing::{random_game, seeded};
    use proptest::prelude::*;

    use super::*;

    fn openings(text: &str, rules: Rules) -> Result<Vec<Opening>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Book::read(file.path(), [rules; 2], None, &[]).map(|book| book.listed)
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
        #![proptest_config(seeded!(100))]

        #[test]
        fn an_opening_survives_its_own_text(seed: u64, preset in 0..6usize, plies in 0..60usize) {
            let rules = Rules::PRESETS[preset].1;
            let states = random_game(rules, seed);
            let opening = Opening::of(&states[plies % (states.len() - 1)]);
            prop_assert_eq!(openings(&opening.text(&rules), rules).unwrap(), [opening]);
        }
    }
}
