//! Move numbers are checks: each must agree with the count of the turns before it.
//!
//! A number covers a pair of turns, one turn, or in old Sanmill one step or capture. All are
//! counted, and a scheme is dropped once a number disagrees with it. In `1. d6 2. f4 d2` the `2.`
//! rules out pairs, and `d2` the rest.

use std::cmp::Ordering;

use mylly_rules::Color;

use crate::records::lexer::MoveNumber;

/// The numbers of one game's main line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbering {
    /// The side to move in a set-up position, whose numbers may begin anywhere.
    pub(super) set_up: Option<Color>,
    /// A number that no move has followed yet.
    pub(super) waiting: Option<MoveNumber>,
    /// Whether a side may have two turns in a row, or removals be a turn. A number may then come
    /// early, and `loose_numbers` checks it in the replay.
    pub(super) is_loose: bool,
    checked: Option<u64>,
    has_moves: bool,
    /// The next ply. If Black begins under `1.`, it may be either half of the pair.
    pairs: [Option<u64>; 2],
    /// The next number in the two schemes that number every turn. In the second, a capture has a
    /// number of its own.
    singles: [Option<u64>; 2],
}

impl Default for Numbering {
    fn default() -> Self {
        Self {
            set_up: None,
            waiting: None,
            is_loose: false,
            checked: None,
            has_moves: false,
            pairs: [None, Some(2)],
            singles: [Some(1); 2],
        }
    }
}

impl Numbering {
    pub(super) fn last(&self) -> Option<u64> {
        self.waiting.map(|label| label.number).or(self.checked)
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_moves || self.waiting.is_some()
    }

    /// The next turn's ply, unless turns are numbered singly.
    pub(super) fn ply(&self) -> Option<u64> {
        self.pairs[0].or(self.pairs[1])
    }

    /// Whether another turn may follow without a new move number.
    pub(super) fn has_room(&self) -> bool {
        let is_covered = |ply: &u64| Some(ply / 2) == self.checked;
        let mut plies = self.pairs.iter().flatten();
        self.waiting.is_some() || self.checked.is_none() || plies.any(is_covered)
    }

    /// Whether more than a pair follows the last number.
    pub(super) fn overflows(&self) -> bool {
        let least = self.pairs[1].or(self.pairs[0]).zip(self.checked);
        least.is_some_and(|(ply, last)| ply > 2 * last + 2)
    }

    /// Whether `label` is that of an earlier turn, the next or a later one.
    pub(super) fn compare(&self, label: MoveNumber) -> Ordering {
        match self.ply() {
            _ if self.is_free(label) || self.pairs[1] == Some(label.ply()) => Ordering::Equal,
            _ if self.may_come_early(label) => Ordering::Equal,
            Some(ply) => label.ply().cmp(&ply),
            None => Some(label.number).cmp(&self.singles[1].or(self.singles[0])),
        }
    }

    /// Whether `label` begins another game. The `1.` of `0. d6 f4 1.` or `1. d6 1.` does not.
    pub(super) fn restarts(&self, label: MoveNumber) -> bool {
        let goes_on = self.last() <= Some(label.number) && self.agreeing(label).is_some();
        label.opens() && self.has_begun() && !(goes_on && self.last().is_some())
    }

    fn is_free(&self, label: MoveNumber) -> bool {
        self.checked.is_none() && (self.set_up.is_some() || !self.has_moves && label.opens())
    }

    fn may_come_early(&self, label: MoveNumber) -> bool {
        let follows = |last| label.number == last + 1 || label.number == last && label.is_blacks;
        self.is_loose && self.checked.is_some_and(follows) && !self.overflows()
    }

    fn starting_at(mut self, label: MoveNumber) -> Self {
        let may_be_black = self.set_up == Some(Color::Black) && !label.is_blacks;
        self.pairs = [may_be_black.then(|| label.ply() + 1), Some(label.ply())];
        self.singles = [Some(label.number); 2];
        self
    }

    /// Keeps the schemes that `label` agrees with, if there are any.
    fn agreeing(mut self, label: MoveNumber) -> Option<Self> {
        if self.is_free(label) || self.may_come_early(label) {
            return Some(self.starting_at(label));
        }
        // Some people leave out the dots: `1. d6 1. f4`.
        let repeats = self.checked == Some(label.number);
        let fits = |ply: &u64| *ply == label.ply() || repeats && *ply == label.ply() | 1;
        let may_be_single = !label.is_blacks || self.ply().is_none();
        self.pairs = self.pairs.map(|ply| ply.filter(fits));
        let fits = |next: &u64| may_be_single && *next == label.number;
        self.singles = self.singles.map(|next| next.filter(fits));
        (self.ply().is_some() || self.singles != [None; 2]).then_some(self)
    }

    /// Counts a turn, or a capture that is written apart, and checks the number before it.
    pub(super) fn count(&mut self, is_turn: bool) -> Result<(), String> {
        let label = self.waiting.take();
        let is_turn = is_turn || self.is_loose && label.is_some();
        let label = label.filter(|label| is_turn || Some(label.number) != self.checked);
        let mut verdict = Ok(());
        if let Some(label) = label {
            *self = self.agreeing(label).unwrap_or_else(|| {
                verdict = Err(self.disagreement(label));
                self.starting_at(label)
            });
            self.checked = Some(label.number);
        } else {
            self.singles = [self.singles[0].filter(|_| !is_turn), None];
            if let (None, None, Some(last)) = (self.ply(), self.singles[0], self.checked) {
                verdict = Err(format!(
                    "number {last} has two turns and those before it one, so there is a gap"
                ));
            }
        }
        let step = u64::from(is_turn);
        self.pairs = self.pairs.map(|ply| Some(ply? + step));
        self.singles = [(0, step), (1, 1)].map(|(at, step)| Some(self.singles[at]? + step));
        self.has_moves = true;
        verdict
    }

    fn disagreement(&self, label: MoveNumber) -> String {
        let (last, number) = (self.checked.unwrap_or(1), label.number);
        let written = format!("'{number}{}'", if label.is_blacks { "..." } else { "." });
        if self.compare(label).is_lt() {
            format!("the number {written} comes again, or after too many turns")
        } else if number.saturating_sub(last) > 1 {
            format!("the move numbers jump from {last} to {number}")
        } else {
            format!("this turn is missing: there is a gap before the number {written}")
        }
    }
}
