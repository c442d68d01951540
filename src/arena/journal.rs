//! A match's folder: its settings, its lock, and its games, which are only ever appended.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mylly_host::Lock;
use mylly_host::files::{clear_leftovers, sync};
use mylly_host::outputs::check_output;
use serde::de::IgnoredAny;

use super::programs::Programs;
use super::{ArenaError, Conventions, MatchSettings, PlayedGame, programs, settings};

pub(crate) const FILE_NAME: &str = "games.jsonl";
const LOCK_NAME: &str = "lock";
const MAX_LINE_BYTES: u64 = 16 << 20;
/// The games are flushed to the disk this often, which bounds what a power cut can lose. A killed
/// process loses nothing that it has written.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);
/// A killed match can hold its lock for a moment after its parent has seen it die.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    synced_at: Instant,
    /// Whether the stored settings have fewer games than the match that is being played.
    pub(super) is_extended: bool,
    _lock: Lock,
}

/// Returns the conventions of the match in `folder`, or else those of a new match.
pub(crate) fn conventions_in(folder: &Path) -> Result<Conventions, ArenaError> {
    match Journal::exists(folder) {
        true => Ok(MatchSettings::load(folder)?.conventions),
        false => Ok(Conventions::CURRENT),
    }
}

impl Journal {
    /// Whether a match was ever begun in `folder`.
    pub(super) fn exists(folder: &Path) -> bool {
        let has_games = fs::metadata(folder.join(FILE_NAME)).is_ok_and(|file| file.len() > 0);
        has_games || folder.join(settings::FILE_NAME).exists()
    }

    /// Begins a match in `folder`, or resumes the same one or a shorter one, giving its games to `visit`.
    pub(super) fn open(
        folder: &Path,
        settings: &MatchSettings,
        force: bool,
        visit: impl FnMut(PlayedGame) -> Result<(), String>,
    ) -> Result<Self, ArenaError> {
        fs::create_dir_all(folder).map_err(ArenaError::file("create", folder))?;
        let lock = lock(folder)?;
        clear_leftovers(folder);
        let mut is_extended = false;
        if !Self::exists(folder) {
            let path = folder.join(programs::FILE_NAME);
            check_output(&path, force, |_| Ok(Programs::load(folder).is_ok()))
                .map_err(ArenaError::file("write", &path))?;
            // First, since settings with no programs beside them are those of an older mylly.
            Programs::default().store(folder)?;
            settings.store(folder)?;
        } else {
            let stored = MatchSettings::load(folder)?;
            is_extended = stored.games < settings.games;
            if let Some(difference) = stored.extended_to(settings.games).difference(settings) {
                return Err(ArenaError::Refused(format!(
                    "{} holds a match with other settings: there {difference}",
                    folder.display()
                )));
            }
        }
        let (path, intact) = (folder.join(FILE_NAME), read(folder, visit)?);
        let open = || {
            let mut options = OpenOptions::new();
            if intact.is_torn {
                log::warn!("dropped the torn last line of {}", path.display());
                options
                    .clone()
                    .write(true)
                    .open(&path)?
                    .set_len(intact.bytes)?;
            }
            let mut file = options.create(true).append(true).open(&path)?;
            if intact.lacks_line_end {
                file.write_all(b"\n")?;
            }
            Ok(file)
        };
        Ok(Self {
            file: open().map_err(ArenaError::file("write", &path))?,
            path,
            synced_at: Instant::now(),
            is_extended,
            _lock: lock,
        })
    }

    /// Whether `path` is one of the files that a match keeps in `folder`.
    pub(super) fn owns(folder: &Path, path: &Path) -> bool {
        let names = [
            FILE_NAME,
            settings::FILE_NAME,
            programs::FILE_NAME,
            LOCK_NAME,
        ];
        (names.iter()).any(|name| same_file::is_same_file(folder.join(name), path).unwrap_or(false))
    }

    /// After an error the last line may be torn, so nothing more may be appended.
    pub(super) fn append(&mut self, record: &PlayedGame) -> Result<(), ArenaError> {
        let line = serde_json::to_string(record).map_err(io::Error::from);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes()))
            .map_err(ArenaError::file("write", &self.path))?;
        if self.synced_at.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub(super) fn sync(&mut self) -> Result<(), ArenaError> {
        self.synced_at = Instant::now();
        let synced = sync(&self.file);
        synced.map_err(ArenaError::file("write", &self.path))
    }
}

fn lock(folder: &Path) -> Result<Lock, ArenaError> {
    for _ in 0..10 {
        match Lock::on_folder(folder, LOCK_NAME).map_err(ArenaError::file("lock", folder))? {
            Some(lock) => return Ok(lock),
            None => std::thread::sleep(LOCK_PATIENCE / 10),
        }
    }
    let why = format!("another match is running in {}", folder.display());
    Err(ArenaError::Refused(why))
}

/// The part of a journal that holds whole games.
#[derive(Default)]
pub(super) struct IntactPart {
    bytes: u64,
    lacks_line_end: bool,
    /// Whether a torn line follows it.
    is_torn: bool,
}

/// Gives each game in `folder` to `visit`. Only the last line may be torn.
pub(super) fn read(
    folder: &Path,
    mut visit: impl FnMut(PlayedGame) -> Result<(), String>,
) -> Result<IntactPart, ArenaError> {
    let (path, mut intact) = (folder.join(FILE_NAME), IntactPart::default());
    let mut input = match File::open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(intact),
        file => BufReader::new(file.map_err(ArenaError::file("read", &path))?),
    };
    let (mut line, mut torn) = (Vec::new(), None);
    for number in 1.. {
        let at_line = |why| ArenaError::from(format!("{}, line {number}: {why}", path.display()));
        line.clear();
        let length = (&mut input)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line);
        let length = length.map_err(ArenaError::file("read", &path))? as u64;
        let text = line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&line)
            .trim_ascii();
        if length == MAX_LINE_BYTES {
            return Err(at_line("the line is longer than 16 MiB".to_owned()));
        } else if let Some(error) = torn.take_if(|_| !text.is_empty()) {
            return Err(error);
        }
        let is_last = !line.ends_with(b"\n");
        if !text.is_empty() {
            match serde_json::from_slice(text) {
                Ok(record) => visit(record).map_err(at_line)?,
                Err(error) => {
                    let error = at_line(format!("not a game: {error}"));
                    // A line that begins with a whole value was not torn, and may hold games.
                    let mut values = serde_json::Deserializer::from_slice(text).into_iter();
                    // Nor was one that begins unlike a game, and unlike the zeros of a power cut.
                    if matches!(values.next(), Some(Ok(IgnoredAny))) || !b"{\0".contains(&text[0]) {
                        return Err(error);
                    }
                    torn = Some(error);
                }
            }
        }
        if torn.is_none() && length > 0 {
            intact.bytes += length;
            intact.lacks_line_end = is_last;
        }
        // Reading on could give the rest of a line that a running match is just writing.
        if is_last {
            break;
        }
    }
    intact.is_torn = torn.is_some();
    Ok(intact)
}
