//! Serves the protocol, with a fiber for each of the three threads that the program has.

use std::io::{self, BufReader, Cursor, Read};
use std::rc::Rc;
use std::sync::Arc;

use mylly::protocol::{self, Command, Heard, Job, LineReader, Link, News, Reply, Session, Task};
use mylly_engine::search::Control;
use mylly_rules::{Game, Rules};

use crate::fibers::{self, Queue};
use crate::files::{self, Needs};
use crate::messages::Outgoing;
use crate::platform::Worker;

pub type Chunks = Rc<Queue<Box<[u8]>>>;

/// Returns where the input goes. An empty chunk ends it.
pub fn serve() -> Chunks {
    let (chunks, link) = (Chunks::default(), Fibers::default());
    let (input, lines) = (Input::new(chunks.clone()), link.lines.clone());
    fibers::spawn(move || {
        for line in LineReader(BufReader::new(input)).commands() {
            lines.push(Heard::Line(line));
            fibers::wait_for(|| lines.is_empty().then_some(()));
        }
        lines.push(Heard::End);
    });
    fibers::spawn(move || {
        let session = Session::new(&Worker, |path| match path {
            Some(_) => Err(io::Error::other("this build writes no files")),
            None => Ok(()),
        });
        protocol::serve(session, link).expect("this link cannot fail");
        Outgoing::Quit(()).post();
    });
    chunks
}

struct Input {
    chunks: Chunks,
    rest: Cursor<Box<[u8]>>,
    has_ended: bool,
}

impl Input {
    fn new(chunks: Chunks) -> Self {
        Self {
            chunks,
            rest: Cursor::default(),
            has_ended: false,
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_ended && self.rest.position() == self.rest.get_ref().len() as u64 {
            if self.chunks.is_empty() {
                Outgoing::WantsInput(()).post();
            }
            self.rest = Cursor::new(fibers::wait_for(|| self.chunks.pop()));
            self.has_ended = self.rest.get_ref().is_empty();
        }
        self.rest.read(buffer)
    }
}

#[derive(Default)]
struct Fibers {
    lines: Rc<Queue<Heard>>,
    news: Rc<Queue<News>>,
}

impl Link for Fibers {
    fn listen(&mut self) -> io::Result<Heard> {
        let next = || {
            self.news
                .pop()
                .map(Heard::News)
                .or_else(|| self.lines.pop())
        };
        Ok(fibers::wait_for(next))
    }

    fn news(&mut self) -> io::Result<News> {
        Ok(fibers::wait_for(|| self.news.pop()))
    }

    fn start(&mut self, job: Job, control: Arc<Control>) -> io::Result<()> {
        let news = self.news.clone();
        fibers::spawn(move || {
            let mut emit = |replies| news.push(News::Progress(replies));
            if let Task::Search { engine, limits, .. } = &job.task {
                // The protocol promises that a search to a depth or a count is the same everywhere.
                let needs = match limits.is_timed() || limits.is_endless() {
                    true => Needs::BooksLater,
                    false => Needs::Books,
                };
                let needs = needs.under(engine.lock().options());
                if let Err(why) = files::provide(&job.game, needs, &control) {
                    emit(vec![Reply::Error(why)]);
                }
            }
            let result = job.run(&control, &mut emit);
            news.push(News::Done(result));
        });
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if !text.is_empty() {
            Outgoing::Output(text).post();
        }
        Ok(())
    }

    fn prepare(&mut self, session: &mut Session, command: &Command) {
        let (game, needs) = match command {
            Command::Bench => (&Game::new(Rules::STANDARD), Needs::Books),
            Command::Probe => (session.game(), Needs::Books),
            // A GUI asks this before it starts the clock, and local books take some time to read.
            Command::IsReady if files::ARE_LOCAL.get() => (session.game(), Needs::Books),
            Command::IsReady | Command::Eval => (session.game(), Needs::Network),
            _ => return,
        };
        let failure = files::provide(game, needs, &Control::default()).err();
        session.replies.extend(failure.map(Reply::Error));
    }
}
