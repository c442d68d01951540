//! The one table of the switches: their names, values, fields, Sanmill's options and meanings.

use super::choice::Numbered;
use super::choice::SwitchValues::{Flag, Range};
use super::classic::{FullBoard, MillCapture};
use super::draw_rules::Repetition;
use super::rule_set::Rules;
use super::switch::{SanmillValues as Theirs, Switch};
use crate::util::options::{OptionError, same_name};
use crate::util::text::quoted;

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
static SWITCHES: &[Switch] = &[
    row!("Men", classic.men, Range(Rules::MIN_MEN as u32, Rules::MAX_MEN as u32),
        Some(("PiecesCount", Theirs::Range(9, 12))),
        ["Each side has # men."]),
    row!("Diagonals", classic.diagonals, Flag,
        Some(("HasDiagonalLines", SAME)),
        ["", "The four diagonals are lines too."]),
    row!("Flying", classic.flying, Flag,
        Some(("MayFly", SAME)),
        ["Nobody flies: even with only three men left, you slide.",
         "With only three men left you may fly: move a man to any free point."]),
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
    row!("FullBoard", classic.full_board, FullBoard::VALUES,
        Some(("BoardFullAction", Theirs::Numbers(&[0, u32::MAX, u32::MAX, u32::MAX, 1]))),
        ["", "A full board is a draw."]),
    row!("QuietLimit", draws.quiet_limit, Range(0, MAX_QUIET_LIMIT),
        Some(("NMoveRule", Theirs::Range(0, 200))),
        ["The game is drawn after # turns in a row with no man placed or taken."]),
    row!("EndgameQuietLimit", draws.endgame_quiet_limit, Range(0, MAX_QUIET_LIMIT),
        Some(("EndgameNMoveRule", Theirs::Range(0, 200))),
        ["While either side has three men, # such turns draw."]),
    row!("QuietLimitFirst", draws.quiet_limit_first, Flag, None, []),
    row!("Repetition", draws.repetition_draws, Flag,
        Some(("ThreefoldRepetitionRule", SAME)),
        ["", "The game is drawn when a position stands for the third time."]),
    row!("RepetitionCounts", draws.repetition, Repetition::VALUES, None, []),
];

impl Rules {
    /// Every switch. Later releases may have more.
    ///
    /// ```
    /// let mut rules = mylly::Rules::default();
    /// rules.set("Flying", "false")?;
    /// assert_eq!(rules.preset_name(), Some("noflying"));
    /// for switch in mylly::Rules::switches() {
    ///     println!("{} is {:?}, of {:?}", switch.name(), rules.get(switch.name()), switch.values());
    /// }
    /// # Ok::<(), mylly::OptionError>(())
    /// ```
    pub fn switches() -> impl Iterator<Item = &'static Switch> {
        SWITCHES.iter()
    }

    pub(crate) fn switch(name: &str) -> Option<&'static Switch> {
        Self::switches().find(|switch| same_name(switch.name, name))
    }

    /// The value of a switch as the protocol writes it, or `None` if there is no such switch.
    pub fn get(&self, name: &str) -> Option<String> {
        Self::switch(name).map(|switch| switch.text(switch.number(self)))
    }

    /// Sets one switch. Names and values ignore letter case.
    ///
    /// # Errors
    ///
    /// If there is no such switch, or it cannot take the value. The rules are then unchanged.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let unknown = || OptionError(format!("unknown rule {}", quoted(name)));
        let switch = Self::switch(name).ok_or_else(unknown)?;
        (switch.set)(self, switch.read(value)?);
        Ok(())
    }

    /// Sentences for a player, on all that goes beyond placing, sliding and taking by mills.
    pub fn explain(&self) -> Vec<String> {
        Self::switches()
            .filter_map(|switch| switch.meaning(self))
            .collect()
    }
}
