//! Reviews a game for the page, as `mylly analyse` does.

use std::ops::ControlFlow;

use mylly_engine::analysis::{Analyst, Review};
use mylly_engine::search::{Control, Limits};
use mylly_rules::Color;
use serde::Serialize;

use super::Fallible;
use super::line::check_length;
use super::records::RecordJson;
use super::verdict::Verdict;
use crate::report::{ReviewView, annotated, remove_review, wording};
use crate::words::Phrase;

const OPENING_TURNS: usize = 2;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    review: ReviewView,
    annotated: RecordJson,
    faults: Vec<String>,
    /// There is one for each frame.
    verdicts: Vec<Verdict>,
    /// Some mistakes are known only to lie within a span of moves. These are their likeliest moves.
    spans: Vec<usize>,
    decision: Phrase,
    summary: Vec<Phrase>,
    /// Games that have this in common began alike, but for the board's symmetries.
    opening: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ReviewUpdate {
    Progress { done: usize, total: usize },
    Done(Box<Reviewed>),
}

pub struct Reviewer {
    analyst: Analyst,
    limits: Limits,
    /// The last game is kept with its review, so that a reload does not start again.
    last: Option<(RecordJson, Reviewed)>,
}

impl Reviewer {
    pub fn new(analyst: Analyst, limits: Limits) -> Self {
        Self {
            analyst,
            limits,
            last: None,
        }
    }

    /// Sends the progress, and then the review, unless it is stopped.
    pub fn review(
        &mut self,
        game: RecordJson,
        control: &Control,
        send: impl Fn(ReviewUpdate),
    ) -> Fallible {
        if self.last.as_ref().is_none_or(|(last, _)| *last != game) {
            let mut record = game.read()?;
            remove_review(&mut record);
            let total = record.turns.len();
            check_length(total)?;
            let on_move = |done| {
                send(ReviewUpdate::Progress { done, total });
                match control.is_stopped() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            let Some(review) =
                Review::until(&record.game, &mut self.analyst, &self.limits, on_move)
            else {
                return Ok(());
            };
            let review = review.with_book(record.book_plies());
            let reviewed = Reviewed {
                review: ReviewView::of(&record, &review, ""),
                annotated: RecordJson::of(&annotated(&record, &review))?,
                faults: self.analyst.take_faults(),
                verdicts: Verdict::all_in(&review, record.game.rules()),
                spans: review.spans.iter().map(|it| it.likeliest).collect(),
                decision: wording::decision(&review),
                summary: [wording::ending(&record, &review)]
                    .into_iter()
                    .chain(Color::BOTH.map(|it| wording::player_summary(&record, &review, it)))
                    .chain([wording::certainty(&review)])
                    .collect(),
                opening: (record.game.positions().get(OPENING_TURNS))
                    .map(|it| it.canonical().to_string()),
            };
            self.last = Some((game, reviewed));
        }
        if let Some((_, reviewed)) = &self.last {
            send(ReviewUpdate::Done(reviewed.clone().into()));
        }
        Ok(())
    }
}
