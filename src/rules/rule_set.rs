//! A whole set of rules, and the named presets.

use super::classic::{Classic, FEWEST_MEN, FullBoard, MillCapture};
use super::draw_rules::DrawRules;
use super::geometry::{self, neighbours};
use super::point::{Point, members};

/// A set of rules. The default is `standard`.
///
/// ```
/// use mylly::{Game, Rules};
///
/// let rules = Rules::preset("lasker").expect("a preset");
/// assert_eq!(Game::new(rules).position().to_string(), ".../.../.../....../.../.../... w 10 10 0 1");
/// assert!(Rules::presets().any(|name| Some(name) == rules.preset_name()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) classic: Classic,
    pub(crate) draws: DrawRules,
}

const NINE: Classic = Classic::STANDARD;
const TWELVE: Classic = Classic {
    men: 12,
    diagonals: true,
    ..NINE
};

impl Rules {
    pub(crate) const MIN_MEN: u8 = FEWEST_MEN as u8;
    pub(crate) const MAX_MEN: u8 = 12;

    pub(crate) const STANDARD: Self = Self::of(NINE);

    #[rustfmt::skip]
    pub(crate) const PRESETS: [(&str, Self); 6] = [
        ("standard", Self::STANDARD),
        ("mylly", Self::of(Classic { mill_capture: MillCapture::Never, ..NINE })),
        ("noflying", Self::of(Classic { flying: false, ..NINE })),
        ("lasker", Self::of(Classic { men: 10, slide_while_placing: true, ..NINE })),
        ("morabaraba", Self::of(Classic { full_board: FullBoard::Draw, ..TWELVE })),
        ("twelve", Self::of(TWELVE)),
    ];

    /// A classic game with the standard draw rules.
    pub(crate) const fn of(classic: Classic) -> Self {
        Self {
            classic,
            draws: DrawRules::STANDARD,
        }
    }

    /// The switches of play, if they are all that decides moves, wins and losses. Tables, the book
    /// and networks get their rules here, so they are never applied to a game that they do not know.
    pub(crate) fn as_classic(&self) -> Option<&Classic> {
        let Self { classic, draws: _ } = self;
        Some(classic)
    }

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

    /// Whether the two differ in nothing but repetition and the quiet limit.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let Self { classic, draws: _ } = self;
        classic.plays_like(&other.classic)
    }

    /// These rules with `other`'s answers to the fine points that clients differ on, and that no
    /// preset is about.
    pub(crate) fn with_fine_points_of(mut self, other: &Self) -> Self {
        self.classic.fly_while_placing = other.classic.fly_while_placing;
        self.draws = DrawRules {
            repetition_draws: self.draws.repetition_draws,
            quiet_limit: self.draws.quiet_limit,
            ..other.draws
        };
        self
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}
