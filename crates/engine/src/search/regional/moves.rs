//! Lists a regional node's tokens, each with its rank in the order of search.

use super::worker::RegionalWorker;
use crate::search::score::MAX_PLY;
use mylly_rules::geometry::completions;
use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Cause, Move, PlacingMill, PointSet, Position, Rules, points};

// Each rank is above all that history and the ones below it can add up to.
const HASH_MOVE: i32 = 1 << 19;
const CAPTURES: i32 = 1 << 17;
const BLOCKS: i32 = 1 << 15;
const KILLER: i32 = 3 << 13;

/// Whether a mill takes nothing just now, so that closing one leaves the position quiet.
#[inline(always)]
pub(super) fn is_counting_mills(position: &Position, rules: &Rules) -> bool {
    rules.regional.placing_mill == PlacingMill::Settlement && position.board().own_hand() > 0
}

impl<C: Cpu> RegionalWorker<'_, C> {
    /// Lists the steps to `targets`, and all leaps. `hash_move` is only ranked, so it cannot be illegal.
    #[inline(always)]
    pub(super) fn list_steps(
        &mut self,
        ply: usize,
        targets: PointSet,
        [captures, threats]: [PointSet; 2],
        hash_move: Move,
    ) {
        let (at, history) = (self.context(ply), &*self.history);
        let (position, list) = (
            &self.frames[ply % MAX_PLY].position,
            &mut self.steps[ply % MAX_PLY],
        );
        let killer = history.killer(at);
        let bonus = |step: Move, target: usize| {
            HASH_MOVE * i32::from(step == hash_move)
                + KILLER * i32::from(step == killer)
                + CAPTURES * (captures >> target & 1) as i32
                + BLOCKS * (threats >> target & 1) as i32
        };
        list.clear();
        if position.board().own_hand() > 0 {
            history.list_placements(list, targets & position.free(), at, bonus);
        }
        position.for_each_slide(
            &self.rules,
            targets,
            #[inline(always)]
            |step, leaps| {
                let rank = history.of_quiet(step, at) + bonus(step, step.target_index());
                list.push(step, rank + CAPTURES * i32::from(leaps));
            },
        );
    }

    /// Lists each removal as a placement on its victim's point.
    #[inline(always)]
    pub(super) fn list_removals(&mut self, ply: usize, hash_move: Move) {
        let at = self.context(ply);
        let (position, list) = (
            &self.frames[ply % MAX_PLY].position,
            &mut self.steps[ply % MAX_PLY],
        );
        let (board, spokes) = (position.board(), self.rules.classic.spokes());
        let threats = position.capture_points(&self.rules)[1];
        let threatening =
            completions(board.enemy() | threats, spokes) & !completions(board.enemy(), spokes);
        let blocking = completions(board.own(), spokes);
        let sign = if position.extras.cause == Cause::Own {
            -1
        } else {
            1
        };
        list.clear();
        for victim in points(position.victims(&self.rules)) {
            let (removal, among) = (Move::removal(victim), |set: PointSet| {
                i32::from(set & victim.bit() != 0)
            });
            let rank = HASH_MOVE * i32::from(removal == hash_move)
                + sign * (BLOCKS * among(threatening) + BLOCKS / 16 * among(blocking))
                + self.history.of_capture(removal, at);
            list.push(Move::place(victim), rank);
        }
    }
}
