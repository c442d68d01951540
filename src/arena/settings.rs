//! The settings that decide which games a match plays. They are stored as `settings.json`.

use std::collections::HashSet;
use std::path::Path;

use mylly_rules::Rules;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::openings::OpeningSource;
use super::programs::Programs;
use super::{Adjudication, ArenaError, Conventions, EngineSpec, MAX_GAMES, Shard, Sprt, stored};

pub(super) const FILE_NAME: &str = "settings.json";
const FORMAT_VERSION: u64 = 3;
const MAX_ENGINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchSettings {
    pub(crate) games: u32,
    /// A preset, and then any switches that differ from it.
    pub(crate) rules: String,
    pub(crate) openings: OpeningSource,
    /// The seed that a book is shuffled by.
    pub(crate) shuffle: Option<u64>,
    /// Whether the first engine plays each of the others, and those do not meet.
    #[serde(default)]
    pub(crate) gauntlet: bool,
    #[serde(default)]
    pub(crate) adjudication: Adjudication,
    #[serde(default)]
    pub(crate) conventions: Conventions,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Option<Shard>,
    /// Each engine has its own limits here, with the match's common ones filled in.
    pub(crate) engines: Vec<EngineSpec>,
}

impl MatchSettings {
    /// Checks that the match can be played, and returns its rules.
    pub(crate) fn check(&self) -> Result<Rules, String> {
        let rules: Rules = self.rules.parse().map_err(|why| format!("{why}"))?;
        if !(2..=MAX_ENGINES).contains(&self.engines.len()) {
            return Err(format!("a match needs from 2 to {MAX_ENGINES} engines"));
        } else if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(format!("a match has from 1 to {MAX_GAMES} games"));
        } else if self.sprt.is_some() && self.engines.len() > 2 {
            return Err("an SPRT needs exactly two engines".to_owned());
        }
        self.sprt.as_ref().map_or(Ok(()), Sprt::check)?;
        let mut names = HashSet::new();
        for engine @ EngineSpec { name, .. } in &self.engines {
            if !names.insert(name) {
                return Err(format!(
                    "two engines have the name {name}; give each its own name=NAME"
                ));
            } else if engine.time_control == Default::default() {
                return Err(format!(
                    "engine {name} needs a limit: --tc, --movetime, --depth or --nodes"
                ));
            }
            let options = engine.proto.options_for(&rules);
            options.map_err(|why| format!("engine {name} cannot play {}: {why}", self.rules))?;
        }
        Ok(rules)
    }

    /// Reads any format. What an older format leaves unsaid becomes [`Conventions`] here.
    pub(super) fn load(folder: &Path) -> Result<Self, ArenaError> {
        let check = |settings: &Self| settings.check().map(drop);
        let mut settings = stored::load(&folder.join(FILE_NAME), FORMAT_VERSION, check)?;
        let legacy = Programs::load(folder)?.legacy;
        settings.conventions.cmd_from_current_folder = legacy;
        settings.conventions.sanmill_keeps_limits = legacy;
        Ok(settings)
    }

    pub(super) fn store(&self, folder: &Path) -> Result<(), ArenaError> {
        stored::store(&folder.join(FILE_NAME), FORMAT_VERSION, self, false)
    }

    /// Lists the pairs of engines that meet, with the earlier engine first.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let engines = self.engines.len();
        let against_later = |first| (first + 1..engines).map(move |second| [first, second]);
        let firsts = 0..if self.gauntlet { 1 } else { engines };
        firsts.flat_map(against_later).collect()
    }

    /// Makes the match at least `games` long. A game does not depend on how many follow it.
    pub(super) fn extended_to(mut self, games: u32) -> Self {
        self.games = self.games.max(games);
        self
    }

    /// Describes the first way in which `other` differs, such as "games is 200, not 100".
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let [ours, theirs] =
            [self, other].map(|settings| serde_json::to_value(settings).unwrap_or_default());
        difference("", &ours, &theirs)
    }
}

fn difference(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            (a.keys()).find_map(|key| difference(&format!("{path}.{key}"), &a[key], &b[key]))
        }
        (Value::Array(a), Value::Array(b)) if path == ".engines" => match (a.len(), b.len()) {
            (ours, theirs) if ours != theirs => {
                Some(format!("there are {ours} engines, not {theirs}"))
            }
            _ => (0..a.len()).find_map(|at| difference(&format!("{path}[{at}]"), &a[at], &b[at])),
        },
        _ => Some(format!("{} is {ours}, not {theirs}", &path[1..])),
    }
}
