//! Reviews a game for the page, as `mylly analyse` does.

use std::ops::ControlFlow;

use mylly_engine::analysis::{Analyst, Review};
use mylly_engine::search::{Control, Limits};
use serde::Serialize;

use super::Fallible;
use super::line::check_length;
use super::records::RecordJson;
use crate::report::{ReviewView, annotated, remove_review};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    review: ReviewView,
    annotated: RecordJson,
    faults: Vec<String>,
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
            };
            self.last = Some((game, reviewed));
        }
        if let Some((_, reviewed)) = &self.last {
            send(ReviewUpdate::Done(reviewed.clone().into()));
        }
        Ok(())
    }
}
