//! The games that the steps ask about, under the standard rules.
//!
//! Most are reached by moves from the empty board, since UGI has no common text for a position.

use crate::rules::{Game, Move, Rules};
use crate::util::random::Random;

/// Eighteen placements with no mill.
const ALL_PLACED: &str = "d6 f4 d2 b4 d7 d5 a7 g7 a4 a1 b2 f2 f6 b6 d3 d1 c3 e3";
const THERE_AND_BACK: &str = "c3-c4 f4-g4 c4-c3 g4-f4";

pub(super) fn after(moves: &str) -> Game {
    let mut game = Game::new(Rules::STANDARD);
    for word in moves.split_whitespace() {
        let turn = word.parse().expect("a sample has only moves");
        game.play(turn).expect("a sample is legal");
    }
    game
}

pub(super) fn set_up(position: &str) -> Game {
    let position = position.parse().expect("a sample is a position");
    Game::from_position(position, Rules::STANDARD).expect("a sample is playable")
}

pub(super) fn sliding() -> Game {
    after(ALL_PLACED)
}

pub(super) fn repeated() -> Game {
    after(&[ALL_PLACED, THERE_AND_BACK, THERE_AND_BACK].join(" "))
}

/// The mover has three men, and both sides have had the chance to fly.
pub(super) fn flying() -> Game {
    first_where(|game, moves| {
        let board = game.position().board();
        let both_have_three = board.own_men() == 3 && board.enemy_men() == 3;
        both_have_three && !moves.is_empty() && game.position().quiet_plies() >= 4
    })
}

/// Every legal move closes a mill.
pub(super) fn forced_capture() -> Game {
    first_where(|_, moves| !moves.is_empty() && moves.iter().all(|turn| turn.is_capture()))
}

/// There is one legal move.
pub(super) fn forced_move() -> Game {
    first_where(|_, moves| moves.len() == 1)
}

/// A game that has ended for this reason.
pub(super) fn finished(reason: &str) -> Game {
    first_where(|game, _| {
        game.outcome()
            .is_some_and(|outcome| outcome.reason() == reason)
    })
}

/// The first state, in a fixed series of random games, that `fits` with its legal moves.
fn first_where(fits: impl Fn(&Game, &[Move]) -> bool) -> Game {
    let (mut random, mut game) = (Random::new(0), Game::new(Rules::STANDARD));
    loop {
        let moves = game.legal_moves();
        if fits(&game, &moves) {
            return game;
        }
        match random.pick(&moves) {
            Some(turn) => game.play(turn).expect("a generated move is legal"),
            None => game = Game::new(Rules::STANDARD),
        }
    }
}
