//! Sanmill's options, mapped onto ours.

use std::time::Duration;

use super::{Assignments, Setting};
use crate::engine::{OptionError, OptionInfo, OptionKind, read_check, read_spin, same_name};
use crate::rules::{FullBoard, MillCapture, Rules};
use crate::util::text::quoted;

/// A rule option: the values that it takes, and what each means to us.
enum Rule {
    /// Our option, with its values for false and for true.
    Check(&'static str, [&'static str; 2]),
    /// Our option, which takes the same number from this range.
    Number(&'static str, i64, i64),
    /// We play only by false.
    Off,
    /// Of this range, we play only by the listed values.
    Only(i64, i64, &'static [i64]),
    FullBoard,
}

const SAME: [&str; 2] = ["false", "true"];

const RULES: [(&str, Rule); 21] = [
    ("PiecesCount", Rule::Number("Men", 9, 12)),
    ("HasDiagonalLines", Rule::Check("Diagonals", SAME)),
    ("MayFly", Rule::Check("Flying", SAME)),
    (
        "MayMoveInPlacingPhase",
        Rule::Check("SlideWhilePlacing", SAME),
    ),
    ("MayRemoveMultiple", Rule::Check("CapturePerMill", SAME)),
    (
        "MayRemoveFromMillsAlways",
        Rule::Check("TakeFromMills", ["when-all", "always"]),
    ),
    ("BoardFullAction", Rule::FullBoard),
    ("NMoveRule", Rule::Number("QuietLimit", 0, 200)),
    (
        "EndgameNMoveRule",
        Rule::Number("EndgameQuietLimit", 0, 200),
    ),
    ("ThreefoldRepetitionRule", Rule::Check("Repetition", SAME)),
    ("PiecesAtLeastCount", Rule::Only(3, 5, &[3])),
    ("flyPieceCount", Rule::Only(3, 4, &[3])),
    // Sanmill plays 3 as it plays 0.
    (
        "MillFormationActionInPlacingPhase",
        Rule::Only(0, 5, &[0, 3]),
    ),
    ("StalemateAction", Rule::Only(0, 5, &[0])),
    ("IsDefenderMoveFirst", Rule::Off),
    ("RestrictRepeatedMillsFormation", Rule::Off),
    ("OneTimeUseMill", Rule::Off),
    ("StopPlacingWhenTwoEmptySquares", Rule::Off),
    ("CustodianCaptureEnabled", Rule::Off),
    ("InterventionCaptureEnabled", Rule::Off),
    ("LeapCaptureEnabled", Rule::Off),
];

/// Options that tune Sanmill's own search and data files.
const IGNORED: [&str; 25] = [
    "AiIsLazy",
    "Algorithm",
    "ConsiderMobility",
    "DepthExtension",
    "DeveloperMode",
    "DrawOnHumanExperience",
    "FocusOnBlockingPaths",
    "IDSEnabled",
    "MaxQuiescenceDepth",
    "nodestime",
    "PatchAvoidTraps",
    "PatchMakeTraps",
    "PatchPath",
    "PatchTraceTag",
    "PerfectDatabaseCacheSectors",
    "PerfectDatabaseOrdering",
    "PerfectDatabasePath",
    "Shuffling",
    "SlowMover",
    "StrictFailurePolicy",
    "StrictRefereeProfile",
    "TrapLibraryPath",
    "TrapPath",
    "UseLazySmp",
    "UsePerfectDatabase",
];

/// Details of the three special captures, which mean nothing while those are off.
fn is_capture_detail(name: &str) -> bool {
    let details = [
        "OnSquareEdges",
        "OnCrossLines",
        "OnDiagonalLines",
        "InPlacingPhase",
        "InMovingPhase",
        "OnlyWhenOwnPiecesLeq3",
    ];
    let is_of = |kind| {
        details
            .iter()
            .any(|detail| same_name(name, &format!("{kind}Capture{detail}")))
    };
    ["Custodian", "Intervention", "Leap"].into_iter().any(is_of)
}

pub(super) fn advertised() -> Vec<OptionInfo> {
    let spin = |(name, default, max): (&str, i64, i64)| OptionInfo {
        name: name.to_owned(),
        kind: OptionKind::Spin {
            default,
            min: 0,
            max,
        },
    };
    [
        ("SkillLevel", 30, 30),
        ("MoveTime", 1, 60),
        ("MoveTimeMs", 1000, 60_000),
    ]
    .map(spin)
    .into()
}

pub(super) fn read(name: &str, value: &str) -> Option<Result<Setting, OptionError>> {
    let is = |known: &str| same_name(known, name);
    let number = |max| read_spin(name, value, 0, max).map(|number| number as u64);
    Some(
        if let Some((name, rule)) = RULES.iter().find(|(known, _)| is(known)) {
            read_rule(name, rule, value)
        } else if name.eq_ignore_ascii_case("SkillLevel") {
            number(30).map(|level| Setting::OwnDepth(level.max(1) as u32))
        } else if is("MoveTime") {
            number(60).map(Duration::from_secs).map(Setting::OwnTime)
        } else if is("MoveTimeMs") {
            number(60_000)
                .map(Duration::from_millis)
                .map(Setting::OwnTime)
        } else if is("SearchShuffleSeed") {
            read_seed(value)
        } else if IGNORED.into_iter().any(is) || is_capture_detail(name) {
            Ok(Setting::Ignored)
        } else {
            return None;
        },
    )
}

fn read_rule(name: &'static str, rule: &Rule, value: &str) -> Result<Setting, OptionError> {
    let native = |option, value: &str| Setting::Rule(name, Some((option, value.to_owned())));
    let playable_if = |playable| {
        if playable {
            Setting::Rule(name, None)
        } else {
            Setting::MissingRule(name)
        }
    };
    Ok(match *rule {
        Rule::Check(option, values) => {
            native(option, values[usize::from(read_check(name, value)?)])
        }
        Rule::Number(option, min, max) => {
            native(option, &read_spin(name, value, min, max)?.to_string())
        }
        Rule::Off => playable_if(!read_check(name, value)?),
        Rule::Only(min, max, ours) => {
            playable_if(ours.contains(&read_spin(name, value, min, max)?))
        }
        Rule::FullBoard => match read_spin(name, value, 0, 4)? {
            0 => native("FullBoard", "loss"),
            4 => native("FullBoard", "draw"),
            _ => Setting::MissingRule(name),
        },
    })
}

fn read_seed(value: &str) -> Result<Setting, OptionError> {
    let seed = match value.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None if value.eq_ignore_ascii_case("auto") => Ok(0),
        None => value.parse(),
    };
    let refusal = |_| {
        OptionError(format!(
            "option SearchShuffleSeed must be a number, not {}",
            quoted(value)
        ))
    };
    Ok(Setting::Native(
        "Seed",
        (seed.map_err(refusal)? % i32::MAX as u64).to_string(),
    ))
}

pub(super) fn for_rules(rules: &Rules) -> Result<Assignments, String> {
    if rules.mill_capture == MillCapture::Never {
        return Err("Sanmill has no rule that always protects a mill".to_owned());
    }
    let values = |rules: &Rules| {
        [
            rules.men.to_string(),
            rules.diagonals.to_string(),
            rules.flying.to_string(),
            rules.slide_while_placing.to_string(),
            rules.capture_per_mill.to_string(),
            (rules.mill_capture == MillCapture::Always).to_string(),
            if rules.full_board == FullBoard::Draw {
                "4"
            } else {
                "0"
            }
            .to_owned(),
        ]
    };
    // `RULES` begins with these seven.
    let all = RULES
        .iter()
        .zip(values(rules))
        .zip(values(&Rules::STANDARD));
    let changed = all.filter(|((_, value), default)| value != default);
    Ok(changed
        .map(|(((name, _), value), _)| ((*name).to_owned(), value))
        .collect())
}
