//! How long an engine may think, as users write it.

use std::fmt;
use std::num::NonZeroU32;
use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_rules::util::text::quoted;
use serde::{Deserialize, Serialize};

/// Thirty days: long enough for anyone, and short enough that no sum of times overflows.
pub const MAX_MILLISECONDS: u64 = 30 * 24 * 3600 * 1000;

/// A clock, and what each turn adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockSetting {
    pub(crate) base_ms: u64,
    pub(crate) increment_ms: u64,
    /// The base is added again after each this many turns. Without it, it is for the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<NonZeroU32>,
}

impl ClockSetting {
    /// Reads `[MOVES/]TIME[+INCREMENT]`, such as `10+0.1`, `1:00` or `40/2+0.01`. As in
    /// fastchess, `inf` moves are the whole game.
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_infinite = |moves: &str| matches!(&*moves.trim().to_lowercase(), "inf" | "infinite");
        let read = || {
            let (moves, times) = match text.split_once('/') {
                Some((moves, times)) if is_infinite(moves) => (None, times),
                Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
                None => (None, text),
            };
            let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
            let (base_ms, increment_ms) = (read_clock(base)?, read_clock(increment)?);
            (base_ms + increment_ms > 0).then_some(Self {
                base_ms,
                increment_ms,
                moves,
            })
        };
        let wanted = "[MOVES/]SECONDS[+INCREMENT] above zero, such as 10+0.1, 1:30+1 or 40/60";
        read().ok_or_else(|| format!("expected {wanted}, not {}", quoted(text)))
    }
}

impl fmt::Display for ClockSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        let [base, increment] = [self.base_ms, self.increment_ms].map(|time| time as f64 / 1000.0);
        write!(f, "{base}+{increment}")
    }
}

/// The limits of an engine's searches. The first one reached ends a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub tc: Option<ClockSetting>,
    pub movetime_ms: Option<u64>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl TimeControl {
    pub fn is_timed(&self) -> bool {
        self.tc.is_some() || self.movetime_ms.is_some()
    }

    /// These limits, and `common`'s where these have none. Either kind of time replaces both.
    pub fn or(self, common: Self) -> Self {
        Self {
            depth: self.depth.or(common.depth),
            nodes: self.nodes.or(common.nodes),
            ..if self.is_timed() { self } else { common }
        }
    }

    /// All but the clocks, which depend on the game.
    pub fn limits(&self) -> Limits {
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            move_time: self.movetime_ms.map(Duration::from_millis),
            ..Limits::default()
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.tc.map(|tc| format!("tc={tc}")),
            self.movetime_ms.map(|time| format!("movetime={time}")),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(" "))
    }
}

/// As milliseconds.
pub fn read_seconds(text: &str) -> Option<u64> {
    let milliseconds = (text.trim().parse::<f64>().ok()? * 1000.0).round();
    let in_range = (0.0..=MAX_MILLISECONDS as f64).contains(&milliseconds);
    in_range.then_some(milliseconds as u64)
}

/// Reads `SECONDS`, `M:SS` or `H:MM:SS`, as milliseconds.
pub(super) fn read_clock(text: &str) -> Option<u64> {
    let mut fields = text.rsplit(':');
    let mut total = read_seconds(fields.next()?)?;
    for (unit, field) in [60_000, 3_600_000].into_iter().zip(fields.by_ref()) {
        if total >= unit {
            return None;
        }
        total += u64::from(field.trim().parse::<u32>().ok()?) * unit;
    }
    (fields.next().is_none() && total <= MAX_MILLISECONDS).then_some(total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_to_the_millisecond() {
        let read = |text| ClockSetting::parse(text).map(|tc| (tc.base_ms, tc.increment_ms));
        assert_eq!(read("10+0.1"), Ok((10_000, 100)));
        assert_eq!(read("0.29"), Ok((290, 0)));
        for (text, shown) in [
            ("0+0.05", "0+0.05"),
            ("inf/10+0.1", "10+0.1"),
            ("Infinite/1:00", "60+0"),
            ("1:00+0.5", "60+0.5"),
            ("40/2+0.01", "40/2+0.01"),
            ("40/1:30:00.5", "40/5400.5+0"),
            ("90:00+0:30", "5400+30"),
        ] {
            let control = ClockSetting::parse(text).unwrap();
            assert_eq!(control.to_string(), shown);
            assert_eq!(ClockSetting::parse(shown), Ok(control));
        }
        let bad = "|0|0+0|-1|1+-1|nan|inf|1e99|1+2+3|0/60|40/|1/2/3|1:60|:5|1:60:00|1:1:1:1|\
                   40/9000:3600|4000000000:00";
        for bad in bad.split('|') {
            assert!(read(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn an_own_time_replaces_the_common_one_and_a_depth_adds_to_it() {
        let common = TimeControl {
            tc: ClockSetting::parse("10+0.1").ok(),
            ..TimeControl::default()
        };
        let mut own = TimeControl {
            depth: Some(30),
            ..TimeControl::default()
        };
        assert_eq!(own.or(common).to_string(), "tc=10+0.1 depth=30");
        own.movetime_ms = Some(20);
        assert_eq!(own.or(common).to_string(), "movetime=20 depth=30");
    }
}
