//! `mylly analyse`: shows where games were won and lost.

mod files;
mod mistakes;
mod reviewers;
mod selection;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, sync_channel};

use files::{AnnotatedGames, Page};
use mistakes::Mistakes;
use mylly_engine::analysis::{Analyst, PlayerSummary, Review};
use mylly_engine::search::Limits;
use mylly_games::report::{write_json, write_summary, write_summary_json, write_text};
use mylly_rules::Color;
use reviewers::{Pending, Reviewers};
use selection::{Selection, SelectionFlags, player};

use super::effort::Effort;
use super::sources::{Found, Sources};
use crate::cli::flags::Threads;
use crate::cli::meter::Meter;
use crate::cli::streams::{is_closed_output, warn};

/// Counted in nodes, so that every machine gives the same values.
pub(super) const DEFAULT_NODES: u64 = 16_000;

const ABOUT_EFFORT: &str = "With tables the values are exact. Without them they are estimates, \
    by default from 16000 nodes for each position, and more for a suspect move.";

#[derive(clap::Args)]
#[command(after_help = ABOUT_EFFORT)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    selection: SelectionFlags,
    /// Print each player's thrown wins and draws by phase, and not the games
    #[arg(long)]
    summary: bool,
    /// Print one JSON object for each game, or with --summary for each player, on a line
    #[arg(long)]
    json: bool,
    /// Also write a web page to step through the games
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Also write the games with marks, values and better lines
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Also write the positions in which a win or a draw was thrown away, as a suite for `misplays`
    #[arg(long, value_name = "FILE")]
    mistakes: Option<PathBuf>,
    #[arg(from_global)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let limits = args
        .effort
        .limits_or(Limits::default().nodes(DEFAULT_NODES));
    let new_analyst = || {
        let mut analyst = Analyst::new(args.effort.engine()?);
        if args.summary && args.html.is_none() && args.pgn.is_none() {
            analyst.set_solved_lines(0);
        }
        Ok(analyst)
    };
    let reviewers = Reviewers::new(args.threads.pool()?, new_analyst, limits)?;
    let (mut outputs, mut selection) = (Outputs::begin(args)?, Selection::new(&args.selection));
    let (queue, reviews) = sync_channel(reviewers.backlog());
    let (read, written) = std::thread::scope(|scope| {
        let writer = scope.spawn(|| outputs.add_all(reviews));
        let read = args.sources.for_each_game(|found| {
            let sides = selection.sides(&found);
            if sides.is_empty() {
                return Ok(());
            }
            // The writer stops listening only after an error, which it reports itself.
            let sent = queue.send((reviewers.begin(found), sides));
            sent.map_err(|_| io::Error::from(ErrorKind::BrokenPipe).into())
        });
        drop(queue);
        (read, writer.join().expect("the writer does not panic"))
    });
    let code = match written {
        Err(error) if !is_closed_output(&error) => return Err(error),
        _ => read?,
    };
    if outputs.is_read || outputs.has_files() {
        selection.check()?;
    }
    outputs.end(selection.selected > 0)?;
    Ok(code)
}

/// Everything that the reviews go into.
struct Outputs<'a> {
    json: bool,
    /// Whether anybody still reads standard output.
    is_read: bool,
    players: Option<BTreeMap<String, PlayerSummary>>,
    page: Option<Page<'a>>,
    games: Option<AnnotatedGames<'a>>,
    mistakes: Option<Mistakes<'a>>,
}

impl<'a> Outputs<'a> {
    fn begin(args: &'a Args) -> anyhow::Result<Self> {
        let [html, pgn, mistakes] = [&args.html, &args.pgn, &args.mistakes].map(Option::as_deref);
        let force = args.force;
        Ok(Self {
            json: args.json,
            is_read: true,
            players: args.summary.then(BTreeMap::new),
            page: html.map(|it| Page::begin(it, force)).transpose()?,
            games: pgn.map(|it| AnnotatedGames::begin(it, force)).transpose()?,
            mistakes: mistakes.map(|it| Mistakes::begin(it, force)).transpose()?,
        })
    }

    fn has_files(&self) -> bool {
        self.page.is_some() || self.games.is_some() || self.mistakes.is_some()
    }

    /// Takes the games in the order in which they were read, each with the sides that count.
    fn add_all(&mut self, reviews: Receiver<(Pending, Vec<Color>)>) -> anyhow::Result<()> {
        // A terminal has a bar for each game instead.
        let log = Some(Meter::for_long_work()).filter(|_| Meter::on_terminal().is_none());
        let mut told_faults = BTreeSet::new();
        for (count, (pending, sides)) in (1..).zip(reviews) {
            let (file, number) = (pending.file.clone(), pending.number);
            let (record, review, faults) = pending.wait();
            for fault in faults {
                if told_faults.insert(fault.clone()) {
                    warn(&fault);
                }
            }
            let file = &file;
            self.add(
                &Found {
                    file,
                    number,
                    record,
                },
                &review,
                &sides,
            )?;
            if let Some(log) = &log {
                log.tally(None, &format!("games analysed: {count}"));
            }
        }
        Ok(())
    }

    fn add(&mut self, found: &Found, review: &Review, sides: &[Color]) -> anyhow::Result<()> {
        let (record, mut text) = (&found.record, Vec::new());
        let origin = format!("game {} of {}", found.number, found.file);
        match &mut self.players {
            Some(players) => sides.iter().for_each(|&side| {
                let summary = players.entry(player(record, side)).or_default();
                summary.add(review, side, record.game.rules());
            }),
            None if self.json => write_json(record, review, &mut text)?,
            None => write_text(record, review, &origin, &mut text)?,
        }
        self.print(&text)?;
        // The files are still wanted when the reader of the text has had enough.
        if !self.is_read && !self.has_files() {
            return Err(io::Error::from(ErrorKind::BrokenPipe).into());
        }
        if let Some(page) = &mut self.page {
            page.add(found, review)?;
        }
        if let Some(games) = &mut self.games {
            games.add(record, review)?;
        }
        if let Some(mistakes) = &mut self.mistakes {
            mistakes.add(found, review, sides)?;
        }
        Ok(())
    }

    fn print(&mut self, text: &[u8]) -> io::Result<()> {
        match anstream::stdout().write_all(text) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_read = false,
            printed => printed?,
        }
        Ok(())
    }

    fn end(mut self, has_games: bool) -> anyhow::Result<()> {
        let mut text = Vec::new();
        for (name, summary) in self.players.iter().flatten() {
            match self.json {
                true => write_summary_json(name, summary, &mut text)?,
                false => write_summary(name, summary, &mut text)?,
            }
        }
        self.print(&text)?;
        self.page.map_or(Ok(()), |it| it.end(has_games))?;
        self.games.map_or(Ok(()), |it| it.end(has_games))?;
        self.mistakes.map_or(Ok(()), |it| it.end(has_games))
    }
}
