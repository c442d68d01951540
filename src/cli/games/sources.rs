//! The files of games that a command is given, and what is said about them on standard error.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use mylly_games::positions::read_games;
use mylly_games::records::{Record, RecordEvent};
use mylly_host::files::Channel;
use mylly_rules::Rules;
use mylly_rules::util::text::printable;

use crate::arena::{JOURNAL_NAME, read_records};
use crate::cli::flags::RuleFlags;
use crate::cli::streams::is_closed_output;
pub(super) use crate::cli::streams::tell;

const ABOUT_RULES: &str =
    "The preset for games that name no rules that mylly has [default: standard]";

#[derive(clap::Args)]
#[command(mut_arg("rules", |flag| flag.help(ABOUT_RULES)))]
pub(super) struct Sources {
    /// Plain lists, PGN, PlayOK, GoldToken, old Sanmill, JSON, Sanmill's puzzles or positions; a
    /// folder of such files, or that of a match; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
}

/// A game, and where it was found.
pub(super) struct Found<'a> {
    pub(super) file: &'a str,
    /// Its place among the games of the file, from 1, or its number in its match.
    pub(super) number: u64,
    pub(super) record: Record,
}

impl Sources {
    /// Visits every good game. The exit code tells whether everything could be read.
    pub(super) fn for_each_game(
        &self,
        visit: impl FnMut(Found) -> anyhow::Result<()>,
    ) -> anyhow::Result<ExitCode> {
        let mut walk = Walk {
            assumed: self.rules.0,
            visit,
            games: 0,
            faults: 0,
        };
        for path in &self.files {
            match walk.read(path, true) {
                // Nobody wants more games, but the faults so far still count.
                Err(error) if is_closed_output(&error) => break,
                read => read?,
            }
        }
        Ok(ExitCode::from(u8::from(walk.faults > 0)))
    }
}

/// One pass through the files, with the counts of the good and the bad games so far.
struct Walk<V> {
    assumed: Option<Rules>,
    visit: V,
    games: u64,
    faults: u64,
}

impl<V: FnMut(Found) -> anyhow::Result<()>> Walk<V> {
    fn fail(&mut self, why: String) {
        tell(&format!("error: {why}"));
        self.faults += 1;
    }

    fn found(&mut self, file: &str, number: u64, record: Record) -> anyhow::Result<()> {
        self.games += 1;
        (self.visit)(Found {
            file,
            number,
            record,
        })
    }

    /// A path that `is_named` by the user must hold a game. A folder may have other files too.
    fn read(&mut self, path: &Path, is_named: bool) -> anyhow::Result<()> {
        let (file, is_folder) = match path.to_str() {
            Some("-") => ("standard input".to_owned(), false),
            _ => (printable(&path.to_string_lossy()), path.is_dir()),
        };
        let before = self.games + self.faults;
        if !is_named && is_output(path) {
            tell(&format!(
                "note: {file}: skipped, since this command writes to it"
            ));
            return Ok(());
        } else if !is_folder {
            self.read_file(path, &file, is_named)?;
        } else if path.join(JOURNAL_NAME).exists() {
            self.read_match(path, &file)?;
        } else {
            match files_in(path) {
                Ok(paths) => paths.iter().try_for_each(|it| self.read(it, false))?,
                Err(error) => self.fail(format!("cannot read {file}: {error}")),
            }
        }
        match self.games + self.faults == before {
            true if is_named => self.fail(format!("{file}: no game found")),
            true => tell(&format!("note: {file}: skipped, since it holds no game")),
            false => {}
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path, file: &str, is_named: bool) -> anyhow::Result<()> {
        let events = match open(path) {
            Ok(source) => read_games(source, self.assumed),
            Err(error) => Box::new([Err(error)].into_iter()),
        };
        let (games_before, mut unheeded) = (self.games, self.assumed);
        for event in events {
            match event {
                // A folder's pictures and archives are not text.
                Err(error)
                    if !is_named
                        && error.kind() == io::ErrorKind::InvalidData
                        && self.games == games_before => {}
                Err(error) => self.fail(format!("cannot read {file}: {error}")),
                Ok(RecordEvent::Note(it)) => {
                    tell(&format!("note: {file}:{}: {}", it.line, it.text))
                }
                Ok(RecordEvent::Fault(it)) => self.fail(format!("{file}:{}: {}", it.line, it.text)),
                Ok(RecordEvent::Game(number, record)) => {
                    let own = record.rules();
                    if let Some(flags) = unheeded.take_if(|flags| flags != own) {
                        tell(&format!(
                            "note: {file}: game {number} keeps its rules, {own}; {flags} is for games that name none"
                        ));
                    }
                    self.found(file, number, *record)?;
                }
                Ok(_) => {}
            }
        }
        Ok(())
    }

    fn read_match(&mut self, folder: &Path, file: &str) -> anyhow::Result<()> {
        let read = read_records(folder, |number, record| {
            match record.map(|record| self.found(file, number.into(), record)) {
                Ok(Err(error)) => return ControlFlow::Break(error),
                Ok(Ok(())) => {}
                Err(why) => self.fail(format!("{file}: game {number}: {why}")),
            }
            ControlFlow::Continue(())
        });
        match read {
            Ok(ControlFlow::Break(error)) => return Err(error),
            Ok(_) => {}
            Err(error) => self.fail(error.to_string()),
        }
        Ok(())
    }
}

/// The files and folders in `folder`, by name. Hidden ones are left out, and so are links to
/// folders, which could lead in a circle.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && (entry.file_type()?.is_dir() || entry.path().is_file()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether standard output or standard error goes to the file at `path`.
fn is_output(path: &Path) -> bool {
    let file = Channel::Path(path.to_owned());
    [Channel::Stdout, Channel::Stderr]
        .iter()
        .any(|it| it.is_same_file(&file))
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    })
}
