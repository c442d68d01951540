//! Keeps the game on disk after every move, so that no way of leaving loses it.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};

use super::seats::was_saved_by_play;
use crate::cli::games::sources::{Sources, tell};
use crate::records::{GameResult, Record, RecordFormat};
use crate::rules::Rules;
use crate::util::files::{Lock, Replacement};
use crate::util::text::printable;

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
    let dated = games.filter_map(|entry| {
        let file = entry.metadata().ok().filter(|file| file.len() > 0)?;
        Some((file.modified().ok()?, entry.path()))
    });
    dated.max().map(|(_, path)| path)
}

/// The last game of `file`, or the game played last; and the file, if `play` may rewrite it.
pub(super) fn load(
    file: Option<PathBuf>,
    rules: Option<Rules>,
) -> anyhow::Result<(Record, Option<OwnFile>)> {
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
    let own_file = OwnFile::resume(file, &record);
    Ok((record, own_file))
}

/// The file that a session keeps its game in. Its lock makes a second session on the same game
/// take a new file, and its text shows whether anything else has written to it.
pub(super) struct OwnFile {
    path: PathBuf,
    text: Vec<u8>,
    lock: Option<Lock>,
}

impl OwnFile {
    fn claim(path: PathBuf, text: Vec<u8>) -> Self {
        let lock = Lock::on_file(&path).ok().flatten();
        Self { path, text, lock }
    }

    /// The file, if `play` wrote it and nobody has added to it, so that rewriting it loses nothing.
    fn resume(path: PathBuf, record: &Record) -> Option<Self> {
        let text = pgn(record);
        (was_saved_by_play(record) && holds(&path, &text)).then(|| Self::claim(path, text))
    }

    fn is_ours_alone(&self) -> bool {
        self.lock.is_some() && holds(&self.path, &self.text)
    }

    fn rewrite(&mut self, text: Vec<u8>) -> io::Result<()> {
        // Windows does not replace a file that is open.
        self.lock.take_if(|_| cfg!(windows));
        let written = draft(&self.path, &text).and_then(Replacement::commit);
        if written.is_ok() {
            self.text = text;
        }
        self.lock = None;
        self.lock = Lock::on_file(&self.path).ok().flatten();
        written
    }
}

fn holds(path: &Path, text: &[u8]) -> bool {
    let is_as_long = path
        .metadata()
        .is_ok_and(|file| file.len() == text.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|content| content == text)
}

fn pgn(record: &Record) -> Vec<u8> {
    let mut text = Vec::new();
    RecordFormat::Pgn
        .write(record, &mut text)
        .expect("memory takes any write");
    text
}

fn draft(path: &Path, text: &[u8]) -> io::Result<Replacement> {
    let mut file = Replacement::begin(path)?;
    file.write_all(text)?;
    Ok(file)
}

/// Writes a file named for today, under the first number that is free. It appears whole or never.
fn write_new(folder: &Path, prefix: &str, text: &[u8]) -> io::Result<PathBuf> {
    let (today, mut number) = (jiff::ZonedDateTime::now().date(), 0u64);
    loop {
        number += 1;
        let path = folder.join(format!("{prefix}{today}-{number}.pgn"));
        if path.symlink_metadata().is_err() {
            match draft(&path, text)?.commit_as_new() {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                written => return written.map(|()| path),
            }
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
    match path {
        Some(path) => draft(&path, &pgn(record))?.commit().map(|()| path),
        None => write_new(Path::new(""), "mylly-", &pgn(record)),
    }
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
    let text = printable(&path.to_string_lossy());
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
    file: Option<OwnFile>,
    is_failing: bool,
}

impl Autosave {
    pub(super) fn start(file: Option<OwnFile>) -> anyhow::Result<Self> {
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
                RecordFormat::List
                    .write(record, &mut text)
                    .expect("memory takes any write");
                String::from_utf8_lossy(&text).trim_end().to_owned()
            }
        };
    }

    /// Returns the file's name, fit for a command.
    fn write(&mut self, record: &Record) -> anyhow::Result<String> {
        if let Some(lost) = self.file.take_if(|file| !file.is_ours_alone()) {
            let name = lost.path.display();
            tell(&format!(
                "note: {name} is in use, changed or read-only, so this game goes on in a new file"
            ));
        }
        let text = pgn(record);
        if let Some(file) = &mut self.file {
            file.rewrite(text)
                .with_context(|| file.path.display().to_string())?;
            return Ok(for_shell(&file.path));
        }
        let folder = games_folder()?;
        let made = fs::create_dir_all(&folder).and_then(|()| write_new(&folder, "", &text));
        let path = made.with_context(|| folder.display().to_string())?;
        Ok(for_shell(
            &self.file.insert(OwnFile::claim(path, text)).path,
        ))
    }

    pub(super) fn farewell(&self) -> String {
        farewell().clone()
    }
}
