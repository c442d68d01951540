//! mylly's own dialect, which the others are described against.

use mylly_rules::{Position, Rules, Score};

use super::syntax::{Assignments, Syntax};

pub(super) const CLOCKS: [&str; 4] = ["wtime", "btime", "winc", "binc"];

pub(super) const SYNTAX: Syntax = Syntax {
    name: "uci",
    greeting: "uci",
    greeted: "uciok",
    new_game: "ucinewgame",
    setup: "fen",
    clocks: CLOCKS,
    names_ponder_move: true,
    splits_turns: false,
    leaves_limit_to_engine: false,
    reads_slowly: false,
    fine_points: Rules::STANDARD,
    write_position: |position, _| Ok(position.to_string()),
    show_position: Position::to_string,
    write_score: |score, _| score.to_string(),
    escape: str::to_owned,
    own_options: Vec::new,
    read_option: |_, _| None,
    write_rules,
};

pub(super) fn read_score(kind: &str, value: &str) -> Option<Score> {
    let value: i32 = value.parse().ok()?;
    match kind {
        "cp" => Some(Score::Estimate(value)),
        "mate" if value > 0 => Some(Score::WinIn(value.unsigned_abs() * 2 - 1)),
        "mate" => Some(Score::LossIn(value.unsigned_abs().saturating_mul(2))),
        _ => None,
    }
}

fn write_rules(rules: &Rules) -> Result<Assignments, String> {
    let (preset, changes) = rules.nearest_preset();
    let preset = (preset != "standard").then(|| ("Rules", preset.to_owned()));
    let options = preset.into_iter().chain(changes);
    Ok(options
        .map(|(name, value)| (name.to_owned(), value))
        .collect())
}
