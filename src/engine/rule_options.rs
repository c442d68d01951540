//! The rule switches as options.

use super::option_table::{Field, OptionTable};
use crate::rules::{FullBoard, MillCapture, Repetition, Rules};

const PRESET_NAMES: [&str; Rules::PRESETS.len()] = {
    let mut names = [""; _];
    let mut index = 0;
    while index < names.len() {
        names[index] = Rules::PRESETS[index].0;
        index += 1;
    }
    names
};

const MAX_QUIET_LIMIT: i64 = 1_000_000;

/// Choices stand in the order of their enum's variants.
pub(crate) const RULE_OPTIONS: OptionTable<Rules> = OptionTable(&[
    (
        "Rules",
        Field::Combo(
            &PRESET_NAMES,
            |rules| {
                let is_current = |&name| Some(name) == rules.preset_name();
                PRESET_NAMES.iter().position(is_current).unwrap_or(0)
            },
            |rules, index| *rules = Rules::PRESETS[index].1.with_customs_of(rules),
        ),
    ),
    (
        "Men",
        Field::Spin(
            Rules::MIN_MEN as i64,
            Rules::MAX_MEN as i64,
            |rules| rules.men.into(),
            |rules, men| rules.men = men as u8,
        ),
    ),
    (
        "Diagonals",
        Field::Check(|rules| rules.diagonals, |rules, on| rules.diagonals = on),
    ),
    (
        "Flying",
        Field::Check(|rules| rules.flying, |rules, on| rules.flying = on),
    ),
    (
        "FlyWhilePlacing",
        Field::Check(
            |rules| rules.fly_while_placing,
            |rules, on| rules.fly_while_placing = on,
        ),
    ),
    (
        "SlideWhilePlacing",
        Field::Check(
            |rules| rules.slide_while_placing,
            |rules, on| rules.slide_while_placing = on,
        ),
    ),
    (
        "TakeFromMills",
        Field::Combo(
            &["never", "when-all", "always"],
            |rules| rules.mill_capture as usize,
            |rules, index| {
                use MillCapture::{Always, Never, WhenAllInMills};
                rules.mill_capture = [Never, WhenAllInMills, Always][index];
            },
        ),
    ),
    (
        "CapturePerMill",
        Field::Check(
            |rules| rules.capture_per_mill,
            |rules, on| rules.capture_per_mill = on,
        ),
    ),
    (
        "FullBoard",
        Field::Combo(
            &["loss", "draw"],
            |rules| rules.full_board as usize,
            |rules, index| rules.full_board = [FullBoard::Loss, FullBoard::Draw][index],
        ),
    ),
    (
        "QuietLimit",
        Field::Spin(
            0,
            MAX_QUIET_LIMIT,
            |rules| rules.quiet_limit.into(),
            |rules, plies| rules.quiet_limit = plies as u32,
        ),
    ),
    (
        "EndgameQuietLimit",
        Field::Spin(
            0,
            MAX_QUIET_LIMIT,
            |rules| rules.endgame_quiet_limit.into(),
            |rules, plies| rules.endgame_quiet_limit = plies as u32,
        ),
    ),
    (
        "QuietLimitFirst",
        Field::Check(
            |rules| rules.quiet_limit_first,
            |rules, on| rules.quiet_limit_first = on,
        ),
    ),
    (
        "Repetition",
        Field::Check(
            |rules| rules.repetition_draws,
            |rules, on| rules.repetition_draws = on,
        ),
    ),
    (
        "RepetitionCounts",
        Field::Combo(
            &["all", "after-moves", "after-quiet-moves"],
            |rules| rules.repetition as usize,
            |rules, index| {
                use Repetition::{AfterMoves, AfterQuietMoves, All};
                rules.repetition = [All, AfterMoves, AfterQuietMoves][index];
            },
        ),
    ),
]);
