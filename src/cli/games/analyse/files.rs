//! The web page of `--html`, and the annotated games of `--pgn`.

use std::path::Path;

use anyhow::{Context, ensure};

use super::draft::{Draft, Target};
use crate::cli::games::sources::Found;
use crate::web::report_page;
use mylly_engine::analysis::Review;
use mylly_games::records::{Record, RecordFormat};
use mylly_games::report::{HtmlReport, annotated, with_values};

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
