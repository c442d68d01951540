//! One move of a game, and whether it threw something away.

use mylly_rules::{Assessment, Color, Game, Move, Wdl};

use super::{Analysis, Analyst};
use crate::ALL_LINES;
use crate::eval::network::odds::{logit, win_chance};
use crate::search::{Control, Limits, Line};

/// A move is marked by estimates only if they make it this likely to have thrown something away.
pub(super) const LEAST_CHANCE: f32 = 0.6;
/// A move is searched again if the first look makes that this likely.
const SUSPECT_CHANCE: f32 = 0.25;
/// From this chance on, the move that was played needs no longer search of its own.
const PLAIN_CHANCE: f32 = 0.75;
/// Each further look has a multiple of the first one's work, and the chance that a suspect must
/// keep. The short one clears most suspects, so that few need the long one.
const LOOKS: [(u32, f32); 2] = [(3, 0.3), (24, LEAST_CHANCE)];
/// The other moves in the place of a mistake share this multiple.
const RIVALS_LOOK: u32 = 6;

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
    /// Whether its position was searched again.
    pub(super) is_suspect: bool,
    /// It begins with the move, and shows it to be worse than the next position's analysis knows.
    pub(super) refutation: Option<Line>,
}

impl Step {
    pub fn mover(&self) -> Color {
        self.before.position.side_to_move()
    }

    pub fn is_exact(&self) -> bool {
        self.before.assessment.is_exact() && self.after.is_exact()
    }

    /// `game` stands before the move. If the position after it `was_searched_again`, its value is
    /// as good as it will get.
    pub(super) fn new(
        game: &Game,
        before: Analysis,
        played: Move,
        was_searched_again: bool,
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
            is_suspect: false,
            refutation: None,
        };
        let is_known = is_sure(step.before.assessment) && is_sure(after);
        step.is_suspect =
            !is_known && (step.fall().is_some() || step.chance(after) > SUSPECT_CHANCE);
        let is_settled = was_searched_again || whole_turn != played;
        if is_known
            || step.is_suspect && step.look_again(game, whole_turn, is_settled, analyst, limits)
        {
            step.thrown = step.fall();
        }
        if step.is_suspect && step.thrown.is_some() {
            step.check_rivals(game, analyst, &limits.scaled(RIVALS_LOOK));
        }
        step
    }

    /// Searches longer for the best move, and after `played` alone. Says whether the move is then
    /// still likely to be a mistake.
    fn look_again(
        &mut self,
        game: &Game,
        played: Move,
        is_settled: bool,
        analyst: &mut Analyst,
        limits: &Limits,
    ) -> bool {
        // This is what a search sees of the move with no hindsight. If it misses the loss that
        // followed, it may miss one after its own best move too, unless the position's value is known.
        let mut foreseen = None;
        for (factor, least_chance) in LOOKS {
            let longer = limits.scaled(factor);
            let mut best = analyst.best_line(game, &longer, Vec::new());
            if best.moves[0].same_turn(played) {
                // The fault lies earlier, and the move before this one should learn that.
                if best.assessment.verdict() <= self.after.verdict() {
                    best.assessment = self.after;
                    self.before.revise(best);
                }
                return false;
            }
            self.before.revise(best);
            let [_, lost] = win_and_loss(self.before.assessment);
            if 1.0 - lost < least_chance {
                return false;
            } else if foreseen.is_none_or(|it| self.chance(it) < PLAIN_CHANCE) {
                let line = analyst.best_line(game, &longer, vec![played]);
                foreseen = Some(line.assessment);
                let is_worse = line.assessment.rank() < self.after.rank();
                if is_worse && !is_settled && !is_sure(self.after) && !line.assessment.is_exact() {
                    self.after = line.assessment;
                    self.before.reassess(std::slice::from_ref(&line));
                    self.refutation = Some(line);
                }
            }
            // A search that misses a known win altogether cannot tell which moves keep it.
            let sees_better = !is_sure(self.before.assessment)
                || is_sure(self.after)
                || self.before.moves[0].1.verdict() > self.after.verdict();
            if self.chance(self.after) < least_chance || !sees_better {
                return false;
            }
        }
        is_sure(self.before.assessment)
            || foreseen.is_some_and(|it| self.chance(it) >= LEAST_CHANCE)
    }

    /// Searches the other moves that seem better than the mistake, since a second try is graded by them.
    fn check_rivals(&mut self, game: &Game, analyst: &mut Analyst, limits: &Limits) {
        let others = self.before.moves[1..].iter();
        let rivals = others.filter(|it| !is_sure(it.1) && it.1.verdict() > self.after.verdict());
        let rivals = Vec::from_iter(rivals.map(|it| it.0));
        if !rivals.is_empty() {
            let report =
                analyst.search(game, limits, rivals, ALL_LINES, &Control::default(), |_| {});
            self.before.reassess(&report.lines);
        }
    }

    fn chance(&self, after: Assessment) -> f32 {
        chance_of_fall(self.before.assessment, after)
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
