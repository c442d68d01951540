//! What is said of a match while it runs.

use super::report;
use crate::arena::MatchProgress;
use crate::cli::meter::Meter;

/// `name` is the engine whose score is shown.
pub(super) fn show(meter: &Meter, name: &str, progress: &MatchProgress) {
    let (played, total) = (progress.played, progress.total);
    let Some(record) = progress.record else {
        if played > 0 {
            meter.tell(&format!("Resuming after {played} of {total} games."));
        }
        return meter.resume(played, total);
    };
    if let Some(forfeit) = &record.forfeit {
        let (game, reason) = (record.game, &record.reason);
        meter.tell(&format!(
            "Game {game}: {} forfeits ({reason}): {}",
            forfeit.engine, forfeit.detail
        ));
    }
    meter.count(played, total, || {
        let llr = progress.llr().map(|llr| format!(", LLR {llr:.2}"));
        let figures = report::score_line(&progress.figures());
        format!("{name} {figures}{}", llr.unwrap_or_default())
    });
}
