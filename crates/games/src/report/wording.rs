//! The sentences that the text and the web page share.

use mylly_engine::analysis::{Analysis, Review, Span, Step, Thrown};
use mylly_rules::{Color, Move, Wdl, explain_outcome};

use crate::records::{GameResult, Record, move_label};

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

pub(super) fn certainty(record: &Record, review: &Review) -> String {
    match review.exact_steps() {
        _ if review.is_exact() => "Values are exact.".to_owned(),
        0 if record.rules().as_classic().is_none() => {
            "Values and verdicts are estimates by the search, in men.".to_owned()
        }
        0 => "Values and verdicts are estimates by the search, in men. \
              With the tables of `mylly solve` they are exact."
            .to_owned(),
        exact => format!(
            "Values and verdicts are estimates by the search, in men, but exact for {}.",
            counted(exact, "move")
        ),
    }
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
pub(super) fn blame(step: &Step) -> Option<String> {
    let what = loss(step.thrown?, step.after.verdict() == Wdl::Loss);
    let hedge = hedge(step.is_exact());
    Some(format!("{hedge}throws away {what}"))
}

fn loss(thrown: Thrown, loses: bool) -> &'static str {
    match thrown {
        Thrown::Win if loses => "the win and the draw",
        Thrown::Win => "the win",
        Thrown::Draw => "the draw",
    }
}

/// Such as `between 5. d6 and 14. c4`, or `at 5. d6`.
fn whereabouts(review: &Review, span: &Span) -> String {
    let [first, last] = [span.first, span.last].map(|index| numbered(&review.steps[index]));
    match span.first == span.last {
        true => format!("at {first}"),
        false => format!("between {first} and {last}"),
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
pub(super) fn standing(analysis: &Analysis) -> String {
    let hedge = hedge(analysis.assessment.is_exact());
    match result_with_best_play(analysis) {
        GameResult::Win(side) => format!("{hedge}won for {side}"),
        _ => format!("{hedge}drawn"),
    }
}

/// Keep the patterns of `annotation.rs` in step with this and with [`certainty`].
pub(super) fn decision(review: &Review) -> String {
    if let Some(span) = review.decisive_span() {
        let (hedge, what) = (hedge(span.is_sure), loss(span.thrown, span.loses));
        let guess = match span.first == span.last {
            true => String::new(),
            false => format!(", perhaps with {}", numbered(&review.steps[span.likeliest])),
        };
        let (side, place) = (span.side, whereabouts(review, span));
        return format!(
            "The game was decided {place}, where {side} {hedge}threw away {what}{guess}."
        );
    }
    let Some(step) = review.decisive.map(|index| &review.steps[index]) else {
        let end = result_with_best_play(&review.end);
        if review
            .steps
            .iter()
            .skip(review.book_plies)
            .any(|step| result_with_best_play(&step.before) != end)
        {
            return "No move stands out as the one that decided the game.".to_owned();
        }
        let since = match review.book_plies {
            0 => "throughout",
            _ => "from the end of its opening",
        };
        return format!(
            "No move decided the game: it was {} {since}.",
            standing(&review.end)
        );
    };
    format!(
        "The deciding move is {}'s {}, which {}. Best was {}.",
        step.mover(),
        numbered(step),
        blame(step).unwrap_or_default(),
        step.before.line[0],
    )
}

pub(super) fn ending(record: &Record, review: &Review) -> String {
    let standing = standing(&review.end);
    match (record.game.outcome(), record.result) {
        (Some(outcome), _) => format!("{}.", explain_outcome(outcome, record.rules())),
        (None, GameResult::Unfinished) => {
            format!("The record stops in a position that is {standing}.")
        }
        (None, result) => format!("The game ended {result} in a position that is {standing}."),
    }
}

pub(super) fn player_summary(record: &Record, review: &Review, side: Color) -> String {
    let name = record.player(side);
    let name = name.map_or(side.to_string(), |name| format!("{side} ({name})"));
    let throws = [(Thrown::Win, "win"), (Thrown::Draw, "draw")].map(|(what, noun)| {
        let mut moves: Vec<_> = review.throws(side, what).map(numbered).collect();
        moves.extend(
            review
                .spans_of(side, what)
                .map(|it| whereabouts(review, it)),
        );
        let count = counted(moves.len(), noun);
        (!moves.is_empty()).then(|| format!("{count} ({})", moves.join(", ")))
    });
    let mut steps = review.steps_of(side);
    let is_sure = match throws {
        [None, None] => steps.all(Step::is_exact),
        _ => {
            steps.all(|step| step.thrown.is_none() || step.is_exact())
                && (review.spans.iter()).all(|span| span.side != side || span.is_sure)
        }
    };
    let hedge = hedge(is_sure);
    let thrown = match throws {
        [None, None] => "nothing".to_owned(),
        [Some(wins), Some(draws)] => format!("{wins} and {draws}"),
        [Some(one), None] | [None, Some(one)] => one,
    };
    let moves = counted(review.steps_of(side).count(), "move");
    format!("{name} made {moves} and {hedge}threw away {thrown}.")
}

fn hedge(is_sure: bool) -> &'static str {
    if is_sure { "" } else { "probably " }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
