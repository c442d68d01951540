//! The web page of `--html`, and the annotated games of `--pgn`.

use std::path::Path;

use anyhow::{Context, ensure};

use super::draft::{Draft, Target, spare_games};
use crate::analysis::Review;
use crate::cli::games::sources::Found;
use crate::records::{Record, RecordFormat};
use crate::web::{HtmlReport, VALUE_COMMAND, annotated, with_values};

pub(super) struct Page<'a> {
    target: Target<'a>,
    report: HtmlReport<Draft>,
}

impl<'a> Page<'a> {
    pub(super) fn begin(path: &'a Path) -> anyhow::Result<Self> {
        let target = Target {
            path,
            what: "the page",
        };
        let draft = target.begin("--html", |old| {
            let extension = old.extension().unwrap_or_default().to_ascii_lowercase();
            let is_page = extension == "html" || extension == "htm";
            ensure!(is_page, "it exists, and its name does not end in .html");
            Ok(())
        })?;
        let report = HtmlReport::begin(draft).with_context(|| target.failure())?;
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
    pub(super) fn begin(path: &'a Path) -> anyhow::Result<Self> {
        let target = Target {
            path,
            what: "the games to",
        };
        let draft = target.begin("--pgn", |old| spare_games(old, VALUE_COMMAND))?;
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
