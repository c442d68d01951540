//! The files of games that a command is given, and what is said about them on standard error.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::arena::JOURNAL_NAME;
use crate::cli::flags::parse_rules;
use crate::cli::streams::is_closed_output;
pub(super) use crate::cli::streams::tell;
use crate::records::{Event, Reader, Record};
use crate::rules::Rules;
use crate::util::text::printable;

#[derive(clap::Args)]
pub(super) struct Sources {
    /// Plain lists, PGN, PlayOK, GoldToken, old Sanmill or JSON, or a match's folder; - is
    /// standard input
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// The preset for games that name no rules that mylly has [default: standard]
    #[arg(long, value_parser = parse_rules(), ignore_case = true)]
    pub(super) rules: Option<Rules>,
}

/// A game, and where it was found.
pub(super) struct Found<'a> {
    pub(super) file: &'a str,
    /// Its place among the games of the file, from 1.
    pub(super) number: u64,
    pub(super) record: Record,
}

impl Sources {
    /// Visits every good game. The exit code tells whether everything could be read.
    pub(super) fn for_each_game(
        &self,
        mut visit: impl FnMut(Found) -> anyhow::Result<()>,
    ) -> anyhow::Result<ExitCode> {
        let mut all_read = true;
        for path in &self.files {
            let file = match path.to_str() {
                Some("-") => "standard input".to_owned(),
                _ => printable(&path.to_string_lossy()),
            };
            match self.read_file(path, &file, &mut visit, &mut all_read) {
                // Nobody wants more games, but the faults so far still count.
                Err(error) if is_closed_output(&error) => break,
                read => read?,
            }
        }
        Ok(if all_read {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }

    fn read_file(
        &self,
        path: &Path,
        file: &str,
        visit: &mut impl FnMut(Found) -> anyhow::Result<()>,
        all_read: &mut bool,
    ) -> anyhow::Result<()> {
        let unreadable = |error: io::Error, all_read: &mut bool| {
            tell(&format!("error: cannot read {file}: {error}"));
            *all_read = false;
            Ok(())
        };
        let reader = match open(path).and_then(|source| Reader::open(source, self.rules)) {
            Ok(reader) => reader,
            Err(error) => return unreadable(error, all_read),
        };
        let (mut has_games, mut has_faults) = (false, false);
        for event in reader {
            match event {
                Err(error) => return unreadable(error, all_read),
                Ok(Event::Note(note)) => {
                    tell(&format!("note: {file}:{}: {}", note.line, note.text))
                }
                Ok(Event::Fault(fault)) => {
                    (has_faults, *all_read) = (true, false);
                    tell(&format!("error: {file}:{}: {}", fault.line, fault.text));
                }
                Ok(Event::Game(number, record)) => {
                    has_games = true;
                    let record = *record;
                    visit(Found {
                        file,
                        number,
                        record,
                    })?;
                }
            }
        }
        if !has_games && !has_faults {
            tell(&format!("error: {file}: no game found"));
        }
        *all_read &= has_games;
        Ok(())
    }
}

/// The file that holds the games of `path`, which may be a match's folder.
fn games_file(path: &Path) -> PathBuf {
    let journal = path.join(JOURNAL_NAME);
    if journal.exists() {
        journal
    } else {
        path.to_owned()
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(games_file(path))?),
    })
}
