//! A review written into its record, for PGN, and taken out of it again.

use std::sync::LazyLock;

use itertools::Itertools;
use mylly_engine::analysis::{Review, Step};
use mylly_rules::Move;
use regex_lite::Regex;

use super::wording;
use crate::records::{AnnotatedMove, Record};

/// The glyphs of `?` and `??`.
const MISTAKE: u8 = 2;
const BLUNDER: u8 = 4;
const VARIATION_PLIES: usize = 6;
/// A value has the form of PGN's commands, so that a later analysis can replace it.
const VALUE_COMMAND: &str = "[%value ";
/// These follow a remark if the sign or the best line was there before it, and so is somebody else's.
const KEPT_SIGN: &str = " [%kept sign]";
const KEPT_LINE: &str = " [%kept line]";

/// Compiles `text` with its capitals written out. The patterns match all that any release has
/// written, since users keep those files.
fn pattern(text: &str) -> Regex {
    let parts = [
        ("BLAME", "(?:probably )?throws away (?<what>WHAT)"),
        ("WHAT", "the (?:win and the draw|win|draw)"),
        ("NUMBERED", r"\d+\.+ MOVE"),
        ("MOVE", "[a-g1-7x-]+"),
        ("SIDE", "(?:White|Black)"),
        ("VALUE", r"(?:(?:win|draw|loss)(?: in \d+)?|[+-]\d+\.\d\d)"),
    ];
    let written_out = |text: String, &(name, part)| text.replace::<&str>(name, part);
    let text = parts.iter().fold(text.to_owned(), written_out);
    Regex::new(&text).expect("the pattern is valid")
}

static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[%value VALUE\]"));
static MOVE_REMARK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"This BLAME\. Best was (?<best>MOVE) \(VALUE\)\.(?: \[%kept (?:sign|line)\])*")
});
static GAME_REMARK: LazyLock<Regex> = LazyLock::new(|| {
    let sentences = [
        r"The deciding move is SIDE's NUMBERED, which BLAME\. Best was MOVE\.",
        r"The game was decided (?:at|between NUMBERED and) NUMBERED, where SIDE (?:probably )?threw away WHAT(?:, perhaps with NUMBERED)?\.",
        r"No move stands out as the one that decided the game\.",
        r"No move decided the game: it was (?:probably )?(?:drawn|won for SIDE) (?:throughout|from the end of its opening)\.",
        r"Values are exact\.",
        r"Values and verdicts are estimates by the search, in men(?:, but exact for \d+ moves?)?\.",
        r"With the tables of `mylly solve` they are exact\.",
    ];
    pattern(&sentences.join("|"))
});

/// Takes out the values, signs, remarks and lines of any earlier review. What people wrote stays.
pub fn remove_review(record: &mut Record) {
    remove_all(&GAME_REMARK, &mut record.comment);
    for turn in &mut record.turns {
        for remark in MOVE_REMARK.captures_iter(&turn.comment) {
            let glyph = match &remark["what"] {
                "the win" => MISTAKE,
                _ => BLUNDER,
            };
            if !remark[0].contains(KEPT_SIGN) {
                turn.glyphs.retain(|&it| it != glyph);
            }
            let best = remark["best"].parse::<Move>().ok();
            // A line that somebody has annotated or made longer has become his.
            let is_ours = |line: &Vec<AnnotatedMove>| {
                line.first().map(AnnotatedMove::played) == best
                    && line.len() <= VARIATION_PLIES
                    && line.iter().all(|it| *it == AnnotatedMove::plain(it.played))
            };
            let ours = turn.variations.iter().rposition(is_ours);
            if let Some(index) = ours.filter(|_| !remark[0].contains(KEPT_LINE)) {
                turn.variations.remove(index);
            }
        }
        remove_all(&MOVE_REMARK, &mut turn.comment);
        remove_all(&VALUE, &mut turn.comment);
    }
}

fn remove_all(pattern: &Regex, comment: &mut String) {
    let rest = pattern.split(comment).map(str::trim);
    *comment = rest.filter(|part| !part.is_empty()).join(" ");
}

/// Each mistake gets its sign, a comment, and the best line as a variation. Nothing is taken out,
/// so [`remove_review`] comes first.
pub fn annotated(record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    for (turn, step) in record.turns.iter_mut().zip(&review.steps) {
        annotate(turn, step);
    }
    for remark in [
        wording::decision(review).to_string(),
        wording::certainty_with_advice(&record, review),
    ] {
        add_remark(&mut record.comment, &remark);
    }
    record
        .tags
        .entry("Annotator".into())
        .or_insert("mylly".into());
    record
}

fn annotate(turn: &mut AnnotatedMove, step: &Step) {
    let Some(blame) = wording::blame(step) else {
        return;
    };
    let (before, best) = (&step.before, step.before.line[0]);
    let mut remark = format!("This {blame}. Best was {best} ({}).", before.assessment);
    let glyph = match wording::sign(step) {
        "?" => MISTAKE,
        _ => BLUNDER,
    };
    if turn.glyphs.contains(&glyph) {
        remark += KEPT_SIGN;
    } else {
        turn.glyphs.insert(0, glyph);
    }
    let begins_with_best = |line: &[AnnotatedMove]| line.iter().take(1).any(|it| it.played == best);
    if turn.variations().any(begins_with_best) {
        remark += KEPT_LINE;
    } else {
        let line = before.line.iter().take(VARIATION_PLIES).copied();
        turn.variations
            .push(line.map(AnnotatedMove::plain).collect());
    }
    add_remark(&mut turn.comment, &remark);
}

/// Each move that a player chose gets its value.
pub fn with_values(record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    let turns = record.turns.iter_mut().zip(&review.steps);
    for (turn, step) in turns.skip(review.book_plies) {
        let command = format!("{VALUE_COMMAND}{}]", step.after);
        add_remark(&mut turn.comment, &command);
    }
    record
}

fn add_remark(comment: &mut String, remark: &str) {
    *comment = format!("{comment} {remark}").trim_start().to_owned();
}
