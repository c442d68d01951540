//! The one loop that joins a reader, a writer and the session.
//!
//! One thread reads lines, one runs jobs, and the caller's thread does all else, printing included.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, select, unbounded};
use mylly::protocol::{
    Command, InputLine, Job, JobResult, LineFault, LineReader, Refusal, Reply, Session, Task,
};
use mylly_engine::search::Control;
use mylly_rules::perft;

/// The most memory that commands may take while they wait for a job.
const MAX_WAITING_BYTES: usize = 8 << 20;
/// Scripts follow `perft` with `isready` or `quit`, and expect the count first. So a short count
/// is waited for; a longer one goes on beside the reader, like a search. Short is
/// told by the size of the tree, a few seconds' work, since a timer would depend on the load.
const SHORT_PERFT_NODES: f64 = 3e8;

/// Serves the protocol until `quit`, the end of `input`, or a failure to write.
pub(crate) fn serve(
    session: Session,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (line_sender, lines) = bounded(4);
    thread::Builder::new().spawn(move || {
        let lines = LineReader(BufReader::new(input));
        let mut told_of_utf16 = false;
        let mut spoken = lines.filter(|line| {
            let is_more_utf16 = told_of_utf16 && line.text.contains('\0');
            told_of_utf16 |= line.fault == Some(LineFault::Utf16);
            !is_more_utf16 && (!line.text.is_empty() || line.fault.is_some())
        });
        spoken.try_for_each(|line| line_sender.send(line))
    })?;
    let (jobs, job_receiver) = unbounded::<(Job, Arc<Control>)>();
    let (news_sender, news) = unbounded();
    thread::Builder::new().spawn(move || {
        // A send fails only when the server has gone, and has stopped the job.
        let send = |news| drop(news_sender.send(news));
        for (job, control) in job_receiver {
            let finding = job.run(&control, &mut |replies| send(News::Progress(replies)));
            send(News::Done(finding));
        }
    })?;
    let mut server = ProtocolServer {
        session,
        output,
        jobs,
        news,
        running: None,
        waiting: VecDeque::new(),
        waiting_bytes: 0,
    };
    server.listen(&lines)
}

enum News {
    Progress(Vec<Reply>),
    Done(JobResult),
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

struct ProtocolServer<W> {
    session: Session,
    output: W,
    jobs: Sender<(Job, Arc<Control>)>,
    news: Receiver<News>,
    running: Option<Running>,
    /// Empty while no job runs.
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
}

fn worker_lost<E>(_: E) -> io::Error {
    io::Error::other("the search thread has failed")
}

impl<W: Write> ProtocolServer<W> {
    fn listen(&mut self, lines: &Receiver<InputLine>) -> io::Result<()> {
        loop {
            select! {
                recv(self.news) -> news => {
                    self.hear(news.map_err(worker_lost)?)?;
                    self.run_waiting()?;
                }
                recv(lines) -> line => {
                    let Ok(line) = line else {
                        return self.drain(|job| !job.ends_by_itself());
                    };
                    if !self.receive(line)? {
                        return Ok(());
                    }
                }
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
            self.hear(self.news.recv().map_err(worker_lost)?)?;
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
        self.jobs
            .send((job, control.clone()))
            .map_err(worker_lost)?;
        self.running = Some(Running {
            control,
            endless,
            ponder,
        });
        while is_waited_for && self.running.is_some() {
            self.hear(self.news.recv().map_err(worker_lost)?)?;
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
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }
}
