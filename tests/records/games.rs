//! The sample games.

use crate::common::{Ran, fixture, run};

/// The game of every file in `fixtures/records`.
pub const GAME: &str = "f4 d6 d2 f6 b6 b4 d5 d3 d7 g1 a4 a1 d1 g7 g4 e4 c4 c3 d5-e5 e4-e3xf4 \
    e5-e4 f6-f4 a4-a7 a1-a4 d1-a1 g1-d1 g4-g1 f4-g4 e4-f4 e3-e4 c4-c5 e4-e3xc5 f4-e4 c3-c4xe4 \
    d2-b2 c4-c3xb2";

pub fn fixture_text(name: &str) -> String {
    let text = std::fs::read_to_string(fixture("records").join(name));
    text.unwrap().replace("\r\n", "\n")
}

pub fn to_json(input: impl AsRef<[u8]>) -> Ran {
    run(&["convert", "-", "--to", "json"], input)
}
