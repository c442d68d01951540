//! Searches fixed positions. The count of nodes is the search's signature.

use std::time::Duration;

use mylly_rules::util::cpu::Level;
use mylly_rules::{Game, Rules};

use crate::Engine;
use crate::search::Limits;

pub const DEPTH: u32 = 16;

/// Placing, sliding and flying, level and lopsided.
const POSITIONS: [&str; 12] = [
    ".../.../.../....../.../.../... w 9 9",
    ".../.W./.../.B..B./.../.W./... w 7 7",
    ".W./.W./.B./.B..B./.../.W./... w 6 6",
    "WWB/.W./.B./WB..B./.../.W./B.. w 4 4",
    "W.W/W.B/.../.WB..W/.../WB./B.B w 3 3",
    "WWB/BWW/.B./WB..B./.../WWB/B.. w 2 2",
    "WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0",
    "WWB/BW./.B./WB..WB/.WB/WB./BWB w 0 0",
    "WWW/.B./.../..W..B/.BW/WB./BB. w 0 0",
    "..W/WW./.B./....WW/.B./BBB/WWW b 0 0",
    ".W./B.B/.W./..W.B./W../.B./W.. b 0 0",
    ".WW/.../.../....../WB./.B./.BB b 0 0",
];

/// Gives `say` each line of the result as it comes, and ends at its first error.
pub fn run<E>(
    engine: &mut Engine,
    depth: u32,
    mut say: impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    say(format!("cpu {}", Level::best().name()))?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for text in POSITIONS {
        let position = text.parse().expect("the text is a position");
        let game = Game::from_position(position, Rules::STANDARD).expect("it can be played");
        engine.forget();
        let started = engine.platform.now();
        let report = engine.search(&game, &Limits::default().depth(depth));
        elapsed += engine.platform.now() - started;
        nodes += report.nodes();
        for line in report.lines() {
            let (turn, score, nodes) = (line.moves()[0], line.score(), report.nodes());
            say(format!("{text}  {turn:<9} {nodes:>9} nodes, {score}"))?;
        }
    }
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    say(format!("{nodes} nodes {speed} nps"))
}
