//! What can go wrong with a child engine.

use std::fmt;

/// Why a [`Client`](crate::Client) has no answer. The messages call the engine "it".
///
/// ```
/// use mylly::{Client, ClientConfig, ClientError, Rules};
///
/// let started = Client::start(&ClientConfig::new("./no/such/engine"), Rules::default());
/// assert!(matches!(started, Err(ClientError::CannotRun(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The program could not be started.
    #[error("{0}")]
    CannotRun(String),
    /// The engine did not take an option. It can still be used.
    #[error("it refuses an option: {0}")]
    OptionRefused(String),
    /// These rules, this position or this request cannot be put to the engine. It can still be used.
    #[error("{0}")]
    Unsupported(String),
    /// A search was asked for in a game that is over.
    #[error("the game is over")]
    GameOver,
    /// The engine misbehaved. Every later request gets the same error, so start another.
    #[error("{0}")]
    Fault(Fault),
    /// The [`ClientConfig::interrupt`](crate::ClientConfig::interrupt) was stopped.
    #[error("interrupted")]
    Interrupted,
}

/// How an engine misbehaved, which in a match forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    #[doc(hidden)]
    pub kind: FaultKind,
    #[doc(hidden)]
    pub detail: String,
    #[doc(hidden)]
    pub last_lines: Vec<String>,
}

impl Fault {
    /// The kind of fault.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// A clause about the engine, such as "it ended with exit status: 1".
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The last lines that passed: `>` marks those sent, `<` those received and `!` standard error.
    pub fn last_lines(&self) -> &[String] {
        &self.last_lines
    }
}

/// The detail, with the last lines indented below it.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)?;
        (self.last_lines.iter()).try_for_each(|line| write!(f, "\n    {line}"))
    }
}

/// The kinds of [`Fault`]. Each is shown as its word in a match's results, such as `illegal-move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// It did not answer the greeting.
    NoStart,
    /// It ended, or closed its output.
    Crash,
    /// It did not answer within the timeout.
    Stall,
    /// It overstepped its time by more than the margin.
    Time,
    /// Its move was illegal, or could not be read.
    IllegalMove,
    /// It had no move in a game that was not over.
    FalseNone,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoStart => "no-start",
            Self::Crash => "crash",
            Self::Stall => "stall",
            Self::Time => "time",
            Self::IllegalMove => "illegal-move",
            Self::FalseNone => "false-none",
        })
    }
}
