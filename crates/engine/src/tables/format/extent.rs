//! Which files a set of tables has, and under which rules they hold.

use super::id::{TableId, TableKind};
use super::layout::{Layout, Scope};
use mylly_rules::{Classic, FEWEST_MEN};

/// How many men a side the tables go up to. Less than three means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// With all men placed.
    pub sliding: u32,
    /// With men in hand, which count. Never more than `sliding`.
    pub placing: u32,
}

impl Extent {
    /// Every position of a game.
    pub fn whole(rules: &Classic) -> Self {
        let men = rules.men.into();
        Self {
            sliding: men,
            placing: men,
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

    /// The part of tables for the rules `solved` that holds under `rules`, if any does.
    pub fn valid_under(self, solved: &Classic, rules: &Classic) -> Option<Self> {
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
    pub fn tables(self, rules: &Classic) -> Vec<TableId> {
        let mut ids = Vec::new();
        for men in FEWEST_MEN..=self.sliding {
            ids.extend([TableId::wins(men, [0, 0]), TableId::losses(men)]);
        }
        if rules.slide_while_placing {
            for total in FEWEST_MEN..=self.placing {
                for hands in itertools::iproduct!(0..=total, 0..=self.placing).skip(1) {
                    let wins = TableId::wins(total - hands.0, hands.into());
                    ids.extend([wins, wins.with_kind(TableKind::Countdown)]);
                }
            }
        } else {
            for hands in (1..=2 * self.placing).map(|both| [both.div_ceil(2), both / 2]) {
                let men = FEWEST_MEN.saturating_sub(hands[0])..=self.placing - hands[0];
                ids.extend(men.map(|men| TableId::wins(men, hands)));
            }
        }
        ids
    }
}
