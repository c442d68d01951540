//! How an engine is to be run.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use mylly_engine::search::Control;
use mylly_rules::util::options::same_name;

use crate::protocol::Dialect;

/// Thirty days: long enough for anyone, and short enough that no deadline overflows.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30 * 24 * 3600);

/// The program that a [`Client`](crate::Client) runs, its dialect and options, and how long it is
/// waited for.
///
/// ```
/// use mylly::{ClientConfig, Dialect};
///
/// let sanmill = ClientConfig::new("tgf")
///     .args(["mill", "uci"])
///     .dialect(Dialect::Sanmill)
///     .option("SkillLevel", "5");
/// ```
#[derive(Clone, Debug)]
pub struct ClientConfig {
    #[doc(hidden)]
    pub program: PathBuf,
    args: Vec<OsString>,
    pub(super) dir: Option<PathBuf>,
    pub(super) dialect: Dialect,
    pub(super) options: Vec<(String, String)>,
    pub(super) margin: Duration,
    #[doc(hidden)]
    pub timeout: Duration,
    pub(super) interrupt: Arc<Control>,
    /// Marks the engine's lines in the log.
    #[doc(hidden)]
    pub label: String,
    /// Whether Sanmill is left with the depth and the time that it sets itself.
    #[doc(hidden)]
    pub keeps_own_limits: bool,
    /// Environment variables that the engine gets with an empty value.
    #[doc(hidden)]
    pub emptied_variables: Vec<&'static str>,
}

impl ClientConfig {
    /// A relative path starts from the current folder, and a bare name is looked for in `PATH`.
    /// No shell reads it.
    pub fn new(program: impl AsRef<Path>) -> Self {
        let program = program.as_ref();
        Self {
            program: program.to_owned(),
            args: Vec::new(),
            dir: None,
            dialect: Dialect::default(),
            options: Vec::new(),
            margin: Duration::from_millis(200),
            timeout: Duration::from_secs(15),
            interrupt: Arc::default(),
            label: program.display().to_string(),
            keeps_own_limits: false,
            emptied_variables: Vec::new(),
        }
    }

    /// Adds arguments for the program.
    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        (self.args).extend(args.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// The folder that the engine runs in.
    #[must_use]
    pub fn current_dir(mut self, dir: impl AsRef<Path>) -> Self {
        self.dir = Some(dir.as_ref().to_owned());
        self
    }

    /// The dialect that the engine speaks; by default [`Dialect::Uci`].
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Adds an option to set at the start. A button takes an empty value.
    #[must_use]
    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.options.push((name.to_owned(), value.to_owned()));
        self
    }

    /// How far the engine may overstep its time; by default 200 ms, and at most 30 days.
    #[must_use]
    pub fn margin(mut self, margin: Duration) -> Self {
        self.margin = margin.min(LONGEST_WAIT);
        self
    }

    /// How long the engine may take to answer, or to show progress in a search to a depth or a
    /// count of nodes; by default 15 s, and at most 30 days. Such a search may last 20 timeouts.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout.min(LONGEST_WAIT);
        self
    }

    /// Once `interrupt` is stopped, every wait for the engine gives up with
    /// [`ClientError::Interrupted`](crate::ClientError::Interrupted), that for its greeting too.
    #[must_use]
    pub fn interrupt(mut self, interrupt: Arc<Control>) -> Self {
        self.interrupt = interrupt;
        self
    }

    /// The value that the option was last given.
    pub(super) fn given(&self, name: &str) -> Option<&str> {
        let (_, value) = (self.options.iter()).rfind(|(known, _)| same_name(known, name))?;
        Some(value)
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        // Platforms differ on whether a relative path starts from our folder or the child's.
        let mut command = match self.program.components().count() {
            1 => Command::new(&self.program),
            _ => Command::new(absolute(&self.program)?),
        };
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command.args(&self.args);
        command.envs(self.emptied_variables.iter().map(|name| (name, "")));
        Ok(command)
    }
}
