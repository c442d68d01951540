//! Reviews a game for the page, as `mylly analyse` does.

use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::line::check_length;
use super::outlet::{Outcome, Outlet};
use super::sheet::{read_one, sheet};
use crate::analysis::{Analyst, Review};
use crate::search::Limits;
use crate::web::report::{GameView, annotated, remove_review};

pub(super) struct Reviewer {
    analyst: Analyst,
    limits: Limits,
    /// The last request and its answer, so that a reload does not start again.
    last: Option<(Vec<u8>, Value)>,
}

impl Reviewer {
    pub(super) fn new(analyst: Analyst, limits: Limits) -> Self {
        Self {
            analyst,
            limits,
            last: None,
        }
    }

    /// Sends the progress, and then the review of the sheet `text`.
    pub(super) fn review(&mut self, text: &[u8], outlet: &Outlet) -> Outcome {
        if let Some((_, answer)) = self.last.as_ref().filter(|(asked, _)| asked == text) {
            outlet.send(answer);
            return Ok(());
        }
        let mut record = read_one(text)?;
        remove_review(&mut record);
        let total = record.turns.len();
        check_length(total)?;
        let on_move = |done| {
            outlet.send(&json!({ "done": done, "total": total }));
            match outlet.control.is_stopped() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let Some(review) = Review::until(&record.game, &mut self.analyst, &self.limits, on_move)
        else {
            return Ok(());
        };
        let review = review.with_book(record.book_plies());
        let answer = json!({
            "review": GameView::of(&record, &review, ""),
            "annotated": sheet(&annotated(&record, &review))?,
            "faults": self.analyst.take_faults(),
        });
        outlet.send(&answer);
        self.last = Some((text.to_vec(), answer));
        Ok(())
    }
}
