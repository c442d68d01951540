//! Which files a set of tables has, and under which rules they hold.

use mylly_rules::{Board, Classic, FEWEST_MEN, FullBoard, MillCapture, geometry};

use crate::tables::{TableId, TableKind};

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

/// How much of a game some values look ahead to. More switches matter at each step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// All men are placed. A board that is full already is judged, and never looked up.
    Placed,
    InHand,
    /// Men are in hand, and so many are left that they could fill the board.
    Crowded,
}

/// The switches of play that a file's values depend on. Rules that agree on them share the file.
/// They stand as a header has them, where one that cannot matter is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout(pub(crate) [u8; 7]);

impl Layout {
    pub fn new(rules: &Classic, scope: Scope) -> Self {
        let Classic {
            // A position says how many men it has.
            men: _,
            diagonals,
            flying,
            fly_while_placing,
            slide_while_placing,
            mill_capture,
            capture_per_mill,
            full_board,
        } = *rules;
        let in_hand = scope >= Scope::InHand;
        Self([
            geometry::lines(rules.spokes()).count() as u8,
            flying.into(),
            match mill_capture {
                MillCapture::Never => 0,
                MillCapture::WhenAllInMills => 1,
                MillCapture::Always => 2,
            },
            // Only on a corner with a diagonal can a slide close two mills.
            (capture_per_mill && (in_hand || diagonals)).into(),
            (in_hand && slide_while_placing).into(),
            (in_hand && slide_while_placing && flying && fly_while_placing).into(),
            (scope == Scope::Crowded && full_board == FullBoard::Draw).into(),
        ])
    }

    /// For the file `id` that goes up to `limit` men a side.
    pub fn of_file(rules: &Classic, id: TableId, limit: u32) -> Self {
        let scope = if id.is_placed() {
            Scope::Placed
        } else if id.men + id.owner_hand + limit < 24 {
            Scope::InHand
        } else {
            Scope::Crowded
        };
        Self::new(rules, scope)
    }
}
