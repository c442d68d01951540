//! Turns clocks into time for one move.

use std::sync::OnceLock;
use std::time::Duration;

use mylly_rules::Color;

use super::{Control, Limits};
use crate::platform::Platform;

/// The number of moves that the clock is spread over when the caller does not say.
const HORIZON: u32 = 22;
/// This many times the overhead is never planned for, so that a run of stalls can be survived.
const RESERVE: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Budget {
    /// What an average move should take.
    target: Duration,
    /// What no move may pass.
    maximum: Duration,
}

fn budget(clock: Duration, increment: Duration, to_go: Option<u32>, overhead: Duration) -> Budget {
    let moves = to_go.filter(|&moves| moves > 0).unwrap_or(HORIZON).min(50);
    let usable = clock.saturating_sub(overhead);
    // Every coming move pays the overhead, and all but this one have earned an increment.
    let pool = usable
        .saturating_add(increment.saturating_mul(moves - 1))
        .saturating_sub(overhead.saturating_mul(moves + RESERVE));
    let share = (pool / moves).max(usable / 200);
    // A busy machine can stall us for long, so much of the clock always stays in reserve.
    let ceiling = if moves == 1 {
        usable / 4 * 3
    } else {
        usable / 3
    };
    let maximum = share.saturating_mul(4).min(ceiling);
    Budget {
        target: share.min(maximum),
        maximum,
    }
}

pub(super) struct TimeManager<'a> {
    platform: &'a dyn Platform,
    started: Duration,
    target: Option<Duration>,
    maximum: Option<Duration>,
    ponder: bool,
    /// When the search first saw that its pondering was over.
    ponder_hit: OnceLock<Duration>,
    control: &'a Control,
}

impl<'a> TimeManager<'a> {
    pub(super) fn new(
        platform: &'a dyn Platform,
        started: Duration,
        limits: &Limits,
        side: Color,
        overhead: Duration,
        control: &'a Control,
    ) -> Self {
        // A caller that gives only the other side's clock still expects an answer.
        let clock = limits.clocks[side.index()].or(limits.clocks[(!side).index()]);
        let increment = limits.increments[side.index()].unwrap_or_default();
        let budget = clock.map(|clock| budget(clock, increment, limits.moves_to_go, overhead));
        let maxima = [budget.map(|budget| budget.maximum), limits.move_time];
        Self {
            platform,
            started,
            target: budget.map(|budget| budget.target),
            maximum: maxima.into_iter().flatten().min(),
            ponder: limits.ponder,
            ponder_hit: OnceLock::new(),
            control,
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.platform.now() - self.started
    }

    /// Whether time saved on this move can be spent on later ones.
    pub(super) fn saves_time(&self) -> bool {
        self.target.is_some()
    }

    /// When our own clock began to run; `None` while pondering.
    fn running_since(&self) -> Option<Duration> {
        if self.ponder {
            let hit = || *self.ponder_hit.get_or_init(|| self.platform.now());
            self.control.is_ponder_hit().then(hit)
        } else {
            Some(self.started)
        }
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        let running = self.maximum.zip(self.running_since());
        running.is_some_and(|(maximum, since)| self.platform.now() - since >= maximum)
    }

    /// Whether to begin another iteration, given for how many the best move has stood.
    pub(super) fn allows_iteration(&self, stable_iterations: u32) -> bool {
        let Some((target, _)) = self.target.zip(self.running_since()) else {
            return true;
        };
        // An iteration takes about as long as all before it, so the last begins well short.
        let percent = [110, 90, 75, 65, 55][stable_iterations.min(4) as usize];
        self.elapsed() < (target / 100).saturating_mul(percent)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    proptest! {
        #![proptest_config(mylly_rules::testing::seeded!(500))]

        #[test]
        fn a_move_never_gets_the_whole_clock(clock: u64, scale in 0..64, increment: u64, to_go: Option<u32>) {
            let clock = Duration::from_millis(clock >> scale);
            let budget = budget(clock, Duration::from_millis(increment), to_go, OVERHEAD);
            prop_assert!(budget.target <= budget.maximum);
            prop_assert!(budget.maximum <= clock.saturating_sub(OVERHEAD) / 4 * 3);
        }
    }

    #[test]
    fn a_long_game_at_the_maximum_with_lag_leaves_time() {
        let (mut clock, increment) = (Duration::from_secs(1), Duration::from_millis(10));
        for _ in 0..500 {
            let spent = budget(clock, increment, None, OVERHEAD).maximum + OVERHEAD / 2;
            clock = clock.checked_sub(spent).expect("time is left") + increment;
        }
        assert!(clock > RESERVE / 3 * OVERHEAD, "{clock:?}");
    }
}
