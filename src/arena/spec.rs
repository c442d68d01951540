//! An engine as a match stores it, and the program that its `cmd` means.

use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::time_control::TimeControl;
use crate::client::ClientConfig;
use crate::protocol::Dialect;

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
    /// It goes on with a match that mylly 0.1.0 began, and must stay the same opponent: `cmd`
    /// starts from the current folder, and Sanmill keeps its own limits.
    #[serde(skip)]
    pub(crate) is_legacy: bool,
}

impl EngineSpec {
    pub(crate) fn config(&self) -> ClientConfig {
        let program = self.program().unwrap_or_else(|| self.cmd.clone().into());
        let mut config = ClientConfig::new(program)
            .args(&self.args)
            .dialect(self.proto);
        (config.label, config.keeps_own_limits) = (self.name.clone(), self.is_legacy);
        for (name, value) in &self.options {
            config = config.option(name, value);
        }
        let time = |milliseconds: Option<u64>| milliseconds.map(Duration::from_millis).into_iter();
        config = time(self.margin_ms).fold(config, ClientConfig::margin);
        config = time(self.timeout_ms).fold(config, ClientConfig::timeout);
        self.dir.iter().fold(config, ClientConfig::current_dir)
    }

    /// Where `path` is for the running engine.
    pub(super) fn within_dir(&self, path: &str) -> PathBuf {
        Path::new(self.dir.as_deref().unwrap_or("")).join(path)
    }

    fn is_bare_name(&self) -> bool {
        Path::new(&self.cmd).components().count() == 1
    }

    /// The program, if there is one. A path starts from `dir`, and else from the current folder.
    /// A bare name is looked for in `PATH`, and else in `dir`.
    pub(crate) fn program(&self) -> Option<PathBuf> {
        let in_dir = (self.dir.as_ref()).and_then(|_| absolute(self.within_dir(&self.cmd)).ok());
        let mut places = [in_dir, Some(PathBuf::from(&self.cmd))];
        if self.is_bare_name() || self.is_legacy {
            places.reverse();
        }
        places.into_iter().flatten().find_map(|place| {
            // A file that may not be run is still the one that is meant, and gets its own error.
            let is_meant = place.is_absolute() && place.is_file();
            which::which(&place).ok().or(is_meant.then_some(place))
        })
    }

    /// Whether `cmd` is a relative path that is not taken from the engine's `dir`.
    pub(super) fn is_outside_dir(&self) -> bool {
        let differs = |program| {
            !same_file::is_same_file(program, self.within_dir(&self.cmd)).unwrap_or(false)
        };
        self.dir.is_some() && !self.is_bare_name() && self.program().is_some_and(differs)
    }
}

mod dialect_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::protocol::Dialect;

    pub(super) fn serialize<S: Serializer>(dialect: &Dialect, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(dialect.name())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Dialect, D::Error> {
        let name = String::deserialize(input)?;
        Dialect::from_name(&name).ok_or_else(|| D::Error::custom(format!("{name:?} is no dialect")))
    }
}
