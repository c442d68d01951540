//! Sanmill's options, mapped onto ours.

use std::time::Duration;

use super::syntax::{Assignments, Setting};
use crate::rules::{Rules, SanmillValues, Switch};
use crate::util::options::{OptionError, OptionInfo, OptionKind, read_check, read_spin, same_name};
use crate::util::text::quoted;

/// Rules that we play only with these values.
const FIXED: [(&str, SanmillValues); 11] = [
    ("PiecesAtLeastCount", SanmillValues::Range(3, 5)),
    ("flyPieceCount", SanmillValues::Range(3, 4)),
    // Sanmill plays 3 as it plays 0.
    (
        "MillFormationActionInPlacingPhase",
        SanmillValues::Numbers(&[0, 1, 1, 0, 1, 1]),
    ),
    ("StalemateAction", SanmillValues::Range(0, 5)),
    ("IsDefenderMoveFirst", OFF),
    ("RestrictRepeatedMillsFormation", OFF),
    ("OneTimeUseMill", OFF),
    ("StopPlacingWhenTwoEmptySquares", OFF),
    ("CustodianCaptureEnabled", OFF),
    ("InterventionCaptureEnabled", OFF),
    ("LeapCaptureEnabled", OFF),
];
const OFF: SanmillValues = SanmillValues::Flag([0, 1]);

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
        if let Some((switch, (name, values))) = rule_options().find(|(_, (known, _))| is(known)) {
            read_number(name, values, value).map(|number| match number {
                u32::MAX => Setting::MissingRule(name),
                _ => Setting::Rule(name, Some((switch.name(), switch.text(number)))),
            })
        } else if let Some(&(name, values)) = FIXED.iter().find(|(known, _)| is(known)) {
            let least = if let SanmillValues::Range(least, _) = values {
                least
            } else {
                0
            };
            read_number(name, values, value).map(|number| match number == least {
                true => Setting::Rule(name, None),
                false => Setting::MissingRule(name),
            })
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

fn rule_options() -> impl Iterator<Item = (&'static Switch, (&'static str, SanmillValues))> {
    Rules::switches().filter_map(|switch| Some((switch, switch.sanmill?)))
}

/// Our number for Sanmill's `text`.
fn read_number(name: &str, values: SanmillValues, text: &str) -> Result<u32, OptionError> {
    Ok(match values {
        SanmillValues::Flag(ours) => ours[usize::from(read_check(name, text)?)],
        SanmillValues::Range(min, max) => read_spin(name, text, min.into(), max.into())? as u32,
        SanmillValues::Numbers(ours) => {
            ours[read_spin(name, text, 0, ours.len() as i64 - 1)? as usize]
        }
    })
}

/// Sanmill's text for our `number`, if it has one.
fn write_number(values: SanmillValues, number: u32) -> Option<String> {
    let place = |ours: &[u32]| ours.iter().position(|&it| it == number);
    Some(match values {
        SanmillValues::Flag(ours) => (place(&ours)? == 1).to_string(),
        SanmillValues::Range(min, max) => {
            (min..=max).contains(&number).then_some(number)?.to_string()
        }
        SanmillValues::Numbers(ours) => place(ours)?.to_string(),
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
    // Its defaults have its own fine points.
    let plain = rules.with_fine_points_of(&Rules::STANDARD);
    let changed = rule_options()
        .filter(|(switch, _)| switch.number(&plain) != switch.number(&Rules::STANDARD));
    let assign = |(switch, (name, values)): (&Switch, (&str, _))| {
        let number = switch.number(rules);
        let missing = || {
            format!(
                "Sanmill has no rule like {} {}",
                switch.name(),
                switch.text(number)
            )
        };
        Ok((
            name.to_owned(),
            write_number(values, number).ok_or_else(missing)?,
        ))
    };
    changed.map(assign).collect()
}
