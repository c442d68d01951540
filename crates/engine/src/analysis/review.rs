//! Where a game was won and lost.

use std::ops::ControlFlow;

use itertools::Itertools;
use mylly_rules::{Assessment, Color, Game, Move, Wdl};

use super::step::{LEAST_CHANCE, chance_of_fall, is_sure, win_and_loss};
use super::{Analysis, Analyst, Step, Thrown};
use crate::search::{Limits, Line};

impl Analysis {
    /// Takes over the rest of a deeper search's `line`, whose first move, by `mover`, led here.
    /// Returns that rest, unless the value was sure already.
    fn follow(&mut self, mover: Color, line: Line) -> Option<Line> {
        let assessment = match line.assessment {
            _ if is_sure(self.assessment) => return None,
            same if mover == self.position.side_to_move() => same,
            Assessment::Proved(value) => Assessment::Proved(value.after_move()?),
            estimate => estimate.before_move(),
        };
        let moves = match &line.moves[1..] {
            [] => self.line.clone(),
            rest => rest.to_vec(),
        };
        let rest = Line { assessment, moves };
        self.revise(rest.clone());
        Some(rest)
    }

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
        // A record may go on past a draw by rule, and the value before it does not hold after it.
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
    /// Works back from the end, so that each position profits from what followed it. `on_move` is
    /// told how many moves are done, and may break it off.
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
            let is_deep = steps.last().is_some_and(|step| step.is_suspect);
            steps.push(Step::new(&game, analysis, played, is_deep, analyst, limits));
            on_move(steps.len()).continue_value()?;
        }
        steps.reverse();
        // The book, or a longer search, may know more of a move than of the position that it leads to.
        for index in 0..steps.len() {
            let (played, mover, after) = (
                steps[index].played,
                steps[index].mover(),
                steps[index].after,
            );
            game.play_part(played).expect("the move was legal");
            let refutation = steps[index].refutation.take();
            let Some(next) = steps.get_mut(index + 1) else {
                refutation.and_then(|line| end.follow(mover, line));
                end.inherit(mover, after);
                break;
            };
            let refutation = refutation.filter(|_| !next.is_suspect);
            let rest = refutation.and_then(|line| next.before.follow(mover, line));
            if next.before.inherit(mover, after) || rest.is_some() {
                let own = next.refutation.take();
                *next = Step::new(
                    &game,
                    next.before.clone(),
                    next.played,
                    true,
                    analyst,
                    limits,
                );
                // If the game went as the line did, the position after that learns from it too.
                next.refutation = own.or(rest.filter(|it| it.moves[0].same_turn(next.played)));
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

/// Moves of one side, of which one threw something away. Its numbers are indices of steps.
///
/// A side cannot better its result by its own move. So if a position is drawn and a later one is
/// lost for White, one of White's moves between them threw the draw away.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub side: Color,
    pub first: usize,
    pub last: usize,
    /// Of the moves with no mark, the one at which the estimates fall most.
    pub likeliest: usize,
    pub thrown: Thrown,
    /// Whether the side is lost after it.
    pub loses: bool,
    /// Whether the values at both ends are exact or proved.
    pub is_sure: bool,
}

/// What the position after `plies` is worth to `side`.
fn worth(steps: &[Step], end: &Analysis, plies: usize, side: Color) -> Assessment {
    let analysis = steps.get(plies).map_or(end, |it| &it.before);
    match analysis.position.side_to_move() == side {
        true => analysis.assessment,
        false => analysis.assessment.before_move(),
    }
}

impl Span {
    /// They lie between positions of known value, the end of the opening and the end of the game.
    fn all_in(steps: &[Step], end: &Analysis, book_plies: usize) -> Vec<Self> {
        let is_anchor = |&plies: &usize| {
            plies == book_plies
                || plies == steps.len()
                || is_sure(worth(steps, end, plies, Color::White))
        };
        let pairs = (book_plies..=steps.len()).filter(is_anchor).array_windows();
        let spans = pairs
            .flat_map(|[from, to]| Color::BOTH.map(|side| Self::of(steps, end, from, to, side)));
        spans.flatten().collect()
    }

    fn of(steps: &[Step], end: &Analysis, from: usize, to: usize, side: Color) -> Option<Self> {
        let (before, after) = (worth(steps, end, from, side), worth(steps, end, to, side));
        if before.verdict() <= after.verdict() || chance_of_fall(before, after) < LEAST_CHANCE {
            return None;
        }
        let marked = steps[from..to].iter().filter(|it| it.thrown.is_some());
        let last_mark = marked.clone().next_back();
        if last_mark.is_some_and(|it| it.mover() == side && it.after.verdict() <= after.verdict()) {
            return None;
        }
        let has_choice = |&index: &usize| {
            let step = &steps[index];
            let keeps = is_sure(step.after) && step.after.verdict() >= before.verdict();
            step.mover() == side && step.before.moves.len() > 1 && !keeps
        };
        let choices = (from..to).filter(has_choice);
        let unmarked = choices
            .clone()
            .filter(|&index| steps[index].thrown.is_none());
        // In chances and not in men, since a side that is far behind has little left to lose.
        let fall = |&index: &usize| {
            let [won, lost] = win_and_loss(steps[index].before.assessment);
            let [still_won, now_lost] = win_and_loss(steps[index].after);
            won - still_won + now_lost - lost
        };
        let mut own_marks = marked.filter(|it| it.mover() == side);
        let has_named_win = own_marks.any(|it| it.thrown == Some(Thrown::Win));
        let loses = after.verdict() == Wdl::Loss;
        Some(Self {
            side,
            first: choices.clone().next()?,
            last: choices.clone().next_back()?,
            likeliest: unmarked.max_by(|a, b| fall(a).total_cmp(&fall(b)))?,
            thrown: match before.verdict() {
                Wdl::Win if !(has_named_win && loses) => Thrown::Win,
                _ => Thrown::Draw,
            },
            loses,
            is_sure: is_sure(before) && is_sure(after),
        })
    }
}
