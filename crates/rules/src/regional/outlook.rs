//! Where men could be taken next, for both sides at once: the mover's points are the low half of
//! a word, and his enemy's the high half.

use crate::geometry::{MIDPOINTS, Pairs, Sets, anticlockwise, clockwise, neighbours};
use crate::point::PointSet;
use crate::position::Position;
use crate::rule_set::Rules;

const MIDDLE_RING: PointSet = 0x00_ff00;

impl Position {
    /// The points that each side has used in one-time mills.
    #[inline(always)]
    #[doc(hidden)]
    pub fn used_points(&self) -> u64 {
        let used = u64::from(self.extras.used[0]) | u64::from(self.extras.used[1]) << 32;
        used.rotate_left(32 * self.side.index() as u32)
    }

    /// The points that would complete a line that is not spent.
    #[inline(always)]
    #[doc(hidden)]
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
    #[doc(hidden)]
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
