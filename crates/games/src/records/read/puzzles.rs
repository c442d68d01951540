//! Sanmill's puzzle packs. Each puzzle becomes a game in our JSON, which starts from its position
//! and has its solutions as the main line and the variations.

use mylly_rules::util::text::quoted;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::records::variant::preset_with_id;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackedPuzzle {
    initial_position: String,
    solutions: Vec<PackedSolution>,
    title: Option<String>,
    description: Option<String>,
    rule_variant_id: Option<String>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackedSolution {
    moves: Vec<Map<String, Value>>,
    is_optimal: Option<bool>,
}

/// The games of `value`, if it is a pack or a single puzzle.
pub(super) fn games_of(value: &Value) -> Option<Vec<Result<Value, String>>> {
    let single = value.get("puzzle").unwrap_or(value);
    let puzzles = match value.get("puzzles") {
        Some(list) => list.as_array()?.as_slice(),
        None => single
            .get("initialPosition")
            .map(|_| std::slice::from_ref(single))?,
    };
    let version = value["formatVersion"].as_str().unwrap_or("1.0");
    if !version.starts_with("1.") {
        let why = format!(
            "mylly reads puzzle packs of version 1, not {}",
            quoted(version)
        );
        return Some(vec![Err(why)]);
    }
    let pack_rules = value["metadata"]["ruleVariantId"].as_str();
    Some(puzzles.iter().map(|it| game(it, pack_rules)).collect())
}

fn game(puzzle: &Value, pack_rules: Option<&str>) -> Result<Value, String> {
    let mut puzzle = PackedPuzzle::deserialize(puzzle)
        .map_err(|error| format!("bad puzzle: {}", quoted(&error.to_string())))?;
    puzzle.solutions.retain(|it| !it.moves.is_empty());
    puzzle
        .solutions
        .sort_by_key(|it| it.is_optimal == Some(false));
    let mut lines = puzzle.solutions.into_iter().map(|it| it.moves);
    let mut moves = lines.next().unwrap_or_default();
    if let Some(first) = moves.first_mut() {
        first.insert("variations".into(), json!(Vec::from_iter(lines)));
    }
    let id = puzzle.rule_variant_id.as_deref().or(pack_rules);
    let mut game = json!({
        "start": puzzle.initial_position,
        "rules": id.map(|id| preset_with_id(id).unwrap_or(id)),
        "tags": {"Event": puzzle.title.unwrap_or_default()},
        "comment": puzzle.description,
        "moves": moves,
    });
    // The other fields go under a name of their own, so that each is reported as skipped.
    for name in puzzle.others.keys() {
        game[format!("puzzle.{name}")] = json!(true);
    }
    Ok(game)
}
