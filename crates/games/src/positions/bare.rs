//! A short cut for the commonest large file, in which each line is a position in our own text.

use mylly_rules::{Game, Rules};

use super::Entry;

const BOARD_LENGTH: usize = 30;

/// Whether `line` begins with a board as we write it, and so is no title, header or sequel.
pub(super) fn begins_plainly(line: &str) -> bool {
    let (board, rest) = line.split_at_checked(BOARD_LENGTH).unwrap_or_default();
    let is_plain = |letter| matches!(letter, b'W' | b'B' | b'.' | b'/');
    rest.starts_with(' ') && board.as_bytes()[3] == b'/' && board.bytes().all(is_plain)
}

/// What the full reader would make of `line`, if that is a playable position with no more than a
/// side, hands and counters.
pub(super) fn read(line: &str, rules: &Rules) -> Option<Entry> {
    let is_plain = |letter| matches!(letter, b' ' | b'w' | b'b' | b'0'..=b'9');
    if !begins_plainly(line) || !line[BOARD_LENGTH..].bytes().all(is_plain) {
        return None;
    }
    let game = Game::from_position(line.parse().ok()?, *rules).ok()?;
    let sound_moves = Vec::new();
    Some(Entry { game, sound_moves })
}

#[cfg(test)]
mod tests {
    use mylly_rules::testing::{random_game, random_rules};

    use super::super::header::Header;
    use super::super::row::RowReader;
    use super::*;
    use crate::positions::Purpose;

    #[test]
    fn it_reads_what_the_full_reader_does() {
        let mut taken = 0;
        for seed in 0..30 {
            let rules = random_rules(seed);
            let purposes = [Purpose::Openings, Purpose::Positions, Purpose::Suite];
            let header = ["", "id,position,best"][seed as usize % 2];
            let rows = RowReader {
                purpose: purposes[seed as usize % 3],
                rules,
                header: Header::read(header, false, false),
            };
            for game in random_game(rules, seed) {
                let line = game.position().to_string();
                if let Some(quick) = read(&line, &rules) {
                    let mut notes = Vec::new();
                    let full = rows.read(&line, &mut notes).unwrap();
                    assert_eq!(quick.game.positions(), full.game.positions());
                    assert!(notes.is_empty() && full.sound_moves.is_empty());
                    taken += 1;
                }
            }
        }
        assert!(taken > 500);
    }
}
