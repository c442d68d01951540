//! Sanmill's options, mapped onto ours.

use std::time::Duration;

use mylly_rules::util::options::{
    OptionError, OptionInfo, OptionKind, read_choice, read_spin, same_name,
};
use mylly_rules::util::text::quoted;
use mylly_rules::{FullBoardEnd, Rules, SanmillValues, Switch};

use super::Setting;
use super::syntax::Assignments;

const REFEREE: &str = "StrictRefereeProfile";

/// Options that tune Sanmill's own search and data files.
const IGNORED: [&str; 24] = [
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
    "TrapLibraryPath",
    "TrapPath",
    "UseLazySmp",
    "UsePerfectDatabase",
];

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
        if let Some((switch, option)) = Rules::sanmill_options().find(|(_, it)| is(it.0)) {
            let number = option.1.read(option.0, value);
            number.map(|number| Setting::Native(switch.name(), switch.text(number)))
        } else if is(REFEREE) {
            // The two referees differ in whether a placement, a removal or the setup counts.
            let profile = read_choice(REFEREE, value, &["sanmill-live-v1", "mif-stable-moving-v1"]);
            let counts = |index: usize| ["after-quiet-moves", "after-placing"][index].to_owned();
            profile.map(|index| Setting::Native("RepetitionCounts", counts(index)))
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
        } else if IGNORED.into_iter().any(is) {
            Ok(Setting::Ignored)
        } else {
            return None;
        },
    )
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
    let mut plain = rules.with_fine_points_of(&Rules::STANDARD);
    if plain.full_board() == FullBoardEnd::WhiteLoses {
        plain.set_full_board(FullBoardEnd::Loss);
    }
    // Its endgame limit of 100 would end a game that a longer quiet limit lets go on. That limit
    // cannot be switched off, but has no effect when it equals the other.
    let mut rules = *rules;
    if rules.draws.quiet_limit > 100 {
        rules.draws.endgame_quiet_limit = rules.draws.lowest_quiet_limit();
        plain.draws.endgame_quiet_limit = rules.draws.endgame_quiet_limit;
    }
    let changed = Rules::sanmill_options()
        .filter(|(switch, _)| switch.number(&plain) != switch.number(&Rules::STANDARD));
    let assign = |(switch, (name, values)): (&Switch, (&str, SanmillValues))| {
        let number = switch.number(&rules);
        let missing = || {
            format!(
                "Sanmill has no rule like {} {}",
                switch.name(),
                switch.text(number)
            )
        };
        Ok((name.to_owned(), values.write(number).ok_or_else(missing)?))
    };
    changed.map(assign).collect()
}
