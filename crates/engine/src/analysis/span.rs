//! Mistakes that the search cannot pin on one move.
//!
//! A side cannot better its result by its own move. So if a position is drawn and a later one is
//! lost for White, one of White's moves between them threw the draw away.

use itertools::Itertools;

use super::analyst::Analysis;
use super::step::{LEAST_CHANCE, Step, Thrown, chance_of_fall, is_sure, win_and_loss};
use mylly_rules::Color;
use mylly_rules::value::{Assessment, Wdl};

/// Moves of one side, of which one threw something away. Its numbers are indices of steps.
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
    pub(super) fn all_in(steps: &[Step], end: &Analysis, book_plies: usize) -> Vec<Self> {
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
