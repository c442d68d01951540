//! One move that holds the draw, for drawn positions that sound play leads to.
//!
//! Values for all the positions of one more ply would fill megabytes. But where few moves hold, a
//! player who always answers with the same one meets few positions, so these can be followed far.

use std::collections::BTreeMap;

use mylly_rules::{Board, Classic};

use super::sparse::Sparse;

/// Each board's byte is the place of its answer among the [`successors`].
pub struct Repertoire(pub(super) Sparse);

impl Repertoire {
    /// `answers` has canonical boards, each with the one that the move leads to.
    pub fn to_bytes(answers: &BTreeMap<Board, Board>, rules: &Classic) -> Vec<u8> {
        let entry = |(&board, &answer)| {
            let choice = successors(board, rules).partition_point(|&next| next < answer);
            (board, choice as u8)
        };
        Sparse::to_bytes(answers.iter().map(entry), rules)
    }

    /// The canonical board after the move to play. Both it and `board` are drawn.
    pub fn answer(&self, board: Board) -> Option<Board> {
        let choice = self.0.get(board)?;
        Some(successors(board, &self.0.rules)[usize::from(choice)])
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
            let repertoire = Repertoire(Sparse::parse(&mut &*bytes, rules.classic).unwrap());
            for (&board, symmetry) in itertools::iproduct!(moves.keys(), Symmetry::all()) {
                let found = repertoire.answer(symmetry.apply_to_board(board));
                assert_eq!(found.as_ref(), stored.get(&board), "{name}: {board:?}");
            }
            assert!(stored.len() > 500, "{name}");
        }
    }
}
