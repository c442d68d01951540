//! Drives another engine, as a child process, in any dialect.
//!
//! [`Client::start`] it, call [`Client::new_game`] before each game, and ask for each
//! [`Client::turn`]. Dropping the client ends the engine and whatever that has started.

mod family;
mod fault;
mod findings;
mod input;
mod options;
pub(crate) mod pace;
mod pause;
mod process;
mod program;
mod sanmill;
mod spec;
mod transcript;
mod turn;

use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub(crate) use fault::{ClientError, Fault, FaultKind};
use options::{Offer, complaint};
pub(crate) use pause::PauseWatch;
pub(crate) use process::Interrupt;
use process::{Heard, Process};
use sanmill::Sanmill;
pub(crate) use spec::{EngineSpec, parse_dialect};
pub(crate) use turn::{Turn, position_command};

use crate::protocol::{Command, Dialect, Reply};
use crate::rules::{Color, Rules};
use crate::util::options::same_name;
use crate::util::text::{printable, quoted};

/// How long an engine gets to exit by itself.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);
/// How much is kept of an engine's name, or of its complaint.
const MAX_TEXT_CHARS: usize = 300;

/// The replies in one line, and when it was read.
type Replies = (Vec<Reply>, Instant);

pub(crate) struct Client {
    process: Process,
    spec: EngineSpec,
    rules: Rules,
    /// What it calls itself in its greeting.
    id_name: Option<String>,
    offer: Offer,
    sanmill: Option<Sanmill>,
    /// The side that it last searched for, from which some dialects' scores must be turned.
    mover: Color,
    at_fault: bool,
}

impl Client {
    /// Runs the engine, greets it, and sets the rules and its options.
    pub(crate) fn start(
        spec: &EngineSpec,
        rules: &Rules,
        interrupt: &Interrupt,
    ) -> Result<Self, ClientError> {
        let mut client = Self::spawn(spec, rules, interrupt)?;
        client.greet().map_err(|mut error| {
            if let ClientError::Fault(fault) = &mut error {
                fault.kind = FaultKind::NoStart;
            }
            error
        })?;
        client.configure()?;
        Ok(client)
    }

    /// Runs the engine and says nothing to it.
    pub(crate) fn spawn(
        spec: &EngineSpec,
        rules: &Rules,
        interrupt: &Interrupt,
    ) -> Result<Self, ClientError> {
        let process = (spec.command())
            .and_then(|mut command| Process::spawn(&mut command, &spec.name, interrupt))
            .map_err(|error| {
                let place = spec.dir.as_ref().map(|dir| format!(" in {dir:?}"));
                let place = place.unwrap_or_default();
                ClientError::Unusable(format!("cannot run {:?}{place}: {error}", spec.cmd))
            })?;
        Ok(Self {
            process,
            spec: spec.clone(),
            rules: *rules,
            id_name: None,
            offer: Offer::default(),
            sanmill: None,
            mover: Color::White,
            at_fault: false,
        })
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.spec.proto
    }

    pub(crate) fn id_name(&self) -> Option<&str> {
        self.id_name.as_deref()
    }

    pub(crate) fn greet(&mut self) -> Result<(), ClientError> {
        let (mut offer, mut id_name) = (Offer::default(), None);
        self.ask(&[Command::Greet(self.spec.proto)], |reply| {
            match reply {
                Reply::Option(option) => offer.add(option),
                Reply::Name(name) => id_name = Some(name.chars().take(MAX_TEXT_CHARS).collect()),
                Reply::Greeted => return Some(()),
                _ => {}
            }
            None
        })?;
        self.sanmill = Sanmill::recognise(&self.spec, &offer);
        (self.offer, self.id_name) = (offer, id_name);
        Ok(())
    }

    pub(crate) fn configure(&mut self) -> Result<(), ClientError> {
        let dialect = self.spec.proto;
        let mut options = Vec::new();
        // Sanmill's greeting is the same as mylly's own.
        if dialect == Dialect::Sanmill && self.offer.has_dialect(dialect) {
            options.push(("Dialect".to_owned(), dialect.name().to_owned()));
        }
        let for_rules = dialect.options_for(&self.rules);
        options.extend(for_rules.map_err(ClientError::Unusable)?);
        if let Some(sanmill) = self.sanmill {
            options.extend(sanmill.options(&self.offer));
        }
        options.extend(self.spec.options.iter().cloned());
        // Sanmill complains of this switch for as long as it has no path.
        options.sort_by_key(|(name, _)| same_name(name, "UsePerfectDatabase"));
        let set = |(name, value)| Command::SetOption { name, value };
        let mut commands: Vec<_> = options.iter().cloned().map(set).collect();
        commands.push(Command::IsReady);
        let refusal = self.ask(&commands, |reply| match reply {
            Reply::Ready => Some(None),
            other => complaint(other, &options).map(Some),
        })?;
        let mut given = self.spec.options.iter();
        let objection = || given.find_map(|(name, value)| self.offer.objection(name, value));
        let refusal = refusal.or_else(objection);
        let refusal = refusal.or_else(|| self.sanmill.and(Sanmill::objection(&self.spec)));
        refusal.map_or(Ok(()), |cause| {
            let cause = printable(&String::from_iter(cause.chars().take(MAX_TEXT_CHARS)));
            Err(ClientError::Unusable(format!(
                "it refuses an option: {cause}"
            )))
        })
    }

    /// The options of its spec that the engine does not advertise, and so may have ignored.
    pub(crate) fn unknown_options(&self) -> impl Iterator<Item = &str> {
        let names = self.spec.options.iter().map(|(name, _)| name.as_str());
        names.filter(|name| !self.offer.has(name))
    }

    /// Makes the engine forget its earlier searches, and waits until it has.
    pub(crate) fn new_game(&mut self) -> Result<(), ClientError> {
        let is_ready = |reply| (reply == Reply::Ready).then_some(());
        self.ask(&[Command::NewGame, Command::IsReady], is_ready)
    }

    /// Sends `commands`, and waits within the timeout for a reply that `accept` takes.
    pub(crate) fn ask<T>(
        &mut self,
        commands: &[Command],
        mut accept: impl FnMut(Reply) -> Option<T>,
    ) -> Result<T, ClientError> {
        let timeout = self.spec.timeout();
        let deadline = self.send(commands)? + timeout;
        while let Some((replies, _)) = self.hear(deadline)? {
            if let Some(answer) = replies.into_iter().find_map(&mut accept) {
                return Ok(answer);
            }
        }
        let asked = self.lines(commands)?.pop().unwrap_or_default();
        let detail = format!("it did not answer {} within {timeout:?}", quoted(&asked));
        Err(self.silence(FaultKind::Stall, detail))
    }

    /// Returns when they were sent.
    pub(crate) fn send(&mut self, commands: &[Command]) -> Result<Instant, ClientError> {
        let lines = self.lines(commands)?;
        Ok(self.process.send(&lines))
    }

    /// Sends a line that is no command.
    pub(crate) fn send_text(&mut self, line: &str) {
        self.process.send(&[line.to_owned()]);
    }

    /// The next line, or `None` if none comes by `deadline`.
    pub(crate) fn hear(&mut self, deadline: Instant) -> Result<Option<Replies>, ClientError> {
        match self.process.hear(deadline) {
            Heard::Line(text, read_at) => Ok(Some((
                self.spec.proto.parse_reply(&text, self.mover),
                read_at,
            ))),
            Heard::Nothing => Ok(None),
            Heard::Interrupted => Err(ClientError::Interrupted),
            Heard::Closed => {
                self.process.wait(EXIT_PATIENCE);
                Err(self.silence(FaultKind::Crash, "it closed its output".to_owned()))
            }
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.process.close_input();
    }

    /// How the engine ended, if it does so within the timeout.
    pub(crate) fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let status = self.process.wait(self.spec.timeout());
        self.at_fault |= status.is_none();
        status
    }

    /// The last lines: `>` marks those sent, `<` those received and `!` standard error.
    pub(crate) fn transcript(&self) -> Vec<String> {
        self.process.transcript.lines()
    }

    pub(crate) fn clear_transcript(&self) {
        self.process.transcript.clear();
    }

    fn fault(&mut self, kind: FaultKind, detail: String) -> ClientError {
        self.at_fault = true;
        ClientError::Fault(Fault {
            kind,
            detail,
            last_lines: self.transcript(),
        })
    }

    /// The fault of an engine that did not answer: this one, unless it turns out to be dead.
    fn silence(&mut self, kind: FaultKind, detail: String) -> ClientError {
        match self.process.wait(Duration::ZERO) {
            Some(status) => self.fault(FaultKind::Crash, format!("it ended with {status}")),
            None => self.fault(kind, detail),
        }
    }

    fn lines(&self, commands: &[Command]) -> Result<Vec<String>, ClientError> {
        let print = |command| self.spec.proto.print_command(command, &self.rules);
        let lines: Result<_, _> = commands.iter().map(print).collect();
        lines.map_err(ClientError::Unusable)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if !self.at_fault && self.send(&[Command::Quit]).is_ok() {
            self.process.close_input();
            self.process.wait(EXIT_PATIENCE);
        }
    }
}
