//! Where tables lie.
//!
//! A folder may hold one set of tables itself, and one more in each subfolder that is named for a
//! preset. `standard` lies in the folder itself, unless another set was there first.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::format::id::{EXTENSION, TableId};
use super::format::index::Index;
use super::format::opening::Preset;
use super::format::table::Table;
use crate::rules::{Classic, FEWEST_MEN};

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
        Err(_) => !has_tables(&below) && rules_of_first_table(folder) == preset.rules,
    };
    if is_on_top { folder.to_owned() } else { below }
}

/// Tells whose tables a folder has that has lost its index. With none it is `standard`'s.
fn rules_of_first_table(folder: &Path) -> Classic {
    let fits = |&preset: &Preset| {
        let first = TableId::wins(FEWEST_MEN, [0, 0]);
        Table::open(folder, first, &Index::empty(preset)).is_ok()
    };
    Preset::all()
        .find(fits)
        .map_or(Classic::STANDARD, |it| it.rules)
}
