//! Which sets of tables there are. Only indexes and sizes are read; `verify` looks inside.

use std::path::PathBuf;

use serde::Serialize;

use mylly_engine::tables::{Extent, INDEX_FILE, Index, TableError};
use mylly_host::folders::{files_in, read_index};

#[derive(Default, Serialize)]
pub struct Listing {
    pub sets: Vec<ListedSet>,
    /// A file that is linked into several sets counts once.
    pub bytes: u64,
    /// What is wrong with the indexes.
    #[serde(skip)]
    pub faults: Vec<TableError>,
}

#[derive(Serialize)]
pub struct ListedSet {
    /// `None` if the index cannot be read.
    pub rules: Option<&'static str>,
    pub state: &'static str,
    pub max_men: u32,
    pub max_men_placing: u32,
    pub bytes: u64,
    pub folder: String,
    /// Whether it has hard links to the files of an earlier set.
    #[serde(skip)]
    pub is_linked: bool,
}

pub fn list(places: &[PathBuf]) -> Listing {
    let mut listing = Listing::default();
    for (number, place) in places.iter().enumerate() {
        let index = read_index(place).map_err(|it| listing.faults.push(it)).ok();
        let mut ids = index.iter().flat_map(Index::tables);
        let has_all = ids.all(|id| place.join(id.file_name()).is_file());
        let (mut bytes, counted) = (0, listing.bytes);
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
            is_linked: listing.bytes - counted < bytes,
        });
    }
    listing
}
