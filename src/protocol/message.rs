//! Commands and replies, common to all dialects.

use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_rules::util::options::OptionInfo;
use mylly_rules::{Move, Outcome, Position, Score, Value};

/// A variety of the line protocol.
///
/// ```
/// use mylly::Dialect;
///
/// assert_eq!(Dialect::from_name("GBGP").map(Dialect::name), Some("gbgp"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// mylly's own.
    #[default]
    Uci,
    /// The Universal Game Interface of Cute Games.
    Ugi,
    /// The Generic Board Game Protocol of the Mühle GUI and Nine Morris 3D.
    Gbgp,
    /// Sanmill's UCI, in which a capture is a move of its own.
    Sanmill,
}

/// What a client says to an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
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
    State,
    /// Takes back so many turns.
    Undo(u64),
    Diagram,
    Perft(u32),
    Bench,
    Eval,
    Probe,
    Query(Query),
    Debug(bool),
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    WhiteToMove,
    GameOver,
    Result,
}

/// A line that could not be read as a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub cause: String,
    pub intent: Intent,
}

/// What a refused line was meant to be, where that has consequences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Position,
    /// With the limits that could be read.
    Go(Box<Limits>),
    Other,
}

/// What an engine says to a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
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
    /// A JSON object, on one line.
    State(String),
    /// One of the best moves, for `go topn`: its rank from 1, and its score for the mover.
    Ranked(usize, Move, Score),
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

/// One `info` line of a search, as [`Client::search_with`](crate::Client::search_with) hands it
/// over. Engines may leave any of it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub(crate) depth: Option<u64>,
    pub(crate) seldepth: Option<u64>,
    pub(crate) multipv: Option<u64>,
    /// Seen from the side to move.
    pub(crate) score: Option<Score>,
    /// The chances of a win, a draw and a loss, in thousandths.
    pub(crate) wdl: Option<[u32; 3]>,
    pub(crate) nodes: Option<u64>,
    pub(crate) nps: Option<u64>,
    pub(crate) hashfull: Option<u64>,
    pub(crate) tbhits: Option<u64>,
    pub(crate) milliseconds: Option<u64>,
    pub(crate) pv: Vec<Move>,
    /// It tells of an iteration under way, so its depth is not reached and its score is no result.
    pub(crate) is_partial: bool,
}

impl Info {
    /// The depth of the iteration, in plies.
    pub fn depth(&self) -> Option<u64> {
        self.depth
    }

    /// Which of the `MultiPV` lines this is, from 1 for the best.
    pub fn rank(&self) -> u64 {
        self.multipv.unwrap_or(1).max(1)
    }

    /// The score, seen from the side to move in every dialect.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The principal variation in whole turns, as far as it is legal.
    pub fn pv(&self) -> &[Move] {
        &self.pv
    }

    /// The positions searched since the last `go`.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The positions found in tables since the last `go`.
    pub fn table_hits(&self) -> Option<u64> {
        self.tbhits
    }

    /// The time since the last `go`, by the engine's own account.
    pub fn time(&self) -> Option<Duration> {
        self.milliseconds.map(Duration::from_millis)
    }

    /// Whether the iteration is still under way, so that the score is at most a bound.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }
}
