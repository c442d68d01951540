//! GBGP, as the Mühle GUI and Nine Morris 3D speak it.

use mylly_rules::util::options::{OptionError, OptionInfo, OptionKind, read_check, same_name};
use mylly_rules::{Color, Repetition, Rules, Score, notation};

use super::syntax::{Assignments, Syntax};
use super::{Setting, native};

const TWELVE_MEN: &str = "TwelveMensMorris";

pub(super) const SYNTAX: Syntax = Syntax {
    name: "gbgp",
    greeting: "gbgp",
    greeted: "gbgpok",
    new_game: "newgame",
    setup: "pos",
    reads_slowly: true,
    fine_points: {
        let mut rules = Rules::STANDARD;
        rules.draws.repetition = Repetition::AfterMoves;
        rules
    },
    write_position: notation::gbgp::write,
    write_score,
    own_options: || {
        vec![OptionInfo {
            name: TWELVE_MEN.to_owned(),
            kind: OptionKind::Check { default: false },
        }]
    },
    read_option,
    write_rules,
    ..native::SYNTAX
};

/// Turns the mover's score into White's, and back.
pub(super) fn for_white(score: Score, mover: Color) -> Score {
    match mover {
        Color::White => score,
        Color::Black => score.negated(),
    }
}

fn write_score(score: Score, mover: Color) -> String {
    match for_white(score, mover) {
        Score::WinIn(plies) => format!("win {}", plies / 2),
        Score::LossIn(plies) => format!("win {}", -i64::from(plies / 2)),
        Score::Estimate(value) => format!("eval {value}"),
        other => other.to_string(),
    }
}

pub(super) fn read_score(kind: &str, value: &str, mover: Color) -> Option<Score> {
    let value: i32 = value.parse().ok()?;
    let plies = value.unsigned_abs().saturating_mul(2);
    match kind {
        "eval" => Some(for_white(Score::Estimate(value), mover)),
        // `win 0` has no sign, but only the mover can win in one ply.
        "win" if value == 0 || (value > 0) == (mover == Color::White) => {
            Some(Score::WinIn(plies.saturating_add(1)))
        }
        "win" => Some(Score::LossIn(plies)),
        _ => None,
    }
}

fn read_option(name: &str, value: &str) -> Option<Result<Setting, OptionError>> {
    same_name(name, TWELVE_MEN).then(|| {
        let preset = if read_check(TWELVE_MEN, value)? {
            "twelve"
        } else {
            "standard"
        };
        Ok(Setting::Native("Rules", preset.to_owned()))
    })
}

fn write_rules(rules: &Rules) -> Result<Assignments, String> {
    match rules.preset_name() {
        Some("standard") => Ok(Vec::new()),
        Some("twelve") => Ok(vec![(TWELVE_MEN.to_owned(), "true".to_owned())]),
        _ => Err("GBGP has only the rules standard and twelve".to_owned()),
    }
}
