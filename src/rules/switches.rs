//! The rules as data: one field for each switch, and the named presets.

use super::geometry::{ALL, MIDPOINTS};
use super::point::PointSet;

/// When a man that stands in a mill may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MillCapture {
    Never,
    WhenAllInMills,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FullBoard {
    /// The side to move is blocked, and loses.
    Loss,
    Draw,
}

/// Which positions count toward the draw by threefold repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Repetition {
    All,
    /// All but the position that the game was set up in.
    AfterMoves,
    /// Only those reached by a slide or flight that took nothing.
    AfterQuietMoves,
}

/// A set of rules. The default is `standard`.
///
/// ```
/// use mylly::{Game, Rules};
///
/// let rules = Rules::preset("lasker").expect("a preset");
/// assert_eq!(Game::new(rules).position().to_string(), ".../.../.../....../.../.../... w 10 10 0 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) men: u8,
    pub(crate) diagonals: bool,
    pub(crate) flying: bool,
    /// Whether a side that may slide while placing also flies then, with three men in all.
    pub(crate) fly_while_placing: bool,
    pub(crate) slide_while_placing: bool,
    pub(crate) mill_capture: MillCapture,
    pub(crate) capture_per_mill: bool,
    pub(crate) full_board: FullBoard,
    pub(crate) repetition_draws: bool,
    pub(crate) repetition: Repetition,
    /// Plies in a row with no placement or capture that draw the game; 0 for no limit.
    pub(crate) quiet_limit: u32,
    /// A lower limit that holds while either side has three men on the board; 0 for none.
    pub(crate) endgame_quiet_limit: u32,
    /// Whether the quiet limit saves a side that is blocked on the same ply.
    pub(crate) quiet_limit_first: bool,
}

impl Rules {
    pub(crate) const MIN_MEN: u8 = 3;
    pub(crate) const MAX_MEN: u8 = 12;

    pub(crate) const STANDARD: Self = Self {
        men: 9,
        diagonals: false,
        flying: true,
        fly_while_placing: true,
        slide_while_placing: false,
        mill_capture: MillCapture::WhenAllInMills,
        capture_per_mill: false,
        full_board: FullBoard::Loss,
        repetition_draws: true,
        repetition: Repetition::All,
        quiet_limit: 100,
        endgame_quiet_limit: 0,
        quiet_limit_first: false,
    };

    pub(crate) const TWELVE: Self = Self {
        men: 12,
        diagonals: true,
        ..Self::STANDARD
    };

    #[rustfmt::skip]
    pub(crate) const PRESETS: [(&str, Self); 6] = [
        ("standard", Self::STANDARD),
        ("mylly", Self { mill_capture: MillCapture::Never, ..Self::STANDARD }),
        ("noflying", Self { flying: false, ..Self::STANDARD }),
        ("lasker", Self { men: 10, slide_while_placing: true, ..Self::STANDARD }),
        ("morabaraba", Self { full_board: FullBoard::Draw, ..Self::TWELVE }),
        ("twelve", Self::TWELVE),
    ];

    /// The preset `standard`, `mylly`, `noflying`, `lasker`, `morabaraba` or `twelve`, in any
    /// letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let mut presets = Self::PRESETS.into_iter();
        presets.find_map(|(preset, rules)| preset.eq_ignore_ascii_case(name).then_some(rules))
    }

    /// The name of the preset with the same moves, wins and losses, whatever its draw rules.
    pub(crate) fn preset_name(&self) -> Option<&'static str> {
        let mut presets = Self::PRESETS.into_iter();
        presets.find_map(|(name, preset)| self.plays_like(&preset).then_some(name))
    }

    /// Whether the two differ in nothing but repetition and the quiet limit.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let aligned = Self {
            repetition_draws: other.repetition_draws,
            quiet_limit: other.quiet_limit,
            ..self.with_customs_of(other)
        };
        let flies_early = |rules: &Self| rules.slide_while_placing && rules.fly_while_placing;
        aligned == *other && flies_early(self) == flies_early(other)
    }

    /// These rules with `other`'s answers to the fine points that clients differ on, and that no
    /// preset is about.
    pub(crate) fn with_customs_of(self, other: &Self) -> Self {
        Self {
            fly_while_placing: other.fly_while_placing,
            repetition: other.repetition,
            endgame_quiet_limit: other.endgame_quiet_limit,
            quiet_limit_first: other.quiet_limit_first,
            ..self
        }
    }

    /// The lower of the two quiet limits; `u32::MAX` if there is none.
    pub(crate) fn lowest_quiet_limit(&self) -> u32 {
        let limits = [self.quiet_limit, self.endgame_quiet_limit].into_iter();
        limits.filter(|&limit| limit > 0).min().unwrap_or(u32::MAX)
    }

    /// The points that are joined across the rings.
    #[inline(always)]
    pub(crate) const fn spokes(&self) -> PointSet {
        if self.diagonals { ALL } else { MIDPOINTS }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Where hot code gets its rules of play. With [`Standard`] they are constants, so the tests of
/// the switches compile away. Draw rules must be read from the real [`Rules`].
pub(crate) trait Variant: Copy + Send + Sync + 'static {
    fn rules(&self) -> &Rules;
}

#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl Variant for Standard {
    #[inline(always)]
    fn rules(&self) -> &Rules {
        &Rules::STANDARD
    }
}

impl Variant for Rules {
    #[inline(always)]
    fn rules(&self) -> &Rules {
        self
    }
}

/// `with_variant!(rules, variant => expression)` binds the fastest [`Variant`] for `&Rules`.
macro_rules! with_variant {
    ($rules:expr, $variant:ident => $body:expr) => {
        if $rules.plays_like(&$crate::rules::Rules::STANDARD) {
            let $variant = $crate::rules::Standard;
            $body
        } else {
            let $variant = *$rules;
            $body
        }
    };
}
pub(crate) use with_variant;
