//! The rows that `sample` and `label` print with `--json`, read back.

use std::collections::BTreeMap;

use mylly_rules::Rules;
use mylly_rules::util::text::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Purpose;

#[derive(Deserialize)]
struct JsonRow {
    position: Option<String>,
    value: Option<String>,
    rules: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

/// A game in JSON has `moves` too, but those are played, and a row's keep the value.
pub(super) fn is_row(line: &str) -> bool {
    let Some(inside) = line.trim_start().strip_prefix('{') else {
        return false;
    };
    match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(line) {
        Ok(fields) => {
            let has = |name| fields.contains_key(name);
            (has("position") || has("place") && has("error")) && !has("start")
        }
        Err(_) => inside.trim_start().starts_with("\"position\""),
    }
}

/// The same row with tabs, with only the columns that `purpose` has a use for, and its rules.
pub(super) fn with_tabs(line: &str, purpose: Purpose) -> Result<(String, Option<Rules>), String> {
    let row: JsonRow = serde_json::from_str(line)
        .map_err(|error| format!("bad JSON: {}", quoted(&error.to_string())))?;
    let position = row.position.ok_or("the position is missing")?;
    if !row.moves.is_empty() && row.value.is_none() {
        return Err("with no value, its moves may be sound ones or ones to play".into());
    }
    let text = match purpose {
        Purpose::Suite => format!("{position}\t{}", row.moves.join(" ")),
        _ => position,
    };
    let rules = row.rules.map(|it| it.parse::<Rules>()).transpose();
    Ok((text, rules.map_err(|why| why.to_string())?))
}
