//! Starts an engine, and sets its rules and its options.

use std::fmt;

use mylly_rules::Rules;
use mylly_rules::util::options::same_name;
use mylly_rules::util::text::printable;

use super::connection::Connection;
use super::options::{OfferedOptions, complaint};
use super::{ClientConfig, ClientError, FaultKind, sanmill};
use crate::protocol::{Command, Dialect, Reply};

/// How much is kept of an engine's name, or of its complaint.
const MAX_TEXT_CHARS: usize = 300;

/// Another engine, running as a child process.
///
/// It gives only whole, legal turns, whatever its dialect, and no wait for it is unbounded unless
/// you ask for an endless search. Dropping the client ends the engine and all that it has started.
///
/// ```no_run
/// use mylly::{Client, ClientConfig, Game, Limits, Rules};
///
/// let mut game = Game::new(Rules::default());
/// let mut client = Client::start(&ClientConfig::new("mylly"), *game.rules())?;
/// client.set_option("Hash", "64")?;
/// client.new_game()?;
/// while game.outcome().is_none() {
///     let answer = client.search(&game, &Limits::default().depth(6))?;
///     game.play(answer.best_move())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Client {
    #[doc(hidden)]
    pub connection: Connection,
    name: Option<String>,
    pub(super) offered: OfferedOptions,
}

impl Client {
    /// Runs the engine, greets it, and sets the rules and its options. It plays by these rules for
    /// as long as it runs.
    ///
    /// # Errors
    ///
    /// If it cannot be run, does not answer or refuses an option, or its dialect lacks the rules.
    pub fn start(config: &ClientConfig, rules: Rules) -> Result<Self, ClientError> {
        let mut client = Self::spawn(config, rules)?;
        client.greet().map_err(|mut error| {
            if let ClientError::Fault(fault) = &mut error {
                fault.kind = FaultKind::NoStart;
            }
            error
        })?;
        client.configure()?;
        Ok(client)
    }

    /// What the engine calls itself, with any control characters as it sent them.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The dialect that it is spoken to in.
    pub fn dialect(&self) -> Dialect {
        self.connection.config.dialect
    }

    /// Whether the engine lists this option. It may ignore others without a word.
    pub fn has_option(&self, name: &str) -> bool {
        self.offered.has(name)
    }

    /// Sets an option, and waits until the engine has taken it. A button takes an empty value.
    ///
    /// # Errors
    ///
    /// If the engine complains, the value is outside the range that it lists, or it does not answer.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        let option = (name.to_owned(), value.to_owned());
        refuse(self.offered.refusal_reason(name, value))?;
        self.send_options(std::slice::from_ref(&option))?;
        let options = &mut self.connection.config.options;
        options.retain(|(known, _)| !same_name(known, name));
        options.push(option);
        Ok(())
    }

    /// Makes the engine forget its earlier searches, and waits until it has.
    ///
    /// # Errors
    ///
    /// If it does not answer.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.connection.synchronise(&[Command::NewGame])
    }

    /// Runs the engine and says nothing to it.
    #[doc(hidden)]
    pub fn spawn(config: &ClientConfig, rules: Rules) -> Result<Self, ClientError> {
        Ok(Self {
            connection: Connection::open(config, rules)?,
            name: None,
            offered: OfferedOptions::default(),
        })
    }

    #[doc(hidden)]
    pub fn greet(&mut self) -> Result<(), ClientError> {
        let greeting = [Command::Greet(self.dialect())];
        self.connection.ask(&greeting, |reply| {
            match reply {
                Reply::Option(option) => self.offered.add(option),
                Reply::Name(name) => self.name = Some(shortened(&name)),
                Reply::Greeted => return Some(()),
                _ => {}
            }
            None
        })
    }

    #[doc(hidden)]
    pub fn configure(&mut self) -> Result<(), ClientError> {
        let (dialect, mut options) = (self.dialect(), Vec::new());
        // Sanmill's greeting is the same as mylly's own.
        if dialect == Dialect::Sanmill && self.offered.has_dialect(dialect) {
            options.push(("Dialect".to_owned(), dialect.name().to_owned()));
        }
        let for_rules = dialect.options_for(&self.connection.rules);
        options.extend(for_rules.map_err(ClientError::Unsupported)?);
        options.extend(self.connection.config.options.iter().cloned());
        // Sanmill complains of this switch for as long as it has no path.
        options.sort_by_key(|(name, _)| same_name(name, "UsePerfectDatabase"));
        self.send_options(&options)?;
        let (config, offered) = (&self.connection.config, &self.offered);
        refuse(
            (config.options.iter()).find_map(|(name, value)| offered.refusal_reason(name, value)),
        )?;
        refuse(sanmill::refusal_reason(config, offered))
    }

    pub(super) fn send_options(&mut self, options: &[(String, String)]) -> Result<(), ClientError> {
        let set = |(name, value)| Command::SetOption { name, value };
        let mut commands = Vec::from_iter(options.iter().cloned().map(set));
        commands.push(Command::IsReady);
        let mut refusal = None;
        let ready = self.connection.ask(&commands, |reply| {
            let is_ready = reply == Reply::Ready;
            refusal = refusal.take().or_else(|| complaint(reply, options));
            is_ready.then_some(())
        });
        // Some engines exit after their complaint, which says more than the exit does.
        refuse(refusal).and(ready)
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Client").field("name", &self.name))
            .field("config", &self.connection.config)
            .finish_non_exhaustive()
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_TEXT_CHARS).collect()
}

fn refuse(cause: Option<String>) -> Result<(), ClientError> {
    cause.map_or(Ok(()), |cause| {
        Err(ClientError::OptionRefused(printable(&shortened(&cause))))
    })
}
