//! What a folder of tables holds. The counts were taken by the solver, and lie in the headers.

use serde::Serialize;

use super::costs::cells;
use mylly_engine::tables::axes::subsets;
use mylly_engine::tables::{TableError, TableId, TableKind, TableSet};
use mylly_rules::geometry::ALL;
use mylly_rules::{Board, FEWEST_MEN};

#[derive(Debug, Serialize)]
pub struct Stats {
    pub rules: &'static str,
    /// Men a side, with all men placed.
    pub max_men: u32,
    /// Men a side while placing; 0 for none.
    pub max_men_placing: u32,
    /// Whether the last solve came to its end.
    pub finished: bool,
    /// Stored positions, reduced by the symmetries of the mover's men.
    pub positions: u64,
    pub files: usize,
    pub bytes: u64,
    pub balances: Vec<Balance>,
}

/// The positions of one material balance after placing, not reduced by symmetry.
#[derive(Debug, Serialize)]
pub struct Balance {
    pub mover: u32,
    pub opponent: u32,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest_win: u32,
    pub longest_loss: u32,
}

pub fn stats(tables: &TableSet) -> Result<Stats, TableError> {
    let index = tables.index();
    let (ids, mut bytes, mut balances) = (index.tables(), 0, Vec::new());
    for &id in &ids {
        bytes += tables.table(id)?.size();
    }
    for mover in FEWEST_MEN..=index.extent.sliding {
        for opponent in FEWEST_MEN..=index.extent.sliding {
            let won =
                tables.table(TableId::wins(mover, [0, 0]))?.header().counts[opponent as usize];
            let mut lost = tables.table(TableId::losses(opponent))?.header().counts[mover as usize];
            let all = subsets(24, mover) * subsets(24 - mover, opponent);
            // The files leave a full board to the rules.
            let full = Board::new((1 << mover) - 1, ALL >> mover << mover, 0, 0);
            if mover + opponent == 24 && full.is_lost(&index.preset.rules) {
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
                longest_win: won.longest,
                longest_loss: lost.longest,
            });
        }
    }
    let wins = ids.iter().filter(|id| id.kind == TableKind::Wins);
    Ok(Stats {
        rules: index.preset.name,
        max_men: index.extent.sliding,
        max_men_placing: index.extent.placing,
        finished: !index.unfinished,
        positions: wins.map(|&id| cells(id, index.extent.limit(id))).sum(),
        files: ids.len(),
        bytes,
        balances,
    })
}
