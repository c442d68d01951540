//! A small search for the trainer's games under regional rules.
//!
//! It is not the engine's, so that tuning the engine never changes what a command trains.

use std::cmp::Reverse;

use mylly_engine::eval::EVAL_LIMIT;
use mylly_engine::eval::network::NetworkEval;
use mylly_rules::{Board, Position, Rules};

const DEPTH: u32 = 2;
/// Only the moves that look best are searched further.
const WIDTH: usize = 3;
const WON: i32 = EVAL_LIMIT + 1;

/// A position that the mover can bring about, with its score for him.
pub(super) type Choice = (i32, Position);

pub(super) struct Player<'a> {
    rules: Rules,
    network: NetworkEval<'a>,
    /// The positions of the game so far. To come back to one is a draw.
    pub(super) seen: Vec<Position>,
    /// The boards that the last search evaluated, of those that are only men and hands.
    pub(super) leaves: Vec<Board>,
}

impl<'a> Player<'a> {
    pub(super) fn new(rules: Rules, network: NetworkEval<'a>) -> Self {
        Self {
            rules,
            network,
            seen: Vec::new(),
            leaves: Vec::new(),
        }
    }

    /// The mover's score if the game is over.
    pub(super) fn final_score(&self, position: &Position) -> Option<i32> {
        let mut recent = (self.seen.iter().rev()).take(position.quiet_plies() as usize);
        let is_repeated = recent.any(|it| {
            it.board() == position.board() && it.side_to_move() == position.side_to_move()
        });
        let winner = position
            .regional_outcome(&self.rules, is_repeated)?
            .winner();
        Some(winner.map_or(0, |it| {
            if it == position.side_to_move() {
                WON
            } else {
                -WON
            }
        }))
    }

    /// All choices in a game that goes on, the best first.
    pub(super) fn choices(&mut self, position: &Position) -> Vec<Choice> {
        self.leaves.clear();
        self.search(position, DEPTH, -WON, WON)
    }

    /// Alpha-beta. Only the first choice has its score from the whole depth.
    fn search(&mut self, position: &Position, depth: u32, alpha: i32, beta: i32) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(32);
        self.glance(position, if depth > 1 { WON } else { beta }, &mut choices);
        choices.sort_by_key(|&(score, _)| Reverse(score));
        let mut best = (-WON - 1, 0);
        let width = if depth > 1 { WIDTH } else { 0 };
        for (index, (score, next)) in choices.iter_mut().enumerate().take(width) {
            let (alpha, sign) = (alpha.max(best.0), sign(position, next));
            if self.final_score(next).is_none() {
                let (low, high) = if sign > 0 {
                    (alpha, beta)
                } else {
                    (-beta, -alpha)
                };
                *score = sign * self.search(next, depth - 1, low, high)[0].0;
            }
            if *score > best.0 {
                best = (*score, index);
            }
            if *score >= beta {
                break;
            }
        }
        choices.swap(0, best.1);
        choices
    }

    /// Adds the choices with their static scores, until one scores `enough`. A turn's removals
    /// belong to its choice, unless the network can weigh them while they are owed.
    fn glance(&mut self, position: &Position, enough: i32, choices: &mut Vec<Choice>) {
        let rules = self.rules;
        position.for_each_token(&rules, |token| {
            if choices.last().is_some_and(|last| last.0 >= enough) {
                return;
            }
            let mut next = *position;
            if next.play_token(token, &rules) && self.network.sight(&next).is_none() {
                self.glance(&next, enough, choices);
            } else {
                choices.push((sign(position, &next) * self.static_score(&next), next));
            }
        });
    }

    fn static_score(&mut self, position: &Position) -> i32 {
        if let Some(score) = self.final_score(position) {
            return score;
        }
        let Some(sight) = self.network.sight(position) else {
            return self.search(position, 1, -WON, WON)[0].0;
        };
        if sight == position.board().into() {
            self.leaves.push(sight.board);
        }
        self.network.judge(&sight)
    }
}

/// What turns a score for the mover of `next` into one for the mover of `position`.
pub(super) fn sign(position: &Position, next: &Position) -> i32 {
    if position.side_to_move() == next.side_to_move() {
        1
    } else {
        -1
    }
}
