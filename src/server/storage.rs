//! Loads and saves the app's games and analyses.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mylly_games::app::{Fallible, Library, SavedFile, read_last};
use mylly_games::records::Record;

use crate::saving::{Autosave, Folder, saved_files};

/// This many files of each folder are listed.
const MAX_LISTED: usize = 100;

#[derive(Default)]
pub(super) struct Storage {
    hasher: RandomState,
    game: Autosave,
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
            let read = Arc::new(move || read_last(File::open(&path)?));
            Some(SavedFile { id, name, read })
        };
        let newest = |folder| saved_files(folder).into_iter().take(MAX_LISTED);
        library.games = newest(Folder::Games).filter_map(read).collect();
        library.analyses = newest(Folder::Analyses).filter_map(read).collect();
    }

    pub(super) fn switch_file(&mut self, file: Option<(String, Box<Record>)>) {
        self.game = Autosave::default();
        if let Some((wanted, record)) = file
            && let Some(path) = self.find(Folder::Games, &wanted)
        {
            self.game = Autosave::resume(path, &record);
            self.game.release();
        }
    }

    fn find(&self, folder: Folder, wanted: &str) -> Option<PathBuf> {
        let mut paths = saved_files(folder).into_iter();
        paths.find(|it| id(&self.hasher, it) == wanted)
    }

    /// Gives the game in its file, if another program has saved a sound one there.
    pub(super) fn changed_game(&self) -> Option<Record> {
        read_last(File::open(self.game.changed_file()?).ok()?).ok()
    }

    pub(super) fn save_game(&mut self, record: &Record) -> Fallible<Option<String>> {
        let leave = |it: &Path| log::info!("{} is in use or changed, so it is left", it.display());
        let saved = self.game.keep(record, leave);
        let saved = saved.map(|path| path.map(|path| id(&self.hasher, path)));
        self.game.release();
        Ok(saved?)
    }

    pub(super) fn delete_analysis(&self, id: &str) -> io::Result<()> {
        std::fs::remove_file(
            self.find(Folder::Analyses, id)
                .ok_or(io::ErrorKind::NotFound)?,
        )
    }
}
