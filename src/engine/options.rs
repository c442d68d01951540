//! The engine's settings, and the options that name them.

use std::time::Duration;

use super::option_table::{Field, OptionTable};
use super::skill::FULL_STRENGTH;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub(crate) threads: usize,
    pub(crate) hash_megabytes: usize,
    pub(crate) line_count: usize,
    /// Only tells a GUI that pondering is on offer: `go ponder` works either way.
    pub(crate) ponder: bool,
    pub(crate) move_overhead: Duration,
    pub(crate) skill: u8,
    pub(crate) seed: u64,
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
            clear_hash: false,
        }
    }
}

pub(crate) const ENGINE_OPTIONS: OptionTable<Options> = OptionTable(&[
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
            500,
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
]);
