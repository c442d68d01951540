//! A file that grows as games are analysed.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::path::Path;

use anyhow::{Context, bail};

use mylly_host::files::Replacement;
use mylly_host::outputs::{Seal, check_output};

/// The content grows in a nameless file, so that an interrupted run leaves nothing behind.
pub(super) type Draft = BufWriter<File>;

/// Where a draft is to go.
pub(super) struct Target<'a> {
    pub(super) path: &'a Path,
    /// Such as `the page`.
    pub(super) what: &'static str,
    /// What begins and what ends a comment in the file's format.
    pub(super) comment: [&'static str; 2],
    pub(super) force: bool,
}

impl Target<'_> {
    pub(super) fn begin(&self, flag: &str) -> anyhow::Result<Draft> {
        let begin = || {
            if self.path == Path::new("-") {
                bail!("{flag} needs the name of a file");
            }
            // Finds a wrong path before the work, not after it.
            self.check()?;
            drop(Replacement::begin(self.path)?);
            let folder = std::path::absolute(self.path)?.with_file_name("");
            Ok(BufWriter::new(tempfile::tempfile_in(folder)?))
        };
        begin().with_context(|| self.failure())
    }

    pub(super) fn end(&self, draft: Draft) -> anyhow::Result<()> {
        let end = || {
            let mut draft = draft.into_inner()?;
            let mut file = Replacement::begin(self.path)?;
            draft.rewind()?;
            self.seal().copy(draft, &mut file)?;
            // Somebody may have written to it during the work.
            self.check()?;
            file.commit()
        };
        end().with_context(|| self.failure())
    }

    pub(super) fn failure(&self) -> String {
        format!("cannot write {} {}", self.what, self.path.display())
    }

    fn check(&self) -> io::Result<()> {
        check_output(self.path, self.force, |old| self.seal().is_on(old))
    }

    fn seal(&self) -> Seal {
        Seal {
            command: "analyse",
            comment: self.comment,
        }
    }
}
