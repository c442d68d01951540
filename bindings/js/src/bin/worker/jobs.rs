//! Runs the searches and jobs of the site's board, each on a fiber of its own.

use std::cell::RefCell;
use std::thread::LocalKey;

use mylly_engine::analysis::Analyst;
use mylly_engine::search::{Control, Limits};
use mylly_engine::{Engine, Options};
use mylly_games::app::{
    Adviser, Fallible, MoveSearch, PuzzleChoice, Question, RecordJson, Reviewer,
};
use mylly_games::play::Player;
use mylly_js::{GameText, MoveOrder};
use mylly_rules::Game;
use serde::{Deserialize, Serialize};

use crate::files::{self, Needs};
use crate::platform::Worker;

/// A review searches this many nodes for each position, as in `mylly gui`.
const REVIEW_NODES: u64 = 16_000;

/// Each but `Move` has the body of the request of its name. A game goes before it, if one is searched.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    Move(MoveOrder),
    Advise(GameText, Question),
    Review(GameText, RecordJson),
    Puzzle(PuzzleChoice),
}

// Idle engines are kept, since a new one has an empty hash table.
thread_local! {
    static PLAYERS: RefCell<Vec<Engine>> = RefCell::default();
    static ANALYSTS: RefCell<Vec<Analyst>> = RefCell::default();
    static REVIEWERS: RefCell<Vec<Reviewer>> = RefCell::default();
}

fn lend<T, R>(
    idle: &'static LocalKey<RefCell<Vec<T>>>,
    new: impl FnOnce(Engine) -> T,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut engine = (idle.with_borrow_mut(Vec::pop)).unwrap_or_else(|| new(Engine::new(&Worker)));
    let result = work(&mut engine);
    idle.with_borrow_mut(|it| it.push(engine));
    result
}

/// Only the network is needed. Without a book the values are estimates, and are shown as such.
fn provide(game: &Game, needs: Needs, control: &Control) -> Fallible {
    if needs != Needs::Nothing {
        files::provide(game, Needs::Network, control)?;
        let _ = files::provide(game, needs, control);
    }
    Ok(())
}

fn send(id: u32, reply: impl Serialize) {
    #[derive(Serialize)]
    struct Progress<T> {
        progress: (u32, T),
    }
    mylly_js::post(&Progress {
        progress: (id, reply),
    });
}

impl Job {
    /// Each reply is posted as the progress of request `id`.
    pub fn run(self, id: u32, control: &Control) -> Fallible {
        match self {
            Self::Move(order) => {
                let search = MoveSearch {
                    player: Player::Level(order.level),
                    game: order.game.read_past_draws()?,
                    limits: Limits {
                        move_time: order.move_time,
                        clocks: order.clocks,
                        increments: order.increments,
                        moves_to_go: order.moves_to_go,
                        ..Limits::default()
                    },
                    seed: order.seed.parse()?,
                };
                let mut options = Options::default();
                options.skill = order.level;
                provide(&search.game, Needs::BooksLater.under(&options), control)?;
                let turn = lend(&PLAYERS, |it| it, |it| search.run(it, control))?;
                send(id, turn.to_string());
            }
            Self::Advise(game, question) => {
                let game = game.read_past_draws()?;
                provide(&game, Needs::Books, control)?;
                lend(&ANALYSTS, Analyst::new, |analyst| {
                    let send = |advice| send(id, advice);
                    let mut adviser = Adviser::new(&game, &question, analyst, control, &send);
                    adviser.search(analyst);
                    adviser.report(true);
                });
            }
            Self::Review(..) if !cfg!(feature = "review") => unreachable!("it has its own Worker"),
            Self::Review(game, record) => {
                provide(&game.read()?, Needs::Books, control)?;
                let limits = Limits::default().nodes(REVIEW_NODES);
                let new = |engine| Reviewer::new(Analyst::new(engine), limits);
                lend(&REVIEWERS, new, |reviewer| {
                    reviewer.review(record, control, |update| send(id, update))
                })?;
            }
            Self::Puzzle(choice) => send(id, choice.shipped().ok_or("there is no such puzzle")?),
        }
        Ok(())
    }
}
