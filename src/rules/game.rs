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
    /// The start, and then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// How often each position has counted. A placement or capture need not clear this, since no
    /// position from before it can stand again.
    occurrences: HashMap<(Board, Color), u32>,
    /// The indices in `positions` at which a position stood for the second time.
    repeats: Vec<usize>,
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
            positions: vec![start],
            moves: Vec::new(),
            occurrences: HashMap::new(),
            repeats: Vec::new(),
            outcome: None,
        };
        game.enter();
        game
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position that the game began in.
    pub fn start(&self) -> &Position {
        &self.positions[0]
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
            None => self.position().sorted_moves(&self.rules),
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
            let position = *self.position();
            let last_ply = position.board().quiet_limit(&self.rules) - 1;
            let quiet_plies = position.quiet_plies().min(last_ply);
            self.positions[self.moves.len()] =
                position.with_counters(quiet_plies, position.move_number());
            self.outcome = None;
        }
    }

    /// Takes back the last move, and returns it.
    pub(crate) fn undo(&mut self) -> Option<Move> {
        let &turn = self.moves.last()?;
        if let Some(count) = self.occurrences_here() {
            *count -= 1;
        }
        self.repeats.pop_if(|index| *index == self.moves.len());
        self.moves.pop();
        self.positions.pop();
        // The move was played, so the game was not over.
        self.outcome = None;
        Some(turn)
    }

    /// How often `position` has counted toward repetition since the last placement or capture.
    pub(crate) fn occurrences(&self, position: &Position) -> u32 {
        let key = (position.board(), position.side_to_move());
        self.occurrences.get(&key).copied().unwrap_or(0)
    }

    /// The positions that draw the game if they stand once more, in no particular order.
    pub(crate) fn seen_twice(&self) -> impl Iterator<Item = (Board, Color)> {
        let quiet_since = self
            .moves
            .len()
            .saturating_sub(self.position().quiet_plies() as usize);
        let recent = self
            .repeats
            .iter()
            .rev()
            .take_while(move |&&index| index >= quiet_since);
        let positions = recent.map(|&index| &self.positions[index]);
        positions.map(|position| (position.board(), position.side_to_move()))
    }

    fn advance(
        &mut self,
        turn: Move,
        check: fn(&Position, Move, &Rules) -> Result<Position, Reason>,
    ) -> Result<(), IllegalMove> {
        let next = match self.outcome {
            Some(outcome) => Err(Reason::GameOver(outcome)),
            None => check(self.position(), turn, &self.rules),
        };
        let next = next.map_err(|reason| IllegalMove { turn, reason })?;
        self.moves.push(turn);
        self.positions.push(next);
        self.enter();
        Ok(())
    }

    fn enter(&mut self) {
        if let Some(count) = self.occurrences_here() {
            *count += 1;
            if *count == 2 {
                self.repeats.push(self.moves.len());
            }
        }
        self.outcome = self.judge();
    }

    /// The count of the position now, if this occurrence of it counts toward repetition.
    fn occurrences_here(&mut self) -> Option<&mut u32> {
        let (position, last) = (*self.position(), self.moves.last());
        let counts = match self.rules.repetition {
            Repetition::All => true,
            Repetition::AfterMoves => last.is_some(),
            Repetition::AfterQuietMoves => last.is_some_and(|turn| turn.is_quiet()),
        };
        let key = (position.board(), position.side_to_move());
        (counts && self.rules.repetition_draws && position.pending_captures() == 0)
            .then(|| self.occurrences.entry(key).or_insert(0))
    }

    fn judge(&self) -> Option<Outcome> {
        let (rules, position) = (&self.rules, self.position());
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
