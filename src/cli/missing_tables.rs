//! What to tell a user whose command lacks exact values.

use indicatif::{DecimalBytes, HumanDuration};
use mylly_engine::tables::{Prober, TableError, Tables};
use mylly_rules::{Position, Rules};
use mylly_solver::{Forecast, Goal};

use super::flags::flags_of;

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
    let goal = match Goal::of(rules) {
        Ok(goal) => goal,
        Err(why) => return format!("{lack}, and {why}"),
    };
    let forecast = Forecast::of(&goal);
    let made = if goal.is_whole() {
        "them"
    } else {
        "those for all men placed"
    };
    format!(
        "{lack}. `mylly solve {}` makes {made} in about {} of CPU time, with up to {} of \
         memory and {} of disk; --tables names another folder",
        flags_of(rules),
        HumanDuration(forecast.cpu_time),
        DecimalBytes(forecast.memory_bytes),
        DecimalBytes(forecast.disk_bytes),
    )
}
