//! Plays one token, and finds who is on turn next and what he owes.

use super::lines::live_mills;
use crate::geometry::count_mills;
use crate::{
    Blocked, Board, Cause, Classic, Color, DrawReason, FullBoardEnd, Move, Outcome, PlacingMill,
    Point, Position, Rules, WinReason,
};

#[doc(hidden)]
impl Position {
    /// A short way to [`Position::play_token`] for a step that is no leap, and whose target is
    /// none of the [`Position::capture_points`]. It gives `None` unless all that follows is that
    /// the other side is on turn, and can step.
    #[inline(always)]
    pub fn after_plain_step(&self, step: Move, rules: &Rules) -> Option<Self> {
        let is_placement = step.is_placement();
        let mut next = Self {
            board: self.board.play(step, &Classic::STANDARD),
            side: !self.side,
            quiet_plies: self.quiet_plies.saturating_add(1) * u32::from(!is_placement),
            move_number: self.move_number.saturating_add(self.side.index() as u32),
            ..*self
        };
        next.extras.bans[self.side.index()] = None;
        let may_end_placing = self.board.own_hand() > 0
            && (next.board.is_placed() || rules.regional.stops_at_two_free);
        (!may_end_placing && next.plainly_has_step(rules)).then_some(next)
    }

    /// Plays a legal step or removal. Returns whether the turn goes on.
    #[inline(always)]
    pub fn play_token(&mut self, token: Move, rules: &Rules) -> bool {
        let (mover, is_placing) = (
            self.side,
            self.board.own_hand() > 0 || self.extras.was_placing,
        );
        let plays_again = match token.target() {
            Some(target) => self.step(token, target, rules),
            None => self.remove(token, is_placing, rules),
        };
        if self.pending_captures > 0 && !self.has_short_side(rules) && self.victims(rules) != 0 {
            self.extras.was_placing = is_placing && self.board.own_hand() == 0;
            return true;
        }
        self.end_turn(is_placing, plays_again, rules);
        // So that no two turns have the same number and colour.
        let is_new_move = mover == Color::Black || self.side == Color::White;
        self.move_number = self.move_number.saturating_add(is_new_move.into());
        false
    }

    /// Returns whether the mover has earned another turn.
    #[inline(always)]
    fn step(&mut self, step: Move, target: Point, rules: &Rules) -> bool {
        let (regional, side, is_placement) =
            (&rules.regional, self.side.index(), step.is_placement());
        let after = self.board.play(step, &rules.classic).flipped();
        let (mut mills, mut milled) = live_mills(
            target,
            after.own(),
            self.extras.used[side],
            rules.classic.diagonals,
        );
        let mut victims = [0; 2];
        if let Some(source) = step.source() {
            self.for_each_leap(
                rules,
                source.bit(),
                #[inline(always)]
                |_, landing, victim| {
                    victims[0] |= if landing == target.bit() { victim } else { 0 };
                },
            );
        }
        let spares_the_board = is_placement
            && mills > 0
            && !matches!(
                regional.placing_mill,
                PlacingMill::Takes | PlacingMill::Marks
            );
        if victims[0] != 0 {
            (mills, milled) = (0, 0);
        } else if !spares_the_board {
            victims = self.flanked(rules, target, after.own(), is_placement);
        }

        let mut earned = if rules.classic.capture_per_mill {
            mills
        } else {
            mills.min(1)
        };
        let mut paid = 0;
        if spares_the_board && regional.placing_mill == PlacingMill::Settlement {
            earned = 0;
        } else if spares_the_board {
            paid = earned.min(after.enemy_hand() as u8);
        }
        self.board = Board::new(
            after.own(),
            after.enemy(),
            after.own_hand(),
            after.enemy_hand() - u32::from(paid),
        );
        self.pending_captures = match victims {
            [0, 0] => earned - paid,
            [_, all_of] => all_of.count_ones().max(1) as u8,
        };
        [self.extras.one_of, self.extras.all_of] = victims;
        if regional.one_time_mills {
            self.extras.used[side] |= milled;
        }
        if regional.bans_return {
            self.extras.bans[side] = step
                .source()
                .filter(|_| mills > 0)
                .map(|source| (target, source));
        }
        self.quiet_plies = if is_placement {
            0
        } else {
            self.quiet_plies.saturating_add(1)
        };
        paid > 0 && paid == earned && regional.placing_mill == PlacingMill::FromHandAndAgain
    }

    /// Returns whether the mover has earned another turn.
    #[inline(always)]
    fn remove(&mut self, removal: Move, is_placing: bool, rules: &Rules) -> bool {
        let (victim, extras) = (removal.first_captured(), &mut self.extras);
        self.board = self
            .board
            .with_men(self.board.own() & !victim, self.board.enemy() & !victim);
        if is_placing && rules.regional.placing_mill == PlacingMill::Marks {
            extras.marks |= victim;
        }
        self.pending_captures -= 1;
        if extras.one_of | extras.all_of != 0 {
            // The first removal picks one capture of those that were open.
            extras.all_of = if extras.all_of & victim != 0 {
                extras.all_of ^ victim
            } else {
                0
            };
            (extras.one_of, self.pending_captures) = (0, extras.all_of.count_ones() as u8);
        }
        self.quiet_plies = 0;
        extras.cause == Cause::Block && rules.regional.blocked == Blocked::RemovesAndMoves
    }

    #[inline(always)]
    fn end_turn(&mut self, was_placing: bool, plays_again: bool, rules: &Rules) {
        let (mover, cause, owed) = (self.side, self.extras.cause, self.extras.owed_next);
        (
            self.extras.one_of,
            self.extras.all_of,
            self.extras.was_placing,
        ) = (0, 0, false);
        if was_placing
            && rules.regional.stops_at_two_free
            && rules.classic.men == 12
            && self.free().count_ones() <= 2
        {
            self.board = Board::new(self.board.own(), self.board.enemy(), 0, 0);
        }
        self.owe(Cause::Step, 0, 0);
        if self.has_short_side(rules) {
            return self.give_turn(!mover);
        }
        self.give_turn(if plays_again { mover } else { !mover });
        if was_placing && self.board.is_placed() {
            self.end_placing(rules);
        } else if owed > 0 {
            self.owe(cause, owed, 0);
        }
        if self.pending_captures > 0 || !self.has_step(rules) {
            self.resolve_standstill(rules);
        }
    }

    #[inline(never)]
    fn end_placing(&mut self, rules: &Rules) {
        let (classic, regional) = (&rules.classic, &rules.regional);
        self.extras.marks = 0;
        let order_runs_on = match regional.placing_mill {
            PlacingMill::Takes => classic.slide_while_placing,
            PlacingMill::FromHand => true,
            PlacingMill::FromHandAndAgain => {
                classic.slide_while_placing || classic.capture_per_mill
            }
            PlacingMill::Marks | PlacingMill::Settlement => false,
        };
        if regional.black_slides_first {
            self.give_turn(Color::Black);
        } else if !order_runs_on {
            self.give_turn(Color::White);
        }
        if regional.placing_mill == PlacingMill::Settlement {
            let mills = [self.board.own(), self.board.enemy()]
                .map(|men| count_mills(men, classic.spokes()) as u8);
            let each = mills[0].min(mills[1]).max(1);
            match mills {
                [0, 0] => self.owe(Cause::Own, 1, 1),
                [own, enemy] => self.owe(
                    Cause::Board,
                    each + u8::from(own > enemy),
                    each + u8::from(enemy > own),
                ),
            }
        }
    }

    /// Applies the rules for a full board and for a blocked side, and lets removals with no victim
    /// lapse. Afterwards the side to move has a token to play, or the game is over.
    #[inline(never)]
    pub(crate) fn resolve_standstill(&mut self, rules: &Rules) {
        let regional = &rules.regional;
        if self.pending_captures == 0 && self.board.empty() == 0 {
            let (first, next) = match regional.full_board_end(&rules.classic) {
                FullBoardEnd::WhiteRemovesFirst => (Color::White, 1),
                FullBoardEnd::BlackRemovesFirst => (Color::Black, 1),
                FullBoardEnd::OneRemoves => {
                    (Color::BOTH[usize::from(regional.black_slides_first)], 0)
                }
                _ => return,
            };
            self.give_turn(first);
            self.owe(Cause::Board, 1, next);
        }
        while self.pending_captures > 0 && self.victims(rules) == 0 {
            self.give_turn(!self.side);
            self.owe(self.extras.cause, self.extras.owed_next, 0);
        }
        if self.pending_captures > 0 || self.has_step(rules) || self.board.empty() == 0 {
            return;
        }
        let mut next = *self;
        match regional.blocked {
            Blocked::Loses | Blocked::Draws => return,
            Blocked::Passes => next.give_turn(!self.side),
            Blocked::Removes | Blocked::RemovesAndMoves => next.owe(Cause::Block, 1, 0),
            Blocked::BothRemove => next.owe(Cause::Block, 1, 1),
        }
        let can_play = match next.pending_captures {
            0 => next.has_step(rules),
            _ => next.victims(rules) != 0,
        };
        if can_play {
            *self = next;
        }
    }

    #[inline(always)]
    fn owe(&mut self, cause: Cause, now: u8, next: u8) {
        self.extras.cause = if now > 0 { cause } else { Cause::Step };
        (self.pending_captures, self.extras.owed_next) = (now, next);
    }

    #[inline(always)]
    fn give_turn(&mut self, side: Color) {
        (self.board, self.side) = (self.seen_by(side), side);
    }

    #[inline(always)]
    pub(crate) fn has_short_side(&self, rules: &Rules) -> bool {
        self.board.own_men().min(self.board.enemy_men()) < rules.regional.fewest_men.into()
    }

    /// How the game ends here, if it does: the one judge of regional games. `is_repeated` says
    /// whether the position stands for the third time.
    #[inline(always)]
    pub fn regional_outcome(&self, rules: &Rules, is_repeated: bool) -> Option<Outcome> {
        let (side, draws) = (self.side, &rules.draws);
        if self.has_short_side(rules) {
            let is_short = self.board.own_men() < rules.regional.fewest_men.into();
            return Some(Outcome::Win(
                if is_short { !side } else { side },
                WinReason::TwoMen,
            ));
        }
        let is_owing = self.pending_captures > 0;
        let is_stuck = !is_owing && !self.has_step(rules);
        let is_late = self.quiet_plies >= draws.lowest_quiet_limit()
            && draws.has_reached_limit(self.board, self.quiet_plies)
            && (draws.quiet_limit_first || !is_stuck)
            && (!is_owing || self.extras.cause == Cause::Block);
        Some(if is_stuck && self.board.empty() == 0 {
            match rules.regional.full_board_end(&rules.classic) {
                FullBoardEnd::Loss => Outcome::Win(!side, WinReason::Blocked),
                FullBoardEnd::WhiteLoses => Outcome::Win(Color::Black, WinReason::Blocked),
                _ => Outcome::Draw(DrawReason::FullBoard),
            }
        } else if is_repeated {
            Outcome::Draw(DrawReason::Repetition)
        } else if is_late {
            Outcome::Draw(DrawReason::QuietLimit)
        } else if !is_stuck {
            return None;
        } else if matches!(rules.regional.blocked, Blocked::Draws | Blocked::Passes) {
            Outcome::Draw(DrawReason::Blocked)
        } else {
            Outcome::Win(!side, WinReason::Blocked)
        })
    }
}
