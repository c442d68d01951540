//! Where tables lie.
//!
//! A folder may hold one set of tables itself, and one more in each subfolder that is named for a
//! preset. `standard` lies in the folder itself, unless another set was there first.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use mylly_engine::tables::{EXTENSION, Extent, INDEX_FILE, Index, Problem, TableError, TableId};
use mylly_rules::Preset;

use crate::table_files::{open_table, parse_index};

/// The files of tables in `place` itself, sound or not.
pub fn files_in(place: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = place.read_dir().into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(OsStr::new(EXTENSION)))
}

pub fn has_tables(place: &Path) -> bool {
    files_in(place).next().is_some()
}

/// Every place in `folder` where a set could lie.
pub fn places(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let below = Preset::all().map(|preset| folder.join(preset.name));
    std::iter::once(folder.to_owned()).chain(below)
}

/// Where in `folder` the set for `preset` is, or is to be made.
pub fn place_of(preset: Preset, folder: &Path) -> PathBuf {
    let below = folder.join(preset.name);
    let is_on_top = match read_index(folder) {
        Ok(index) => index.preset == preset,
        Err(_) => !has_tables(&below) && possible_owners(folder).contains(&preset),
    };
    if is_on_top { folder.to_owned() } else { below }
}

/// The index of `place`, unless the tables there show that it came from another set.
pub fn read_index(place: &Path) -> Result<Index, TableError> {
    let index = parse_index(place)?;
    // Any two presets differ in one of these, so the thousand other files need not be opened.
    let witnesses = [
        TableId::wins(3, [0, 0]),
        TableId::losses(3),
        TableId::wins(2, [1, 0]),
        TableId::wins(0, [12, 12]),
    ];
    if fit(place, index.preset, witnesses).contradicting == 0 {
        return Ok(index);
    }
    // Either the index has strayed or a table has, and the other tables tell which.
    let ids = Preset::all().flat_map(|it| Extent::whole(&it.rules).tables(&it.rules));
    let ids = HashSet::<_>::from_iter(ids);
    let contradicting = |preset: &Preset| fit(place, *preset, ids.clone()).contradicting;
    let presets = std::iter::once(index.preset).chain(Preset::all());
    match presets.min_by_key(contradicting) {
        Some(owner) if owner != index.preset => {
            Err(Problem::StrayIndex(index.preset.name, owner.name).at(&place.join(INDEX_FILE)))
        }
        _ => Ok(index),
    }
}

/// How many files are valid under some rules, and how many are sound but not for them.
struct Fit {
    valid: usize,
    contradicting: usize,
}

fn fit(place: &Path, preset: Preset, ids: impl IntoIterator<Item = TableId>) -> Fit {
    let open = |id| open_table(place, id, &Index::empty(preset)).err();
    let faults = Vec::from_iter(ids.into_iter().map(open));
    let others = faults.iter().flatten().filter(|it| it.is_of_other_tables());
    Fit {
        valid: faults.iter().filter(|it| it.is_none()).count(),
        contradicting: others.count(),
    }
}

/// Tells whose tables a folder has that has lost its index: those of any preset that some file
/// fits and none contradicts, since sets have files in common. With none it is `standard`'s.
fn possible_owners(folder: &Path) -> Vec<Preset> {
    let fits = |&preset: &Preset| {
        let fit = fit(
            folder,
            preset,
            Extent::whole(&preset.rules).tables(&preset.rules),
        );
        fit.valid > 0 && fit.contradicting == 0
    };
    let owners = Vec::from_iter(Preset::all().filter(fits));
    if owners.is_empty() {
        Vec::from_iter(Preset::all().take(1))
    } else {
        owners
    }
}
