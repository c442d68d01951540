//! Rough forecasts of disk, memory and time, fitted to a solve of the whole game.

use std::time::Duration;

use mylly_engine::tables::axes::subsets;
use mylly_engine::tables::{Classes, Extent, Index, TableId, TableKind};
use mylly_rules::{Mix, Rules};

use crate::goal::Goal;

/// The CPU time that the whole of `standard` was measured to take, with no quiet limit.
const STANDARD_TIME: Duration = Duration::from_secs(295);

/// What solving all of a goal from nothing takes.
pub struct Forecast {
    pub disk_bytes: u64,
    pub memory_bytes: u64,
    pub cpu_time: Duration,
}

impl Forecast {
    pub fn of(goal: &Goal) -> Self {
        fn each<T>(index: Index, cost: fn(TableId, &Index) -> T) -> impl Iterator<Item = T> {
            index.tables().into_iter().map(move |id| cost(id, &index))
        }
        let standard = Index::empty(Mix::STANDARD).extended(Extent::whole(&Mix::STANDARD), 0);
        let index =
            Index::empty(goal.rules).extended(goal.extent(), Rules::STANDARD.draws.quiet_limit);
        let work = |index| each(index, effort).sum::<f64>();
        Self {
            disk_bytes: each(index, disk_bytes).sum(),
            memory_bytes: each(index, memory_bytes).max().unwrap_or(0),
            cpu_time: STANDARD_TIME.mul_f64(work(index) / work(standard)),
        }
    }
}

/// The stored cells of a file that goes up to `limit` men a side.
pub fn cells(id: TableId, limit: u32) -> u64 {
    let per_cube: u64 = id
        .guests(limit)
        .map(|guests| subsets(24 - id.men, guests))
        .sum();
    per_cube * Classes::count(id.men) as u64
}

fn plane_bytes(men: u32) -> u64 {
    (Classes::count(men) as u64) << (24 - men - 3)
}

/// More than the file will take.
pub(super) fn disk_bytes(id: TableId, index: &Index) -> u64 {
    let cells_per_byte = match id.kind {
        TableKind::Wins => 26,
        TableKind::Cursed => 100,
        TableKind::Losses | TableKind::Distances => 8,
        TableKind::Countdown if id.owner_hand == 0 => 10,
        TableKind::Countdown => 40,
    };
    cells(id, index.limit(id)) / cells_per_byte + plane_bytes(id.men) / 256 + (1 << 18)
}

/// More than the memory that solving the file takes.
pub(super) fn memory_bytes(id: TableId, index: &Index) -> u64 {
    let (base, limit, plane) = (128 << 20, index.limit(id), plane_bytes(id.men));
    if id.is_placed() {
        base + 7 * plane + 4 * cells(id, limit) / 3
    } else if index.rules.classic.slide_while_placing {
        // The losses are kept for every hand of the guest.
        base + u64::from(limit + 12) * plane + cells(id, limit)
    } else {
        // A plane waits for each number of men, and under a quiet limit a second.
        let waiting: u64 = (0..=limit).map(plane_bytes).sum();
        base + 5 * plane + waiting * if index.quiet_limit > 0 { 2 } else { 1 }
    }
}

/// The time to solve and write a file, in no particular unit.
pub fn effort(id: TableId, index: &Index) -> f64 {
    // The more men the owner has, the more of the guest's cells are lost, and each costs time.
    let strength = (id.men + id.owner_hand).clamp(5, 9) as usize - 5;
    let (rounds, plane) = (
        [1.0, 6.0, 12.0, 23.0, 40.0][strength],
        plane_bytes(id.men) as f64,
    );
    let cells = cells(id, index.limit(id)) as f64;
    match id.kind {
        TableKind::Losses | TableKind::Distances => {
            [1.0, 3.0, 7.0, 9.0, 10.0][strength] * cells + 8.0 * plane
        }
        TableKind::Countdown => cells + 4.0 * plane,
        TableKind::Wins | TableKind::Cursed if id.is_placed() => rounds * cells + 8.0 * plane,
        TableKind::Cursed => cells + 12.0 * plane,
        TableKind::Wins if !index.rules.classic.slide_while_placing => cells + 8.0 * plane,
        TableKind::Wins if id.owner_hand == 0 => rounds * cells + 16.0 * plane,
        TableKind::Wins => 3.0 * cells + 16.0 * plane,
    }
}
