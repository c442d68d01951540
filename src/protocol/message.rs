//! Commands and replies, common to all dialects.

use crate::rules::{Move, Outcome, Position};
use crate::search::Limits;
use crate::util::options::OptionInfo;
use crate::value::{Score, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// mylly's own.
    #[default]
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

/// What a client says to an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// The greeting of this dialect.
    Greet(Dialect),
    IsReady,
    /// `value` is empty when there is none.
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// `start` is `None` for the empty board. In a dialect that splits turns, the last move may
    /// lack its captures.
    Position {
        start: Option<Position>,
        moves: Vec<Move>,
    },
    ListMoves,
    Play(Vec<Move>),
    Go(Limits),
    Stop,
    PonderHit,
    Fen,
    Status,
    Diagram,
    Perft(u32),
    Eval,
    Probe,
    Query(Query),
    Debug(bool),
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    WhiteToMove,
    GameOver,
    Result,
}

/// A line that could not be read as a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) cause: String,
    pub(crate) intent: Intent,
}

/// What a refused line was meant to be, where that has consequences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Position,
    /// With the limits that could be read.
    Go(Box<Limits>),
    Other,
}

/// What an engine says to a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Name(String),
    Author(String),
    Option(OptionInfo),
    /// The end of the answer to a greeting.
    Greeted,
    Ready,
    Info(Info),
    /// `best` is `None` for no move. In a dialect that splits turns it is one part of a turn.
    BestMove {
        best: Option<Move>,
        ponder: Option<Move>,
    },
    /// A remark that no client needs.
    Remark(String),
    Error(String),
    Moves(Vec<Move>),
    Fen(Position),
    Status(Option<Outcome>),
    Eval(Score),
    MoveValue(Move, Value),
    /// The position's exact value, if it is known.
    Value(Option<Value>),
    PerftMove(Move, u64),
    PerftTotal(u64),
    /// The one-word answer to a [`Query`].
    Response(String),
    /// A line for people, or one that was not understood.
    Text(String),
}

/// A search's progress. Other engines may leave any of it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Info {
    pub(crate) depth: Option<u64>,
    pub(crate) seldepth: Option<u64>,
    pub(crate) multipv: Option<u64>,
    /// Seen from the side to move.
    pub(crate) score: Option<Score>,
    pub(crate) nodes: Option<u64>,
    pub(crate) nps: Option<u64>,
    pub(crate) hashfull: Option<u64>,
    pub(crate) tbhits: Option<u64>,
    pub(crate) milliseconds: Option<u64>,
    pub(crate) pv: Vec<Move>,
    /// It tells of an iteration under way, so its depth is not reached and its score is no result.
    pub(crate) is_partial: bool,
}
