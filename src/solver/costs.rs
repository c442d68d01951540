//! Rough forecasts of disk, memory and time, fitted to a solve of the whole game.

use crate::tables::axes::subsets;
use crate::tables::classes::Classes;
use crate::tables::{Kind, TableId};

/// The stored cells of a file that goes up to `limit` men a side.
pub(super) fn cells(id: TableId, limit: u32) -> u64 {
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
pub(super) fn disk_bytes(id: TableId, limit: u32) -> u64 {
    let cells_per_byte = match id.kind {
        Kind::Wins => 26,
        Kind::Losses => 8,
    };
    cells(id, limit) / cells_per_byte + plane_bytes(id.men) / 256 + (1 << 18)
}

/// More than the memory that solving the file takes.
pub(super) fn memory_bytes(id: TableId, limit: u32) -> u64 {
    let base = 64 << 20;
    if id.hands == 0 {
        base + 3 * plane_bytes(id.men) + 3 * cells(id, limit) / 2
    } else {
        base + 2 * plane_bytes(id.men) + 2 * plane_bytes(id.men + 1)
    }
}

/// The time to solve and write a file, in no particular unit.
pub(super) fn effort(id: TableId, limit: u32) -> f64 {
    // The more men the owner has, the more of the guest's cells are lost, and each costs time.
    let per_cell = match (id.hands, id.kind) {
        (0, Kind::Wins) => [1.0, 1.0, 1.0, 6.0, 12.0, 23.0, 40.0][id.men as usize - 3],
        (0, Kind::Losses) => [1.0, 1.0, 1.0, 3.0, 7.0, 9.0, 10.0][id.men as usize - 3],
        _ => 1.0,
    };
    per_cell * cells(id, limit) as f64 + 8.0 * plane_bytes(id.men) as f64
}
