//! Who may be removed, and the three captures that need no mill.

use super::extras::Cause;
use super::lines::lines_through;
use super::switches::Capture;
use crate::classic::FEWEST_MEN;
use crate::geometry::neighbours;
use crate::point::{Point, PointSet, points};
use crate::position::Position;
use crate::rule_set::Rules;

impl Position {
    /// The men of whom one is to be removed now.
    #[inline(always)]
    #[doc(hidden)]
    pub fn victims(&self, rules: &Rules) -> PointSet {
        let (board, chosen) = (self.board, self.extras.one_of | self.extras.all_of);
        match self.extras.cause {
            Cause::Step if chosen != 0 => chosen,
            Cause::Step | Cause::Board => board.removable(&rules.classic),
            Cause::Own => board.flipped().removable(&rules.classic),
            Cause::Block => board.enemy() & neighbours(board.own(), rules.classic.spokes()),
        }
    }

    /// Whether the side to move, before its step, may make `capture` with a placement or else
    /// with any other step.
    #[inline(always)]
    fn may_use(&self, capture: &Capture, by_placement: bool) -> bool {
        let in_this_phase = match self.board.own_hand() {
            0 => !capture.only_with_three || self.board.own_men() <= FEWEST_MEN,
            _ => capture.while_placing,
        };
        capture.enabled && in_this_phase && (by_placement || capture.while_moving)
    }

    /// Visits the source, the target and the victim of each leap. It ignores the ban.
    #[inline(always)]
    pub(super) fn for_each_leap(
        &self,
        rules: &Rules,
        sources: PointSet,
        mut visit: impl FnMut(Point, PointSet, PointSet),
    ) {
        let leap = &rules.regional.leap;
        if !leap.enabled || self.board.own_hand() > 0 || !self.may_use(leap, false) {
            return;
        }
        let (prey, free) = (self.board.removable(&rules.classic), self.free());
        for source in points(sources) {
            for line in lines_through(source, rules.classic.diagonals) {
                if line.middle & prey != 0 && line.ends & free != 0 && line.allows(leap) {
                    visit(source, line.ends & free, line.middle);
                }
            }
        }
    }

    /// The victims by custodian capture, and then by intervention, of a man who arrives on
    /// `target` and leaves his side with `own`.
    #[inline(always)]
    pub(super) fn flanked(
        &self,
        rules: &Rules,
        target: Point,
        own: PointSet,
        by_placement: bool,
    ) -> [PointSet; 2] {
        let (custodian, intervention) = (&rules.regional.custodian, &rules.regional.intervention);
        let may = [
            self.may_use(custodian, by_placement),
            self.may_use(intervention, by_placement),
        ];
        if may == [false; 2] {
            return [0; 2];
        }
        let (mut one_of, mut all_of) = (0, 0);
        for line in lines_through(target, rules.classic.diagonals) {
            if line.middle != target.bit() {
                if may[0] && line.ends & !own == 0 && line.allows(custodian) {
                    one_of |= line.middle;
                }
            } else if may[1] && line.ends & !self.board.enemy() == 0 && line.allows(intervention) {
                // Of two lines, the one across the rings comes last, and is the one that counts.
                all_of = line.ends;
            }
        }
        if one_of | all_of == 0 {
            return [0; 2];
        }
        let prey = self.board.removable(&rules.classic);
        [one_of & prey, all_of & prey]
    }
}
