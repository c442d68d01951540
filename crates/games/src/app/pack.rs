//! Writes a learner's puzzles as one of Sanmill's puzzle packs.

use mylly_rules::notation::{read_position, sanmill_fen};
use mylly_rules::{Game, Move, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Fallible;
use crate::records::sanmill_id;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct OwnPuzzle {
    title: String,
    rules: String,
    start: String,
    /// Each of these solves it.
    lines: Vec<Vec<String>>,
}

/// `date` is written as in PGN.
pub(super) fn write_pack(puzzles: &[OwnPuzzle], date: &str) -> Fallible<String> {
    let date = date.replace('.', "-");
    let puzzles = puzzles.iter().map(|it| it.packed(&date));
    let puzzles = puzzles.collect::<Fallible<Vec<_>>>()?;
    let pack = json!({"formatVersion": "1.0", "exportDate": date, "puzzleCount": puzzles.len(), "puzzles": puzzles});
    Ok(format!("{pack}\n"))
}

impl OwnPuzzle {
    fn packed(&self, date: &str) -> Fallible<Value> {
        let rules: Rules = self.rules.parse()?;
        let game = Game::from_position(read_position(&self.start, &rules)?, rules)?;
        let solutions = self.lines.iter().map(|line| solution(game.clone(), line));
        Ok(json!({
            "id": format!("mylly {rules} {}", game.start()),
            "title": self.title,
            "description": "",
            "category": "findBestMove",
            "difficulty": "medium",
            "initialPosition": sanmill_fen::write(game.start()),
            "solutions": solutions.collect::<Fallible<Vec<_>>>()?,
            // Rules that Sanmill lacks go by our own name, which at least mylly reads back.
            "ruleVariantId": sanmill_id(&rules).map_or(rules.to_string(), str::to_owned),
            "isCustom": true,
            "createdDate": date,
        }))
    }
}

/// To Sanmill, a capture is a move of its own.
fn solution(mut game: Game, line: &[String]) -> Fallible<Value> {
    let mut moves = Vec::new();
    for turn in line {
        for part in turn.parse::<Move>()?.parts() {
            let side = game.position().side_to_move().word();
            moves.push(json!({"notation": part.to_string(), "side": side}));
            game.play_part(part)?;
        }
    }
    Ok(json!({"moves": moves, "isOptimal": true}))
}
