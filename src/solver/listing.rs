//! Which sets of tables there are. Only indexes and sizes are read; `verify` looks inside.

use std::path::PathBuf;

use serde::Serialize;

use crate::tables::{Extent, INDEX_FILE, Index, files_in};

#[derive(Default, Serialize)]
pub(crate) struct Listing {
    pub(crate) sets: Vec<ListedSet>,
    /// A file that sets share counts once.
    pub(crate) bytes: u64,
}

#[derive(Serialize)]
pub(crate) struct ListedSet {
    /// `None` if the index cannot be read.
    pub(crate) rules: Option<&'static str>,
    pub(crate) state: &'static str,
    pub(crate) max_men: u32,
    pub(crate) max_men_placing: u32,
    pub(crate) bytes: u64,
    pub(crate) folder: String,
}

pub(crate) fn list(places: &[PathBuf]) -> Listing {
    let mut listing = Listing::default();
    for (number, place) in places.iter().enumerate() {
        let index = Index::read(place).ok();
        let mut ids = index.iter().flat_map(Index::tables);
        let has_all = ids.all(|id| place.join(id.file_name()).is_file());
        let mut bytes = 0;
        for path in files_in(place).filter(|path| path.is_file() && !path.ends_with(INDEX_FILE)) {
            let has_it = |other: &PathBuf| {
                let theirs = other.join(path.file_name().unwrap_or_default());
                theirs.is_file() && same_file::is_same_file(theirs, &path).unwrap_or(false)
            };
            let size = path.metadata().map_or(0, |it| it.len());
            bytes += size;
            if !places[..number].iter().any(has_it) {
                listing.bytes += size;
            }
        }
        let state = match index {
            Some(index) if index.unfinished => "unfinished",
            Some(index) if has_all && index.extent == Extent::whole(&index.preset.rules) => "whole",
            Some(_) if has_all => "partial",
            _ => "damaged",
        };
        let extent = index.map(|index| index.extent).unwrap_or_default();
        listing.sets.push(ListedSet {
            rules: index.map(|index| index.preset.name),
            state,
            max_men: extent.sliding,
            max_men_placing: extent.placing,
            bytes,
            folder: place.to_string_lossy().into_owned(),
        });
    }
    listing
}
