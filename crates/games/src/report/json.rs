//! Values as JSON, for `analyse`, the report's page and the board. A review is one line: a record's
//! object, with values added.

use std::io::{self, Write};

use mylly_engine::analysis::{Analysis, Curse, Review, Span, Thrown};
use mylly_rules::{Assessment, Color, Move, Value};
use serde::Serialize;

use super::wording::value_text;
use crate::records::{GameJson, Record};

#[derive(Serialize)]
struct AnalysisJson {
    side: &'static str,
    before: ValueJson,
    best: Option<String>,
    line: Vec<String>,
}

impl From<&Analysis> for AnalysisJson {
    fn from(analysis: &Analysis) -> Self {
        Self {
            side: analysis.position.side_to_move().word(),
            before: ValueJson::new(analysis.assessment, analysis.curse()),
            best: analysis.line.first().map(Move::to_string),
            line: analysis.line.iter().map(Move::to_string).collect(),
        }
    }
}

#[derive(Serialize)]
struct StepJson {
    #[serde(flatten)]
    analysis: AnalysisJson,
    after: ValueJson,
    mark: Option<&'static str>,
}

fn mark(thrown: Thrown) -> &'static str {
    match thrown {
        Thrown::Win => "threw-win",
        Thrown::Draw => "threw-draw",
    }
}

#[derive(Serialize)]
struct SpanJson {
    side: &'static str,
    mark: &'static str,
    first: usize,
    last: usize,
    likeliest: usize,
    exact: bool,
}

impl From<&Span> for SpanJson {
    fn from(span: &Span) -> Self {
        Self {
            side: span.side.word(),
            mark: mark(span.thrown),
            first: span.first,
            last: span.last,
            likeliest: span.likeliest,
            exact: span.is_sure,
        }
    }
}

#[derive(Serialize)]
struct PlayerJson {
    moves: usize,
    wins_thrown: usize,
    draws_thrown: usize,
}

#[derive(Serialize)]
struct Summary {
    white: PlayerJson,
    black: PlayerJson,
}

#[derive(Serialize)]
struct ReviewJson {
    exact: bool,
    decisive: Option<usize>,
    spans: Vec<SpanJson>,
    summary: Summary,
    next: AnalysisJson,
}

pub fn write_json(record: &Record, review: &Review, out: &mut impl Write) -> io::Result<()> {
    let [white, black] = Color::BOTH.map(|side| PlayerJson {
        moves: review.steps_of(side).count(),
        wins_thrown: review.throw_count(side, Thrown::Win),
        draws_thrown: review.throw_count(side, Thrown::Draw),
    });
    let whole = ReviewJson {
        exact: review.is_exact(),
        decisive: review.decisive,
        spans: review.spans.iter().map(SpanJson::from).collect(),
        summary: Summary { white, black },
        next: (&review.end).into(),
    };
    let of_move = |index: usize| {
        let step = &review.steps[index];
        StepJson {
            analysis: (&step.before).into(),
            after: ValueJson::new(step.after, step.before.curse_of(step.played)),
            mark: step.thrown.map(mark),
        }
    };
    GameJson::extended(record, whole, of_move).write(out)
}

/// A value is seen from the side to move.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct ValueJson {
    #[cfg_attr(test, ts(type = r#""win" | "draw" | "loss""#))]
    value: String,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    /// Only an estimate has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
    /// Only a draw by rule that would else be won or lost has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = r#""cursed-win" | "blessed-loss""#))]
    curse: Option<Curse>,
}

impl ValueJson {
    fn new(assessment: Assessment, curse: Option<Curse>) -> Self {
        let cp = match assessment {
            Assessment::Estimate(cp) => Some(cp),
            _ => None,
        };
        Self {
            value: Value::from(assessment.verdict()).to_string(),
            exact: assessment.is_exact(),
            plies: assessment.plies(),
            cp,
            curse,
        }
    }
}

/// This adds a value's words for people, such as `win in 3` or `+0.35`.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ShownValue {
    text: String,
    #[serde(flatten)]
    value: ValueJson,
}

impl ShownValue {
    pub(crate) fn new(assessment: Assessment, curse: Option<Curse>) -> Self {
        Self {
            text: value_text(assessment, curse),
            value: ValueJson::new(assessment, curse),
        }
    }
}
