//! Where a game was won and lost.

use std::ops::ControlFlow;

use super::analyst::{Analysis, Analyst};
use super::span::Span;
use super::step::{Step, Thrown, is_sure};
use crate::search::Limits;
use mylly_rules::value::{Assessment, Wdl};
use mylly_rules::{Color, Game, Move};

impl Analysis {
    /// Takes over the exact value of the move by `mover` that led here, and says whether that was news.
    fn inherit(&mut self, mover: Color, led_here: Assessment) -> bool {
        let Assessment::Exact(value) = led_here else {
            return false;
        };
        let value = match mover == self.position.side_to_move() {
            true => value.wdl().into(),
            false => value
                .after_move()
                .unwrap_or(value.before_move().wdl().into()),
        };
        // Exact values ignore the draws by rule, of which one may have come within reach.
        let is_beaten = |&(_, it): &(Move, Assessment)| is_sure(it) && it.verdict() > value.wdl();
        if is_sure(self.assessment) || self.moves.iter().any(is_beaten) {
            return false;
        }
        self.assessment = Assessment::Exact(value);
        let is_forced = self.moves.len() == 1;
        for (_, assessment) in &mut self.moves {
            *assessment = match (*assessment, value.wdl()) {
                (Assessment::Estimate(_), _) if is_forced => Assessment::Exact(value),
                (Assessment::Estimate(_), Wdl::Loss) => Assessment::Exact(Wdl::Loss.into()),
                (Assessment::Estimate(score), Wdl::Draw) => Assessment::Estimate(score.min(0)),
                (other, _) => other,
            };
        }
        true
    }
}

#[derive(Clone, Debug)]
pub struct Review {
    pub steps: Vec<Step>,
    /// The position after the last move.
    pub end: Analysis,
    /// The index of the last move that changed who wins with best play.
    pub decisive: Option<usize>,
    /// Where the result changed, though no marked move accounts for it.
    pub spans: Vec<Span>,
    /// How many moves at the start were given to the players, who are not to blame for them.
    pub book_plies: usize,
}

impl Review {
    /// Works back from the end, so that each position profits from what followed it.
    pub fn of(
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
    pub fn until(
        game: &Game,
        analyst: &mut Analyst,
        limits: &Limits,
        mut on_move: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Self> {
        analyst.forget();
        let mut end = analyst.analyse(game, limits);
        let mut steps: Vec<Step> = Vec::with_capacity(game.moves().len());
        let mut game = game.clone();
        while let Some(played) = game.undo() {
            let next = steps.last().map_or(&end, |step| &step.before);
            let analysis = analyst.analyse_with_hindsight(&mut game, limits, Some((played, next)));
            steps.push(Step::new(&game, analysis, played, analyst, limits));
            on_move(steps.len()).continue_value()?;
        }
        steps.reverse();
        // The book may know a move's value, and nothing of the position that it leads to.
        for index in 0..steps.len() {
            let (played, mover, after) = (
                steps[index].played,
                steps[index].mover(),
                steps[index].after,
            );
            game.play_part(played).expect("the move was legal");
            match steps.get_mut(index + 1) {
                Some(next) => {
                    if next.before.inherit(mover, after) {
                        *next = Step::new(&game, next.before.clone(), next.played, analyst, limits);
                    }
                }
                None => _ = end.inherit(mover, after),
            }
        }
        let review = Self {
            steps,
            end,
            decisive: None,
            spans: Vec::new(),
            book_plies: 0,
        };
        Some(review.with_book(0))
    }

    /// How many of the moves have exact values, before and after.
    pub fn exact_steps(&self) -> usize {
        let steps = self.steps.iter();
        steps.filter(|step| step.is_exact()).count()
    }

    pub fn is_exact(&self) -> bool {
        self.exact_steps() == self.steps.len() && self.end.assessment.is_exact()
    }

    /// The same, where the first `plies` were an opening that the players did not choose.
    pub fn with_book(mut self, plies: usize) -> Self {
        for step in self.steps.iter_mut().take(plies) {
            step.thrown = None;
        }
        self.book_plies = plies;
        self.spans = Span::all_in(&self.steps, &self.end, plies);
        // If the result changed again later, by inches, the last mark did not decide it.
        let decides = |&index: &usize| {
            let step = &self.steps[index];
            let holds = step.after.verdict() == self.end.for_mover(step.mover()).verdict();
            (holds || step.is_exact()) && self.spans.last().is_none_or(|span| span.last < index)
        };
        let last_mark = self.steps.iter().rposition(|step| step.thrown.is_some());
        self.decisive = last_mark.filter(decides);
        self
    }

    /// The span that decided the game, where no one move is known to have.
    pub fn decisive_span(&self) -> Option<&Span> {
        self.spans.last().filter(|_| self.decisive.is_none())
    }

    /// The spans in which `side` threw away `what`.
    pub fn spans_of(&self, side: Color, what: Thrown) -> impl Iterator<Item = &Span> {
        let spans = self.spans.iter();
        spans.filter(move |span| span.side == side && span.thrown == what)
    }

    /// How often `side` threw away `what`, by a marked move or in a span.
    pub fn throw_count(&self, side: Color, what: Thrown) -> usize {
        self.throws(side, what).count() + self.spans_of(side, what).count()
    }

    /// The moves that `side` chose.
    pub fn steps_of(&self, side: Color) -> impl Iterator<Item = &Step> {
        let chosen = self.steps.iter().skip(self.book_plies);
        chosen.filter(move |step| step.mover() == side)
    }

    /// The moves by which `side` threw away `what`.
    pub fn throws(&self, side: Color, what: Thrown) -> impl Iterator<Item = &Step> {
        let steps = self.steps_of(side);
        steps.filter(move |step| step.thrown == Some(what))
    }
}
