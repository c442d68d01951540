//! Move numbers never say whose turn it is, but they show when a turn has gone missing.

/// The numbers of one game's main line.
#[derive(Debug, Default)]
pub(super) struct Numbering {
    last: Option<u32>,
    turns_since: u64,
    /// Whether a number has been seen to cover a single turn.
    counts_turns: bool,
}

impl Numbering {
    pub(super) fn last(&self) -> Option<u32> {
        self.last
    }

    pub(super) fn count_turn(&mut self) {
        self.turns_since += 1;
    }

    /// Whether the last number has had all its turns.
    pub(super) fn is_complete(&self) -> bool {
        self.counts_turns || self.turns_since >= 2
    }

    /// Takes `12.`, or `12...` if it `resumes`. Returns whether fewer turns stand between it and
    /// the last number than the two call for.
    pub(super) fn is_short_at(&mut self, number: u32, resumes: bool) -> bool {
        let Some(last) = self.last.replace(number).filter(|&last| last <= number) else {
            self.turns_since = resumes.into();
            return false;
        };
        if last == number {
            return false;
        }
        let steps = u64::from(number - last);
        let turns = std::mem::replace(&mut self.turns_since, resumes.into());
        let is_short = !self.counts_turns && turns < 2 * steps;
        self.counts_turns |= turns == 1 && steps == 1;
        is_short || steps > 1 && turns < steps
    }
}
