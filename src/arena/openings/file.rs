//! Takes the openings from a file of positions, or of games.

use std::path::Path;

use crate::arena::ArenaError;
use crate::positions::{Purpose, read_file};
use crate::rules::{Game, Rules};

const MAX_OPENINGS: usize = 1_000_000;

/// Gives each opening to `keep`, which may refuse it.
pub(super) fn read<T>(
    path: &Path,
    rules: Rules,
    mut keep: impl FnMut(&Game) -> Result<T, String>,
) -> Result<Vec<T>, ArenaError> {
    let mut count = 0;
    let openings = read_file(path, rules, Purpose::Openings, |_, entry| {
        let game = &entry.game;
        count += 1;
        if count > MAX_OPENINGS {
            return Err("there are more than 1,000,000 openings".to_owned());
        } else if game.start().pending_captures() > 0 || game.position().pending_captures() > 0 {
            return Err("the position is in the middle of a turn".to_owned());
        }
        keep(game)
    });
    openings.map_err(|error| ArenaError::Refused(error.to_string()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::opening::Opening;
    use super::*;
    use crate::rules::testing::{random_game, seeded};

    fn openings(text: &str, rules: Rules) -> Result<Vec<Opening>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        read(file.path(), rules, |game| Ok(Opening::of(game))).map_err(|error| error.to_string())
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
        let suite = include_str!("../../../fixtures/solved/critical.tsv");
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
