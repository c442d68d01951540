//! Legal moves, handed to a closure so that nothing is allocated.
//!
//! These functions assume that both sides still have three men.

use crate::geometry::{
    ALL, CORNERS, MIDPOINTS, Pairs, anticlockwise, clockwise, completions, inward, mills_through,
    outward,
};
use crate::point::members;
use crate::{Board, Classic, Move, Point, PointSet, points};

/// A set of slides, one bit each. The first word holds the 64 slides of the usual board, and the
/// second the 16 along diagonals.
#[derive(Clone, Copy)]
struct Slides([u64; 2]);

impl Slides {
    /// Packs four sets of arrival points, one for each direction of travel.
    #[inline(always)]
    fn arriving([clockwise, anticlockwise, outward, inward]: [PointSet; 4]) -> Self {
        let out = outward >> 8;
        let straight = out & MIDPOINTS | (inward & MIDPOINTS) << 1;
        let diagonal = (out & CORNERS) >> 1 | inward & CORNERS;
        Self([
            u64::from(clockwise) | u64::from(anticlockwise) << 24 | u64::from(straight) << 48,
            u64::from(diagonal),
        ])
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(Move)) {
        for (&word, slide_of_bit) in self.0.iter().zip(&SLIDE_OF_BIT) {
            let mut bits = word;
            while bits != 0 {
                visit(slide_of_bit[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }
}

static SLIDE_OF_BIT: [[Move; 64]; 2] = {
    const fn slide(source: usize, target: usize) -> Move {
        Move::slide(Point::new(source as u32), Point::new(target as u32))
    }
    let mut table = [[Move::STAY; 64]; 2];
    let mut point = 0;
    while point < 24 {
        let ring = point & !7;
        table[0][point] = slide(ring | ((point + 7) % 8), point);
        table[0][24 + point] = slide(ring | ((point + 1) % 8), point);
        if point < 16 {
            let (word, bit) = [(0, 48 + point), (1, point & !1)][point % 2];
            table[word][bit] = slide(point, point + 8);
            table[word][bit + 1] = slide(point + 8, point);
        }
        point += 1;
    }
    table
};

impl Board {
    /// The mover's slides that close a mill, or else those that do not.
    #[inline(always)]
    fn slides(self, rules: &Classic, closing: bool) -> Slides {
        let (own, spokes) = (self.own(), rules.spokes());
        let pairs = Pairs::of(own, spokes);
        let wanted = |closers: PointSet| self.empty() & if closing { closers } else { !closers };
        // A man cannot complete the line that he arrives along, since he has just left it.
        Slides::arriving([
            clockwise(own) & wanted(pairs.ahead | pairs.across),
            anticlockwise(own) & wanted(pairs.behind | pairs.across),
            outward(own, spokes) & wanted(pairs.on_ring()),
            inward(own, spokes) & wanted(pairs.on_ring()),
        ])
    }

    /// The free points where one more man closes a mill with `men`, or else the others.
    #[inline(always)]
    fn landings(self, men: PointSet, rules: &Classic, closing: bool) -> PointSet {
        let closers = completions(men, rules.spokes());
        self.empty() & if closing { closers } else { !closers }
    }

    /// The points where the mover can place a man that closes a mill, or else one that does not.
    #[inline(always)]
    pub fn placements(self, rules: &Classic, closing: bool) -> PointSet {
        if self.own_hand() > 0 {
            self.landings(self.own(), rules, closing)
        } else {
            0
        }
    }

    /// Visits the placements, slides and flights that close a mill, or else those that do not.
    #[inline(always)]
    pub(crate) fn for_each_step(self, rules: &Classic, closing: bool, mut visit: impl FnMut(Move)) {
        for target in points(self.placements(rules, closing)) {
            visit(Move::place(target));
        }
        self.for_each_slide(rules, closing, visit);
    }

    /// Visits the slides and flights that close a mill, or else those that do not.
    #[inline(always)]
    pub fn for_each_slide(self, rules: &Classic, closing: bool, mut visit: impl FnMut(Move)) {
        if self.may_fly(rules) {
            for source in points(self.own()) {
                for target in points(self.landings(self.own() ^ source.bit(), rules, closing)) {
                    visit(Move::slide(source, target));
                }
            }
        } else if self.may_slide(rules) {
            self.slides(rules, closing).for_each(visit);
        }
    }

    #[inline(always)]
    fn count_steps(self, rules: &Classic, closing: bool) -> u32 {
        let mut count = self.placements(rules, closing).count_ones();
        if self.may_fly(rules) {
            for source in points(self.own()) {
                let targets = self.landings(self.own() ^ source.bit(), rules, closing);
                count += targets.count_ones();
            }
        } else if self.may_slide(rules) {
            count += self.slides(rules, closing).count();
        }
        count
    }

    /// The free points where the mover can close a mill with this move, and those where his
    /// enemy could if it were his.
    #[inline(always)]
    pub fn mill_targets(self, rules: &Classic) -> [PointSet; 2] {
        let (men, spokes) = (self.both(), rules.spokes());
        let pairs = Pairs::of(men, spokes);
        let lands_anywhere =
            |side: Self| u64::from((side.own_hand() > 0) | side.may_fly(rules)) * u64::from(ALL);
        let anywhere = lands_anywhere(self) | lands_anywhere(self.flipped()) << 32;
        let targets = pairs.any() & anywhere | pairs.closed_by_slide(men, spokes);
        [
            targets as u32 & self.empty(),
            (targets >> 32) as u32 & self.empty(),
        ]
    }

    /// How many mills the step of `turn` closes.
    #[inline(always)]
    pub fn mills_closed(self, turn: Move, rules: &Classic) -> u32 {
        let bit = |point: Option<Point>| point.map_or(0, Point::bit);
        let others = self.own() & !bit(turn.source());
        mills_through(bit(turn.target()), others, rules.spokes())
    }

    /// Visits every move that closes a mill. It takes nothing if nothing may be taken.
    #[inline(always)]
    pub fn for_each_mill_move(self, rules: &Classic, mut visit: impl FnMut(Move)) {
        let removable = self.removable(rules);
        self.for_each_step(
            rules,
            true,
            #[inline(always)]
            |step| {
                if removable == 0 {
                    visit(step);
                } else if rules.capture_per_mill {
                    let owed = self.mills_closed(step, rules);
                    self.for_each_capture_series(step, owed, rules, &mut visit);
                } else {
                    for victim in points(removable) {
                        visit(step.taking(victim));
                    }
                }
            },
        );
    }

    /// Visits every legal move, those that close a mill first.
    #[inline(always)]
    pub fn for_each_move(self, rules: &Classic, mut visit: impl FnMut(Move)) {
        if self.landings(self.own(), rules, true) != 0 {
            self.for_each_mill_move(rules, &mut visit);
        }
        self.for_each_step(rules, false, visit);
    }

    /// The number of legal moves, without making them.
    #[inline(always)]
    pub fn count_moves(self, rules: &Classic) -> u32 {
        let mut count = self.count_steps(rules, false);
        if rules.capture_per_mill {
            self.for_each_mill_move(rules, |_| count += 1);
        } else {
            count += self.count_steps(rules, true) * self.removable(rules).count_ones().max(1);
        }
        count
    }

    /// What a turn that still owes captures may take after `taken`: nothing once it has won.
    pub(super) fn removable_after(self, taken: PointSet, rules: &Classic) -> PointSet {
        let rest = self.with_men(self.own(), self.enemy() & !taken);
        if rest.flipped().has_too_few_men() {
            0
        } else {
            rest.removable(rules)
        }
    }

    /// Visits each way to add up to `owed` captures to `turn`. Each capture changes which men
    /// are protected, so they are made one at a time; each set of victims is visited once.
    pub(super) fn for_each_capture_series(
        self,
        turn: Move,
        owed: u32,
        rules: &Classic,
        visit: &mut dyn FnMut(Move),
    ) {
        let removable = self.removable_after(turn.first_three_captured(), rules);
        if owed > 0 && removable != 0 {
            for longer in points(removable).filter_map(|victim| turn.also_taking(victim)) {
                self.for_each_capture_series(longer, owed - 1, rules, visit);
            }
        } else if self.first_order(turn.step(), turn.first_three_captured(), rules) == Some(turn) {
            visit(turn);
        }
    }

    /// Adds `victims` to `turn` in the legal order that is nearest to reading order.
    fn first_order(self, turn: Move, victims: PointSet, rules: &Classic) -> Option<Move> {
        if victims == 0 {
            return Some(turn);
        }
        let choices = victims & self.removable_after(turn.first_three_captured(), rules);
        members(choices)
            .find_map(|next| self.first_order(turn.also_taking(next)?, victims ^ next.bit(), rules))
    }
}
