//! Runs the searches of the class `Engine`, one after another.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mylly_engine::search::{Control, Limits, Line, Report};
use mylly_engine::{Engine, Event};
use mylly_games::app::Fallible;
use mylly_js::GameText;
use mylly_rules::{Move, Score, Value};
use serde_json::json;

use crate::fibers::{self, Queue};
use crate::files::{self, Needs};
use crate::messages::{Outgoing, SearchOptions};
use crate::platform::Worker;

pub struct Search {
    pub id: u32,
    pub game: GameText,
    pub options: Box<SearchOptions>,
    pub control: Arc<Control>,
}

/// Returns where the searches go.
pub fn serve() -> Rc<Queue<Search>> {
    let queue = Rc::<Queue<Search>>::default();
    let searches = queue.clone();
    fibers::spawn(move || {
        let mut engine = Engine::new(&Worker);
        loop {
            let search = fibers::wait_for(|| searches.pop());
            match search.run(&mut engine) {
                Ok(report) => Outgoing::Done(search.id, as_json(&report)).post(),
                Err(why) => Outgoing::Refused(search.id, why.to_string()).post(),
            }
        }
    });
    queue
}

impl Search {
    fn run(&self, engine: &mut Engine) -> Fallible<Report> {
        let (game, options) = (self.game.read()?, &self.options);
        for (name, value) in &options.settings {
            engine.set_option(name, value)?;
        }
        let needs = Needs::BooksLater.under(engine.options());
        files::provide(&game, needs, &self.control)?;
        let limits = Limits {
            depth: options.depth,
            nodes: options.nodes,
            move_time: options.movetime.map(Duration::from_millis),
            infinite: options.infinite,
            ..Limits::default()
        };
        let mut fault = None;
        let report = engine.search_with(&game, &limits, &self.control, |event| match event {
            Event::Progress(report) => Outgoing::Progress(self.id, as_json(report)).post(),
            Event::Fault(why) => fault = Some(why.to_owned()),
            _ => {}
        });
        fault.map_or(Ok(report), |why| Err(why.into()))
    }
}

/// `lib/engine.js` describes each field.
fn as_json(report: &Report) -> serde_json::Value {
    let line = |line: &Line| {
        let score = match line.assessment.value() {
            Some(Value::Win(plies)) => json!({ "result": "win", "plies": plies }),
            Some(Value::Loss(plies)) => json!({ "result": "loss", "plies": plies }),
            Some(Value::Draw) => json!({ "result": "draw", "plies": null }),
            None => match line.score() {
                Score::Estimate(cp) => json!({ "cp": cp }),
                _ => unreachable!("a mate is a value"),
            },
        };
        let pv = Vec::from_iter(line.moves.iter().map(Move::to_string));
        json!({ "score": score, "pv": pv })
    };
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "time": report.elapsed.as_millis() as u64,
        "lines": Vec::from_iter(report.lines.iter().map(line)),
    })
}
