//! Which files a set of tables has, and under which rules they hold.

use itertools::iproduct;
use mylly_rules::{Board, Color, Mix};

use super::layout::{Layout, Scope};
use crate::tables::{TableId, TableKind};

/// How many men a side the tables go up to. Fewer than a side needs means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// With all men placed.
    pub sliding: u32,
    /// With men in hand, which count. Never more than `sliding`.
    pub placing: u32,
}

impl Extent {
    /// Every position of a game.
    pub fn whole(rules: &Mix) -> Self {
        let men = rules.classic.men.into();
        Self {
            sliding: men,
            placing: men,
        }
    }

    /// The least that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            sliding: self.sliding.max(other.sliding),
            placing: self.placing.max(other.placing),
        }
    }

    /// How many men a side the file `id` must go up to.
    pub fn limit(self, id: TableId) -> u32 {
        if id.is_placed() {
            self.sliding
        } else {
            self.placing
        }
    }

    /// Whether `board` has no more men than this.
    #[inline(always)]
    pub(crate) fn has_room_for(self, board: Board) -> bool {
        let limit = match board.own_hand() + board.enemy_hand() {
            0 => self.sliding,
            _ => self.placing,
        };
        board.own_men().max(board.enemy_men()) <= limit
    }

    /// The part of tables for the rules `solved` that holds under `rules`, if any does.
    pub fn valid_under(self, solved: &Mix, rules: &Mix) -> Option<Self> {
        let alike = |scope| Layout::new(solved, scope) == Layout::new(rules, scope);
        let placing = if alike(Scope::Crowded) {
            self.placing
        } else if alike(Scope::InHand) {
            // It takes twelve men a side to fill the board.
            self.placing.min(11)
        } else {
            0
        };
        alike(Scope::Placed).then_some(Self { placing, ..self })
    }

    /// Every file, each after those that it is solved from.
    pub fn tables(self, rules: &Mix) -> Vec<TableId> {
        let (fewest, mut ids) = (u32::from(rules.fewest_men), Vec::new());
        for men in fewest..=self.sliding {
            ids.extend([TableId::wins(men, [0, 0]), TableId::losses(men)]);
        }
        if rules.classic.slide_while_placing {
            let sides = match rules.has_colours() {
                true => Color::BOTH.map(Some).to_vec(),
                false => vec![None],
            };
            for (side, total) in iproduct!(sides, fewest..=self.placing) {
                for hands in iproduct!(0..=total, 0..=self.placing).skip(1) {
                    let wins = TableId {
                        side,
                        ..TableId::wins(total - hands.0, hands.into())
                    };
                    ids.extend([wins, wins.with_kind(TableKind::Countdown)]);
                }
            }
        } else {
            for hands in (1..=2 * self.placing).map(|both| [both.div_ceil(2), both / 2]) {
                let men = fewest.saturating_sub(hands[0])..=self.placing - hands[0];
                ids.extend(men.map(|men| TableId::wins(men, hands)));
            }
        }
        ids
    }
}
