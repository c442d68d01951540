//! Serves the protocol over streams.
//!
//! One thread reads lines, one runs jobs, and the caller's thread does all else, printing included.

use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, select, unbounded};
use mylly::protocol::{self, Heard, InputLine, Job, LineReader, Link, News, Session};
use mylly_engine::search::Control;

/// Serves the protocol until `quit`, the end of `input`, or a failure to write.
pub(crate) fn serve(
    session: Session,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (line_sender, lines) = bounded(4);
    thread::Builder::new().spawn(move || {
        let mut commands = LineReader(BufReader::new(input)).commands();
        commands.try_for_each(|line| line_sender.send(line))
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
    let threads = ServerThreads {
        lines,
        output,
        jobs,
        news,
    };
    protocol::serve(session, threads)
}

struct ServerThreads<W> {
    lines: Receiver<InputLine>,
    output: W,
    jobs: Sender<(Job, Arc<Control>)>,
    news: Receiver<News>,
}

fn worker_lost<E>(_: E) -> io::Error {
    io::Error::other("the search thread has failed")
}

impl<W: Write> Link for ServerThreads<W> {
    fn listen(&mut self) -> io::Result<Heard> {
        select! {
            recv(self.news) -> news => news.map(Heard::News).map_err(worker_lost),
            recv(self.lines) -> line => Ok(line.map_or(Heard::End, Heard::Line)),
        }
    }

    fn news(&mut self) -> io::Result<News> {
        self.news.recv().map_err(worker_lost)
    }

    fn start(&mut self, job: Job, control: Arc<Control>) -> io::Result<()> {
        self.jobs.send((job, control)).map_err(worker_lost)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }
}
