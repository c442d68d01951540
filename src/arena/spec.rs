//! An engine as a match stores it, and the program that its `cmd` means.

use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use mylly::Dialect;
use mylly::client::ClientConfig;
use mylly_engine::TRAINED;
use mylly_games::play::time_control::TimeControl;
use serde::{Deserialize, Serialize};

use super::Conventions;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EngineSpec {
    pub(crate) name: String,
    pub(crate) cmd: String,
    pub(crate) args: Vec<String>,
    /// The folder that it runs in.
    pub(crate) dir: Option<String>,
    #[serde(with = "dialect_name")]
    pub(crate) proto: Dialect,
    pub(crate) options: Vec<(String, String)>,
    #[serde(flatten)]
    pub(crate) time_control: TimeControl,
    /// How far it may overstep its time.
    pub(crate) margin_ms: Option<u64>,
    /// How long it may keep us waiting when no time limit applies.
    pub(crate) timeout_ms: Option<u64>,
}

impl EngineSpec {
    pub(crate) fn config(&self) -> ClientConfig {
        let program = self.program().unwrap_or_else(|| self.cmd.clone().into());
        let mut config = ClientConfig::new(program)
            .args(&self.args)
            .dialect(self.proto);
        config.label = self.name.clone();
        for (name, value) in &self.options {
            config = config.option(name, value);
        }
        let time = |milliseconds: Option<u64>| milliseconds.map(Duration::from_millis).into_iter();
        config = time(self.margin_ms).fold(config, ClientConfig::margin);
        config = time(self.timeout_ms).fold(config, ClientConfig::timeout);
        self.dir.iter().fold(config, ClientConfig::current_dir)
    }

    pub(super) fn match_config(&self, conventions: Conventions) -> ClientConfig {
        let mut config = self.config();
        config.keeps_own_limits = conventions.sanmill_keeps_limits;
        if conventions.cmd_from_current_folder {
            config.program = which::which(&self.cmd).unwrap_or(config.program);
        }
        if conventions.hides_users_files {
            // Otherwise a `solve` or a `train` would change an opponent unnoticed.
            config.emptied_variables.push("MYLLY_TABLES");
            if !self.uses_trained_networks() {
                config.emptied_variables.push("MYLLY_NETWORKS");
            }
        }
        config
    }

    /// Whether an option asks for the networks that `mylly train` has installed.
    pub(super) fn uses_trained_networks(&self) -> bool {
        (self.options.iter()).any(|(_, value)| value.trim().eq_ignore_ascii_case(TRAINED))
    }

    /// Returns the file that `path` means to the engine, which runs in `dir`.
    pub(super) fn within_dir(&self, path: &str) -> PathBuf {
        Path::new(self.dir.as_deref().unwrap_or("")).join(path)
    }

    fn is_bare_name(&self) -> bool {
        Path::new(&self.cmd).components().count() == 1
    }

    /// Finds the program. A path starts from `dir`, and else from the current folder.
    /// A bare name is looked for in `PATH`, and else in `dir`.
    pub(crate) fn program(&self) -> Option<PathBuf> {
        let in_dir = (self.dir.as_ref()).and_then(|_| absolute(self.within_dir(&self.cmd)).ok());
        let mut places = [in_dir, Some(PathBuf::from(&self.cmd))];
        if self.is_bare_name() {
            places.reverse();
        }
        places.into_iter().flatten().find_map(|place| {
            // A file that may not be run is still the one that is meant, and gets its own error.
            let is_meant = place.is_absolute() && place.is_file();
            which::which(&place).ok().or(is_meant.then_some(place))
        })
    }

    /// Whether `cmd` is a relative path, and `program` is not the one in the engine's `dir`.
    pub(super) fn is_outside_dir(&self, program: &Path) -> bool {
        let is_inside = same_file::is_same_file(program, self.within_dir(&self.cmd));
        self.dir.is_some() && !self.is_bare_name() && !is_inside.unwrap_or(false)
    }
}

mod dialect_name {
    use mylly::Dialect;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(dialect: &Dialect, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(dialect.name())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Dialect, D::Error> {
        let name = String::deserialize(input)?;
        Dialect::from_name(&name).ok_or_else(|| D::Error::custom(format!("{name:?} is no dialect")))
    }
}
