//! What can go wrong with a child engine.

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ClientError {
    /// The engine misbehaved, and must be started again before it is asked anything more.
    #[error("{}{}", .0.detail, .0.indented_lines())]
    Fault(Fault),
    /// The engine cannot be run, or be told what is wanted. Trying again will not help.
    #[error("{0}")]
    Unusable(String),
    #[error("interrupted")]
    Interrupted,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    /// A clause about the engine, such as "it ended with exit status: 1".
    pub(crate) detail: String,
    pub(crate) last_lines: Vec<String>,
}

impl Fault {
    fn indented_lines(&self) -> String {
        let lines = self.last_lines.iter();
        lines.flat_map(|line| ["\n    ", line]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    /// It did not answer the greeting.
    NoStart,
    Crash,
    Stall,
    Time,
    IllegalMove,
    /// It had no move in a game that was not over.
    FalseNone,
}

impl FaultKind {
    /// The word for it in results.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::NoStart => "no-start",
            Self::Crash => "crash",
            Self::Stall => "stall",
            Self::Time => "time",
            Self::IllegalMove => "illegal-move",
            Self::FalseNone => "false-none",
        }
    }
}
