//! Keeps the game on disk after every move, so that no way of leaving loses it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use mylly_games::play::was_saved_by_play;
use mylly_games::records::{AnnotatedMove, Record, RecordFormat};
use mylly_host::Lock;
use mylly_host::files::{Replacement, write_numbered};
use mylly_host::outputs::Seal;

pub(crate) fn games_folder() -> io::Result<PathBuf> {
    let named = std::env::var_os("MYLLY_GAMES").filter(|name| !name.is_empty());
    let usual = directories::ProjectDirs::from("", "", "mylly");
    let usual = usual.map(|folders| folders.data_dir().join("games"));
    let folder = named.map(PathBuf::from).or(usual);
    folder.ok_or_else(|| io::Error::other("there is no data folder; MYLLY_GAMES can name one"))
}

/// Analyses are kept apart, so that none is taken for the game to resume.
#[derive(Clone, Copy, Default)]
pub(crate) enum Folder {
    #[default]
    Games,
    Analyses,
}

impl Folder {
    fn path(self) -> io::Result<PathBuf> {
        games_folder().map(|folder| match self {
            Self::Games => folder,
            Self::Analyses => folder.join("analyses"),
        })
    }
}

/// Gives the date as PGN has it.
pub(crate) fn today() -> String {
    jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string()
}

/// The newest comes first.
pub(crate) fn saved_files(folder: Folder) -> Vec<PathBuf> {
    let entries = folder.path().and_then(fs::read_dir);
    let entries = entries.into_iter().flatten().flatten();
    let games = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "pgn"));
    let dated = games.filter_map(|entry| {
        let file = entry.metadata().ok().filter(|file| file.len() > 0)?;
        Some((file.modified().ok()?, entry.path()))
    });
    dated.sorted().rev().map(|(_, path)| path).collect()
}

/// The file that a session keeps its game in. Its lock makes a second session on the same game
/// take a new file, and its text shows whether anything else has written to it.
struct OwnFile {
    path: PathBuf,
    text: Vec<u8>,
    lock: Option<Lock>,
}

impl OwnFile {
    fn claim(path: PathBuf, text: Vec<u8>) -> Self {
        let lock = Lock::on_file(&path).ok().flatten();
        Self { path, text, lock }
    }

    fn is_ours_alone(&mut self) -> bool {
        if self.lock.is_none() {
            self.lock = Lock::on_file(&self.path).ok().flatten();
        }
        self.lock.is_some() && holds(&self.path, &self.text)
    }

    fn rewrite(&mut self, text: Vec<u8>) -> io::Result<()> {
        let written = Replacement::of(&self.path, &text).and_then(Replacement::commit);
        if written.is_ok() {
            self.text = text;
        }
        self.lock = None;
        self.lock = Lock::on_file(&self.path).ok().flatten();
        written
    }
}

fn holds(path: &Path, text: &[u8]) -> bool {
    let is_as_long = fs::metadata(path).is_ok_and(|file| file.len() == text.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|content| content == text)
}

/// The content of a saved game's file.
fn sealed(record: &Record) -> Vec<u8> {
    let seal = Seal {
        command: "play",
        comment: ["% ", ""],
    };
    let mut text = Vec::new();
    let written = seal.copy(RecordFormat::Pgn.text(record).as_bytes(), &mut text);
    written.expect("memory takes any write");
    text
}

/// Writes a new file that is named for today.
fn write_new(folder: &Path, prefix: &str, text: &[u8]) -> io::Result<PathBuf> {
    let today = jiff::ZonedDateTime::now().date();
    let name = |number| folder.join(format!("{prefix}{today}-{number}.pgn"));
    write_numbered(name, text)
}

/// Writes a copy to `path`, or to a new file in the working folder.
pub(crate) fn save_copy(record: &Record, path: Option<PathBuf>) -> io::Result<PathBuf> {
    let text = sealed(record);
    match path {
        Some(path) => Replacement::of(&path, &text)?.commit().map(|()| path),
        None => write_new(Path::new(""), "mylly-", &text),
    }
}

/// Saves an analysis in the file that holds just `replaces`, or else in a new one.
///
/// A page that is reloaded before it hears of a save asks for it again, and finds it done.
pub(crate) fn save_analysis(replaces: Option<&Record>, record: &Record) -> io::Result<()> {
    let file = replaces.into_iter().chain([record]).find_map(|old| {
        // mylly 0.1.0 set no seal.
        let texts = [sealed(old), RecordFormat::Pgn.text(old).into_bytes()];
        saved_files(Folder::Analyses).into_iter().find_map(|path| {
            let text = texts.iter().find(|text| holds(&path, text))?;
            Some(OwnFile::claim(path, text.clone()))
        })
    });
    let mut autosave = Autosave {
        file,
        folder: Folder::Analyses,
        is_failing: false,
    };
    autosave.keep(record, |_| {}).map(drop)
}

/// The place of a game among the saved ones. By default it gets a new file at its first move.
#[derive(Default)]
pub(crate) struct Autosave {
    file: Option<OwnFile>,
    is_failing: bool,
    folder: Folder,
}

impl Autosave {
    /// Goes on in `path`, which `record` was read from, if a session wrote it and nobody has added
    /// to it, so that rewriting it loses nothing.
    pub(crate) fn resume(path: PathBuf, record: &Record) -> Self {
        // mylly 0.1.0 set no seal. Its games had no remarks, so one with any has been edited.
        let is_bare = |turn: &AnnotatedMove| *turn == AnnotatedMove::plain(turn.played);
        let has_no_remarks = record.comment.is_empty() && record.turns.iter().all(is_bare);
        let unsealed = has_no_remarks.then(|| RecordFormat::Pgn.text(record).into_bytes());
        let mut texts = [sealed(record)].into_iter().chain(unsealed);
        let text = texts.find(|text| was_saved_by_play(record) && holds(&path, text));
        Self {
            file: text.map(|text| OwnFile::claim(path, text)),
            ..Self::default()
        }
    }

    /// Lets another session take the file until the next save.
    pub(crate) fn release(&mut self) {
        self.file.iter_mut().for_each(|file| file.lock = None);
    }

    /// Gives the game's file, if something else has written to it.
    pub(crate) fn changed_file(&self) -> Option<&Path> {
        let file = self.file.as_ref()?;
        (!holds(&file.path, &file.text)).then_some(&file.path)
    }

    /// Whether the last attempt to save failed.
    pub(crate) fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Saves the game and returns its file, or `None` before the first move. `on_leaving` is given
    /// the old file if that is in use, changed or read-only, so that the game moves to a new one.
    pub(crate) fn keep(
        &mut self,
        record: &Record,
        on_leaving: impl FnOnce(&Path),
    ) -> io::Result<Option<&Path>> {
        // A position that was set up for analysis is work too.
        let is_game = matches!(self.folder, Folder::Games);
        if self.file.is_none() && is_game && record.game.moves().is_empty() {
            return Ok(None);
        }
        if let Some(left) = self.file.take_if(|file| !file.is_ours_alone()) {
            on_leaving(&left.path);
        }
        let written = self.write(sealed(record));
        self.is_failing = written.is_err();
        written.map(|()| self.file.as_ref().map(|file| &*file.path))
    }

    fn write(&mut self, text: Vec<u8>) -> io::Result<()> {
        let at = |path: &Path, error| io::Error::other(format!("{}: {error}", path.display()));
        if let Some(file) = &mut self.file {
            if file.text == text {
                return Ok(());
            }
            return file.rewrite(text).map_err(|error| at(&file.path, error));
        }
        let folder = self.folder.path()?;
        let made = fs::create_dir_all(&folder).and_then(|()| write_new(&folder, "", &text));
        let path = made.map_err(|error| at(&folder, error))?;
        self.file = Some(OwnFile::claim(path, text));
        Ok(())
    }
}
