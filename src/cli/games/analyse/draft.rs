//! A file that grows as games are analysed.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek};
use std::path::Path;

use anyhow::{Context, bail};

use crate::records::{RecordEvent, RecordReader};
use crate::util::files::{Replacement, is_taken};

/// How much of an existing file tells what it is.
const HEAD_BYTES: u64 = 64 << 10;

/// The content grows in a nameless file, so that an interrupted run leaves nothing behind.
pub(super) type Draft = BufWriter<File>;

/// Where a draft is to go.
pub(super) struct Target<'a> {
    pub(super) path: &'a Path,
    /// Such as `the page`.
    pub(super) what: &'static str,
}

impl Target<'_> {
    /// `check` is given the file that would be replaced, if there is one. `--html a.pgn b.pgn` is an
    /// easy slip, and must not cost the games in `a.pgn`.
    pub(super) fn begin(
        &self,
        flag: &str,
        check: impl FnOnce(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<Draft> {
        let begin = || {
            if self.path == Path::new("-") {
                bail!("{flag} needs the name of a file");
            }
            // Through a link it is the file at its end that would be lost.
            let old = self.path.canonicalize().ok().filter(|old| is_taken(old));
            old.as_deref().map_or(Ok(()), check)?;
            // Finds a wrong path before the work, not after it.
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
            io::copy(&mut draft, &mut file)?;
            file.commit()
        };
        end().with_context(|| self.failure())
    }

    pub(super) fn failure(&self) -> String {
        format!("cannot write {} {}", self.what, self.path.display())
    }
}

/// Refuses a file that holds games or positions, unless `sign` shows it to be an earlier output.
pub(super) fn spare_games(old: &Path, sign: &str) -> anyhow::Result<()> {
    let mut head = Vec::new();
    File::open(old)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    let mut events = RecordReader::new(&head[..], None).into_iter().flatten();
    let has_games = events.any(|event| !matches!(event, Ok(RecordEvent::Note(_))));
    if has_games && !String::from_utf8_lossy(&head).contains(sign) {
        bail!("it exists, and holds games or positions that `analyse` did not write");
    }
    Ok(())
}
