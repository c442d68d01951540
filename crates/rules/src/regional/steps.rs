//! The steps of a regional position: placements, slides, flights and leaps.

use super::lines::live_mills;
use crate::geometry::neighbours;
use crate::{Board, Move, Point, PointSet, Position, Rules, points};

impl Rules {
    /// Whether the mover can put a man on any free point.
    #[inline(always)]
    pub(super) fn lands_anywhere(&self, board: Board) -> bool {
        let flying_men = u32::from(self.regional.flying_men) * u32::from(self.classic.flying);
        (board.own_hand() > 0) | (board.own().count_ones() <= flying_men)
    }

    /// Whether the mover may move a man on the board to any free point.
    #[inline(always)]
    #[doc(hidden)]
    pub fn lets_fly(&self, board: Board) -> bool {
        let classic = &self.classic;
        classic.flying
            && board.own_men() <= self.regional.flying_men.into()
            && (board.own_hand() == 0 || classic.slide_while_placing && classic.fly_while_placing)
    }
}

#[doc(hidden)]
impl Position {
    /// The points with neither a man nor a mark.
    #[inline(always)]
    pub fn free(&self) -> PointSet {
        self.board.empty() & !self.extras.marks
    }

    /// How many mills that are not spent the step of `turn` closes.
    pub(crate) fn mills_closed(&self, turn: Move, rules: &Rules) -> u8 {
        let left = self.board.own() & !turn.source().map_or(0, Point::bit);
        let (used, diagonals) = (self.extras.used[self.side.index()], rules.classic.diagonals);
        turn.target()
            .map_or(0, |to| live_mills(to, left | to.bit(), used, diagonals).0)
    }

    /// The one step that the side to move may not make, or [`Move::STAY`].
    #[inline(always)]
    pub(crate) fn banned_step(&self, rules: &Rules) -> Move {
        let Some((from, to)) = self.extras.bans[self.side.index()] else {
            return Move::STAY;
        };
        let (own, used) = (self.board.own(), self.extras.used[self.side.index()]);
        let is_in_mill = |point, men| live_mills(point, men, used, rules.classic.diagonals).0 > 0;
        match is_in_mill(from, own) && is_in_mill(to, own & !from.bit() | to.bit()) {
            true => Move::slide(from, to),
            false => Move::STAY,
        }
    }

    /// Visits every legal step but the placements, each with whether it is a leap.
    #[inline(always)]
    pub fn for_each_slide(
        &self,
        rules: &Rules,
        targets: PointSet,
        mut visit: impl FnMut(Move, bool),
    ) {
        let board = self.board;
        if !board.may_slide(&rules.classic) {
            return;
        }
        let (banned, flies) = (self.banned_step(rules), rules.lets_fly(board));
        let (targets, spokes) = (targets & self.free(), rules.classic.spokes());
        let sources = match flies || rules.regional.leap.enabled {
            true => board.own(),
            false => board.own() & neighbours(targets, spokes),
        };
        for source in points(sources) {
            let mut leaps = 0;
            self.for_each_leap(
                rules,
                source.bit(),
                #[inline(always)]
                |_, target, _| leaps |= target,
            );
            let reach = if flies {
                targets
            } else {
                targets & neighbours(source.bit(), spokes)
            };
            for target in points(reach | leaps) {
                let step = Move::slide(source, target);
                if step != banned {
                    visit(step, leaps & target.bit() != 0);
                }
            }
        }
    }

    /// Whether the side to move has a step to make.
    #[inline(always)]
    pub(super) fn has_step(&self, rules: &Rules) -> bool {
        self.plainly_has_step(rules) || self.board.own_hand() == 0 && self.has_slide(rules)
    }

    /// Like [`Position::has_step`], but blind to flights, leaps and the one slide beside a ban.
    #[inline(always)]
    pub(super) fn plainly_has_step(&self, rules: &Rules) -> bool {
        let (board, free) = (self.board, self.free());
        if board.own_hand() > 0 {
            return free != 0;
        }
        // A ban forbids one slide only, so two points to slide to are enough.
        let near = neighbours(board.own(), rules.classic.spokes()) & free;
        near.count_ones() > u32::from(self.extras.bans[self.side.index()].is_some())
    }

    #[cold]
    fn has_slide(&self, rules: &Rules) -> bool {
        let mut found = false;
        self.for_each_slide(rules, self.free(), |_, _| found = true);
        found
    }

    /// Visits every step or removal that may come next, in a game that goes on.
    #[inline(always)]
    pub fn for_each_token(&self, rules: &Rules, mut visit: impl FnMut(Move)) {
        if self.pending_captures > 0 {
            return points(self.victims(rules)).for_each(|victim| visit(Move::removal(victim)));
        } else if self.board.own_hand() > 0 {
            points(self.free()).for_each(|target| visit(Move::place(target)));
        }
        self.for_each_slide(rules, self.free(), |step, _| visit(step));
    }

    pub(crate) fn tokens(&self, rules: &Rules) -> Vec<Move> {
        let mut tokens = Vec::with_capacity(32);
        self.for_each_token(rules, |token| tokens.push(token));
        tokens
    }
}
