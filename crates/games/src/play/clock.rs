//! One side's clock in a game.

use std::time::Duration;

use super::time_control::ClockSetting;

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
