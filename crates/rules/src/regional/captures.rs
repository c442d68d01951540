//! Who may be removed, the three captures that need no mill, and where men could be taken next.

use super::Capture;
use super::lines::lines_through;
use crate::geometry::{MIDPOINTS, Pairs, Sets, anticlockwise, clockwise, neighbours};
use crate::{Cause, FEWEST_MEN, Point, PointSet, Position, Rules, points};

#[doc(hidden)]
impl Position {
    /// The men of whom one is to be removed now.
    #[inline(always)]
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

    /// The points that each side has used in one-time mills. Here and in `live_pairs`, the mover's
    /// points are the low half of the word, and his enemy's are the high half.
    #[inline(always)]
    pub fn used_points(&self) -> u64 {
        let used = u64::from(self.extras.used[0]) | u64::from(self.extras.used[1]) << 32;
        used.rotate_left(32 * self.side.index() as u32)
    }

    /// The points that would complete a line that is not spent.
    #[inline(always)]
    pub fn live_pairs(&self, rules: &Rules) -> Pairs<u64> {
        let spokes = rules.classic.spokes();
        let pairs = Pairs::of(self.board.both(), spokes);
        if !rules.regional.one_time_mills {
            return pairs;
        }
        let used = self.used_points();
        let spent = Pairs::of(used, spokes);
        Pairs {
            around: pairs.around & !(used & spent.around),
            ahead: pairs.ahead & !(used & spent.ahead),
            behind: pairs.behind & !(used & spent.behind),
            across: pairs.across & !(used & spent.across),
        }
    }

    /// The points where the mover might close a mill or catch a man, and those where his enemy
    /// might. A step to any other point earns nothing, unless it is a leap. A step to one of these
    /// may earn nothing too, if the man spoils the line by leaving it.
    #[inline(always)]
    pub fn capture_points(&self, rules: &Rules) -> [PointSet; 2] {
        let (board, regional, spokes) = (self.board, &rules.regional, rules.classic.spokes());
        let (men, pairs) = (board.both(), self.live_pairs(rules));
        let (mut anywhere, mut found) = (u64::MAX, pairs.any());
        if !board.both_have_hands() {
            let mask = |side| u64::from(u32::MAX) * u64::from(rules.lands_anywhere(side));
            anywhere = mask(board) | mask(board.flipped()) << 32;
            found = found & anywhere | pairs.closed_by_slide(men, spokes);
        }
        let (prey, middles) = (men.rotate_left(32), u64::each(MIDDLE_RING));
        if regional.intervention.enabled {
            let pairs = Pairs::of(prey, spokes);
            found |= (pairs.around | pairs.across & middles) & (anywhere | neighbours(men, spokes));
        }
        if regional.custodian.enabled {
            let in_middle = prey.only(MIDPOINTS);
            let on_ring = clockwise(clockwise(men) & in_middle)
                | anticlockwise(anticlockwise(men) & in_middle);
            let across = Pairs::of(men & !middles | prey & middles, spokes).across & !middles;
            found |= (on_ring | across) & (anywhere | neighbours(men, spokes));
        }
        [
            found as u32 & self.free(),
            (found >> 32) as u32 & self.free(),
        ]
    }
}

const MIDDLE_RING: PointSet = 0x00_ff00;
