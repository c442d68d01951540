//! What the tables say of a node of either tree.

use std::sync::atomic::Ordering::Relaxed;

use mylly_rules::{Node, Value, Wdl};

use super::score::{TABLE_WIN, UNPROVED_WIN};
use super::tree::SearchThread;
use crate::oracle::Standing;
use crate::tables::Prober;

impl SearchThread<'_> {
    /// The score of `node`, counted from there, if the tables hold it. After a fault the prober is
    /// dropped, so that this thread stops asking.
    #[cold]
    pub(super) fn table_score(&mut self, slot: &mut Option<Prober>, node: Node) -> Option<i32> {
        let (prober, shared) = (slot.as_mut()?, self.shared);
        let known = prober.wdl(node).and_then(|wdl| match wdl {
            None => Ok(None),
            Some(Wdl::Draw) => Ok(Some((Wdl::Draw, Standing::Exact(Value::Draw)))),
            Some(wdl) => {
                let standing = prober.standing_by_count(shared.draws.rules(), node, wdl)?;
                Ok(Some((wdl, standing)))
            }
        });
        let (wdl, standing) = known.unwrap_or_else(|error| {
            shared.table_fault.get_or_init(|| error);
            *slot = None;
            None
        })?;
        shared.table_hits.fetch_add(1, Relaxed);
        // A probe takes as long as dozens of nodes, so the clock is due sooner.
        self.next_poll = self.next_poll.saturating_sub(32);
        let win = match standing {
            Standing::Exact(_) => TABLE_WIN,
            Standing::Unproved => UNPROVED_WIN,
            Standing::Cursed => 0,
        };
        Some(win * (wdl as i32 - Wdl::Draw as i32))
    }
}
