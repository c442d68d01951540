//! Where tables lie.
//!
//! A folder may hold one set of tables itself, and one more in each subfolder that is named for a
//! preset. `standard` lies in the folder itself, unless another set was there first.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::format::id::EXTENSION;
use super::format::index::Index;
use super::format::opening::Preset;
use crate::rules::Classic;

/// Whether `place` itself has any file of tables, sound or not.
pub(crate) fn has_tables(place: &Path) -> bool {
    let mut entries = place.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension() == Some(OsStr::new(EXTENSION)))
}

/// Every place in `folder` where a set could lie.
pub(crate) fn places(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let below = Preset::all().map(|preset| folder.join(preset.name));
    std::iter::once(folder.to_owned()).chain(below)
}

/// Where in `folder` the set for `preset` is, or is to be made.
pub(crate) fn place_of(preset: Preset, folder: &Path) -> PathBuf {
    let below = folder.join(preset.name);
    let is_on_top = match Index::read(folder) {
        Ok(index) => index.preset == preset,
        Err(_) => preset.rules == Classic::STANDARD && !has_tables(&below),
    };
    if is_on_top { folder.to_owned() } else { below }
}
