//! A whole set of rules, its text, and the named presets.

#![deny(missing_docs)]

use std::fmt;
use std::str::FromStr;

use crate::draw_rules::DrawRules;
use crate::geometry::neighbours;
use crate::point::members;
use crate::regional::{Capture, Regional};
use crate::util::options::OptionError;
use crate::util::text::quoted;
use crate::{
    Classic, FEWEST_MEN, FullBoard, FullBoardEnd, MillCapture, PlacingMill, Point, geometry,
};

/// A set of rules. The default is `standard`.
///
/// ```
/// # use mylly_rules as mylly;
/// use mylly::{Game, Rules};
///
/// let rules = Rules::preset("lasker").expect("a preset");
/// assert_eq!(Game::new(rules).position().to_string(), ".../.../.../....../.../.../... w 10 10 0 1");
/// assert!(Rules::presets().any(|name| Some(name) == rules.preset_name()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    #[doc(hidden)]
    pub classic: Classic,
    #[doc(hidden)]
    pub regional: Regional,
    #[doc(hidden)]
    pub draws: DrawRules,
}

const NINE: Classic = Classic::STANDARD;
const TWELVE: Classic = Classic {
    men: 12,
    diagonals: true,
    ..NINE
};

const NONE: Regional = Regional::NONE;
const MARKS: Regional = Regional {
    placing_mill: PlacingMill::Marks,
    ..NONE
};

/// The same, but a mill protects nobody.
const fn open(classic: Classic) -> Classic {
    Classic {
        mill_capture: MillCapture::Always,
        ..classic
    }
}

const fn grounded(classic: Classic) -> Classic {
    Classic {
        flying: false,
        ..classic
    }
}

const fn when_full(end: FullBoardEnd, regional: Regional) -> Regional {
    Regional {
        full_board: Some(end),
        ..regional
    }
}

impl Rules {
    /// The names of the presets, `standard` first.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        Self::PRESETS.into_iter().map(|(name, _)| name)
    }

    /// One of [`Rules::presets`], named in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let mut presets = Self::PRESETS.into_iter();
        presets.find_map(|(preset, rules)| preset.eq_ignore_ascii_case(name).then_some(rules))
    }

    /// The name of the preset with the same moves, wins and losses, whatever its draw rules.
    pub fn preset_name(&self) -> Option<&'static str> {
        let mut presets = Self::PRESETS.into_iter();
        presets.find_map(|(name, preset)| self.plays_like(&preset).then_some(name))
    }

    /// The lines on which three men are a mill, each from end to end. They are the roads too.
    ///
    /// ```
    /// # use mylly_rules as mylly;
    /// let rules = mylly::Rules::default();
    /// assert_eq!(rules.lines().count(), 16);
    /// let next: Vec<_> = rules.neighbours("a7".parse()?).map(|point| point.to_string()).collect();
    /// assert_eq!(next, ["d7", "a4"]);
    /// # Ok::<(), mylly::NotationError>(())
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = [Point; 3]> + use<> {
        let in_order = |line| members(line).collect::<Vec<_>>().try_into().ok();
        geometry::lines(self.classic.spokes()).filter_map(in_order)
    }

    /// The points that a man on `point` could slide to, in the order of [`Point::all`].
    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        members(neighbours(point.bit(), self.classic.spokes()))
    }
}

#[doc(hidden)]
impl Rules {
    pub(crate) const MIN_MEN: u8 = FEWEST_MEN as u8;
    pub const MAX_MEN: u8 = 12;

    pub const STANDARD: Self = Self::of(NINE);

    #[rustfmt::skip]
    pub const PRESETS: [(&str, Self); 16] = [
        ("standard", Self::STANDARD),
        ("mylly", Self::of(Classic { mill_capture: MillCapture::Never, ..NINE })),
        ("noflying", Self::of(grounded(NINE))),
        ("lasker", Self::of(Classic { men: 10, slide_while_placing: true, ..NINE })),
        ("morabaraba", Self::of(Classic { full_board: FullBoard::Draw, ..TWELVE })),
        ("twelve", Self::of(TWELVE)),
        ("morabaraba-gar", Self {
            classic: Classic { full_board: FullBoard::Draw, ..TWELVE },
            regional: Regional { bans_return: true, ..NONE },
            draws: DrawRules { endgame_quiet_limit: 10, ..DrawRules::STANDARD },
        }),
        ("dooz", Self::of(open(TWELVE))
            .with(when_full(FullBoardEnd::OneRemoves, Regional { placing_mill: PlacingMill::FromHand, ..NONE }))),
        ("one-time-mill", Self::of(open(NINE)).with(Regional { one_time_mills: true, ..NONE })),
        ("cham-gonu", Self::of(grounded(open(TWELVE))).with(MARKS)),
        ("zhi-qi", Self::of(grounded(open(TWELVE))).with(when_full(FullBoardEnd::WhiteRemovesFirst, MARKS))),
        ("cheng-san-qi", Self::of(grounded(NINE)).with(MARKS)),
        ("da-san-qi", Self::of(grounded(open(Classic { capture_per_mill: true, ..TWELVE })))
            .with(when_full(FullBoardEnd::WhiteLoses, Regional { black_slides_first: true, ..MARKS }))),
        ("mul-mulan", Self::of(grounded(open(Classic { diagonals: true, ..NINE })))
            .with(Regional { intervention: Capture::ON, ..NONE })),
        ("nerenchi", Self::of(open(TWELVE))
            .with(when_full(FullBoardEnd::WhiteLoses, Regional { black_slides_first: true, ..NONE }))),
        ("el-filja", Self::of(grounded(open(Classic { men: 12, ..NINE })))
            .with(when_full(FullBoardEnd::WhiteRemovesFirst, Regional { placing_mill: PlacingMill::Settlement, ..NONE }))),
    ];

    /// The presets that the bare `Board` can play.
    pub const CLASSIC_PRESETS: [(&str, Self); 6] = *Self::PRESETS.first_chunk().unwrap();

    const fn with(self, regional: Regional) -> Self {
        Self { regional, ..self }
    }

    /// A classic game with the standard draw rules.
    pub const fn of(classic: Classic) -> Self {
        Self {
            classic,
            regional: NONE,
            draws: DrawRules::STANDARD,
        }
    }

    /// The switches of play, if no regional one bears on the game. All that assumes a classic game,
    /// as tables and networks do, gets its rules here, so that it can never serve another.
    #[inline(always)]
    pub fn as_classic(&self) -> Option<&Classic> {
        let Self {
            classic,
            regional,
            draws: _,
        } = self;
        (*regional == NONE || regional.changes_nothing(classic)).then_some(classic)
    }

    /// Whether the two differ in nothing but repetition and the quiet limit.
    pub fn plays_like(&self, other: &Self) -> bool {
        let Self {
            classic,
            regional,
            draws: _,
        } = self;
        classic.plays_like(&other.classic)
            && regional.simplified(classic) == other.regional.simplified(classic)
    }

    /// These rules with `other`'s answers to the fine points that clients differ on, and that no
    /// preset is about. An endgame limit stays if it bites, since only a preset or a user sets one.
    pub fn with_fine_points_of(mut self, other: &Self) -> Self {
        let has_own_limit =
            (1..DrawRules::STANDARD.quiet_limit).contains(&self.draws.endgame_quiet_limit);
        self.classic.fly_while_placing = other.classic.fly_while_placing;
        self.draws = DrawRules {
            repetition_draws: self.draws.repetition_draws,
            quiet_limit: self.draws.quiet_limit,
            endgame_quiet_limit: if has_own_limit { &self } else { other }
                .draws
                .endgame_quiet_limit,
            ..other.draws
        };
        self
    }

    pub fn full_board(&self) -> FullBoardEnd {
        self.regional.full_board_end(&self.classic)
    }

    pub fn set_full_board(&mut self, end: FullBoardEnd) {
        (self.classic.full_board, self.regional.full_board) = match end {
            FullBoardEnd::Loss => (FullBoard::Loss, None),
            FullBoardEnd::Draw => (FullBoard::Draw, None),
            _ => (FullBoard::Loss, Some(end)),
        };
    }

    /// The preset that takes the fewest switches to turn into these rules, with those switches
    /// and their values.
    pub fn nearest_preset(&self) -> (&'static str, Vec<(&'static str, String)>) {
        // One that plays the same comes first, so that draw rules never change a game's name.
        let presets = Self::PRESETS.into_iter().map(|(name, preset)| {
            (
                !self.plays_like(&preset),
                (name, self.changes_from(&preset)),
            )
        });
        let nearest = presets.min_by_key(|(differs, (_, changes))| (*differs, changes.len()));
        nearest.expect("there are presets").1
    }

    /// The switches that differ from those of `other`, with their values here.
    pub(crate) fn changes_from(&self, other: &Self) -> Vec<(&'static str, String)> {
        let changed = Self::switches().filter(|switch| switch.number(self) != switch.number(other));
        Vec::from_iter(changed.map(|switch| (switch.name(), switch.text(switch.number(self)))))
    }

    /// These rules, unless their game is over before it begins.
    pub fn playable(self) -> Result<Self, OptionError> {
        let (men, fewest) = (self.classic.men, self.regional.fewest_men);
        let refusal = || {
            OptionError(format!(
                "Men is {men}, and FewestMen {fewest} asks for more"
            ))
        };
        (men >= fewest).then_some(self).ok_or_else(refusal)
    }

    /// Sets one switch from `NAME=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<(), OptionError> {
        let shapeless = || {
            OptionError(format!(
                "a rule is set as NAME=VALUE, not {}",
                quoted(assignment)
            ))
        };
        let (name, value) = assignment.split_once('=').ok_or_else(shapeless)?;
        self.set(name.trim(), value.trim())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// A preset's name, and then `NAME=VALUE` for each switch that differs from it.
///
/// ```
/// # use mylly_rules as mylly;
/// let rules: mylly::Rules = "twelve Blocked=passes".parse()?;
/// assert_eq!(rules.to_string(), "twelve Blocked=passes");
/// # Ok::<(), mylly::util::options::OptionError>(())
/// ```
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preset, changes) = self.nearest_preset();
        f.write_str(preset)?;
        changes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

impl FromStr for Rules {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let mut rules = Self::preset(name).ok_or_else(|| {
            let presets = Vec::from_iter(Self::presets()).join(", ");
            OptionError(format!("{} is none of the presets {presets}", quoted(name)))
        })?;
        words.try_for_each(|word| rules.assign(word))?;
        rules.playable()
    }
}
