//! Reviews several games at once, each on one thread, so that no review depends on their number.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use mylly_engine::analysis::{Analyst, Review};
use mylly_engine::search::Limits;
use mylly_games::records::Record;
use mylly_games::report::remove_review;
use rayon::ThreadPool;

use crate::cli::games::sources::Found;
use crate::cli::meter::Meter;

/// So many games for each thread may wait their turn to be printed, behind one that takes long.
const BACKLOG: usize = 8;

/// A game without any earlier review, its new one, and what went wrong meanwhile.
type Reviewed = (Record, Review, Vec<String>);

enum Update {
    Moves(usize),
    Done(Box<Reviewed>),
}

pub(super) struct Reviewers {
    pool: ThreadPool,
    /// Each thread of the pool has its own.
    analysts: Arc<[Mutex<Analyst>]>,
    limits: Limits,
}

/// A review that has been asked for. Dropping it calls off the work.
pub(super) struct Pending {
    pub(super) file: String,
    pub(super) number: u64,
    moves: usize,
    updates: Receiver<Update>,
}

impl Reviewers {
    pub(super) fn new(
        pool: ThreadPool,
        new_analyst: impl Fn() -> anyhow::Result<Analyst>,
        limits: Limits,
    ) -> anyhow::Result<Self> {
        let analysts = (0..pool.current_num_threads()).map(|_| new_analyst().map(Mutex::new));
        Ok(Self {
            analysts: analysts.collect::<Result<_, _>>()?,
            pool,
            limits,
        })
    }

    /// How many reviews should be asked for ahead, to keep every thread at work.
    pub(super) fn backlog(&self) -> usize {
        BACKLOG * self.analysts.len()
    }

    pub(super) fn begin(&self, found: Found) -> Pending {
        let (mut record, (sender, updates)) = (found.record, channel());
        let (analysts, limits) = (self.analysts.clone(), self.limits.clone());
        let moves = record.game.moves().len();
        self.pool.spawn_fifo(move || {
            let own = &analysts[rayon::current_thread_index().unwrap_or(0)];
            let mut analyst = own.lock().expect("no reviewer has panicked");
            remove_review(&mut record);
            let on_move = |done| match sender.send(Update::Moves(done)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            if let Some(review) = Review::until(&record.game, &mut analyst, &limits, on_move) {
                let review = review.with_book(record.book_plies());
                let done = Update::Done(Box::new((record, review, analyst.take_faults())));
                // Nobody waits for it any more if the output has been closed.
                let _ = sender.send(done);
            }
        });
        Pending {
            file: found.file.to_owned(),
            number: found.number,
            moves,
            updates,
        }
    }
}

impl Pending {
    /// Shows a bar meanwhile, on a terminal.
    pub(super) fn wait(self) -> Reviewed {
        let (meter, news) = (Meter::on_terminal(), || {
            format!("analysing game {}", self.number)
        });
        loop {
            match (self.updates.recv().expect("each review ends"), &meter) {
                (Update::Done(reviewed), _) => return *reviewed,
                (Update::Moves(done), Some(meter)) => {
                    meter.count(done as u64, self.moves as u64, news)
                }
                (Update::Moves(_), None) => {}
            }
        }
    }
}
