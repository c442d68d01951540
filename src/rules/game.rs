//! A game: the rules in force, the moves so far, and how it ended.

use std::collections::HashMap;
use std::fmt;

use super::board::Board;
use super::legality::{IllegalMove, Reason};
use super::moves::Move;
use super::position::{Color, Position, SetupError};
use super::switches::{Repetition, Rules};

/// How a game ended. Its text is the protocol's, such as `white blocked` or `draw repetition`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Color, WinReason),
    /// Nobody won.
    Draw(DrawReason),
}

/// What happened to the loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinReason {
    /// He has fewer than three men.
    TwoMen,
    /// He has no legal move.
    Blocked,
}

/// The rule that drew a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawReason {
    /// The same position stood three times.
    Repetition,
    /// Too many plies passed with no placement and no capture.
    QuietLimit,
    /// No point is free.
    FullBoard,
}

impl Outcome {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// The protocol's word for the reason.
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Win(_, WinReason::TwoMen) => "two-men",
            Self::Win(_, WinReason::Blocked) => "blocked",
            Self::Draw(DrawReason::Repetition) => "repetition",
            Self::Draw(DrawReason::QuietLimit) => "quiet-limit",
            Self::Draw(DrawReason::FullBoard) => "full-board",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.winner().map_or("draw", Color::word);
        write!(f, "{verdict} {}", self.reason())
    }
}

/// A game under a set of rules, with the history that repetition needs.
///
/// ```
/// use mylly::{Game, Rules};
///
/// let mut game = Game::new(Rules::default());
/// game.play("d6".parse()?)?;
/// assert_eq!(game.legal_moves().len(), 23);
/// assert!(game.play("d6".parse()?).is_err());
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// How often each position has counted since the last placement or capture.
    occurrences: HashMap<(Board, Color), u8>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game from the empty board.
    pub fn new(rules: Rules) -> Self {
        Self::begin(Position::start(&rules), rules)
    }

    /// A game from a set-up position, which need not be one that could arise in play.
    ///
    /// # Errors
    ///
    /// If a side has more men than the rules give, or both have fewer than three.
    pub fn from_position(start: Position, rules: Rules) -> Result<Self, SetupError> {
        start.check_playable(&rules)?;
        Ok(Self::begin(start, rules))
    }

    fn begin(start: Position, rules: Rules) -> Self {
        let mut game = Self {
            rules,
            start,
            position: start,
            moves: Vec::new(),
            occurrences: HashMap::new(),
            outcome: None,
        };
        game.enter(start, rules.repetition == Repetition::All);
        game
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position that the game began in.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The legal moves in ASCII order. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        match self.outcome {
            Some(_) => Vec::new(),
            None => self.position.sorted_moves(&self.rules),
        }
    }

    /// Plays a whole turn.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged.
    pub fn play(&mut self, turn: Move) -> Result<(), IllegalMove> {
        self.advance(turn, Position::after_whole)
    }

    /// Like [`Game::play`], but the move may stop short of its captures, which are then pending.
    pub(crate) fn play_part(&mut self, part: Move) -> Result<(), IllegalMove> {
        self.advance(part, Position::after_part)
    }

    /// Lets play go on after a draw by repetition or by the quiet limit. The next move that repeats
    /// a position as often, or that is quiet too, draws again.
    pub(crate) fn overlook_draw(&mut self) {
        if let Some(Outcome::Draw(DrawReason::Repetition | DrawReason::QuietLimit)) = self.outcome {
            let position = self.position;
            let last_ply = position.board().quiet_limit(&self.rules) - 1;
            let quiet_plies = position.quiet_plies().min(last_ply);
            self.position = position.with_counters(quiet_plies, position.move_number());
            self.outcome = None;
        }
    }

    /// How often `position` has counted toward repetition since the last placement or capture.
    pub(crate) fn occurrences(&self, position: &Position) -> u8 {
        let key = (position.board(), position.side_to_move());
        self.occurrences.get(&key).copied().unwrap_or(0)
    }

    /// The positions that draw the game if they stand once more, in no particular order.
    pub(crate) fn seen_twice(&self) -> impl Iterator<Item = (Board, Color)> {
        let counts = self.occurrences.iter();
        counts.filter_map(|(&key, &count)| (count >= 2).then_some(key))
    }

    fn advance(
        &mut self,
        turn: Move,
        check: fn(&Position, Move, &Rules) -> Result<Position, Reason>,
    ) -> Result<(), IllegalMove> {
        let next = match self.outcome {
            Some(outcome) => Err(Reason::GameOver(outcome)),
            None => check(&self.position, turn, &self.rules),
        };
        let next = next.map_err(|reason| IllegalMove { turn, reason })?;
        if !turn.is_quiet() {
            self.occurrences.clear();
        }
        let counts = match self.rules.repetition {
            Repetition::All | Repetition::AfterMoves => true,
            Repetition::AfterQuietMoves => turn.is_quiet(),
        };
        self.moves.push(turn);
        self.enter(next, counts);
        Ok(())
    }

    fn enter(&mut self, position: Position, counts: bool) {
        self.position = position;
        if counts && self.rules.repetition_draws && position.pending_captures() == 0 {
            let key = (position.board(), position.side_to_move());
            let count = self.occurrences.entry(key).or_insert(0);
            *count = count.saturating_add(1);
        }
        self.outcome = self.judge();
    }

    fn judge(&self) -> Option<Outcome> {
        let (rules, position) = (&self.rules, &self.position);
        let (board, side) = (position.board(), position.side_to_move());
        let limit = board.quiet_limit(rules);
        let out_of_plies = limit != u32::MAX && position.quiet_plies() >= limit;
        Some(if board.own_men() < 3 {
            Outcome::Win(!side, WinReason::TwoMen)
        } else if board.enemy_men() < 3 {
            Outcome::Win(side, WinReason::TwoMen)
        } else if position.pending_captures() > 0 {
            return None;
        } else if board.is_drawn_full_board(rules) {
            Outcome::Draw(DrawReason::FullBoard)
        } else if board.is_blocked(rules) && !(out_of_plies && rules.quiet_limit_first) {
            Outcome::Win(!side, WinReason::Blocked)
        } else if self.occurrences(position) >= 3 {
            Outcome::Draw(DrawReason::Repetition)
        } else if out_of_plies {
            Outcome::Draw(DrawReason::QuietLimit)
        } else {
            return None;
        })
    }
}
