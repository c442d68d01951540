//! The web page of `--html`, the annotated games of `--pgn`, and the drafts in which they grow.

use std::fs::File;
use std::io;
use std::io::{BufWriter, Seek};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use mylly_engine::analysis::Review;
use mylly_games::records::{Record, RecordFormat};
use mylly_games::report::{HtmlReport, annotated, with_values};
use mylly_host::files::Replacement;
use mylly_host::outputs::{Seal, check_output};

use crate::cli::games::sources::Found;
use crate::web::report_page;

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

pub(super) struct Page<'a> {
    target: Target<'a>,
    report: HtmlReport<Draft>,
}

impl<'a> Page<'a> {
    pub(super) fn begin(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        let target = Target {
            path,
            what: "the page",
            comment: ["<!-- ", " -->"],
            force,
        };
        let draft = target.begin("--html")?;
        let report = HtmlReport::begin(draft, &report_page()).with_context(|| target.failure())?;
        Ok(Self { target, report })
    }

    pub(super) fn add(&mut self, found: &Found, review: &Review) -> anyhow::Result<()> {
        // People pass the page on, so it does not tell their folders.
        let name = Path::new(found.file).file_name().unwrap_or_default();
        let origin = format!("game {} of {}", found.number, name.display());
        let added = self.report.add(&found.record, review, &origin);
        added.with_context(|| self.target.failure())
    }

    pub(super) fn end(self, has_games: bool) -> anyhow::Result<()> {
        let Self { target, report } = self;
        ensure!(has_games, "{}: there is no game to show", target.failure());
        target.end(report.end().with_context(|| target.failure())?)
    }
}

pub(super) struct AnnotatedGames<'a> {
    target: Target<'a>,
    draft: Draft,
}

impl<'a> AnnotatedGames<'a> {
    pub(super) fn begin(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        let target = Target {
            path,
            what: "the games to",
            comment: ["% ", ""],
            force,
        };
        let draft = target.begin("--pgn")?;
        Ok(Self { target, draft })
    }

    pub(super) fn add(&mut self, record: &Record, review: &Review) -> anyhow::Result<()> {
        let record = annotated(&with_values(record, review), review);
        let written = RecordFormat::Pgn.write(&record, &mut self.draft);
        written.with_context(|| self.target.failure())
    }

    pub(super) fn end(self, has_games: bool) -> anyhow::Result<()> {
        ensure!(has_games, "{}: there is no game", self.target.failure());
        self.target.end(self.draft)
    }
}
