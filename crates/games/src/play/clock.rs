//! The clocks of a game.

use std::collections::BTreeSet;
use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_rules::Color;
use serde::Serialize;

use super::time_control::{ClockSetting, read_clock};
use crate::records::Record;

pub struct Clock {
    pub left: Duration,
    /// It has run this far past zero. Increments repay this first, so a margin is spent only once.
    pub debt: Duration,
    control: ClockSetting,
    turns: u32,
}

impl Clock {
    /// With `first_increment` it starts at the base plus one increment, as fastchess's clock does.
    pub fn new(control: ClockSetting, first_increment: bool) -> Self {
        // With no base, the first turn would have no time at all without its increment.
        let first = match first_increment || control.base_ms == 0 {
            true => control.base_ms + control.increment_ms,
            false => control.base_ms,
        };
        Self {
            left: Duration::from_millis(first),
            debt: Duration::ZERO,
            control,
            turns: 0,
        }
    }

    pub fn increment(&self) -> Duration {
        Duration::from_millis(self.control.increment_ms)
    }

    /// Counts the turns until the base is added again, this one included.
    pub fn moves_to_go(&self) -> Option<u32> {
        let moves = self.control.moves?;
        Some(moves.get() - self.turns % moves)
    }

    pub fn end_turn(&mut self, spent: Duration) {
        let (mut credit, debit) = (self.left + self.increment(), self.debt + spent);
        if self.moves_to_go() == Some(1) {
            credit += Duration::from_millis(self.control.base_ms);
        }
        (self.left, self.debt) = (credit.saturating_sub(debit), debit.saturating_sub(credit));
        self.turns += 1;
    }
}

/// Taking a turn back never leaves a side less than this, unless it had less before.
const LEAST_AFTER_UNDO: Duration = Duration::from_secs(1);
const CONTROL_TAG: &str = "TimeControl";
const LEFT_TAGS: [&str; 2] = ["WhiteClock", "BlackClock"];

/// The two clocks of a game, and the tags that remember them. A moment, such as `now`, is the time
/// since any fixed origin.
pub struct GameClocks {
    control: ClockSetting,
    sides: [Clock; 2],
    /// This side's time runs, and is yet to be charged from this moment, which may lie ahead.
    pub(crate) running: Option<(Color, Duration)>,
    /// The turns at these indices were played with the clock stopped, and earned nothing.
    untimed: BTreeSet<usize>,
}

/// Times are in milliseconds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClockView {
    control: String,
    left: [u128; 2],
    running: Option<&'static str>,
    /// The running clock waits this long before it starts.
    delay: u128,
}

impl GameClocks {
    /// `control` is in seconds, such as `300+2`.
    pub(crate) fn new(control: &str) -> Result<Self, String> {
        let control = ClockSetting::parse(control)?;
        if control.moves.is_some() || control.base_ms == 0 {
            return Err("a clock needs a time for the whole game".into());
        }
        Ok(Self {
            control,
            sides: Color::BOTH.map(|_| Clock::new(control, false)),
            running: None,
            untimed: BTreeSet::from([0]),
        })
    }

    pub(crate) fn of(record: &Record) -> Option<Self> {
        let mut clocks = Self::new(record.tag(CONTROL_TAG)?).ok()?;
        for (clock, tag) in clocks.sides.iter_mut().zip(LEFT_TAGS) {
            clock.left = Duration::from_millis(read_clock(record.tag(tag)?)?);
        }
        Some(clocks)
    }

    pub(super) fn write_tags(&self, record: &mut Record) {
        (record.tags).insert(CONTROL_TAG.into(), self.control.to_string());
        for (clock, tag) in self.sides.iter().zip(LEFT_TAGS) {
            let (seconds, rest) = (clock.left.as_secs(), clock.left.subsec_millis());
            let [hours, minutes, seconds] = [seconds / 3600, seconds / 60 % 60, seconds % 60];
            let text = format!("{hours}:{minutes:02}:{seconds:02}.{rest:03}");
            record.tags.insert(tag.into(), text);
        }
    }

    /// Charges the running side for the time up to `now`, and says whether its flag has fallen.
    pub(super) fn advance(&mut self, now: Duration) -> bool {
        let Some((side, since)) = self.running.filter(|&(_, since)| since <= now) else {
            return false;
        };
        let clock = &mut self.sides[side.index()];
        clock.left = clock.left.saturating_sub(now - since);
        self.running = Some((side, now));
        clock.left.is_zero()
    }

    /// Only a turn that was timed earns the increment.
    pub(super) fn end_turn(&mut self, index: usize) {
        match self.running.take() {
            Some((side, _)) => self.sides[side.index()].end_turn(Duration::ZERO),
            None => _ = self.untimed.insert(index),
        }
    }

    /// Takes away what `side` earned by the turn at `index`.
    pub(super) fn take_back(&mut self, index: usize, side: Color) {
        let clock = &mut self.sides[side.index()];
        if !self.untimed.remove(&index) {
            let least = clock.left.min(LEAST_AFTER_UNDO);
            clock.left = clock.left.saturating_sub(clock.increment()).max(least);
        }
    }

    /// A game that is taken back from a loss on time would otherwise be lost again at once.
    pub(super) fn refill_if_empty(&mut self) {
        for clock in self.sides.iter_mut().filter(|it| it.left.is_zero()) {
            *clock = Clock::new(self.control, false);
        }
    }

    /// Says when the running side's flag falls.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        (self.running).map(|(side, since)| since + self.sides[side.index()].left)
    }

    pub(crate) fn limit(&self, limits: Limits) -> Limits {
        let sides = Color::BOTH.into_iter().zip(&self.sides);
        sides.fold(limits, |limits, (side, it)| {
            limits.clock(side, it.left, it.increment())
        })
    }

    pub(crate) fn view(&self, now: Duration) -> ClockView {
        ClockView {
            control: self.control.to_string(),
            left: self.sides.each_ref().map(|it| it.left.as_millis()),
            running: self.running.map(|(side, _)| side.word()),
            delay: (self.running).map_or(0, |(_, since)| since.saturating_sub(now).as_millis()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_s_last_turn_earns_the_base_again() {
        let mut clock = Clock::new(ClockSetting::parse("2/1+0.01").unwrap(), false);
        let states = [300, 200, 1700, 0].map(|spent| {
            clock.end_turn(Duration::from_millis(spent));
            let [left, debt] = [clock.left, clock.debt].map(|time| time.as_millis());
            (left, debt, clock.moves_to_go().unwrap())
        });
        assert_eq!(
            states,
            [(710, 0, 1), (1520, 0, 2), (0, 170, 1), (840, 0, 2)]
        );
    }
}
