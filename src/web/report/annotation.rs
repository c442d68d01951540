//! A review written into its record, for PGN.

use super::wording;
use crate::analysis::Review;
use crate::records::{AnnotatedMove, Record};
use crate::value::Assessment;

/// The glyphs of `?` and `??`.
const MISTAKE: u8 = 2;
const BLUNDER: u8 = 4;
const VARIATION_PLIES: usize = 6;
/// A value has the form of PGN's commands, so that a later analysis can replace it.
pub(crate) const VALUE_COMMAND: &str = "[%value ";

/// Each mistake gets its sign, a comment, and the best line as a variation. Nothing is taken out.
pub(crate) fn annotated(record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    for (turn, step) in record.turns.iter_mut().zip(&review.steps) {
        let Some(blame) = wording::blame(step) else {
            continue;
        };
        let glyph = match wording::sign(step) {
            "?" => MISTAKE,
            _ => BLUNDER,
        };
        if !turn.glyphs.contains(&glyph) {
            turn.glyphs.insert(0, glyph);
        }
        let (before, best) = (&step.before, step.before.line[0]);
        let remark = format!("This {blame}. Best was {best} ({}).", before.assessment);
        add_remark(&mut turn.comment, &remark);
        let begins_with_best =
            |line: &[AnnotatedMove]| line.iter().take(1).any(|it| it.played == best);
        if !turn.variations().any(begins_with_best) {
            let line = before.line.iter().take(VARIATION_PLIES).copied();
            turn.variations
                .push(line.map(AnnotatedMove::plain).collect());
        }
    }
    for remark in [
        wording::decision(review),
        wording::certainty(&record, review),
    ] {
        add_remark(&mut record.comment, &remark);
    }
    record
        .tags
        .entry("Annotator".into())
        .or_insert("mylly".into());
    record
}

/// Each move that a player chose gets its value, in place of any older one.
pub(crate) fn with_values(record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    let turns = record.turns.iter_mut().zip(&review.steps);
    for (turn, step) in turns.skip(review.book_plies) {
        set_value(&mut turn.comment, step.after);
    }
    record
}

fn set_value(comment: &mut String, value: Assessment) {
    let command = format!("{VALUE_COMMAND}{value}]");
    let start = comment.find(VALUE_COMMAND);
    match start.and_then(|start| Some(start..=start + comment[start..].find(']')?)) {
        Some(old) => comment.replace_range(old, &command),
        None => add_remark(comment, &command),
    }
}

/// A record that was annotated before does not get the remark twice.
fn add_remark(comment: &mut String, remark: &str) {
    if !comment.contains(remark) {
        *comment = format!("{comment} {remark}").trim_start().to_owned();
    }
}
