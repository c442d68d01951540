//! Progress on standard error: a bar on a terminal, and otherwise a line now and then.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use mylly_rules::util::text::printable;

use super::streams::tell;

const STEPS: u64 = 1000;
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// The bar is cleared away when this is dropped.
pub(super) struct Meter {
    bar: ProgressBar,
    last_line: Cell<Option<Instant>>,
}

impl Meter {
    pub(super) fn start() -> Self {
        let style = ProgressStyle::with_template("{bar:15} {wide_msg}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            last_line: Cell::new(None),
        }
    }

    /// Without a terminal it says nothing until the work has gone on for a while.
    pub(super) fn for_long_work() -> Self {
        let meter = Self::start();
        meter.last_line.set(Some(Instant::now()));
        meter
    }

    /// `None` without a terminal, for work that is too short to be logged.
    pub(super) fn on_terminal() -> Option<Self> {
        Some(Self::start()).filter(|meter| !meter.bar.is_hidden())
    }

    /// Shows that a share of the work is done, and what is being done now.
    pub(super) fn show(&self, done: f64, doing: &str) {
        self.bar.set_position((done * STEPS as f64) as u64);
        self.put(false, || {
            let elapsed = self.bar.elapsed();
            let left = if done < 0.01 {
                "time left unknown".to_owned()
            } else {
                let left = elapsed.mul_f64((1.0 - done).max(0.0) / done);
                format!("about {} left", HumanDuration(left))
            };
            let (percent, elapsed) = (100.0 * done, HumanDuration(elapsed));
            format!("{percent:3.0}% in {elapsed}, {left}: {doing}")
        });
    }

    /// Like [`Meter::show`], where the share that is done may be unknown.
    pub(super) fn tally(&self, done: Option<f64>, news: &str) {
        match done {
            Some(done) => self.show(done, news),
            None => self.put(false, || {
                format!("{}: {news}", HumanDuration(self.bar.elapsed()))
            }),
        }
    }

    /// Takes the bar away while `print` writes to the terminal that it may be on.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Shows that `done` of `total` things are done. `news` is called only if it will be seen.
    pub(super) fn count(&self, done: u64, total: u64, news: impl FnOnce() -> String) {
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.put(done == total, || match self.bar.is_hidden() {
            true => format!("{done}/{total} {}", news()),
            false => format!(
                "{done}/{total} {:#} {}",
                HumanDuration(self.bar.eta()),
                news()
            ),
        });
    }

    /// Starts from what an earlier run did, which says nothing of this run's speed.
    pub(super) fn resume(&self, done: u64, total: u64) {
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.bar.reset_eta();
    }

    /// Writes one line above the bar.
    pub(super) fn tell(&self, line: &str) {
        self.bar.suspend(|| tell(&printable(line)));
    }

    fn put(&self, is_last: bool, text: impl FnOnce() -> String) {
        let is_due = |last: Instant| last.elapsed() >= LINE_INTERVAL;
        if !self.bar.is_hidden() {
            self.bar.set_message(printable(&text()));
        } else if is_last || self.last_line.get().is_none_or(is_due) {
            self.last_line.set(Some(Instant::now()));
            self.tell(&text());
        }
    }
}
