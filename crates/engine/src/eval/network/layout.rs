//! What a network sees of a position, and which of its rows and heads that picks.

use mylly_rules::geometry::Pairs;
use mylly_rules::util::random::mix;
use mylly_rules::{Board, Cause, FEWEST_MEN, PlacingMill, PointSet, Position, Rules, Symmetry};

use super::flags::{Flags, Surroundings};

/// None to twelve men.
const HANDS: usize = Rules::MAX_MEN as usize + 1;
/// Three to twelve men.
const STRENGTHS: usize = HANDS - FEWEST_MEN as usize;
/// Every phase has these rows first: those for the hands, and those for the material.
pub const COMMON_ROWS: usize = HANDS * HANDS + STRENGTHS * STRENGTHS;
/// A side owes fewer removals than this in a settlement.
const DEBTS: u8 = 8;
const HEADS: usize = 8;
const MIDDLE_RING: PointSet = 0x00_ff00;

/// A network's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    pub board: Board,
    pub flags: Flags,
    /// In a settlement, a number for the removals that the two sides still owe.
    pub debts: Option<u8>,
}

impl From<Board> for Sight {
    #[inline(always)]
    fn from(board: Board) -> Self {
        Self {
            board,
            flags: Flags::default(),
            debts: None,
        }
    }
}

impl Sight {
    /// 0 until all men are placed and any settlement is made, and 1 after. Each phase has weights
    /// of its own.
    #[inline(always)]
    pub fn phase(&self) -> usize {
        usize::from(self.board.is_placed() && self.debts.is_none())
    }

    #[inline(always)]
    pub fn image(&self, symmetry: Symmetry) -> Self {
        Self {
            board: symmetry.apply_to_board(self.board),
            flags: self.flags.map(|set| symmetry.apply(set)),
            ..*self
        }
    }

    /// A hash of all of it, which is the board's own bits if there is nothing else.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        let [a, b, c, d] = self.flags.map(u64::from);
        let debts = self.debts.map_or(0, |debts| u64::from(debts) + 1);
        self.board.bits() ^ mix(a | b << 24 | debts << 48) ^ mix(c << 16 | d << 40).rotate_left(1)
    }
}

/// What a network's weights for one preset are arranged for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub men: u8,
    pub diagonals: bool,
    /// Whether one side can get ahead of the other in placing.
    pub has_uneven_hands: bool,
    pub has_marks: bool,
    pub has_spent_lines: bool,
    pub has_settlement: bool,
}

impl Layout {
    pub fn of(rules: &Rules) -> Self {
        let (classic, placing_mill) = (&rules.classic, rules.regional.placing_mill);
        Self {
            men: classic.men,
            diagonals: classic.diagonals,
            has_uneven_hands: classic.slide_while_placing
                || matches!(
                    placing_mill,
                    PlacingMill::FromHand | PlacingMill::FromHandAndAgain
                ),
            has_marks: placing_mill == PlacingMill::Marks,
            has_spent_lines: rules.regional.one_time_mills,
            has_settlement: placing_mill == PlacingMill::Settlement,
        }
    }

    /// Where the rows for flags begin, after the common ones and those for a settlement.
    #[inline(always)]
    pub fn first_flag_row(&self, phase: usize) -> usize {
        COMMON_ROWS + usize::from(self.has_settlement && phase == 0) * usize::from(DEBTS * DEBTS)
    }

    /// How many rows a phase has beside those of the windows.
    pub fn context_count(&self, phase: usize) -> usize {
        let kinds = match self.has_spent_lines {
            true => Flags::default().len(),
            false => usize::from(self.has_marks && phase == 0),
        };
        self.first_flag_row(phase) + kinds * Surroundings::row_count(self.diagonals)
    }

    pub fn head_count(&self, phase: usize) -> usize {
        HEADS + usize::from(self.has_settlement && phase == 0)
    }

    /// `None` while removals are owed, but for those of a settlement that it knows.
    #[inline(always)]
    pub fn sight(&self, position: &Position) -> Option<Sight> {
        let (extras, mut sight) = (&position.extras, Sight::from(position.board()));
        if position.pending_captures() > 0 {
            // No side that removes enemy men owes none, so 0 is free to stand for one's own men.
            let now = match extras.cause {
                Cause::Board if self.has_settlement => position.pending_captures(),
                Cause::Own if self.has_settlement => 0,
                _ => return None,
            };
            sight.debts = Some(now.min(DEBTS - 1) * DEBTS + extras.owed_next.min(DEBTS - 1));
        }
        if self.has_spent_lines {
            // A line is flagged at its middle, which a side of a ring can share with a line across.
            let side = position.side_to_move();
            let [own, enemy] = [side, !side].map(|side| {
                let used = extras.used[side.index()];
                let pairs = Pairs::of(used, PointSet::MAX);
                [
                    used & pairs.around,
                    used & pairs.across & self.middles_across(),
                ]
            });
            sight.flags = [own[0], own[1], enemy[0], enemy[1]];
        } else if self.has_marks && sight.phase() == 0 {
            sight.flags[0] = extras.marks;
        }
        Some(sight)
    }

    #[inline(always)]
    fn middles_across(&self) -> PointSet {
        MIDDLE_RING & Surroundings::spokes(self.diagonals)
    }

    /// The row for the hands or the debts, and that for the material.
    #[inline(always)]
    pub fn context_rows(&self, sight: &Sight) -> [usize; 2] {
        let (board, most) = (sight.board, u32::from(self.men));
        let [own_hand, enemy_hand] = within([board.own_hand(), board.enemy_hand()], most);
        let [own, enemy] = within(spare_men(board), most - FEWEST_MEN);
        let stage = match sight.debts {
            Some(debts) => COMMON_ROWS + usize::from(debts),
            None => own_hand * HANDS + enemy_hand,
        };
        [stage, HANDS * HANDS + own * STRENGTHS + enemy]
    }

    /// Which of its phase's heads judges the board.
    #[inline(always)]
    pub fn head(&self, sight: &Sight) -> usize {
        let board = sight.board;
        let [own_hand, enemy_hand] = [board.own_hand(), board.enemy_hand()].map(|it| it as usize);
        let plies = own_hand + enemy_hand;
        if sight.debts.is_some() {
            HEADS
        } else if plies == 0 {
            // Either side may be down to three men. Else the ending is small or large, and the mover
            // is behind, level or ahead.
            let [own, enemy] = spare_men(board);
            match (own, enemy) {
                (0, _) => 0,
                (_, 0) => 1,
                _ => 2 + 3 * usize::from(own + enemy > 6) + (own.cmp(&enemy) as isize + 1) as usize,
            }
        } else if self.has_uneven_hands {
            // Each hand is empty, nearly so, or neither.
            let class = |hand: usize| hand.div_ceil(2).min(2);
            3 * class(own_hand) + class(enemy_hand) - 1
        } else {
            // The last four plies, the four before and the rest, by who places last.
            match plies {
                ..=4 => plies - 1,
                5..=8 => 4 + plies % 2,
                _ => 6 + plies % 2,
            }
        }
    }
}

#[inline(always)]
fn spare_men(board: Board) -> [u32; 2] {
    [board.own_men(), board.enemy_men()].map(|men| men.saturating_sub(FEWEST_MEN))
}

/// Lowers both counts alike until neither is above `most`. A network for nine men has never seen
/// 11 against 10, and so judges it as 9 against 8.
#[inline(always)]
fn within(counts: [u32; 2], most: u32) -> [usize; 2] {
    let excess = counts[0].max(counts[1]).saturating_sub(most);
    counts.map(|count| count.saturating_sub(excess) as usize)
}
