//! Progress and time left on standard error: a bar on a terminal, and otherwise a line now and then.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

pub(super) use crate::cli::tell as note;

const STEPS: u64 = 1000;
const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct Meter {
    bar: ProgressBar,
    start: Instant,
    last_line: Cell<Option<Instant>>,
}

impl Meter {
    pub(super) fn start() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is well formed"));
        Self {
            bar,
            start: Instant::now(),
            last_line: Cell::new(None),
        }
    }

    /// Shows that a share of the work is done, and what is being done now.
    pub(super) fn show(&self, done: f64, doing: &str) {
        let elapsed = self.start.elapsed();
        let left = if done < 0.01 {
            "time left unknown".to_owned()
        } else {
            format!(
                "about {} left",
                clock(elapsed.mul_f64((1.0 - done).max(0.0) / done))
            )
        };
        let text = format!(
            "{:3.0}% in {}, {left}: {doing}",
            100.0 * done,
            clock(elapsed)
        );
        if !self.bar.is_hidden() {
            self.bar.set_position((done * STEPS as f64) as u64);
            self.bar.set_message(text);
        } else if self
            .last_line
            .get()
            .is_none_or(|last| last.elapsed() >= LINE_INTERVAL)
        {
            self.last_line.set(Some(Instant::now()));
            note(&text);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub(super) fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

pub(super) fn size(bytes: u64) -> String {
    match bytes {
        ..1_000_000_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.2} GB", bytes as f64 / 1e9),
    }
}
