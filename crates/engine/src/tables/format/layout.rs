//! The switches of play that a file's values depend on. Rules that agree on them share the file.

use super::id::TableId;
use mylly_rules::{Classic, FullBoard, MillCapture, geometry};

/// How much of a game some values look ahead to. More switches matter at each step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// All men are placed. A board that is full already is judged, and never looked up.
    Placed,
    InHand,
    /// Men are in hand, and so many are left that they could fill the board.
    Crowded,
}

/// The switches as a header has them. One that cannot matter is zero.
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
