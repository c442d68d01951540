//! The sentences of a review, which the text, the report and the board share.

use mylly_engine::analysis::{Analysis, Curse, Review, Span, Step, Thrown};
use mylly_rules::{Assessment, Color, Move, Wdl};

use crate::records::{GameResult, Record, move_label};
use crate::words::{Phrase, outcome_phrase};

/// How many moves of a line people are shown.
const SHOWN_PLIES: usize = 6;

pub(super) fn title(record: &Record) -> String {
    let [white, black] = Color::BOTH.map(|side| name(record, side));
    format!("{white} - {black}, {}", record.result)
}

pub(super) fn name(record: &Record, side: Color) -> String {
    record.player(side).map_or(side.to_string(), str::to_owned)
}

/// Where the game comes from, and its rules unless they are the standard ones.
pub(super) fn subtitle(record: &Record, origin: &str) -> String {
    let rules = format!("{} rules", record.rules());
    let rules = Some(rules.as_str()).filter(|&rules| rules != "standard rules");
    let parts = [record.tag("Event"), record.tag("Date"), rules, Some(origin)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(crate) fn certainty(review: &Review) -> Phrase {
    match review.exact_steps() {
        _ if review.is_exact() => Phrase::new("review-exact"),
        0 => Phrase::new("review-estimated"),
        exact => Phrase::new("review-partly-exact").with("count", exact),
    }
}

/// Adds the command that makes the values exact, where none is.
pub(super) fn certainty_with_advice(record: &Record, review: &Review) -> String {
    let text = certainty(review);
    match review.exact_steps() == 0 && !review.is_exact() && record.rules().as_classic().is_some() {
        true => format!("{text} With the tables of `mylly solve` they are exact."),
        false => text.to_string(),
    }
}

/// Such as `win in 3`, `+0.35` or `cursed win`.
pub(super) fn value_text(assessment: Assessment, curse: Option<Curse>) -> String {
    curse.map_or_else(|| assessment.to_string(), |it| it.to_string())
}

pub(super) fn numbered(step: &Step) -> String {
    format!("{} {}", move_label(&step.before.position), step.played)
}

pub(super) fn sign(step: &Step) -> &'static str {
    match step.thrown {
        None => "",
        Some(_) if step.after.verdict() == Wdl::Loss => "??",
        Some(_) => "?",
    }
}

/// What a marked move did, such as `throws away the win`.
pub(crate) fn blame(step: &Step) -> Option<Phrase> {
    let what = loss(step.thrown?, step.after.verdict() == Wdl::Loss);
    Some((Phrase::new("blame").with("what", what)).with("sure", step.is_exact()))
}

fn loss(thrown: Thrown, loses: bool) -> Phrase {
    Phrase::new(match thrown {
        Thrown::Win if loses => "thrown-both",
        Thrown::Win => "thrown-win",
        Thrown::Draw => "thrown-draw",
    })
}

/// Such as `between 5. d6 and 14. c4`, or `at 5. d6`.
fn whereabouts(review: &Review, span: &Span) -> Phrase {
    let [first, last] = [span.first, span.last].map(|index| numbered(&review.steps[index]));
    match span.first == span.last {
        true => Phrase::new("at-move").with("move", first),
        false => (Phrase::new("between-moves").with("first", first)).with("last", last),
    }
}

pub(super) fn short_line(line: &[Move]) -> String {
    let shown = line.iter().take(SHOWN_PLIES).map(Move::to_string);
    let more = (line.len() > SHOWN_PLIES).then(|| "...".to_owned());
    shown.chain(more).collect::<Vec<_>>().join(" ")
}

fn result_with_best_play(analysis: &Analysis) -> GameResult {
    let side = analysis.position.side_to_move();
    match analysis.assessment.verdict() {
        Wdl::Win => GameResult::Win(side),
        Wdl::Draw => GameResult::Draw,
        Wdl::Loss => GameResult::Win(!side),
    }
}

/// Such as `won for White`, or `probably drawn`.
pub(crate) fn standing(analysis: &Analysis) -> Phrase {
    let phrase = match result_with_best_play(analysis) {
        GameResult::Win(side) => Phrase::new("standing-won").with("side", side),
        _ => Phrase::new("standing-drawn"),
    };
    phrase.with("sure", analysis.assessment.is_exact())
}

/// Keep the patterns of `annotation.rs` in step with the English of this and of [`certainty`].
pub(crate) fn decision(review: &Review) -> Phrase {
    if let Some(span) = review.decisive_span() {
        return Phrase::new("decided-in-span")
            .with("place", whereabouts(review, span))
            .with("side", span.side)
            .with("sure", span.is_sure)
            .with("what", loss(span.thrown, span.loses))
            .with("guesses", span.first != span.last)
            .with("move", numbered(&review.steps[span.likeliest]));
    }
    let decisive = review.decisive.map(|index| &review.steps[index]);
    let Some((step, blame)) = decisive.and_then(|step| Some((step, blame(step)?))) else {
        let end = result_with_best_play(&review.end);
        let mut chosen = review.steps.iter().skip(review.book_plies);
        if chosen.any(|step| result_with_best_play(&step.before) != end) {
            return Phrase::new("decided-unclear");
        }
        return Phrase::new("decided-by-none")
            .with("standing", standing(&review.end))
            .with("book", review.book_plies > 0);
    };
    Phrase::new("decided-by-move")
        .with("side", step.mover())
        .with("move", numbered(step))
        .with("blame", blame)
        .with("best", step.before.line[0])
}

pub(crate) fn ending(record: &Record, review: &Review) -> Phrase {
    let phrase = match (record.game.outcome(), record.result) {
        (Some(outcome), _) => {
            return Phrase::new("sentence").with("text", outcome_phrase(outcome, record.rules()));
        }
        (None, GameResult::Unfinished) => Phrase::new("record-stops"),
        (None, result) => match termination(record) {
            Some(reason) => Phrase::new("game-ended-by").with("reason", reason),
            None => Phrase::new("game-ended"),
        }
        .with("result", result.to_string()),
    };
    phrase.with("standing", standing(&review.end))
}

/// Says why a game ended before the rules ended it, if its tags do.
fn termination(record: &Record) -> Option<Phrase> {
    let tags = ["TerminationDetails", "Termination"].into_iter();
    let mut phrases = tags.filter_map(|name| {
        let word = record.tag(name)?.split(' ').next()?.to_lowercase();
        Some(Phrase::new(format!("termination-{word}")))
    });
    phrases.find(Phrase::exists)
}

pub(crate) fn player_summary(record: &Record, review: &Review, side: Color) -> Phrase {
    let name = match record.player(side) {
        Some(name) => (Phrase::new("side-with-name").with("side", side)).with("name", name),
        None => Phrase::new(side.word()),
    };
    let throws =
        [(Thrown::Win, "thrown-wins"), (Thrown::Draw, "thrown-draws")].map(|(what, id)| {
            let plain = |step| Phrase::plain(numbered(step));
            let spans = review
                .spans_of(side, what)
                .map(|it| whereabouts(review, it));
            let moves = Vec::from_iter(review.throws(side, what).map(plain).chain(spans));
            let phrase = Phrase::new(id).with("count", moves.len());
            (!moves.is_empty()).then(|| phrase.with("moves", moves))
        });
    let mut steps = review.steps_of(side);
    let is_sure = match throws {
        [None, None] => steps.all(Step::is_exact),
        _ => {
            steps.all(|step| step.thrown.is_none() || step.is_exact())
                && (review.spans.iter()).all(|span| span.side != side || span.is_sure)
        }
    };
    let thrown = match throws {
        [None, None] => Phrase::new("thrown-nothing"),
        [Some(wins), Some(draws)] => (Phrase::new("both").with("one", wins)).with("other", draws),
        [Some(one), None] | [None, Some(one)] => one,
    };
    Phrase::new("player-summary")
        .with("name", name)
        .with("count", review.steps_of(side).count())
        .with("sure", is_sure)
        .with("thrown", thrown)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
