//! What `setoption` and greetings change, beside the engine's own options.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use mylly_engine::platform::Platform;
use mylly_engine::search::Limits;
use mylly_engine::{ENGINE_OPTIONS, NO_TEXT, Options, read_path};
use mylly_rules::Rules;
use mylly_rules::util::options::{
    OptionError, OptionInfo, OptionKind, read_check, read_choice, same_name,
};

use super::dialect::Setting;
use crate::Dialect;

const PRESET: &str = "Rules";
const DIALECT: &str = "Dialect";
const SHOW_WDL: &str = "UCI_ShowWDL";
const LOG_FILE: &str = "Log File";
/// The rule options that a dialect sets.
const FINE_POINTS: [&str; 4] = [
    "RepetitionCounts",
    "QuietLimitFirst",
    "EndgameQuietLimit",
    "FlyWhilePlacing",
];
/// Options of Sanmill's that chess engines have too, and so do not say who is talking.
const COMMON_OPTIONS: [&str; 3] = ["SkillLevel", "SlowMover", "nodestime"];

/// The search that a client gets when it leaves the limit to us, and has set no option for it.
const OWN_MOVE_TIME: Duration = Duration::from_secs(1);
/// With no time set, this bounds the deep levels to about a second.
const OWN_NODES: u64 = 10_000_000;

/// What is left for the session to do about an option.
pub(super) enum Change {
    Nothing,
    /// A rule was set, so the game starts again.
    Rules,
    Engine {
        name: String,
        value: String,
    },
    LogFile(Option<PathBuf>),
}

#[derive(Default)]
pub(super) struct Settings {
    pub(super) dialect: Dialect,
    /// Whether the client has named its dialect, so that option names say nothing about it.
    dialect_named: bool,
    pub(super) rules: Rules,
    /// The fine points of the rules that the client has set itself, which no dialect overrules.
    own_fine_points: BTreeMap<&'static str, String>,
    pub(super) shows_wdl: bool,
    own_time: Option<Duration>,
    own_depth: Option<u32>,
}

impl Settings {
    /// The dialect after `greeting`. Sanmill's clients greet with `uci` too.
    pub(super) fn dialect_after(&self, greeting: Dialect) -> Dialect {
        if greeting.greeting() == self.dialect.greeting() {
            self.dialect
        } else {
            greeting
        }
    }

    pub(super) fn greet(&mut self, greeting: Dialect) {
        self.switch_to(self.dialect_after(greeting));
    }

    fn switch_to(&mut self, dialect: Dialect) {
        if dialect != self.dialect {
            self.dialect = dialect;
            self.adopt(self.rules);
        }
    }

    /// Takes `rules`, with the fine points of the dialect and the client.
    fn adopt(&mut self, rules: Rules) {
        self.rules = self.dialect.adapt(rules);
        for (name, value) in &self.own_fine_points {
            let set = self.rules.set(name, value);
            set.expect("the option took this value before");
        }
    }

    pub(super) fn advertised(&self, platform: &dyn Platform) -> Vec<OptionInfo> {
        let (engine, rules) = (
            Options::with_users_files(platform),
            self.dialect.adapt(Rules::STANDARD),
        );
        let option = OptionInfo::new;
        let dialects = OptionKind::combo(self.dialect.name(), Dialect::ALL.map(Dialect::name));
        let no_file = OptionKind::Text {
            default: NO_TEXT.to_owned(),
        };
        // GUIs set options in this order, and a network's file must know the rules in force.
        let (network, mut options): (Vec<_>, Vec<_>) = ENGINE_OPTIONS
            .describe(&engine)
            .partition(|option| option.name == "EvalFile");
        options.push(option(
            PRESET,
            OptionKind::combo("standard", Rules::presets()),
        ));
        options.extend(Rules::switches().map(|switch| switch.option(&rules)));
        options.extend(network);
        options.push(option(SHOW_WDL, OptionKind::Check { default: false }));
        options.extend([option(DIALECT, dialects), option(LOG_FILE, no_file)]);
        options.extend(self.dialect.own_options());
        options
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<Change, OptionError> {
        if same_name(name, DIALECT) {
            let index = read_choice(DIALECT, value, &Dialect::ALL.map(Dialect::name))?;
            self.switch_to(Dialect::ALL[index]);
            self.dialect_named = true;
            return Ok(Change::Nothing);
        } else if same_name(name, SHOW_WDL) {
            self.shows_wdl = read_check(SHOW_WDL, value)?;
            return Ok(Change::Nothing);
        } else if same_name(name, LOG_FILE) {
            return Ok(Change::LogFile(read_path(value)));
        }
        let unnamed = self.dialect == Dialect::Uci && !self.dialect_named;
        let owner = if unnamed {
            Dialect::Sanmill
        } else {
            self.dialect
        };
        let Some(setting) = owner.read_option(name, value).transpose()? else {
            return self.set_native(name, value);
        };
        // Sanmill spells no name with a space, as in `Move Time`.
        if !name.contains(' ') && !COMMON_OPTIONS.iter().any(|it| same_name(it, name)) {
            self.switch_to(owner);
        }
        match setting {
            Setting::Ignored => {}
            Setting::OwnTime(time) => self.own_time = Some(time),
            Setting::OwnDepth(depth) => self.own_depth = Some(depth),
            Setting::Native(name, value) => return self.set_native(name, &value),
        }
        Ok(Change::Nothing)
    }

    fn set_native(&mut self, name: &str, value: &str) -> Result<Change, OptionError> {
        if same_name(name, PRESET) {
            let index = read_choice(PRESET, value, &Vec::from_iter(Rules::presets()))?;
            let preset = Rules::PRESETS[index].1;
            if preset.draws.endgame_quiet_limit > 0 {
                self.own_fine_points.remove("EndgameQuietLimit");
            }
            self.adopt(preset);
            return Ok(Change::Rules);
        } else if Rules::switch(name).is_some() {
            self.rules.set(name, value)?;
            let fine_point = FINE_POINTS.into_iter().find(|it| same_name(it, name));
            self.own_fine_points
                .extend(fine_point.map(|name| (name, value.to_owned())));
            return Ok(Change::Rules);
        }
        Ok(Change::Engine {
            name: name.to_owned(),
            value: value.to_owned(),
        })
    }

    /// Gives a search with no limit the one that the client has left to us, if its dialect does so.
    pub(super) fn fill_in(&self, limits: &mut Limits) {
        if self.dialect.leaves_limit_to_engine() && !limits.has_limit() && !limits.infinite {
            limits.depth = self.own_depth;
            match (self.own_time, self.own_depth) {
                (Some(Duration::ZERO), _) | (None, Some(_)) => limits.nodes = Some(OWN_NODES),
                (time, _) => limits.move_time = time.or(Some(OWN_MOVE_TIME)),
            }
        }
    }
}
