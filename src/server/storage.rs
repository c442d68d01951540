//! Loads and saves the app's games and analyses.

use std::collections::VecDeque;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mylly_games::app::{Fallible, Library, SavedFile};
use mylly_games::records::Record;

use crate::saving::{Autosave, Folder, saved_files};

/// This many files of each folder are listed.
const MAX_LISTED: usize = 100;
/// Each analysis that has a good ticket holds its file open.
const MAX_TICKETS: usize = 8;

#[derive(Default)]
pub(super) struct Storage {
    hasher: RandomState,
    game: Autosave,
    /// Each analysis has its ticket, and the newest comes last.
    analyses: VecDeque<(u64, Autosave)>,
    tickets: u64,
}

fn id(hasher: &RandomState, path: &Path) -> String {
    format!("saved-{:x}", hasher.hash_one(path))
}

impl Storage {
    /// Lists the files, and reads none.
    pub(super) fn load(&self, library: &mut Library) {
        let read = |path: PathBuf| {
            let name = path.file_stem()?.to_string_lossy().into_owned();
            let id = id(&self.hasher, &path);
            let open = Arc::new(move || Ok(Box::new(File::open(&path)?) as _));
            Some(SavedFile { id, name, open })
        };
        let newest = |folder| saved_files(folder).into_iter().take(MAX_LISTED);
        library.games = newest(Folder::Games).filter_map(read).collect();
        library.analyses = newest(Folder::Analyses).filter_map(read).collect();
    }

    pub(super) fn switch_file(&mut self, file: Option<(String, Box<Record>)>) {
        // The old lock goes first, since it may be on the same file.
        self.game = Autosave::default();
        if let Some((wanted, record)) = file
            && let mut paths = saved_files(Folder::Games).into_iter()
            && let Some(path) = paths.find(|it| id(&self.hasher, it) == wanted)
        {
            self.game = Autosave::resume(path, &record);
        }
    }

    pub(super) fn save_game(&mut self, record: &Record) -> Fallible<Option<String>> {
        let leave = |it: &Path| log::info!("{} is in use or changed, so it is left", it.display());
        let path = self.game.keep(record, leave)?;
        Ok(path.map(|path| id(&self.hasher, path)))
    }

    pub(super) fn save_analysis(&mut self, ticket: Option<u64>, record: &Record) -> Fallible<u64> {
        let index = self.analyses.iter().position(|it| Some(it.0) == ticket);
        let held = index.and_then(|index| self.analyses.remove(index));
        let mut autosave = held.map_or_else(|| Autosave::within(Folder::Analyses), |it| it.1);
        autosave.keep(record, |_| {})?;
        if self.analyses.len() == MAX_TICKETS {
            self.analyses.pop_front();
        }
        self.tickets += 1;
        self.analyses.push_back((self.tickets, autosave));
        Ok(self.tickets)
    }
}
