//! Shows a running match on standard error: a bar on a terminal, and plain lines in a log.

use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::report;
use crate::arena::MatchProgress;
use crate::util::text::printable;

const LOG_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Meter {
    name: String,
    bar: ProgressBar,
    logged_at: Option<Instant>,
}

impl Meter {
    /// `name` is the engine whose score is shown.
    pub(super) fn new(name: &str) -> Self {
        let style = ProgressStyle::with_template("{bar:15} {pos}/{len} {eta:>3} {wide_msg}");
        Self {
            name: printable(name),
            bar: ProgressBar::no_length().with_style(style.expect("the template is valid")),
            logged_at: None,
        }
    }

    pub(super) fn show(&mut self, progress: &MatchProgress) {
        let (played, total) = (progress.played, progress.total);
        self.bar.set_length(total);
        self.bar.set_position(played);
        let Some(record) = progress.record else {
            if played > 0 {
                self.say(&format!("Resuming after {played} of {total} games."));
            }
            return self.bar.reset_eta();
        };
        if let Some(forfeit) = &record.forfeit {
            let (game, reason) = (record.game, &record.reason);
            self.say(&format!(
                "Game {game}: {} forfeits ({reason}): {}",
                forfeit.engine, forfeit.detail
            ));
        }
        let score = || {
            let llr = progress.llr().map(|llr| format!(", LLR {llr:.2}"));
            let figures = report::score_line(&progress.figures());
            format!("{} {figures}{}", self.name, llr.unwrap_or_default())
        };
        if !self.bar.is_hidden() {
            self.bar.set_message(score());
        } else if played == total
            || self
                .logged_at
                .is_none_or(|time| time.elapsed() >= LOG_INTERVAL)
        {
            self.say(&format!("{played}/{total} {}", score()));
            self.logged_at = Some(Instant::now());
        }
    }

    fn say(&self, line: &str) {
        let line = printable(line);
        // A closed standard error must not end the match.
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "{line}"));
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
