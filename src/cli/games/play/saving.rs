//! What is said about saved games, however the program is left.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};
use mylly_games::records::{GameResult, Record, RecordFormat};
use mylly_rules::Rules;
use mylly_rules::util::text::printable;

use crate::cli::flags::RuleFlags;
use crate::cli::games::sources::Sources;
use crate::cli::streams::tell;
use crate::saving::{Autosave, Folder, saved_files};

/// What to say on leaving. Saving holds the lock, so that a signal never cuts it short.
static FAREWELL: Mutex<String> = Mutex::new(String::new());

pub(super) fn farewell() -> MutexGuard<'static, String> {
    FAREWELL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn say_farewell_on_signal() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        let farewell = farewell();
        let _ = writeln!(io::stdout(), "\n{farewell}");
        std::process::exit(130);
    })
}

/// The last game of `file`, or the game played last.
pub(super) fn load(
    file: Option<PathBuf>,
    rules: Option<Rules>,
) -> anyhow::Result<(Record, Autosave)> {
    let file = file.or_else(|| saved_files(Folder::Games).into_iter().next());
    let file = file.context("there is no saved game to resume")?;
    let (mut last, files) = (None, vec![file.clone()]);
    let code = Sources {
        files,
        rules: RuleFlags(rules),
    }
    .for_each_game(|found| {
        last = Some((found.number, found.record));
        Ok(())
    })?;
    let Some((number, record)) = last.filter(|_| code == ExitCode::SUCCESS) else {
        bail!("cannot resume {}", file.display());
    };
    if number > 1 {
        tell(&format!("note: resuming the last of {number} games"));
    }
    let autosave = Autosave::resume(file, &record);
    Ok((record, autosave))
}

/// Saves the game, and makes the farewell fit what came of that.
pub(super) fn keep(autosave: &mut Autosave, record: &Record) {
    let (mut farewell, was_failing) = (farewell(), autosave.is_failing());
    let saved = autosave.keep(record, |left| {
        let name = left.display();
        tell(&format!(
            "note: {name} is in use, changed or read-only, so this game goes on in a new file"
        ));
    });
    *farewell = match saved.map(|file| file.map(for_shell)) {
        Ok(None) => return,
        Ok(Some(file)) if record.result == GameResult::Unfinished => {
            format!("The game is saved. To go on with it:\n  mylly play --resume {file}")
        }
        Ok(Some(file)) => {
            format!("The game is saved. To see where it turned:\n  mylly analyse {file}")
        }
        Err(error) => {
            if !was_failing {
                tell(&format!("warning: cannot keep the game on disk: {error}"));
            }
            let moves = RecordFormat::List.text(record);
            format!(
                "The game is not saved. Copy it from here:\n{}",
                moves.trim_end()
            )
        }
    };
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
    let mut text = printable(&path.to_string_lossy());
    if text.starts_with('-') {
        text.insert_str(0, "./");
    }
    match shlex::try_quote(&text) {
        Ok(word) if !cfg!(windows) => word.into_owned(),
        _ => format!("\"{text}\""),
    }
}
