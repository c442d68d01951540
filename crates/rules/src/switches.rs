//! The one table of the switches: their names, values, fields, Sanmill's options and meanings.

#![deny(missing_docs)]

use crate::choice::Numbered;
use crate::choice::SwitchValues::{Flag, Range};
use crate::util::options::{OptionError, same_name};
use crate::util::text::quoted;
use crate::{
    Blocked, FullBoardEnd, MillCapture, PlacingMill, Repetition, Rules, SanmillValues as Theirs,
    Switch,
};

macro_rules! row {
    ($name:expr, $($field:ident).+, $values:expr, $sanmill:expr, $meanings:expr) => {
        Switch {
            name: $name,
            values: $values,
            get: |rules| rules.$($field).+.number(),
            set: |rules, number| rules.$($field).+ = Numbered::from_number(number),
            sanmill: $sanmill,
            meanings: &$meanings,
        }
    };
}

const SAME: Theirs = Theirs::Flag([0, 1]);
const MAX_QUIET_LIMIT: u32 = 1_000_000;

#[rustfmt::skip]
static GENERAL: &[Switch] = &[
    row!("Men", classic.men, Range(Rules::MIN_MEN as u32, Rules::MAX_MEN as u32),
        Some(("PiecesCount", Theirs::Range(9, 12))),
        ["Each side has # men."]),
    row!("Diagonals", classic.diagonals, Flag,
        Some(("HasDiagonalLines", SAME)),
        ["", "The four diagonals are lines too."]),
    row!("Flying", classic.flying, Flag,
        Some(("MayFly", SAME)),
        ["Nobody flies: even with few men left, you slide.",
         "With only # men left you may fly: move a man to any free point."]),
    row!("FlyWhilePlacing", classic.fly_while_placing, Flag, None, []),
    row!("SlideWhilePlacing", classic.slide_while_placing, Flag,
        Some(("MayMoveInPlacingPhase", SAME)),
        ["", "Instead of placing a man from your hand, you may slide one."]),
    row!("TakeFromMills", classic.mill_capture, MillCapture::VALUES,
        Some(("MayRemoveFromMillsAlways", Theirs::Flag([1, 2]))),
        ["A man in a mill is never taken.",
         "A man in a mill is safe, unless all are in mills.",
         "Any man may be taken, even from a mill."]),
    row!("CapturePerMill", classic.capture_per_mill, Flag,
        Some(("MayRemoveMultiple", SAME)),
        ["", "A move that closes several mills takes a man for each."]),
    Switch {
        name: "FullBoard",
        values: FullBoardEnd::VALUES,
        get: |rules| rules.full_board().number(),
        set: |rules, number| rules.set_full_board(Numbered::from_number(number)),
        sanmill: Some(("BoardFullAction", Theirs::Numbers(&[2, 3, 4, 5, 1]))),
        meanings: &["On a full board the side to move is blocked.",
            "A full board is a draw.", "On a full board White loses.",
            "On a full board each side removes an enemy man, White first.",
            "On a full board each side removes an enemy man, Black first.",
            "On a full board the side that would slide first removes an enemy man, and the other slides."],
    },
    row!("QuietLimit", draws.quiet_limit, Range(0, MAX_QUIET_LIMIT),
        Some(("NMoveRule", Theirs::Limit(10, 200))),
        ["The game is drawn after # turns in a row with no man placed or taken."]),
    row!("EndgameQuietLimit", draws.endgame_quiet_limit, Range(0, MAX_QUIET_LIMIT),
        Some(("EndgameNMoveRule", Theirs::Limit(5, 200))),
        ["While either side has three men, # such turns draw."]),
    row!("QuietLimitFirst", draws.quiet_limit_first, Flag, None, []),
    row!("Repetition", draws.repetition_draws, Flag,
        Some(("ThreefoldRepetitionRule", SAME)),
        ["", "The game is drawn when a position stands for the third time."]),
    row!("RepetitionCounts", draws.repetition, Repetition::VALUES, None, []),
    row!("FewestMen", regional.fewest_men, Range(3, 5),
        Some(("PiecesAtLeastCount", Theirs::Range(3, 5))),
        ["A side with fewer than # men has lost."]),
    row!("FlyingMen", regional.flying_men, Range(3, 4),
        Some(("flyPieceCount", Theirs::Range(3, 4))), []),
    // Sanmill plays its 3 as it plays 0.
    row!("PlacingMill", regional.placing_mill, PlacingMill::VALUES,
        Some(("MillFormationActionInPlacingPhase", Theirs::Numbers(&[0, 1, 2, 0, 3, 4]))),
        ["",
         "A mill closed by a placement takes a man from the enemy's hand, if he has one there.",
         "A mill closed by a placement takes a man from the enemy's hand, if he has one there, and then you play again.",
         "A man taken while you are placing leaves a mark, and nobody may enter that point until placing ends.",
         "A mill closed by a placement takes nothing. When placing ends, each side removes as many enemy men as the \
          side with fewer mills has mills, but at least one, and the side with more mills removes one more. If there \
          are no mills, each removes one of its own."]),
    row!("Blocked", regional.blocked, Blocked::VALUES,
        Some(("StalemateAction", Theirs::Numbers(&[0, 1, 2, 3, 4, 5]))),
        ["A side that cannot move has lost.",
         "A side that cannot move passes.",
         "A side that cannot move removes an enemy man next to one of its own, and then moves.",
         "A side that cannot move removes an enemy man next to one of its own, as its turn.",
         "If a side cannot move, the game is drawn.",
         "If a side cannot move, each side removes an enemy man next to one of its own."]),
    row!("BlackSlidesFirst", regional.black_slides_first, Flag,
        Some(("IsDefenderMoveFirst", SAME)),
        ["", "When placing ends, Black moves first."]),
    row!("BanReturn", regional.bans_return, Flag,
        Some(("RestrictRepeatedMillsFormation", SAME)),
        ["", "A man that has just closed a mill may not go straight back to close another."]),
    row!("OneTimeMills", regional.one_time_mills, Flag,
        Some(("OneTimeUseMill", SAME)),
        ["", "A mill takes nothing if all its points have been in your earlier mills."]),
    row!("StopAtTwoFree", regional.stops_at_two_free, Flag,
        Some(("StopPlacingWhenTwoEmptySquares", SAME)),
        ["", "With twelve men, placing ends when only two points are free."]),
];

/// The switch of one special capture, and those of its details.
#[rustfmt::skip]
macro_rules! capture_rows {
    ($name:literal, $field:ident, $meaning:literal) => {[
        capture_rows!($name, "", $field.enabled, "Enabled", ["", $meaning]),
        capture_rows!($name, "OnRings", $field.on_rings, "OnSquareEdges",
            [concat!($name, " does not count along the rings.")]),
        capture_rows!($name, "OnCross", $field.on_cross, "OnCrossLines",
            [concat!($name, " does not count on the four lines across the rings.")]),
        capture_rows!($name, "OnDiagonals", $field.on_diagonals, "OnDiagonalLines",
            [concat!($name, " does not count on diagonals.")]),
        capture_rows!($name, "WhilePlacing", $field.while_placing, "InPlacingPhase",
            [concat!($name, " does not count while you are placing.")]),
        capture_rows!($name, "WhileMoving", $field.while_moving, "InMovingPhase",
            [concat!($name, " counts only for a placement.")]),
        capture_rows!($name, "OnlyWithThree", $field.only_with_three, "OnlyWhenOwnPiecesLeq3",
            ["", concat!($name, " after placing is only for a side with three men.")]),
    ]};
    ($name:literal, $detail:literal, $field:ident.$part:ident, $theirs:literal, $meanings:expr) => {
        row!(concat!($name, $detail), regional.$field.$part, Flag,
            Some((concat!($name, "Capture", $theirs), SAME)), $meanings)
    };
}

#[rustfmt::skip]
static CAPTURES: [[Switch; 7]; 3] = [
    capture_rows!("Custodian", custodian,
        "Custodian: a man that closes in an enemy between himself and a friend on one line takes him."),
    capture_rows!("Intervention", intervention,
        "Intervention: a man that steps between two enemies on one line takes both."),
    capture_rows!("Leap", leap,
        "Leap: after placing, a man may jump along a line over an enemy to the free point beyond, and takes him."),
];

impl Rules {
    /// Every switch. Later releases may have more.
    ///
    /// ```
    /// # use mylly_rules as mylly;
    /// let mut rules = mylly::Rules::default();
    /// rules.set("Flying", "false")?;
    /// assert_eq!(rules.preset_name(), Some("noflying"));
    /// for switch in mylly::Rules::switches() {
    ///     println!("{} is {:?}, of {:?}", switch.name(), rules.get(switch.name()), switch.values());
    /// }
    /// # Ok::<(), mylly::util::options::OptionError>(())
    /// ```
    pub fn switches() -> impl Iterator<Item = &'static Switch> {
        GENERAL.iter().chain(CAPTURES.as_flattened())
    }

    #[doc(hidden)]
    pub fn switch(name: &str) -> Option<&'static Switch> {
        Self::switches().find(|switch| same_name(switch.name, name))
    }

    /// The switches that Sanmill has, each with the name and the values of its option.
    #[doc(hidden)]
    pub fn sanmill_options() -> impl Iterator<Item = (&'static Switch, (&'static str, Theirs))> {
        Self::switches().filter_map(|switch| Some((switch, switch.sanmill?)))
    }

    /// The value of a switch as the protocol writes it, or `None` if there is no such switch.
    pub fn get(&self, name: &str) -> Option<String> {
        Self::switch(name).map(|switch| switch.text(switch.number(self)))
    }

    /// Sets one switch, by our name and values or by those of Sanmill's option. Letter case is ignored.
    ///
    /// # Errors
    ///
    /// If there is no such switch, or it cannot take the value. The rules are then unchanged.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let theirs = || Self::sanmill_options().find(|(_, option)| same_name(option.0, name));
        let (switch, number) = if let Some(switch) = Self::switch(name) {
            (switch, switch.read(value)?)
        } else if let Some((switch, (name, values))) = theirs() {
            (switch, values.read(name, value)?)
        } else {
            return Err(OptionError(format!("unknown rule {}", quoted(name))));
        };
        (switch.set)(self, number);
        Ok(())
    }

    /// Whether the rule on a full board can come into play. A settlement takes men off before that.
    #[doc(hidden)]
    pub fn can_fill_board(&self) -> bool {
        self.classic.men == 12
            && !self.regional.stops_at_two_free
            && self.regional.placing_mill != PlacingMill::Settlement
    }

    /// Sentences for a player, on all that goes beyond placing, sliding and taking by mills.
    pub fn explain(&self) -> Vec<String> {
        let in_force = CAPTURES
            .iter()
            .filter(|rows| rows[0].number(self) != 0)
            .flatten();
        let meanings = GENERAL
            .iter()
            .chain(in_force)
            .filter(|switch| switch.name != "FullBoard" || self.can_fill_board())
            .filter_map(|switch| switch.meaning(self));
        // Only flying speaks of another switch's number.
        meanings
            .map(|it| it.replace('#', &self.regional.flying_men.to_string()))
            .collect()
    }
}
