//! The JSON that `convert` and `analyse` write.

use std::collections::BTreeMap;
use std::io::{self, Write};

use mylly_rules::{Color, Position, Rules};
use serde::Serialize;

use super::record::Margins;
use super::{AnnotatedMove, Record, move_label};

/// Grows only when an older reader would misread the text.
pub(super) const VERSION: u64 = 1;

/// A game. An analysis adds the fields of `G` to it, and those of `M` to each move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(G = (), M = ())))]
pub(crate) struct GameJson<'a, G = (), M = ()> {
    version: u64,
    white: Option<&'a str>,
    black: Option<&'a str>,
    tags: BTreeMap<&'a str, &'a str>,
    rules: String,
    start: String,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    comment: &'a str,
    moves: Vec<MoveJson<'a, M>>,
    result: String,
    status: String,
    r#final: String,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    more: G,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = ())))]
struct MoveJson<'a, M = ()> {
    r#move: String,
    /// The move's number, such as `12...`. Only the board's page gets it, which has no rules.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    glyphs: &'a [u8],
    #[serde(default, skip_serializing_if = "str::is_empty")]
    comment: &'a str,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<MoveJson<'a>>>,
    #[serde(flatten)]
    margins: Margins,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    more: M,
}

impl<'a, G: Serialize, M: Serialize> GameJson<'a, G, M> {
    /// `of_move` gives the further fields for the move at an index.
    pub(crate) fn extended(record: &'a Record, more: G, of_move: impl Fn(usize) -> M) -> Self {
        let (game, turns) = (&record.game, record.turns.iter().enumerate());
        let tags = record.tags();
        let status = game.outcome().map(|outcome| outcome.to_string());
        Self {
            version: VERSION,
            white: record.player(Color::White),
            black: record.player(Color::Black),
            tags: tags
                .filter(|(name, _)| !["White", "Black"].contains(name))
                .collect(),
            rules: record.rules.to_string(),
            start: game.start().to_string(),
            comment: &record.comment,
            moves: turns
                .map(|(index, turn)| move_json(turn, of_move(index)))
                .collect(),
            result: record.result.to_string(),
            status: status.unwrap_or_else(|| "ongoing".to_owned()),
            r#final: game.position().to_string(),
            more,
        }
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

impl<'a> GameJson<'a> {
    /// The game with a label on each move.
    pub(crate) fn labelled(record: &'a Record) -> Self {
        let (mut json, game) = (Self::extended(record, (), |_| ()), &record.game);
        label(&mut json.moves, &record.turns, *game.start(), game.rules());
        json
    }
}

fn label(line: &mut [MoveJson], turns: &[AnnotatedMove], mut position: Position, rules: &Rules) {
    for (index, (json, turn)) in line.iter_mut().zip(turns).enumerate() {
        json.label = move_label(&position);
        for (json, other) in json.variations.iter_mut().zip(turn.variations()) {
            label(json, other, position, rules);
        }
        if index + 1 < turns.len() {
            position = position.after(turn.played, rules);
        }
    }
}

fn move_json<M>(turn: &AnnotatedMove, more: M) -> MoveJson<'_, M> {
    let lines = turn.variations.iter();
    MoveJson {
        r#move: turn.played.text().collect(),
        label: String::new(),
        glyphs: &turn.glyphs,
        comment: &turn.comment,
        margins: turn.margins.clone(),
        variations: lines
            .map(|line| line.iter().map(|turn| move_json(turn, ())).collect())
            .collect(),
        more,
    }
}
