//! Which sets of tables there are, and what each holds. The counts were taken by the solver, and
//! lie in the headers.

use std::path::PathBuf;

use mylly_engine::tables::axes::subsets;
use mylly_engine::tables::{Extent, INDEX_FILE, Index, TableError, TableId, TableKind, TableSet};
use mylly_host::folders::{files_in, read_index};
use mylly_rules::geometry::ALL;
use mylly_rules::{Board, Wdl};
use serde::Serialize;

use crate::costs::cells;

#[derive(Debug, Serialize)]
pub struct Stats {
    pub rules: String,
    /// Men a side, with all men placed.
    pub max_men: u32,
    /// Men a side while placing; 0 for none.
    pub max_men_placing: u32,
    /// The quiet limit that is solved for, or 0; and under it the same two numbers of men.
    pub quiet_limit: u32,
    pub max_men_limited: u32,
    pub max_men_placing_limited: u32,
    /// Whether the last solve came to its end.
    pub finished: bool,
    /// Stored positions, reduced by the symmetries of the mover's men.
    pub positions: u64,
    pub files: usize,
    pub bytes: u64,
    pub balances: Vec<Balance>,
}

/// The positions of one material balance after placing, not reduced by symmetry. Wins, draws and
/// losses are at a count of 0 under the quiet limit, as far as that is solved.
#[derive(Debug, Serialize)]
pub struct Balance {
    pub mover: u32,
    pub opponent: u32,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// In plies to the end, with no limit.
    pub longest_win: u32,
    pub longest_loss: u32,
    /// The draws that would be wins with no limit, and those that would be losses.
    pub cursed_wins: Option<u64>,
    pub blessed_losses: Option<u64>,
    /// The most plies that the mover needs to force a capture or the end, where he wins.
    pub longest_capture: Option<u32>,
}

pub fn stats(tables: &TableSet) -> Result<Stats, TableError> {
    let index = tables.index();
    let (ids, mut bytes, mut balances) = (index.tables(), 0, Vec::new());
    for &id in &ids {
        bytes += tables.table(id)?.size();
    }
    let fewest = u32::from(index.rules.fewest_men);
    for mover in fewest..=index.extent.sliding {
        for opponent in fewest..=index.extent.sliding {
            let counts = |ids: [TableId; 2]| {
                let count =
                    |id, guests: u32| Ok(tables.table(id)?.header().counts[guests as usize]);
                Ok::<_, TableError>([count(ids[0], opponent)?, count(ids[1], mover)?])
            };
            let ids = [TableId::wins(mover, [0, 0]), TableId::losses(opponent)];
            let [plain_won, plain_lost] = counts(ids)?;
            let is_limited = mover.max(opponent) <= index.limited.sliding;
            let [won, mut lost] = match is_limited {
                true => counts(ids.map(|id| id.under(index.quiet_limit)))?,
                false => [plain_won, plain_lost],
            };
            let cursed_wins = plain_won.positions.saturating_sub(won.positions);
            let blessed_losses = plain_lost.positions.saturating_sub(lost.positions);
            let all = subsets(24, mover) * subsets(24 - mover, opponent);
            // The files leave a full board to the rules. It is counted with White to move.
            let full = Board::new((1 << mover) - 1, ALL >> mover << mover, 0, 0);
            if mover + opponent == 24 && index.rules.verdict(full.into()) == Some(Wdl::Loss) {
                lost.positions = all;
            }
            balances.push(Balance {
                mover,
                opponent,
                wins: won.positions,
                draws: all
                    .saturating_sub(won.positions)
                    .saturating_sub(lost.positions),
                losses: lost.positions,
                longest_win: plain_won.longest,
                longest_loss: plain_lost.longest,
                cursed_wins: is_limited.then_some(cursed_wins),
                blessed_losses: is_limited.then_some(blessed_losses),
                longest_capture: is_limited.then_some(won.longest),
            });
        }
    }
    let wins = ids.iter().filter(|id| id.kind == TableKind::Wins);
    Ok(Stats {
        rules: index.rules.to_string(),
        max_men: index.extent.sliding,
        max_men_placing: index.extent.placing,
        quiet_limit: index.quiet_limit,
        max_men_limited: index.limited.sliding,
        max_men_placing_limited: index.limited.placing,
        finished: !index.unfinished,
        positions: wins.map(|&id| cells(id, index.extent.limit(id))).sum(),
        files: ids.len(),
        bytes,
        balances,
    })
}

/// Which sets of tables there are. Only indexes and sizes are read; `verify` looks inside.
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
    pub rules: Option<String>,
    pub state: &'static str,
    pub max_men: u32,
    pub max_men_placing: u32,
    pub bytes: u64,
    pub folder: String,
    /// The quiet limit that some or all of it is solved under, or 0.
    pub quiet_limit: u32,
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
            Some(index) if has_all && index.extent == Extent::whole(&index.rules) => "whole",
            Some(_) if has_all => "partial",
            _ => "damaged",
        };
        let extent = index.map(|index| index.extent).unwrap_or_default();
        listing.sets.push(ListedSet {
            rules: index.map(|index| index.rules.to_string()),
            state,
            max_men: extent.sliding,
            max_men_placing: extent.placing,
            bytes,
            folder: place.to_string_lossy().into_owned(),
            quiet_limit: index.map_or(0, |index| index.quiet_limit),
            is_linked: listing.bytes - counted < bytes,
        });
    }
    listing
}
