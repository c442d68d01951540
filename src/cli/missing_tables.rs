//! What to tell a user whose command lacks exact values.

use indicatif::{DecimalBytes, HumanDuration};
use mylly_engine::tables::{Prober, TableError, Tables};
use mylly_rules::{Position, Rules};
use mylly_solver::{Forecast, solvable_preset};

/// Whether `tables` hold the whole game.
pub(super) fn are_whole(tables: Option<&Tables>, rules: &Rules) -> Result<bool, TableError> {
    let start = tables.map(|it| it.probe(&Position::start(rules), rules));
    Ok(start.transpose()?.flatten().is_some())
}

/// Whether a solve under `rules` would make more of the whole `tables` exact, by adding distances.
pub(super) fn lack_distances(tables: &Tables, rules: &Rules) -> bool {
    let is_solved = |it: Prober| it.quiet_limit() == rules.draws.quiet_limit;
    rules.draws.quiet_limit > 0 && !tables.prober(rules).is_some_and(is_solved)
}

/// Says that the tables are missing, and what it takes to make them.
pub(super) fn how_to_solve(rules: &Rules) -> String {
    let lack = format!("there are no whole tables for {rules}");
    let Ok(preset) = solvable_preset(rules) else {
        return format!("{lack}, and `mylly solve` makes them only for the classic sets");
    };
    let forecast = Forecast::of(preset);
    format!(
        "{lack}. `mylly solve --rules {}` makes them in about {} of CPU time, with up to {} of \
         memory and {} of disk; --tables names another folder",
        preset.name,
        HumanDuration(forecast.cpu_time),
        DecimalBytes(forecast.memory_bytes),
        DecimalBytes(forecast.disk_bytes),
    )
}
