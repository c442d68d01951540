//! When the owner wins although the guest has just closed a mill and takes the man of his choice.

use super::geometry::removable;
use super::link::{CellTable, Link};
use super::timeline::Timeline;
use mylly_engine::tables::axes::Axes;
use mylly_rules::util::bits::ones;
use mylly_rules::{Classic, PointSet};

/// Room to work in, kept from cube to cube.
pub(super) struct CaptureCounter {
    /// For each cell, how many captures still lose it, and the latest round among them.
    cells: Vec<[u8; 2]>,
    candidates: Vec<u32>,
    by_round: Vec<Vec<u32>>,
    table: CellTable,
    bytes: Vec<u8>,
}

impl CaptureCounter {
    pub(super) fn new(axes: usize) -> Self {
        Self {
            cells: vec![[0; 2]; 2 << axes],
            candidates: Vec::new(),
            by_round: vec![Vec::new(); 256],
            table: CellTable::new(),
            bytes: Vec::new(),
        }
    }

    /// The rounds in which `owner` comes to win whichever man is taken. `smaller` has, for each
    /// class of one man fewer, the wins against a guest with a mill.
    #[inline(always)]
    pub(super) fn wins_after_capture(
        &mut self,
        owner: PointSet,
        smaller: &[Timeline],
        rules: &Classic,
    ) -> Timeline {
        let axes = Axes::around(owner, rules.spokes());
        let without = |victim: usize| Link::new(&axes, owner, owner ^ 1 << victim);
        let mut links: Vec<_> = ones(removable(owner, rules)).map(without).collect();
        links.sort_by_key(|link| smaller[link.class].bytes());
        let mut timeline = Timeline::default();
        let Some((first, others)) = links.split_first() else {
            return timeline;
        };

        // Only the cells of the shortest list can be in all lists, so no other needs clearing.
        let Self {
            cells,
            candidates,
            table,
            ..
        } = self;
        candidates.clear();
        first.fill(table);
        smaller[first.class].for_each(
            #[inline(always)]
            |round, far| {
                let cell = table.near(far);
                cells[cell as usize] = [0, round];
                candidates.push(cell);
            },
        );
        if candidates.is_empty() {
            return timeline;
        }
        for link in others {
            link.fill(table);
            smaller[link.class].for_each(
                #[inline(always)]
                |round, far| {
                    let [count, latest] = &mut cells[table.near(far) as usize];
                    (*count, *latest) = (count.wrapping_add(1), round.max(*latest));
                },
            );
        }
        for &cell in candidates.iter() {
            let [count, latest] = cells[cell as usize];
            if usize::from(count) == others.len() && cell >> axes.count() == 0 {
                self.by_round[usize::from(latest)].push(cell);
            }
        }
        for (round, cells) in (0..=u8::MAX).zip(&mut self.by_round) {
            cells.sort_unstable();
            timeline.push(round, cells, &mut self.bytes);
            cells.clear();
        }
        timeline
    }
}
