//! An analysis as one line of JSON: a record's object, with values added.

use std::io::{self, Write};

use serde::Serialize;

use crate::analysis::{Analysis, Study, Thrown};
use crate::records::{GameJson, Record};
use crate::rules::{Color, Move};
use crate::value::{Assessment, Value};

#[derive(Serialize)]
struct AssessmentJson {
    value: String,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
}

impl From<Assessment> for AssessmentJson {
    fn from(worth: Assessment) -> Self {
        let cp = match worth {
            Assessment::Estimate(cp) => Some(cp),
            _ => None,
        };
        Self {
            value: Value::from(worth.verdict()).to_string(),
            exact: worth.is_exact(),
            plies: worth.plies(),
            cp,
        }
    }
}

#[derive(Serialize)]
struct StudyJson {
    side: &'static str,
    before: AssessmentJson,
    best: Option<String>,
    line: Vec<String>,
}

impl From<&Study> for StudyJson {
    fn from(study: &Study) -> Self {
        Self {
            side: study.position.side_to_move().word(),
            before: study.worth.into(),
            best: study.line.first().map(Move::to_string),
            line: study.line.iter().map(Move::to_string).collect(),
        }
    }
}

#[derive(Serialize)]
struct StepJson {
    #[serde(flatten)]
    study: StudyJson,
    after: AssessmentJson,
    mark: Option<&'static str>,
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
struct AnalysisJson {
    exact: bool,
    decisive: Option<usize>,
    summary: Summary,
    next: StudyJson,
}

pub(crate) fn write_json(
    record: &Record,
    analysis: &Analysis,
    out: &mut impl Write,
) -> io::Result<()> {
    let [white, black] = Color::BOTH.map(|side| PlayerJson {
        moves: analysis.steps_of(side).count(),
        wins_thrown: analysis.throws(side, Thrown::Win).count(),
        draws_thrown: analysis.throws(side, Thrown::Draw).count(),
    });
    let whole = AnalysisJson {
        exact: analysis.is_exact(),
        decisive: analysis.decisive,
        summary: Summary { white, black },
        next: (&analysis.end).into(),
    };
    let of_move = |index: usize| {
        let step = &analysis.steps[index];
        StepJson {
            study: (&step.before).into(),
            after: step.after.into(),
            mark: step.thrown.map(|thrown| match thrown {
                Thrown::Win => "threw-win",
                Thrown::Draw => "threw-draw",
            }),
        }
    };
    GameJson::extended(record, whole, of_move).write(out)
}
