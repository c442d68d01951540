//! Finds the file that an engine's `cmd` means.

use std::io;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use super::EngineSpec;

impl EngineSpec {
    /// Where `path` is for the running engine.
    pub(crate) fn within_dir(&self, path: &str) -> PathBuf {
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
    pub(crate) fn is_outside_dir(&self) -> bool {
        let differs = |program| {
            !same_file::is_same_file(program, self.within_dir(&self.cmd)).unwrap_or(false)
        };
        self.dir.is_some() && !self.is_bare_name() && self.program().is_some_and(differs)
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        // Always absolute, since platforms differ on where a relative path starts from.
        let mut command = match self.program() {
            Some(program) => Command::new(absolute(program)?),
            None if self.is_bare_name() => Command::new(&self.cmd),
            None => Command::new(absolute(&self.cmd)?),
        };
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command.args(&self.args);
        Ok(command)
    }
}
