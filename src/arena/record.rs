//! One finished game, as a line of `games.jsonl`.

use mylly_games::records::GameResult;
use mylly_rules::{Color, Game, Move, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    pub(crate) game: u32,
    pub(crate) white: String,
    pub(crate) black: String,
    #[serde(with = "finished_result")]
    pub(crate) result: GameResult,
    #[serde(default)]
    pub(crate) reason: String,
    #[serde(default)]
    pub(crate) rules: String,
    /// When the game began, in RFC 3339 with the local offset. Older games have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) started: Option<String>,
    /// The opening, as a line of an openings file.
    #[serde(default)]
    pub(crate) opening: String,
    /// The position after the opening, less any plain slides that it ends with: those count toward
    /// repetition, and so begin `moves`.
    #[serde(default)]
    pub(crate) start: String,
    #[serde(default)]
    pub(crate) moves: Vec<String>,
    // Each of these has an entry for each move.
    #[serde(default)]
    pub(crate) times_ms: Vec<Option<f64>>,
    #[serde(default)]
    pub(crate) scores: Vec<Option<String>>,
    #[serde(default)]
    pub(crate) depths: Vec<Option<u64>>,
    #[serde(default)]
    pub(crate) nodes: Vec<Option<u64>>,
    #[serde(default)]
    pub(crate) tbhits: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<Forfeit>,
}

impl PlayedGame {
    pub(super) fn half_points(&self, side: Color) -> u8 {
        match self.result {
            GameResult::Win(winner) => 2 * u8::from(winner == side),
            _ => 1,
        }
    }

    /// Replays the moves to tell who made each, since a side may have two turns in a row.
    pub(super) fn movers(&self, rules: Rules) -> impl Iterator<Item = Color> {
        let start = self.start.parse().ok();
        let mut game = start.and_then(|start| Game::from_position(start, rules).ok());
        self.moves.iter().map_while(move |turn| {
            let game = game.as_mut()?;
            let mover = game.position().side_to_move();
            game.play(turn.parse().ok()?).ok().map(|()| mover)
        })
    }
}

/// Counts the plain slides that `opening` ends with, which also begin [`PlayedGame::moves`].
pub(super) fn final_slides(opening: &[Move]) -> usize {
    opening.iter().rev().take_while(|it| it.is_quiet()).count()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub(crate) engine: String,
    pub(crate) detail: String,
    pub(crate) last_lines: Vec<String>,
}

mod finished_result {
    use mylly_games::records::GameResult::{self, Draw, Win};
    use mylly_rules::Color::{Black, White};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(result: &GameResult, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(result)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<GameResult, D::Error> {
        let text = String::deserialize(input)?;
        let mut results = [Win(White), Win(Black), Draw].into_iter();
        let result = results.find(|result| result.to_string() == text);
        result.ok_or_else(|| D::Error::unknown_variant(&text, &["1-0", "0-1", "1/2-1/2"]))
    }
}
