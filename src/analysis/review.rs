//! Where a game was won and lost.

use std::ops::ControlFlow;

use super::analyst::{Analysis, Analyst};
use crate::eval::network::odds::{logit, win_chance};
use crate::rules::{Color, Game, Move};
use crate::search::Limits;
use crate::value::{Assessment, Wdl};

/// A move is marked by estimates only if they make it this likely to have thrown something away.
const LEAST_CHANCE: f32 = 0.6;

/// What a move threw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thrown {
    Win,
    Draw,
}

/// A move of the game, judged.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) before: Analysis,
    pub(crate) played: Move,
    /// Seen from the mover, like the assessment before.
    pub(crate) after: Assessment,
    pub(crate) thrown: Option<Thrown>,
}

impl Step {
    pub(crate) fn mover(&self) -> Color {
        self.before.position.side_to_move()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.before.assessment.is_exact() && self.after.is_exact()
    }

    /// `game` stands before the move.
    fn new(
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
        if step.fall().is_some() && !step.is_exact() {
            let again = analyst.look_again(game, limits, &mut step.before, whole_turn);
            let chance = |after| chance_of_fall(step.before.assessment, after);
            if chance(after).min(chance(again)) < LEAST_CHANCE {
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

/// The chance that the result with best play is worse after a move than before it.
fn chance_of_fall(before: Assessment, after: Assessment) -> f32 {
    let win_and_loss = |assessment| match assessment {
        Assessment::Estimate(score) => [win_chance(logit(score)), win_chance(-logit(score))],
        sure => [Wdl::Win, Wdl::Loss].map(|wdl| f32::from(sure.verdict() == wdl)),
    };
    let ([won, lost], [still_won, now_lost]) = (win_and_loss(before), win_and_loss(after));
    won * (1.0 - still_won) + (1.0 - won - lost) * now_lost
}

#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub(crate) steps: Vec<Step>,
    /// The position after the last move.
    pub(crate) end: Analysis,
    /// The index of the last move that changed who wins with best play.
    pub(crate) decisive: Option<usize>,
    /// How many moves at the start were given to the players, who are not to blame for them.
    pub(crate) book_plies: usize,
}

impl Review {
    /// Works back from the end, so that each position profits from what followed it.
    pub(crate) fn of(
        game: &Game,
        analyst: &mut Analyst,
        limits: &Limits,
        mut on_move: impl FnMut(usize),
    ) -> Self {
        let review = Self::until(game, analyst, limits, |done| {
            on_move(done);
            ControlFlow::Continue(())
        });
        review.expect("nothing has broken it off")
    }

    /// Like [`Review::of`], but `on_move` may break it off.
    pub(crate) fn until(
        game: &Game,
        analyst: &mut Analyst,
        limits: &Limits,
        mut on_move: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Self> {
        analyst.forget();
        let end = analyst.analyse(game, limits);
        let mut steps: Vec<Step> = Vec::with_capacity(game.moves().len());
        let mut game = game.clone();
        while let Some(played) = game.undo() {
            let next = steps.last().map_or(&end, |step| &step.before);
            let analysis = analyst.analyse_with_hindsight(&mut game, limits, Some((played, next)));
            steps.push(Step::new(&game, analysis, played, analyst, limits));
            on_move(steps.len()).continue_value()?;
        }
        steps.reverse();
        // If the result changed again later, by inches, the last mark did not decide it.
        let decides = |&index: &usize| {
            let last = end.for_mover(steps[index].mover());
            steps[index].after.verdict() == last.verdict() || steps[index].is_exact()
        };
        let last_mark = steps.iter().rposition(|step| step.thrown.is_some());
        let decisive = last_mark.filter(decides);
        Some(Self {
            steps,
            end,
            decisive,
            book_plies: 0,
        })
    }

    /// How many of the moves have exact values, before and after.
    pub(crate) fn exact_steps(&self) -> usize {
        let steps = self.steps.iter();
        steps.filter(|step| step.is_exact()).count()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.exact_steps() == self.steps.len() && self.end.assessment.is_exact()
    }

    /// The same, where the first `plies` were an opening that the players did not choose.
    pub(crate) fn with_book(mut self, plies: usize) -> Self {
        for step in self.steps.iter_mut().take(plies) {
            step.thrown = None;
        }
        self.decisive.take_if(|index| *index < plies);
        self.book_plies = plies;
        self
    }

    /// The moves that `side` chose.
    pub(crate) fn steps_of(&self, side: Color) -> impl Iterator<Item = &Step> {
        let chosen = self.steps.iter().skip(self.book_plies);
        chosen.filter(move |step| step.mover() == side)
    }

    /// The moves by which `side` threw away `what`.
    pub(crate) fn throws(&self, side: Color, what: Thrown) -> impl Iterator<Item = &Step> {
        let steps = self.steps_of(side);
        steps.filter(move |step| step.thrown == Some(what))
    }
}
