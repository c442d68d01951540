//! Makes Sanmill's own engine search to the stated limits, and no others.
//!
//! Left alone it stops at a shallow depth of its own, and after a second. Given a depth, it counts
//! its time afresh in each iteration, and so takes several times as long as it was given.

use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_rules::Color;
use mylly_rules::util::text::quoted;

use super::ClientConfig;
use super::options::OfferedOptions;
use crate::protocol::Dialect;

/// Its highest skill level, and the depth that this stands for.
const FULL_DEPTH: u32 = 30;
const TIME_OPTIONS: [&str; 2] = ["MoveTime", "MoveTimeMs"];
/// Sanmill gives a search its clock divided by this, plus the increment.
const CLOCK_PARTS: u32 = 30;

/// Sanmill is told from other engines of its dialect by its options.
fn is_sanmill(config: &ClientConfig, offered: &OfferedOptions) -> bool {
    config.dialect == Dialect::Sanmill
        && !offered.has_dialect(Dialect::Sanmill)
        && (TIME_OPTIONS.iter().chain(&["SkillLevel"])).any(|name| offered.has(name))
}

/// Sanmill looks at the path of its database only once that is switched on, and so would not complain
/// of a wrong one.
pub(super) fn refusal_reason(config: &ClientConfig, offered: &OfferedOptions) -> Option<String> {
    let path = config.given("PerfectDatabasePath")?;
    let is_wrong = config.given("UsePerfectDatabase").is_none()
        && !config.dir.clone().unwrap_or_default().join(path).is_dir();
    (is_wrong && is_sanmill(config, offered) && !config.keeps_own_limits)
        .then(|| format!("PerfectDatabasePath {} is no folder", quoted(path)))
}

/// Which of Sanmill's own limits are lifted for one search. Those that the user has set stay.
#[derive(Clone, Copy, Debug)]
pub(super) struct SanmillLimits {
    depth: bool,
    time: bool,
    /// Sanmill reports the depth that it was asked for, which is true only if no other limit applies.
    pub(super) reaches_depth: bool,
}

impl SanmillLimits {
    /// Returns `None` for any other engine.
    pub(super) fn of(
        config: &ClientConfig,
        offered: &OfferedOptions,
        limits: &Limits,
    ) -> Option<Self> {
        is_sanmill(config, offered).then(|| {
            let given = |name| config.given(name)?.trim().parse::<u32>().ok();
            let own_time = TIME_OPTIONS.into_iter().filter_map(given).max();
            let is_weakened = given("SkillLevel").is_some_and(|level| level < FULL_DEPTH);
            let time = !config.keeps_own_limits && !limits.is_timed() && own_time.is_none();
            let has_no_time = !limits.is_timed() && (time || own_time == Some(0));
            Self {
                depth: !config.keeps_own_limits && limits.depth.is_none() && !is_weakened,
                time,
                reaches_depth: has_no_time && limits.nodes.is_none(),
            }
        })
    }

    /// Lists the options that lift the limits, except those that already have a value.
    pub(super) fn options(
        self,
        config: &ClientConfig,
        offered: &OfferedOptions,
    ) -> Vec<(String, String)> {
        let times = TIME_OPTIONS.map(|name| self.time.then_some((name, "0")));
        // With no time of its own it would not deepen, and have no move when it is cut short.
        let deepen = (self.time || self.depth).then_some(("IDSEnabled", "true"));
        (times.into_iter().chain([deepen]).flatten())
            .filter(|(name, _)| offered.has(name) && config.given(name).is_none())
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect()
    }

    /// Completes `limits`, and returns after how long the search must be told to stop.
    ///
    /// A search to the user's own depth may finish within half of the `margin`, and is then
    /// stopped so that it does not forfeit.
    pub(super) fn prepare(
        self,
        limits: &mut Limits,
        mover: Color,
        margin: Duration,
    ) -> Option<Duration> {
        let mut grace = margin / 2;
        if self.depth {
            (limits.depth, grace) = (Some(FULL_DEPTH), Duration::ZERO);
        }
        let share = limits.clocks[mover.index()].map(|clock| {
            let parts = (limits.moves_to_go).map_or(CLOCK_PARTS, |moves| moves.saturating_add(1));
            let increment = limits.increments[mover.index()].unwrap_or_default();
            (clock / parts + increment + grace).min(clock / 2)
        });
        let move_time = limits.move_time.map(|time| time.saturating_add(grace));
        move_time.or(share)
    }
}
