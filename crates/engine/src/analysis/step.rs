//! One move of a game, and whether it threw something away.

use mylly_rules::{Assessment, Color, Game, Move, Wdl};

use super::{Analysis, Analyst};
use crate::eval::network::odds::{logit, win_chance};
use crate::search::Limits;

/// A move is marked by estimates only if they make it this likely to have thrown something away.
pub(super) const LEAST_CHANCE: f32 = 0.6;

/// What a move threw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thrown {
    Win,
    Draw,
}

/// A move of the game, judged.
#[derive(Clone, Debug)]
pub struct Step {
    pub before: Analysis,
    pub played: Move,
    /// Seen from the mover, like the assessment before.
    pub after: Assessment,
    pub thrown: Option<Thrown>,
}

impl Step {
    pub fn mover(&self) -> Color {
        self.before.position.side_to_move()
    }

    pub fn is_exact(&self) -> bool {
        self.before.assessment.is_exact() && self.after.is_exact()
    }

    /// `game` stands before the move.
    pub(super) fn new(
        game: &Game,
        before: Analysis,
        played: Move,
        analyst: &mut Analyst,
        limits: &Limits,
    ) -> Self {
        // A turn that stops short of its capture is worth its best capture.
        let completes =
            |turn: &Move| turn.step() == played.step() && played.captured() & !turn.captured() == 0;
        let option = before.moves.iter().find(|(turn, _)| completes(turn));
        let &(whole_turn, after) = option.expect("the move was legal");
        let mut step = Self {
            before,
            played,
            after,
            thrown: None,
        };
        if step.fall().is_some() && !(is_sure(step.before.assessment) && is_sure(after)) {
            let again = analyst.look_again(game, limits, &mut step.before, whole_turn);
            let chance = |after| chance_of_fall(step.before.assessment, after);
            // A search that misses a known win altogether cannot tell which moves keep it.
            let sees_better = is_sure(after) || step.before.moves[0].1.verdict() > after.verdict();
            if chance(after).min(chance(again)) < LEAST_CHANCE || !sees_better {
                return step;
            }
        }
        step.thrown = step.fall();
        step
    }

    fn fall(&self) -> Option<Thrown> {
        match self.before.assessment.verdict() {
            before if before <= self.after.verdict() => None,
            Wdl::Win => Some(Thrown::Win),
            _ => Some(Thrown::Draw),
        }
    }
}

/// Whether it is exact or proved.
pub(super) fn is_sure(assessment: Assessment) -> bool {
    assessment.value().is_some()
}

/// The chances that it is won, and that it is lost, with best play.
pub(super) fn win_and_loss(assessment: Assessment) -> [f32; 2] {
    match assessment {
        Assessment::Estimate(score) => [win_chance(logit(score)), win_chance(-logit(score))],
        sure => [Wdl::Win, Wdl::Loss].map(|wdl| f32::from(sure.verdict() == wdl)),
    }
}

/// The chance that the result with best play is worse after a move than before it.
pub(super) fn chance_of_fall(before: Assessment, after: Assessment) -> f32 {
    let ([won, lost], [still_won, now_lost]) = (win_and_loss(before), win_and_loss(after));
    won * (1.0 - still_won) + (1.0 - won - lost) * now_lost
}
