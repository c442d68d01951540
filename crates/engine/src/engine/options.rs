//! The engine's settings, and the options that name them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use mylly_rules::util::options::{Field, OptionTable};
use mylly_rules::util::random::Random;
use mylly_rules::{Game, Move, Preset};

use crate::platform::Platform;

/// A text option's value for "none", since a GUI cannot send an empty one.
pub const NO_TEXT: &str = "<empty>";
const BUILT_IN: &str = "<built-in>";
pub const TRAINED: &str = "<trained>";
pub const FULL_STRENGTH: u8 = 20;
/// The largest `MultiPV`. No position has so many moves: the most are the 924 ways to remove six
/// men of twelve.
pub const ALL_LINES: usize = 1000;

/// The file or folder that a text option names.
pub fn read_path(text: &str) -> Option<PathBuf> {
    let text = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(text);
    (!text.is_empty() && !text.eq_ignore_ascii_case(NO_TEXT)).then(|| text.into())
}

pub(super) fn show_path(path: Option<&Path>) -> String {
    path.map_or(NO_TEXT.to_owned(), |path| {
        path.display().to_string().replace(char::is_control, "?")
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EvalFile {
    BuiltIn,
    /// What `mylly train` has left in the data folder, and for other rules the built-in network.
    Trained,
    /// No network: the classical evaluation.
    None,
    At(PathBuf),
}

impl EvalFile {
    fn read(text: &str) -> Self {
        if text.eq_ignore_ascii_case(BUILT_IN) {
            Self::BuiltIn
        } else if text.eq_ignore_ascii_case(TRAINED) {
            Self::Trained
        } else {
            read_path(text).map_or(Self::None, Self::At)
        }
    }

    fn show(&self) -> String {
        match self {
            Self::BuiltIn => BUILT_IN.to_owned(),
            Self::Trained => TRAINED.to_owned(),
            Self::None => show_path(None),
            Self::At(path) => show_path(Some(path)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub threads: usize,
    pub hash_megabytes: usize,
    pub line_count: usize,
    /// Only tells a GUI that pondering is on offer: `go ponder` works either way.
    pub ponder: bool,
    pub(crate) move_overhead: Duration,
    pub skill: u8,
    pub seed: u64,
    pub contempt: i32,
    pub own_book: bool,
    pub table_path: Option<PathBuf>,
    pub(crate) eval_file: EvalFile,
    /// Set by the button, until the engine has cleared its memory.
    pub(super) clear_hash: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_megabytes: 16,
            line_count: 1,
            ponder: false,
            move_overhead: Duration::from_millis(10),
            skill: FULL_STRENGTH,
            seed: 0,
            contempt: 20,
            own_book: true,
            table_path: None,
            eval_file: EvalFile::BuiltIn,
            clear_hash: false,
        }
    }
}

impl Options {
    /// The defaults of the program, which unlike the library looks for the user's tables and networks.
    pub fn with_users_files(platform: &dyn Platform) -> Self {
        Self {
            table_path: platform.default_table_folder(),
            eval_file: match Preset::all().any(|it| platform.trained_network(it).is_some()) {
                true => EvalFile::Trained,
                false => EvalFile::BuiltIn,
            },
            ..Self::default()
        }
    }

    /// `moves` in the order that the seed gives them in `game`, which breaks ties.
    pub(super) fn shuffled(&self, game: &Game, mut moves: Vec<Move>) -> Vec<Move> {
        Random::new(self.seed ^ game.position().board().bits()).shuffle(&mut moves);
        moves
    }
}

pub const ENGINE_OPTIONS: OptionTable<Options> = OptionTable(&[
    (
        "Threads",
        Field::Spin(1, 256, |o| o.threads as i64, |o, n| o.threads = n as usize),
    ),
    (
        "Hash",
        Field::Spin(
            1,
            1 << 20,
            |o| o.hash_megabytes as i64,
            |o, n| o.hash_megabytes = n as usize,
        ),
    ),
    ("Clear Hash", Field::Button(|o| o.clear_hash = true)),
    (
        "MultiPV",
        Field::Spin(
            1,
            ALL_LINES as i64,
            |o| o.line_count as i64,
            |o, n| o.line_count = n as usize,
        ),
    ),
    ("Ponder", Field::Check(|o| o.ponder, |o, on| o.ponder = on)),
    (
        "Move Overhead",
        Field::Spin(
            0,
            5000,
            |o| o.move_overhead.as_millis() as i64,
            |o, ms| o.move_overhead = Duration::from_millis(ms as u64),
        ),
    ),
    (
        "Skill Level",
        Field::Spin(
            0,
            FULL_STRENGTH as i64,
            |o| o.skill.into(),
            |o, n| o.skill = n as u8,
        ),
    ),
    // GUIs read a spin into 32 bits.
    (
        "Seed",
        Field::Spin(
            0,
            i32::MAX as i64,
            |o| o.seed as i64,
            |o, n| o.seed = n as u64,
        ),
    ),
    (
        "Contempt",
        Field::Spin(0, 100, |o| o.contempt.into(), |o, n| o.contempt = n as i32),
    ),
    (
        "OwnBook",
        Field::Check(|o| o.own_book, |o, on| o.own_book = on),
    ),
    (
        "TablePath",
        Field::Text(
            |o| show_path(o.table_path.as_deref()),
            |o, text| o.table_path = read_path(text),
        ),
    ),
    (
        "EvalFile",
        Field::Text(
            |o| o.eval_file.show(),
            |o, text| o.eval_file = EvalFile::read(text),
        ),
    ),
]);

#[cfg(test)]
mod tests {
    use mylly_rules::{Color, Position, Rules};

    use super::*;

    fn count(position: Position, rules: Rules) -> usize {
        Game::from_position(position, rules).map_or(0, |_| position.moves(&rules).len())
    }

    #[test]
    fn no_settlement_has_more_moves_than_all_lines() {
        let counts = (1..=12).map(|owed| {
            let text = format!("WWW/WWW/WWW/WWWBBB/BBB/BBB/BBB w 0 0 0 13 x{owed} for=board");
            let rules = Rules::preset("el-filja").unwrap();
            text.parse().map_or(0, |position| count(position, rules))
        });
        assert!((924..ALL_LINES).contains(&counts.max().unwrap()));
    }

    /// Climbs towards the widest choice of steps, under the rules that allow the most.
    #[test]
    fn no_choice_of_steps_has_more_moves_than_all_lines() {
        let rules: Rules = "twelve SlideWhilePlacing=true CapturePerMill=true FlyingMen=4 \
                            TakeFromMills=always"
            .parse()
            .unwrap();
        let (mut random, mut most) = (Random::new(1), 0);
        for _ in 0..10 {
            let (mut men, mut best) = ([0u32; 2], 0);
            for _ in 0..600 {
                let mut next = men;
                for _ in 0..2 {
                    let point = 1 << random.below(24);
                    next = next.map(|set| set & !point);
                    if let Some(set) = next.get_mut(random.below(3)) {
                        *set |= point;
                    }
                }
                let hands = next.map(|set| 12u8.saturating_sub(set.count_ones() as u8));
                let moves = count(Position::new(next, hands, Color::White), rules);
                if moves >= best {
                    (men, best) = (next, moves);
                }
            }
            most = most.max(best);
        }
        assert!((400..924).contains(&most), "{most}");
    }
}
