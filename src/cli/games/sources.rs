//! The files of games that a command is given, and what is said about them on standard error.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::arena::{JOURNAL_NAME, read_records};
use crate::cli::rule_flags::RuleFlags;
use crate::cli::streams::is_closed_output;
pub(super) use crate::cli::streams::tell;
use crate::records::{Record, RecordEvent, RecordReader};
use crate::util::text::printable;

const ABOUT_RULES: &str =
    "The preset for games that name no rules that mylly has [default: standard]";

#[derive(clap::Args)]
#[command(mut_arg("rules", |flag| flag.help(ABOUT_RULES)))]
pub(super) struct Sources {
    /// Plain lists, PGN, PlayOK, GoldToken, old Sanmill or JSON, or a match's folder; - is
    /// standard input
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
        Ok(ExitCode::from(u8::from(!all_read)))
    }

    fn read_file(
        &self,
        path: &Path,
        file: &str,
        visit: &mut impl FnMut(Found) -> anyhow::Result<()>,
        all_read: &mut bool,
    ) -> anyhow::Result<()> {
        let mut fail = |why: String| {
            tell(&format!("error: {why}"));
            *all_read = false;
        };
        if path.join(JOURNAL_NAME).exists() {
            return read_match(path, file, visit, fail);
        }
        let reader = open(path).and_then(|source| RecordReader::new(source, self.rules.0));
        let (reader, error) = reader.map_or_else(|it| (None, Some(it)), |it| (Some(it), None));
        let (mut is_empty, mut unheeded) = (true, self.rules.0);
        for event in reader.into_iter().flatten().chain(error.map(Err)) {
            is_empty &= matches!(event, Ok(RecordEvent::Note(_)));
            match event {
                Err(error) => fail(format!("cannot read {file}: {error}")),
                Ok(RecordEvent::Note(it)) => {
                    tell(&format!("note: {file}:{}: {}", it.line, it.text))
                }
                Ok(RecordEvent::Fault(it)) => fail(format!("{file}:{}: {}", it.line, it.text)),
                Ok(RecordEvent::Game(number, record)) => {
                    let own = record.rules();
                    if let Some(flags) = unheeded.take_if(|flags| flags != own) {
                        tell(&format!(
                            "note: {file}: game {number} keeps its rules, {own}; {flags} is for games that name none"
                        ));
                    }
                    visit(Found {
                        file,
                        number,
                        record: *record,
                    })?;
                }
            }
        }
        if is_empty {
            fail(format!("{file}: no game found"));
        }
        Ok(())
    }
}

fn read_match(
    folder: &Path,
    file: &str,
    visit: &mut impl FnMut(Found) -> anyhow::Result<()>,
    mut fail: impl FnMut(String),
) -> anyhow::Result<()> {
    let mut is_empty = true;
    let read = read_records(folder, |number, record| {
        is_empty = false;
        let number = number.into();
        match record.map(|record| {
            visit(Found {
                file,
                number,
                record,
            })
        }) {
            Ok(Err(error)) => return ControlFlow::Break(error),
            Ok(Ok(())) => {}
            Err(why) => fail(format!("{file}: game {number}: {why}")),
        }
        ControlFlow::Continue(())
    });
    match read {
        Ok(ControlFlow::Break(error)) => return Err(error),
        Ok(_) if is_empty => fail(format!("{file}: no game found")),
        Ok(_) => {}
        Err(error) => fail(error.to_string()),
    }
    Ok(())
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    })
}
