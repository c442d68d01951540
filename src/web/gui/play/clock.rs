//! The two clocks of a game, and the tags that remember them.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::arena::ClockSetting;
use crate::records::Record;
use crate::rules::Color;
use crate::search::Limits;
use crate::web::gui::outlet::Outcome;

const CONTROL_TAG: &str = "TimeControl";
const LEFT_TAGS: [&str; 2] = ["WhiteClock", "BlackClock"];

pub(super) struct Clock {
    control: ClockSetting,
    left: [Duration; 2],
    /// Whose time runs, and from when, which may be a moment ahead.
    running: Option<(Color, Instant)>,
}

/// In milliseconds.
#[derive(Serialize)]
pub(super) struct ClockView {
    control: String,
    left: [u128; 2],
    running: Option<&'static str>,
    delay: u128,
}

impl Clock {
    /// `control` is in seconds, such as `300+2`.
    pub(super) fn new(control: &str) -> Outcome<Self> {
        let control = ClockSetting::parse(control)?;
        if control.moves.is_some() || control.base_ms == 0 {
            return Err("a clock needs a time for the whole game".into());
        }
        Ok(Self {
            control,
            left: [Duration::from_millis(control.base_ms); 2],
            running: None,
        })
    }

    pub(super) fn of(record: &Record) -> Option<Self> {
        let mut clock = Self::new(record.tag(CONTROL_TAG)?).ok()?;
        for (left, tag) in clock.left.iter_mut().zip(LEFT_TAGS) {
            // The increment is there because a time control of nothing at all is refused.
            let read = ClockSetting::parse(&format!("{}+1", record.tag(tag)?));
            *left = Duration::from_millis(read.ok()?.base_ms);
        }
        Some(clock)
    }

    pub(super) fn write_tags(&self, record: &mut Record) {
        (record.tags).insert(CONTROL_TAG.into(), self.control.to_string());
        for (left, tag) in self.left.iter().zip(LEFT_TAGS) {
            let (seconds, rest) = (left.as_secs(), left.subsec_millis());
            let [hours, minutes, seconds] = [seconds / 3600, seconds / 60 % 60, seconds % 60];
            let text = format!("{hours}:{minutes:02}:{seconds:02}.{rest:03}");
            record.tags.insert(tag.into(), text);
        }
    }

    fn left(&self, side: Color) -> Duration {
        let running = self.running.filter(|&(runner, _)| runner == side);
        let spent = running.map_or(Duration::ZERO, |(_, since)| since.elapsed());
        self.left[side.index()].saturating_sub(spent)
    }

    fn increment(&self) -> Duration {
        Duration::from_millis(self.control.increment_ms)
    }

    pub(super) fn run(&mut self, running: Option<(Color, Instant)>) {
        (self.left, self.running) = (Color::BOTH.map(|side| self.left(side)), running);
    }

    pub(super) fn end_turn(&mut self, side: Color) {
        let increment = self.running.map_or(Duration::ZERO, |_| self.increment());
        self.run(None);
        self.left[side.index()] += increment;
    }

    /// A game that is taken back from a loss on time would otherwise be lost again at once.
    pub(super) fn refill_if_empty(&mut self) {
        for left in self.left.iter_mut().filter(|left| left.is_zero()) {
            *left = Duration::from_millis(self.control.base_ms);
        }
    }

    /// When the running side's flag falls.
    pub(super) fn deadline(&self) -> Option<Instant> {
        (self.running).map(|(side, since)| since + self.left[side.index()])
    }

    pub(super) fn limit(&self, limits: Limits) -> Limits {
        let add = |limits: Limits, side| limits.clock(side, self.left(side), self.increment());
        Color::BOTH.into_iter().fold(limits, add)
    }

    pub(super) fn view(&self) -> ClockView {
        let delay =
            (self.running).map(|(_, since)| since.saturating_duration_since(Instant::now()));
        ClockView {
            control: self.control.to_string(),
            left: Color::BOTH.map(|side| self.left(side).as_millis()),
            running: self.running.map(|(side, _)| side.word()),
            delay: delay.unwrap_or_default().as_millis(),
        }
    }
}
