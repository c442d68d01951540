//! Where tables lie.
//!
//! A folder may hold one set of tables itself, and one more in each subfolder that is named for a
//! preset. `standard` lies in the folder itself, unless another set was there first.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::TableError;
use super::format::extent::Extent;
use super::format::id::EXTENSION;
use super::format::index::Index;
use super::format::table::Table;
use crate::rules::Preset;

/// The files of tables in `place` itself, sound or not.
pub(crate) fn files_in(place: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = place.read_dir().into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(OsStr::new(EXTENSION)))
}

pub(crate) fn has_tables(place: &Path) -> bool {
    files_in(place).next().is_some()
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
        Err(_) => !has_tables(&below) && possible_owners(folder).contains(&preset),
    };
    if is_on_top { folder.to_owned() } else { below }
}

/// Tells whose tables a folder has that has lost its index: those of any preset that some file
/// fits and none contradicts, since sets share files. With none it is `standard`'s.
fn possible_owners(folder: &Path) -> Vec<Preset> {
    let fits = |&preset: &Preset| {
        let ids = Extent::whole(&preset.rules).tables(&preset.rules);
        let open = |id| Table::open(folder, id, &Index::empty(preset)).err();
        let faults = Vec::from_iter(ids.into_iter().map(open));
        faults.iter().any(Option::is_none)
            && !faults.iter().flatten().any(TableError::is_of_other_tables)
    };
    let owners = Vec::from_iter(Preset::all().filter(fits));
    if owners.is_empty() {
        Vec::from_iter(Preset::all().take(1))
    } else {
        owners
    }
}
