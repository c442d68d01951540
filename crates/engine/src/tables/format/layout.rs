//! The switches of play that a file states.

use mylly_rules::{Blocked, Classic, FullBoard, MillCapture, Mix, geometry};

use crate::tables::TableId;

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
pub struct Layout(pub(crate) [u8; 12]);

/// Version 2 has only so many of the switches.
pub(crate) const CLASSIC_SWITCHES: usize = 7;

const MILL_CAPTURES: [MillCapture; 3] = [
    MillCapture::Never,
    MillCapture::WhenAllInMills,
    MillCapture::Always,
];
const BLOCKS: [Blocked; 3] = [Blocked::Loses, Blocked::Passes, Blocked::Draws];

fn number<T: PartialEq>(value: T, all: [T; 3]) -> u8 {
    all.into_iter().take_while(|it| *it != value).count() as u8
}

impl Layout {
    pub fn new(rules: &Mix, scope: Scope) -> Self {
        let Mix {
            classic,
            fewest_men,
            flying_men,
            blocked,
            black_slides_first,
            white_loses_full_board,
        } = *rules;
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
        } = classic;
        let (in_hand, is_crowded) = (scope >= Scope::InHand, scope == Scope::Crowded);
        Self([
            geometry::lines(classic.spokes()).count() as u8,
            flying.into(),
            number(mill_capture, MILL_CAPTURES),
            // Only on a corner with a diagonal can a slide close two mills.
            (capture_per_mill && (in_hand || diagonals)).into(),
            (in_hand && slide_while_placing).into(),
            (in_hand && slide_while_placing && flying && fly_while_placing).into(),
            (is_crowded && full_board == FullBoard::Draw).into(),
            fewest_men - Mix::STANDARD.fewest_men,
            flying_men - Mix::STANDARD.flying_men,
            number(blocked, BLOCKS),
            (in_hand && black_slides_first).into(),
            (is_crowded && white_loses_full_board).into(),
        ])
    }

    /// For the file `id` that goes up to `limit` men a side.
    pub fn of_file(rules: &Mix, id: TableId, limit: u32) -> Self {
        let scope = if id.is_placed() {
            Scope::Placed
        } else if id.men + id.owner_hand + limit < 24 {
            Scope::InHand
        } else {
            Scope::Crowded
        };
        Self::new(rules, scope)
    }

    /// The game with these switches and so many men a side, if this release can play it.
    pub(crate) fn mix(self, men: u8) -> Option<Mix> {
        let Self(switches) = self;
        let [
            _,
            flying,
            _,
            per_mill,
            slides,
            flies,
            draws,
            ..,
            black,
            white,
        ] = switches.map(|switch| switch != 0);
        let [
            lines,
            _,
            mill_capture,
            ..,
            fewest,
            flying_men,
            blocked,
            _,
            _,
        ] = switches;
        let classic = Classic {
            men,
            diagonals: lines > 16,
            flying,
            fly_while_placing: flies,
            slide_while_placing: slides,
            mill_capture: *MILL_CAPTURES.get(usize::from(mill_capture))?,
            capture_per_mill: per_mill,
            full_board: [FullBoard::Loss, FullBoard::Draw][usize::from(draws)],
        };
        let mix = Mix {
            classic,
            fewest_men: Mix::STANDARD.fewest_men.checked_add(fewest)?,
            flying_men: Mix::STANDARD.flying_men.checked_add(flying_men)?,
            blocked: *BLOCKS.get(usize::from(blocked))?,
            black_slides_first: black,
            white_loses_full_board: white,
        };
        // Reading the text refuses the numbers that no switch takes.
        let mix = Mix::of(&mix.to_string().parse().ok()?)?;
        (Self::new(&mix, Scope::Crowded) == self).then_some(mix)
    }

    /// The switches up to the last that is set, and all the classic ones.
    pub(crate) fn listed(&self) -> &[u8] {
        let unset = self.0.iter().rev().take_while(|&&switch| switch == 0);
        &self.0[..CLASSIC_SWITCHES.max(self.0.len() - unset.count())]
    }

    /// The inverse of [`Self::listed`]. A switch that a later release has added is 0 where it plays
    /// as this release does, so only a list that sets one gives `None`.
    pub(crate) fn from_listed(listed: &[u8]) -> Option<Self> {
        let mut switches = listed.iter().copied();
        let layout = Self(std::array::from_fn(|_| switches.next().unwrap_or(0)));
        switches.all(|switch| switch == 0).then_some(layout)
    }
}
