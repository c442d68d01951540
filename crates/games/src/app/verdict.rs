//! What the board says of each position of a reviewed game, and of a second try at a mistake.

use std::collections::BTreeMap;

use mylly_engine::analysis::{Analysis, Review, Step, phase};
use mylly_rules::{Assessment, Move, Rules};
use serde::Serialize;

use super::why::reasons;
use crate::report::wording;
use crate::words::Phrase;

const SHOWN_PLIES: usize = 8;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Verdict {
    position: String,
    phase: &'static str,
    standing: Phrase,
    /// This is about the move that was played here.
    mistake: Option<Mistake>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Mistake {
    blame: Phrase,
    why: Vec<Phrase>,
    best_line: Vec<String>,
    /// This begins with the mistake, and shows how it is punished.
    played_line: Vec<String>,
    /// Every legal move is here.
    grades: BTreeMap<String, Grade>,
}

/// This says how well another move does in the place of a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Grade {
    Right,
    LikelyRight,
    Unclear,
    LikelyWrong,
    Wrong,
}

impl Grade {
    /// An estimate counts as right only in the third of the way from the mistake to the best that
    /// is nearest to the best. So no move is praised for lying just across a verdict's border.
    fn of(tried: Assessment, best: Assessment, mistake: Assessment) -> Self {
        let keeps = tried.verdict() >= best.verdict();
        if tried.value().is_some() && best.value().is_some() {
            return if keeps { Self::Right } else { Self::Wrong };
        }
        let (fall, whole) = (
            best.height() - tried.height(),
            best.height() - mistake.height(),
        );
        match fall / whole.max(f64::EPSILON) * 3.0 {
            ..=1.0 if keeps => Self::LikelyRight,
            2.0.. => Self::LikelyWrong,
            _ => Self::Unclear,
        }
    }
}

impl Verdict {
    pub(super) fn all_in(review: &Review, rules: &Rules) -> Vec<Self> {
        let analyses = review.steps.iter().map(|it| &it.before);
        let analyses = Vec::from_iter(analyses.chain([&review.end]));
        let verdict = |(index, analysis): (usize, &&Analysis)| Self {
            position: analysis.position.to_string(),
            phase: phase(&analysis.position, rules),
            standing: wording::standing(analysis),
            mistake: (review.steps.get(index))
                .and_then(|step| Mistake::of(step, analyses[index + 1], rules)),
        };
        analyses.iter().enumerate().map(verdict).collect()
    }
}

impl Mistake {
    fn of(step: &Step, next: &Analysis, rules: &Rules) -> Option<Self> {
        let (blame, before) = (wording::blame(step)?, &step.before);
        let shown = |line: &[Move]| line.iter().take(SHOWN_PLIES).map(Move::to_string).collect();
        let grade = |&(turn, tried): &(Move, Assessment)| {
            // Where only the position's value is known, the search's choice is still the best that we have.
            let best = if tried.value().is_some() {
                before.assessment
            } else {
                before.moves[0].1
            };
            (turn.to_string(), Grade::of(tried, best, step.after))
        };
        let played_line = [&[step.played], &next.line[..]].concat();
        Some(Self {
            blame,
            why: reasons(&before.position, before.line[0], &played_line, rules),
            best_line: shown(&before.line),
            played_line: shown(&played_line),
            grades: before.moves.iter().map(grade).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::Value;

    use super::*;

    #[test]
    fn estimates_that_lie_close_together_get_the_same_grade() {
        use Assessment::{Estimate, Exact};
        let grade = |tried| Grade::of(tried, Estimate(0), Estimate(-141));
        assert_eq!(
            [-5, -70, -138, -141].map(Estimate).map(grade),
            [
                Grade::LikelyRight,
                Grade::Unclear,
                Grade::LikelyWrong,
                Grade::LikelyWrong
            ]
        );
        let [draw, loss] = [Value::Draw, Value::Loss(None)].map(Exact);
        let grades = [draw, loss].map(|tried| Grade::of(tried, draw, loss));
        assert_eq!(grades, [Grade::Right, Grade::Wrong]);
    }
}
