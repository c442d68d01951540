//! `mylly analyse`: shows where games were won and lost.

use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::effort::Effort;
use super::sources::{Found, Sources};
use crate::analysis::{Analyst, Review};
use crate::cli::meter::Meter;
use crate::cli::streams::warn;
use crate::records::Record;
use crate::search::Limits;
use crate::util::files::{Replacement, is_taken};
use crate::web::{HtmlReport, write_json, write_text};

/// Counted in nodes, so that every machine gives the same values.
pub(super) const DEFAULT_NODES: u64 = 200_000;

const ABOUT_EFFORT: &str = "With tables the values are exact. Without them they are estimates, \
    by default from 200000 nodes for each position.";

#[derive(clap::Args)]
#[command(after_help = ABOUT_EFFORT)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Print one JSON object for each game, on a line
    #[arg(long)]
    json: bool,
    /// Also write a web page to step through the games
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let limits = args
        .effort
        .limits_or(Limits::default().nodes(DEFAULT_NODES));
    let mut analyst = Analyst::new(args.effort.engine()?);
    let mut page = args.html.as_deref().map(Page::begin).transpose()?;
    let code = args.sources.for_each_game(|found: Found| {
        let origin = format!("game {} of {}", found.number, found.file);
        let record = &found.record;
        let review = review(record, &mut analyst, &limits);
        let mut text = Vec::new();
        match args.json {
            true => write_json(record, &review, &mut text)?,
            false => write_text(record, &review, &origin, &mut text)?,
        }
        let printed = anstream::stdout().write_all(&text);
        match (&mut page, printed) {
            (None, printed) => Ok(printed?),
            (_, Err(error)) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            // The page is still wanted when the reader of the text has had enough.
            (Some(page), _) => page.add(&found, &review),
        }
    })?;
    page.map_or(Ok(()), Page::end)?;
    Ok(code)
}

fn review(record: &Record, analyst: &mut Analyst, limits: &Limits) -> Review {
    let (meter, total) = (Meter::on_terminal(), record.game.moves().len() as u64);
    let review = Review::of(&record.game, analyst, limits, |done| {
        if let Some(meter) = &meter {
            meter.count(done as u64, total, || "analysing".to_owned());
        }
    });
    drop(meter);
    analyst.take_faults().iter().for_each(|it| warn(it));
    review
}

/// The web page. It grows in a nameless file, so that an interrupted run leaves nothing behind.
struct Page<'a> {
    path: &'a Path,
    report: HtmlReport<BufWriter<std::fs::File>>,
    has_games: bool,
}

impl<'a> Page<'a> {
    fn begin(path: &'a Path) -> anyhow::Result<Self> {
        let begin = || {
            check_target(path)?;
            // Finds a wrong path before the work, not after it.
            drop(Replacement::begin(path)?);
            let folder = std::path::absolute(path)?.with_file_name("");
            let draft = BufWriter::new(tempfile::tempfile_in(folder)?);
            anyhow::Ok(HtmlReport::begin(draft)?)
        };
        Ok(Self {
            path,
            report: begin().with_context(|| cannot_write(path))?,
            has_games: false,
        })
    }

    fn add(&mut self, found: &Found, review: &Review) -> anyhow::Result<()> {
        self.has_games = true;
        // People pass the page on, so it does not tell their folders.
        let name = Path::new(found.file).file_name().unwrap_or_default();
        let origin = format!("game {} of {}", found.number, name.display());
        let added = self.report.add(&found.record, review, &origin);
        added.with_context(|| cannot_write(self.path))
    }

    fn end(self) -> anyhow::Result<()> {
        if !self.has_games {
            bail!("{}: there is no game to show", cannot_write(self.path));
        }
        let end = || {
            let mut draft = self.report.end()?.into_inner()?;
            let mut page = Replacement::begin(self.path)?;
            draft.rewind()?;
            io::copy(&mut draft, &mut page)?;
            page.commit()
        };
        end().with_context(|| cannot_write(self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the page {}", path.display())
}

/// `--html a.pgn b.pgn` is an easy slip, and must not cost the games in `a.pgn`.
fn check_target(path: &Path) -> anyhow::Result<()> {
    if path == Path::new("-") {
        bail!("--html needs the name of a file");
    }
    let Ok(target) = path.canonicalize() else {
        return Ok(());
    };
    // Through a link it is the file at its end that would be lost.
    let extension = target.extension().unwrap_or_default().to_ascii_lowercase();
    if is_taken(&target) && extension != "html" && extension != "htm" {
        bail!("it exists, and its name does not end in .html");
    }
    Ok(())
}
