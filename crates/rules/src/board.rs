//! The men and hands of both sides in one word, seen from the side to move.

use crate::geometry::{ALL, Sets, in_mills, neighbours};
use crate::{
    Classic, DrawReason, Ending, FEWEST_MEN, FullBoard, MillCapture, Move, PointSet, WinReason,
};

/// The mover is the low half and his enemy the high half. Each half holds 24 bits of men, and
/// above them the count of men in hand. The word is its own exact hash key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(u64);

impl Board {
    #[inline(always)]
    pub const fn new(own: PointSet, enemy: PointSet, own_hand: u32, enemy_hand: u32) -> Self {
        Self(((enemy | enemy_hand << 24) as u64) << 32 | (own | own_hand << 24) as u64)
    }

    /// The same hands with other men on the board.
    #[inline(always)]
    pub(crate) const fn with_men(self, own: PointSet, enemy: PointSet) -> Self {
        Self::new(own, enemy, self.own_hand(), self.enemy_hand())
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn own(self) -> PointSet {
        self.0 as u32 & ALL
    }

    #[inline(always)]
    pub const fn enemy(self) -> PointSet {
        self.flipped().own()
    }

    /// The mover's men in the low half and the enemy's in the high half.
    #[inline(always)]
    pub fn both(self) -> u64 {
        self.0.only(ALL)
    }

    #[inline(always)]
    pub const fn empty(self) -> PointSet {
        !(self.0 | self.0 >> 32) as u32 & ALL
    }

    #[inline(always)]
    pub const fn own_hand(self) -> u32 {
        self.0 as u32 >> 24
    }

    #[inline(always)]
    pub const fn enemy_hand(self) -> u32 {
        (self.0 >> 56) as u32
    }

    #[inline(always)]
    pub const fn both_have_hands(self) -> bool {
        self.own_hand() > 0 && self.enemy_hand() > 0
    }

    /// Whether both hands are empty.
    #[inline(always)]
    pub const fn is_placed(self) -> bool {
        self.own_hand() + self.enemy_hand() == 0
    }

    /// The mover's men, board and hand together.
    #[inline(always)]
    pub const fn own_men(self) -> u32 {
        self.own().count_ones() + self.own_hand()
    }

    #[inline(always)]
    pub const fn enemy_men(self) -> u32 {
        self.flipped().own_men()
    }

    /// The same men with the other side to move.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self(self.0.rotate_left(32))
    }

    /// The board after a legal move, seen from the next player.
    #[inline(always)]
    pub const fn play(self, turn: Move, rules: &Classic) -> Self {
        let taken = if rules.capture_per_mill {
            turn.first_three_captured()
        } else {
            turn.first_captured()
        };
        let own = (self.0 as u32).wrapping_add(turn.step_delta());
        let enemy = (self.0 >> 32) as u32 & !taken;
        Self((own as u64) << 32 | enemy as u64)
    }

    /// Whether the mover may move a man that is on the board.
    #[inline(always)]
    pub(crate) const fn may_slide(self, rules: &Classic) -> bool {
        self.own_hand() == 0 || rules.slide_while_placing
    }

    /// Whether the mover may move a man on the board to any free point.
    #[inline(always)]
    pub const fn may_fly(self, rules: &Classic) -> bool {
        let early = rules.slide_while_placing && rules.fly_while_placing;
        let men = if early {
            self.own_men()
        } else {
            self.own().count_ones()
        };
        rules.flying & (men == FEWEST_MEN) & (early | (self.own_hand() == 0))
    }

    /// The enemy men that a mill may take.
    #[inline(always)]
    pub fn removable(self, rules: &Classic) -> PointSet {
        let enemy = self.enemy();
        let loose = enemy & !in_mills(enemy, rules.spokes());
        match rules.mill_capture {
            MillCapture::Always => enemy,
            MillCapture::WhenAllInMills if loose == 0 => enemy,
            MillCapture::WhenAllInMills | MillCapture::Never => loose,
        }
    }

    /// Whether the mover has nowhere to put or move a man.
    #[inline(always)]
    pub(crate) fn is_blocked(self, rules: &Classic) -> bool {
        let reach = if self.own_hand() > 0 || self.may_fly(rules) {
            ALL
        } else {
            neighbours(self.own(), rules.spokes())
        };
        reach & self.empty() == 0
    }

    #[inline(always)]
    pub(crate) fn is_drawn_full_board(self, rules: &Classic) -> bool {
        rules.full_board == FullBoard::Draw && self.empty() == 0
    }

    #[inline(always)]
    pub const fn has_too_few_men(self) -> bool {
        self.own_men() < FEWEST_MEN
    }

    /// How the game ends here, if it does: the one judge of classic games. The enemy must have men
    /// enough. `draw_by_rule` knows the history, and is asked only if it could matter.
    #[inline(always)]
    pub fn ending(
        self,
        rules: &Classic,
        draw_by_rule: impl FnOnce() -> Option<DrawReason>,
    ) -> Option<Ending> {
        if self.has_too_few_men() {
            Some(Ending::Loss(WinReason::TwoMen))
        } else if self.is_drawn_full_board(rules) {
            Some(Ending::Draw(DrawReason::FullBoard))
        } else if let Some(reason) = draw_by_rule() {
            Some(Ending::Draw(reason))
        } else {
            self.is_blocked(rules)
                .then_some(Ending::Loss(WinReason::Blocked))
        }
    }

    /// Whether the mover has lost, leaving repetition and the quiet limit aside.
    #[inline(always)]
    pub fn is_lost(self, rules: &Classic) -> bool {
        matches!(self.ending(rules, || None), Some(Ending::Loss(_)))
    }
}
