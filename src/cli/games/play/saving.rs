//! Keeps the game on disk after every move, so that no way of leaving loses it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};

use super::seats::was_saved_by_play;
use crate::cli::games::sources::{Sources, tell};
use crate::records::{Format, GameResult, Record};
use crate::rules::Rules;
use crate::util::files::Replacement;

/// What to say on leaving. Saving holds the lock, so that a signal never cuts it short.
static FAREWELL: Mutex<String> = Mutex::new(String::new());

fn farewell() -> MutexGuard<'static, String> {
    FAREWELL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn games_folder() -> io::Result<PathBuf> {
    let named = std::env::var_os("MYLLY_GAMES").filter(|name| !name.is_empty());
    let usual = || {
        Some(
            directories::ProjectDirs::from("", "", "mylly")?
                .data_dir()
                .join("games"),
        )
    };
    let folder = named.map(PathBuf::from).or_else(usual);
    folder.ok_or_else(|| io::Error::other("there is no data folder; MYLLY_GAMES can name one"))
}

fn latest_game() -> Option<PathBuf> {
    let entries = fs::read_dir(games_folder().ok()?).ok()?.flatten();
    let games = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "pgn"));
    let dated =
        games.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
    dated.max().map(|(_, path)| path)
}

/// The last game of `file`, or the game played last; and the file, if `play` may rewrite it.
pub(super) fn load(
    file: Option<PathBuf>,
    rules: Option<Rules>,
) -> anyhow::Result<(Record, Option<PathBuf>)> {
    let file = file.or_else(latest_game);
    let file = file.context("there is no saved game to resume")?;
    let (mut last, files) = (None, vec![file.clone()]);
    let code = Sources { files, rules }.for_each_game(|found| {
        last = Some((found.number, found.record));
        Ok(())
    })?;
    let Some((number, record)) = last.filter(|_| code == ExitCode::SUCCESS) else {
        bail!("cannot resume {}", file.display());
    };
    if number > 1 {
        tell(&format!("note: resuming the last of {number} games"));
    }
    let own_file = is_own_file(&file, &record).then_some(file);
    Ok((record, own_file))
}

/// Whether `play` wrote the file and nobody has added to it, so that rewriting it loses nothing.
fn is_own_file(path: &Path, record: &Record) -> bool {
    let mut text = Vec::new();
    let is_as_written = Format::Pgn.write(record, &mut text).is_ok()
        && path
            .metadata()
            .is_ok_and(|file| file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|content| content == text);
    was_saved_by_play(record) && is_as_written
}

fn write(record: &Record, path: &Path) -> io::Result<()> {
    let mut file = Replacement::begin(path)?;
    Format::Pgn.write(record, &mut file)?;
    file.commit()
}

/// Makes an empty file named for today, under the first number that is free.
fn new_file(folder: &Path, prefix: &str) -> io::Result<PathBuf> {
    let (today, mut number) = (jiff::ZonedDateTime::now().date(), 1u64);
    loop {
        let path = folder.join(format!("{prefix}{today}-{number}.pgn"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| path),
        }
    }
}

/// Whether writing to `path` would destroy something.
pub(super) fn is_taken(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0)
}

/// Writes a copy to `path`, or to a new file in the working folder.
pub(super) fn save_copy(record: &Record, path: Option<PathBuf>) -> io::Result<PathBuf> {
    let _saving = farewell();
    let path = path.map_or_else(|| new_file(Path::new(""), "mylly-"), Ok)?;
    write(record, &path).map(|()| path)
}

/// No shell stands between the prompt and a name such as `~/game.pgn`.
pub(super) fn typed_path(name: &str) -> PathBuf {
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}

/// A path as a word of a command to paste.
pub(super) fn for_shell(path: &Path) -> String {
    let text = path.display().to_string();
    let text = if text.starts_with('-') {
        format!("./{text}")
    } else {
        text
    };
    match shlex::try_quote(&text) {
        Ok(word) if !cfg!(windows) => word.into_owned(),
        _ => format!("\"{text}\""),
    }
}

pub(super) struct Autosave {
    /// Made at the first move, unless a saved game goes on.
    file: Option<PathBuf>,
    is_failing: bool,
}

impl Autosave {
    pub(super) fn start(file: Option<PathBuf>) -> anyhow::Result<Self> {
        ctrlc::set_handler(|| {
            let farewell = farewell();
            let _ = writeln!(io::stdout(), "\n{farewell}");
            std::process::exit(130);
        })?;
        Ok(Self {
            file,
            is_failing: false,
        })
    }

    pub(super) fn keep(&mut self, record: &Record) {
        if self.file.is_none() && record.turns.is_empty() {
            return;
        }
        let mut farewell = farewell();
        let saved = self.write(record);
        if let (Err(error), false) = (&saved, self.is_failing) {
            tell(&format!("warning: cannot keep the game on disk: {error:#}"));
        }
        self.is_failing = saved.is_err();
        *farewell = match saved {
            Ok(file) if record.result == GameResult::Unfinished => {
                format!("The game is saved. To go on with it:\n  mylly play --resume {file}")
            }
            Ok(file) => {
                format!("The game is saved. To see where it turned:\n  mylly analyse {file}")
            }
            Err(_) => {
                let mut text = b"The game is not saved. Copy it from here:\n".to_vec();
                Format::List
                    .write(record, &mut text)
                    .expect("memory takes any write");
                String::from_utf8_lossy(&text).trim_end().to_owned()
            }
        };
    }

    /// Returns the file's name, fit for a command.
    fn write(&mut self, record: &Record) -> anyhow::Result<String> {
        let file = match &self.file {
            Some(file) => file,
            None => {
                let folder = games_folder()?;
                let made = fs::create_dir_all(&folder).and_then(|()| new_file(&folder, ""));
                self.file
                    .insert(made.with_context(|| folder.display().to_string())?)
            }
        };
        write(record, file).with_context(|| file.display().to_string())?;
        Ok(for_shell(file))
    }

    pub(super) fn farewell(&self) -> String {
        farewell().clone()
    }
}
