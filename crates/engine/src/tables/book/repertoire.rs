//! One move that holds the draw, for drawn positions that sound play leads to.
//!
//! Values for all the positions of one more ply would fill megabytes. But where few moves hold, a
//! player who always answers with the same one meets few positions, so these can be followed far.

use std::collections::BTreeMap;

use mylly_rules::{Board, Classic};

use super::sections::rank_of_cell;
use crate::tables::axes::{Axes, subsets};

pub struct Repertoire {
    rules: Classic,
    /// Ascending.
    keys: Vec<u64>,
    /// For each key, the place of its answer among the [`successors`].
    choices: &'static [u8],
}

impl Repertoire {
    /// The bytes are the count, the choices, and the steps from key to key. The numbers are LEB128.
    /// No bytes at all stand for no positions.
    pub fn parse(mut bytes: &'static [u8], rules: Classic) -> Option<Self> {
        let count = match bytes {
            [] => 0,
            _ => leb128::read::unsigned(&mut bytes).ok()?,
        };
        let (choices, mut steps) = bytes.split_at_checked(count as usize)?;
        let mut key = 0;
        let keys = choices.iter().map(|_| {
            key += leb128::read::unsigned(&mut steps).ok()?;
            Some(key)
        });
        Some(Self {
            rules,
            keys: keys.collect::<Option<_>>()?,
            choices,
        })
    }

    /// `answers` has canonical boards, each with the one that the move leads to.
    pub fn to_bytes(answers: &BTreeMap<Board, Board>, rules: &Classic) -> Vec<u8> {
        let entry = |(&board, &answer)| {
            let choice = successors(board, rules).partition_point(|&next| next < answer);
            (key(board, rules), choice as u8)
        };
        let mut entries = Vec::from_iter(answers.iter().map(entry));
        entries.sort_unstable();
        let write = |bytes: &mut Vec<u8>, number| {
            leb128::write::unsigned(bytes, number).expect("a vector takes any bytes");
        };
        let (mut bytes, mut last) = (Vec::new(), 0);
        write(&mut bytes, entries.len() as u64);
        bytes.extend(entries.iter().map(|&(_, choice)| choice));
        for (key, _) in entries {
            write(&mut bytes, key - std::mem::replace(&mut last, key));
        }
        bytes
    }

    /// The canonical board after the move to play. Both it and `board` are drawn.
    pub fn answer(&self, board: Board) -> Option<Board> {
        let key = key(board.canonical(), &self.rules);
        let choice = self.choices[self.keys.binary_search(&key).ok()?];
        Some(successors(board, &self.rules)[usize::from(choice)])
    }
}

/// The canonical boards that a move leads to, each once and in order.
pub fn successors(board: Board, rules: &Classic) -> Vec<Board> {
    let mut boards = Vec::new();
    board.for_each_move(rules, |turn| {
        boards.push(board.play(turn, rules).canonical());
    });
    boards.sort_unstable();
    boards.dedup();
    boards
}

/// A number that no other board has. The boards of one balance of men and hands are numbered
/// without gaps, which keeps the steps between keys small.
fn key(board: Board, rules: &Classic) -> u64 {
    let (own, enemy) = (board.own().count_ones(), board.enemy().count_ones());
    let balance = u32::from_be_bytes(
        [board.own_hand(), board.enemy_hand(), own, enemy].map(|count| count as u8),
    );
    let cell = Axes::around(board.enemy(), rules.spokes()).cell(board.own());
    // Eight men a side have the most boards, and those are fewer than 2^34.
    u64::from(balance) << 34
        | (rank_of_cell(board.enemy()) * subsets(24 - enemy, own) + rank_of_cell(cell))
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::Random;
    use mylly_rules::{Position, Rules, Symmetry};

    use super::*;

    #[test]
    fn each_image_of_a_stored_board_gets_its_answer_and_no_other_board_gets_one() {
        let mut random = Random::new(1);
        for (name, rules) in Rules::CLASSIC_PRESETS {
            let mut moves = BTreeMap::new();
            for _ in 0..40 {
                let mut board = Position::start(&rules).board();
                for _ in 0..40 {
                    let next = successors(board, &rules.classic);
                    if board.has_too_few_men() || next.is_empty() {
                        break;
                    }
                    let answer = next[random.below(next.len())];
                    moves.insert(std::mem::replace(&mut board, answer), answer);
                }
            }
            let stored = BTreeMap::from_iter(moves.clone().into_iter().step_by(2));
            let bytes = Repertoire::to_bytes(&stored, &rules.classic).leak();
            let repertoire = Repertoire::parse(bytes, rules.classic).unwrap();
            for (&board, symmetry) in itertools::iproduct!(moves.keys(), Symmetry::all()) {
                let found = repertoire.answer(symmetry.apply_to_board(board));
                assert_eq!(found.as_ref(), stored.get(&board), "{name}: {board:?}");
            }
            assert!(stored.len() > 500, "{name}");
        }
    }
}
