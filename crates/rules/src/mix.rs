//! The rules that tables can be solved for.

use std::fmt;

use crate::regional::Regional;
use crate::{Blocked, Board, Classic, Extras, FullBoard, FullBoardEnd, Position, Rules};

/// The classic switches, and those regional ones that add nothing to a position. A switch that
/// cannot matter is at its default, so mixes that play alike are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mix {
    pub classic: Classic,
    pub fewest_men: u8,
    pub flying_men: u8,
    /// `Loses`, `Passes` or `Draws`.
    pub blocked: Blocked,
    pub black_slides_first: bool,
    /// Overrules `Classic::full_board`.
    pub white_loses_full_board: bool,
}

impl Mix {
    pub const STANDARD: Self = Self {
        classic: Classic::STANDARD,
        fewest_men: Regional::NONE.fewest_men,
        flying_men: Regional::NONE.flying_men,
        blocked: Regional::NONE.blocked,
        black_slides_first: false,
        white_loses_full_board: false,
    };

    /// The mix that is the whole game of `rules`, if there is one.
    pub fn of(rules: &Rules) -> Option<Self> {
        let (mix, rest) = Self::split(rules);
        (rest == Regional::NONE).then_some(mix)
    }

    /// The mix that is left of `rules` once all men are placed, if there is one.
    pub fn after_placing(rules: &Rules) -> Option<Self> {
        Self::of(&rules.lasting())
    }

    /// The switches of `rules`, as `NAME=VALUE`, that no mix has: in the whole game, and then after placing.
    pub fn obstacles(rules: &Rules) -> [Vec<String>; 2] {
        [*rules, rules.lasting()].map(|rules| {
            let rest = Rules {
                regional: Self::split(&rules).1,
                ..Rules::STANDARD
            };
            let changes = rest.changes_from(&Rules::STANDARD).into_iter();
            Vec::from_iter(changes.map(|(name, value)| format!("{name}={value}")))
        })
    }

    /// The nearest mix, and the switches that it leaves out.
    fn split(rules: &Rules) -> (Self, Regional) {
        let (mut classic, regional) = (rules.classic, rules.regional);
        classic.flying &= regional.flying_men >= regional.fewest_men;
        classic.fly_while_placing |= !(classic.flying && classic.slide_while_placing);
        if classic.men < Rules::MAX_MEN {
            classic.full_board = FullBoard::Loss;
        }
        let regional = regional.simplified(&classic);
        let (blocked, removing) = match regional.blocked {
            it @ (Blocked::Loses | Blocked::Passes | Blocked::Draws) => (it, Blocked::Loses),
            it => (Blocked::Loses, it),
        };
        let mix = Self {
            classic,
            fewest_men: regional.fewest_men,
            flying_men: regional.flying_men,
            blocked,
            black_slides_first: regional.black_slides_first,
            white_loses_full_board: regional.full_board == Some(FullBoardEnd::WhiteLoses),
        };
        let rest = Regional {
            fewest_men: Self::STANDARD.fewest_men,
            flying_men: Self::STANDARD.flying_men,
            blocked: removing,
            black_slides_first: false,
            full_board: regional.full_board.filter(|_| !mix.white_loses_full_board),
            ..regional
        };
        (mix, rest)
    }

    /// The presets that are mixes, `standard` first.
    pub fn presets() -> impl Iterator<Item = Self> {
        Rules::PRESETS
            .iter()
            .filter_map(|(_, rules)| Self::of(rules))
    }

    /// With the standard draw rules.
    pub fn rules(&self) -> Rules {
        let regional = Regional {
            fewest_men: self.fewest_men,
            flying_men: self.flying_men,
            blocked: self.blocked,
            black_slides_first: self.black_slides_first,
            full_board: (self.white_loses_full_board).then_some(FullBoardEnd::WhiteLoses),
            ..Regional::NONE
        };
        Rules {
            regional,
            ..Rules::of(self.classic)
        }
    }

    /// Whether the bare [`Board`] plays this mix.
    #[inline]
    pub fn is_classic(&self) -> bool {
        let plain = Self {
            classic: self.classic,
            ..Self::STANDARD
        };
        *self == plain
    }

    /// Whether the same men and hands can have another value when the colours are exchanged. If
    /// the sides place by turns, the hands tell who is White.
    #[inline]
    pub fn has_colours(&self) -> bool {
        self.classic.slide_while_placing && (self.black_slides_first || self.white_loses_full_board)
    }

    /// Whether the mover may move a man on the board to any free point.
    #[inline]
    pub fn lets_fly(&self, board: Board) -> bool {
        self.rules().lets_fly(board)
    }
}

#[doc(hidden)]
impl Rules {
    /// The same rules, less all that has to do with placing.
    pub fn lasting(&self) -> Self {
        let classic = Classic {
            slide_while_placing: false,
            // Only on a corner with a diagonal can a slide close two mills.
            capture_per_mill: self.classic.capture_per_mill && self.classic.diagonals,
            full_board: FullBoard::Loss,
            ..self.classic
        };
        Self {
            regional: self.regional.after_placing(),
            ..Self::of(classic)
        }
    }
}

/// As [`Rules`] are written, but starting from a preset that is a mix itself.
impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let presets = Rules::PRESETS.into_iter();
        let changed = presets.filter_map(|(name, preset)| {
            Some((name, self.rules().changes_from(&Self::of(&preset)?.rules())))
        });
        let nearest = changed.min_by_key(|(_, changes)| changes.len());
        let (preset, changes) = nearest.expect("there are presets");
        f.write_str(preset)?;
        changes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

#[doc(hidden)]
impl Position {
    /// The mix that gives the same game as `rules` from here on, if there is one.
    pub fn mix(&self, rules: &Rules) -> Option<Mix> {
        Mix::of(rules).or_else(|| Mix::after_placing(rules).filter(|_| self.is_past_placing()))
    }

    /// Whether all men are placed, and all that placing brings with it is over.
    #[inline]
    pub fn is_past_placing(&self) -> bool {
        let board = self.board();
        board.is_placed() && board.empty() != 0 && self.extras == Extras::default()
    }
}
