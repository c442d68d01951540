//! Says when each command has its turn: at once, or after the job that is running.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use mylly_engine::search::Control;
use mylly_rules::perft;

use super::{Command, InputLine, Job, JobResult, Refusal, Reply, Session, Task};

/// The most memory that commands may take while they wait for a job.
const MAX_WAITING_BYTES: usize = 8 << 20;
/// Scripts follow `perft` with `isready` or `quit`, and expect the count first. So a short count
/// is waited for; a longer one goes on beside the reader, like a search. Short is
/// told by the size of the tree, a few seconds' work, since a timer would depend on the load.
const SHORT_PERFT_NODES: f64 = 3e8;

/// What a job tells the server.
pub enum News {
    Progress(Vec<Reply>),
    Done(JobResult),
}

pub enum Heard {
    News(News),
    Line(InputLine),
    /// The input has ended.
    End,
}

/// Joins the server to its client, and runs its jobs beside it.
pub trait Link {
    /// Waits for news or for input, whichever comes first.
    fn listen(&mut self) -> io::Result<Heard>;

    /// Waits for news of the running job, and reads no input.
    fn news(&mut self) -> io::Result<News>;

    fn start(&mut self, job: Job, control: Arc<Control>) -> io::Result<()>;

    /// `text` is whole lines, or empty.
    fn write(&mut self, text: &str) -> io::Result<()>;

    /// Gets the data that `command` is about to read, where it is not part of the program.
    fn prepare(&mut self, _session: &mut Session, _command: &Command) {}
}

/// Serves the protocol until `quit`, the end of input, or a failure of the link.
pub fn serve(session: Session, link: impl Link) -> io::Result<()> {
    let mut server = ProtocolServer {
        session,
        link,
        running: None,
        waiting: VecDeque::new(),
        waiting_bytes: 0,
    };
    server.listen()
}

struct Running {
    control: Arc<Control>,
    endless: bool,
    ponder: bool,
}

impl Running {
    fn ends_by_itself(&self) -> bool {
        !self.endless && (!self.ponder || self.control.is_ponder_hit())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// A line that arrived during a job. It is parsed when its turn comes, in the dialect of that time.
struct Waiting {
    line: InputLine,
    ponder_hit: bool,
}

impl Waiting {
    fn bytes(&self) -> usize {
        size_of::<Self>() * 2 + self.line.text.len()
    }
}

struct ProtocolServer<L> {
    session: Session,
    link: L,
    running: Option<Running>,
    /// Empty while no job runs.
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
}

impl<L: Link> ProtocolServer<L> {
    fn listen(&mut self) -> io::Result<()> {
        loop {
            match self.link.listen()? {
                Heard::News(news) => {
                    self.hear(news)?;
                    self.run_waiting()?;
                }
                Heard::Line(line) => {
                    if !self.receive(line)? {
                        return Ok(());
                    }
                }
                Heard::End => return self.drain(|job| !job.ends_by_itself()),
            }
        }
    }

    /// Returns whether to go on.
    fn receive(&mut self, line: InputLine) -> io::Result<bool> {
        log::debug!("< {}", line.text);
        let request = self.parse(&line);
        match (&self.running, &request) {
            (_, Ok(Command::Stop | Command::Quit)) => {
                self.drain(|_| true)?;
                return Ok(request != Ok(Command::Quit));
            }
            (None, _) => self.run(request)?,
            (Some(_), Ok(Command::IsReady)) => self.print_now(Reply::Ready)?,
            (Some(job), Ok(Command::PonderHit)) => {
                job.control.ponder_hit();
                // Those before an already marked line are marked too.
                let unmarked = self.waiting.iter_mut().rev().take_while(|w| !w.ponder_hit);
                unmarked.for_each(|waiting| waiting.ponder_hit = true);
            }
            (Some(job), _)
                if !job.ends_by_itself()
                    && self.waiting.is_empty()
                    && self.session.only_reads(&request) =>
            {
                self.run(request)?;
            }
            (Some(_), _) => self.defer(line)?,
        }
        Ok(true)
    }

    fn parse(&self, line: &InputLine) -> Result<Command, Refusal> {
        let (dialect, rules) = (self.session.dialect(), self.session.game().rules());
        match line.fault {
            None => dialect.parse_command(&line.text, rules),
            Some(fault) => Err(Refusal {
                cause: fault.to_string(),
                intent: dialect.intent_of(&line.text),
            }),
        }
    }

    fn defer(&mut self, line: InputLine) -> io::Result<()> {
        let waiting = Waiting {
            line,
            ponder_hit: false,
        };
        self.waiting_bytes += waiting.bytes();
        self.waiting.push_back(waiting);
        // Past the limit nothing more is read until there is room. So a search that waits for
        // a `stop` would never hear it, and ends now; no command is lost.
        while self.waiting_bytes > MAX_WAITING_BYTES {
            if self
                .running
                .as_ref()
                .is_some_and(|job| !job.ends_by_itself())
            {
                let cause = "more than 8 MiB of commands wait for the search, so it is stopped";
                self.print_now(Reply::Error(cause.into()))?;
            }
            self.finish_job(|job| !job.ends_by_itself())?;
        }
        Ok(())
    }

    /// Sees the running job and all waiting commands through, stopping the jobs that `cut` picks.
    fn drain(&mut self, cut: fn(&Running) -> bool) -> io::Result<()> {
        while self.running.is_some() {
            self.finish_job(cut)?;
        }
        Ok(())
    }

    fn finish_job(&mut self, cut: fn(&Running) -> bool) -> io::Result<()> {
        if let Some(job) = self.running.as_ref().filter(|job| cut(job)) {
            job.control.stop();
        }
        while self.running.is_some() {
            let news = self.link.news()?;
            self.hear(news)?;
        }
        self.run_waiting()
    }

    fn run_waiting(&mut self) -> io::Result<()> {
        while self.running.is_none()
            && let Some(waiting) = self.waiting.pop_front()
        {
            self.waiting_bytes -= waiting.bytes();
            self.run(self.parse(&waiting.line))?;
            if let Some(job) = self.running.as_ref().filter(|_| waiting.ponder_hit) {
                job.control.ponder_hit();
            }
        }
        Ok(())
    }

    fn run(&mut self, request: Result<Command, Refusal>) -> io::Result<()> {
        if let Ok(command) = &request {
            self.link.prepare(&mut self.session, command);
        }
        let job = self.session.run(request);
        self.print()?;
        let Some(job) = job else { return Ok(()) };
        let (endless, ponder, is_waited_for) = match &job.task {
            Task::Search { limits, .. } => (limits.is_endless(), limits.ponder, false),
            Task::Perft(depth) => {
                let nodes = perft::estimate_nodes(job.game.position(), job.game.rules(), *depth);
                (false, false, nodes <= SHORT_PERFT_NODES)
            }
        };
        let control = Arc::new(Control::default());
        self.link.start(job, control.clone())?;
        self.running = Some(Running {
            control,
            endless,
            ponder,
        });
        while is_waited_for && self.running.is_some() {
            let news = self.link.news()?;
            self.hear(news)?;
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> io::Result<()> {
        match news {
            News::Progress(replies) => self.session.replies.extend(replies),
            News::Done(finding) => {
                self.running = None;
                self.session.finish(finding);
            }
        }
        self.print()
    }

    fn print_now(&mut self, reply: Reply) -> io::Result<()> {
        self.session.replies.push(reply);
        self.print()
    }

    fn print(&mut self) -> io::Result<()> {
        let mover = self.session.game().position().side_to_move();
        let (dialect, mut text) = (self.session.dialect(), String::new());
        for reply in self.session.replies.drain(..) {
            if let Some(line) = dialect.print_reply(&reply, mover) {
                log::debug!("> {line}");
                text.extend([&line, "\n"]);
            }
        }
        self.link.write(&text)
    }
}
