//! Where a game was won and lost.

mod analyst;
mod worth;

pub(crate) use analyst::{Analyst, Study};
pub(crate) use worth::Worth;

use super::Record;
use crate::rules::{Color, Move};
use crate::tables::Wdl;

/// An estimate must fall this far to be marked, so that a wobble at the border is not.
const LEAST_FALL: i64 = 50;

/// What a move threw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thrown {
    Win,
    Draw,
}

/// A move of the game, judged.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) before: Study,
    pub(crate) played: Move,
    /// Seen from the mover, like the worth before.
    pub(crate) after: Worth,
    pub(crate) thrown: Option<Thrown>,
}

impl Step {
    pub(crate) fn mover(&self) -> Color {
        self.before.position.side_to_move()
    }

    fn new(before: Study, played: Move) -> Self {
        // A turn that stops short of its capture is worth its best capture.
        let completes =
            |turn: &Move| turn.step() == played.step() && played.captured() & !turn.captured() == 0;
        let option = before.options.iter().find(|(turn, _)| completes(turn));
        let after = option.expect("the move was legal").1;
        let mut step = Self {
            before,
            played,
            after,
            thrown: None,
        };
        if step.before.worth.rank() - after.rank() >= LEAST_FALL {
            step.thrown = step.fall();
        }
        step
    }

    fn fall(&self) -> Option<Thrown> {
        match self.before.worth.verdict() {
            before if before <= self.after.verdict() => None,
            Wdl::Win => Some(Thrown::Win),
            _ => Some(Thrown::Draw),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub(crate) steps: Vec<Step>,
    /// The position after the last move.
    pub(crate) end: Study,
    /// The index of the last move that changed who wins with best play.
    pub(crate) decisive: Option<usize>,
}

impl Analysis {
    /// Works back from the end, so that each position profits from what followed it.
    pub(crate) fn of(record: &Record, analyst: &mut Analyst, mut on_move: impl FnMut()) -> Self {
        analyst.forget();
        let end = analyst.study(&record.game);
        let mut steps: Vec<Step> = Vec::with_capacity(record.turns.len());
        for (index, turn) in record.turns.iter().enumerate().rev() {
            let next = steps.last().map_or(&end, |step| &step.before);
            let game = record.game_after(index);
            let study = analyst.study_with_hindsight(&game, Some((turn.played, next)));
            steps.push(Step::new(study, turn.played));
            on_move();
        }
        steps.reverse();
        // A game that was lost by inches still has a move where the line was crossed.
        let is_decided = end.worth.verdict() != Wdl::Draw;
        let decides = |step: &Step| step.thrown.is_some() || is_decided && step.fall().is_some();
        let decisive = steps.iter().rposition(decides);
        if let Some(index) = decisive {
            steps[index].thrown = steps[index].fall();
        }
        Self {
            steps,
            end,
            decisive,
        }
    }

    /// How many of the moves have exact values, before and after.
    pub(crate) fn exact_steps(&self) -> usize {
        let steps = self.steps.iter();
        steps.filter(|step| step.before.worth.is_exact()).count()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.exact_steps() == self.steps.len() && self.end.worth.is_exact()
    }

    pub(crate) fn steps_of(&self, side: Color) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.mover() == side)
    }

    /// The moves by which `side` threw away `what`.
    pub(crate) fn throws(&self, side: Color, what: Thrown) -> impl Iterator<Item = &Step> {
        let steps = self.steps_of(side);
        steps.filter(move |step| step.thrown == Some(what))
    }
}
