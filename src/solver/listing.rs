//! Which sets of tables there are. Only indexes and sizes are read; `verify` looks inside.

use std::path::PathBuf;

use serde::Serialize;

use crate::tables::{Extent, Index};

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
        let (mut bytes, mut has_all) = (0, true);
        for name in index
            .iter()
            .flat_map(Index::tables)
            .map(|id| id.file_name())
        {
            let path = place.join(&name);
            let size = path
                .metadata()
                .ok()
                .filter(|it| it.is_file())
                .map(|it| it.len());
            let has_it = |other: &PathBuf| {
                let theirs = other.join(&name);
                theirs.is_file() && same_file::is_same_file(theirs, &path).unwrap_or(false)
            };
            has_all &= size.is_some();
            if let Some(size) = size {
                bytes += size;
                listing.bytes += if places[..number].iter().any(has_it) {
                    0
                } else {
                    size
                };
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
