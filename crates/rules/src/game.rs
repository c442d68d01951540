//! A game: the rules in force, the moves so far, and how it ended.

#![deny(missing_docs)]

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::reason::Reason;
use crate::{
    Board, Color, DrawReason, IllegalMove, Move, Outcome, Position, Repetition, Rules, SetupError,
    WinReason,
};

/// A game under a set of rules, with the history that repetition needs.
///
/// ```
/// # use mylly_rules as mylly;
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
    occurrences: FxHashMap<(Board, Color), u32>,
    /// The indices in `positions` at which a position stood for the second time.
    repeats: Vec<usize>,
    /// Whether the last of `moves` is a turn that still owes captures.
    is_turn_open: bool,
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
    /// If a side has more men than the rules give, both have too few, or it has regional fields
    /// that do not fit the rules or each other.
    pub fn from_position(mut start: Position, rules: Rules) -> Result<Self, SetupError> {
        start.check_playable(&rules)?;
        if rules.as_classic().is_none() && !start.has_short_side(&rules) {
            // A side that is set up blocked, or on a full board, may have to pass or to remove.
            start.resolve_standstill(&rules);
        }
        Ok(Self::begin(start, rules))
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

    /// The start, and then the position after each of [`Game::moves`]. So `positions()[n]` says
    /// who made `moves()[n]`.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The turns played so far. The last may be unfinished, after [`Game::play_part`].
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
        self.advance(turn, |position, turn, rules| {
            Ok((position.after_whole(turn, rules)?, false))
        })
    }

    /// Like [`Game::play`], but the move may stop short of its captures. They are then pending,
    /// and join the same turn when they are played.
    ///
    /// ```
    /// # use mylly_rules as mylly;
    /// let start = "WW./BB./.../....../.../.../... w 7 7".parse()?;
    /// let mut game = mylly::Game::from_position(start, mylly::Rules::default())?;
    /// game.play_part("g7".parse()?)?;
    /// assert_eq!(game.position().pending_captures(), 1);
    /// game.play_part(game.legal_parts()[0])?;
    /// assert_eq!(game.undo(), Some("g7xb6".parse()?));
    /// assert_eq!(game.positions(), [start]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged.
    pub fn play_part(&mut self, part: Move) -> Result<(), IllegalMove> {
        self.advance(part, Position::after_part)
    }

    /// The single steps and single captures that may come next, in ASCII order.
    pub fn legal_parts(&self) -> Vec<Move> {
        let mut parts = match self.outcome {
            Some(_) => Vec::new(),
            None => self.position().tokens(&self.rules),
        };
        parts.sort_by_cached_key(|part| part.ascii_order());
        parts
    }

    /// How often the position now has counted toward the draw by repetition, which is at 3.
    ///
    /// ```
    /// # use mylly_rules as mylly;
    /// let start = "WW./B../B../W..W../..B/.../..B w 0 0".parse()?;
    /// let mut game = mylly::Game::from_position(start, mylly::Rules::default())?;
    /// for slide in ["a4-a1", "g1-d1", "a1-a4", "d1-g1"] {
    ///     game.play(slide.parse()?)?;
    /// }
    /// assert_eq!(game.repetitions(), 2);
    /// assert_eq!((game.position().quiet_plies(), game.quiet_limit()), (4, Some(100)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repetitions(&self) -> u32 {
        let count = self.occurrences.get(&self.repetition_key(self.moves.len()));
        count.copied().unwrap_or(0)
    }

    /// The quiet plies at which the game is drawn, with the men now on the board.
    pub fn quiet_limit(&self) -> Option<u32> {
        Some(self.rules.draws.quiet_limit_on(self.position().board())).filter(|&it| it != u32::MAX)
    }

    /// Takes back the last turn, whole or not, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let &turn = self.moves.last()?;
        if let Some(count) = self.occurrences_here() {
            *count -= 1;
        }
        self.repeats.pop_if(|index| *index == self.moves.len());
        self.moves.pop();
        self.positions.pop();
        // The move was played, so the game was not over.
        (self.outcome, self.is_turn_open) = (None, false);
        Some(turn)
    }
}

#[doc(hidden)]
impl Game {
    fn begin(start: Position, rules: Rules) -> Self {
        let mut game = Self {
            rules,
            positions: vec![start],
            moves: Vec::new(),
            occurrences: FxHashMap::default(),
            repeats: Vec::new(),
            is_turn_open: false,
            outcome: None,
        };
        game.enter();
        game
    }

    /// The same game under classic rules, if all that can still happen is classic. Most regional
    /// games come to that when placing ends. Its earlier moves cannot be taken back or replayed.
    pub fn simplified(&self) -> Cow<'_, Self> {
        match self.position().classic_rules(&self.rules) {
            Some(rules) if rules != self.rules => Cow::Owned(Self {
                rules,
                ..self.clone()
            }),
            _ => Cow::Borrowed(self),
        }
    }

    /// Whether the last move stopped short of its captures.
    pub fn is_turn_open(&self) -> bool {
        self.is_turn_open
    }

    /// Lets play go on after a draw by repetition or by the quiet limit. The next move that repeats
    /// a position as often, or that is quiet too, draws again.
    pub fn overlook_draw(&mut self) {
        if let Some(Outcome::Draw(DrawReason::Repetition | DrawReason::QuietLimit)) = self.outcome {
            let position = *self.position();
            let last_ply = self.rules.draws.quiet_limit_on(position.board()) - 1;
            let quiet_plies = position.quiet_plies().min(last_ply);
            self.positions[self.moves.len()] =
                position.with_counters(quiet_plies, position.move_number());
            self.outcome = None;
        }
    }

    /// How often `position` has counted toward repetition since the last placement or capture.
    pub fn occurrences(&self, position: &Position) -> u32 {
        let key = (position.board(), position.side_to_move());
        self.occurrences.get(&key).copied().unwrap_or(0)
    }

    /// The positions that draw the game if they stand once more, in no particular order.
    pub fn seen_twice(&self) -> impl Iterator<Item = (Board, Color)> {
        let quiet_since = self
            .moves
            .len()
            .saturating_sub(self.position().quiet_plies() as usize);
        let recent = self
            .repeats
            .iter()
            .rev()
            .take_while(move |&&index| index >= quiet_since);
        recent.map(|&index| self.repetition_key(index))
    }

    fn repetition_key(&self, index: usize) -> (Board, Color) {
        let last = index.checked_sub(1);
        let last = last.map(|last| (self.positions[last].side_to_move(), self.moves[last]));
        self.positions[index].repetition_key(last)
    }

    fn advance(
        &mut self,
        turn: Move,
        check: impl Fn(&Position, Move, &Rules) -> Result<(Position, bool), Reason>,
    ) -> Result<(), IllegalMove> {
        let next = match self.outcome {
            Some(outcome) => Err(Reason::GameOver(outcome)),
            None => check(self.position(), turn, &self.rules),
        };
        let (next, is_open) = next.map_err(|reason| IllegalMove { turn, reason })?;
        let begun = self.is_turn_open.then(|| self.undo()).flatten();
        self.moves
            .push(begun.and_then(|begun| begun.joined(turn)).unwrap_or(turn));
        self.positions.push(next);
        self.is_turn_open = is_open;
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
        self.outcome = self.position().outcome(&self.rules, self.repetitions());
    }

    /// The count of the position now, if this occurrence of it counts toward repetition.
    fn occurrences_here(&mut self) -> Option<&mut u32> {
        let (key, last) = (self.repetition_key(self.moves.len()), self.moves.last());
        (self
            .position()
            .counts_as_occurrence(last.copied(), &self.rules))
        .then(|| self.occurrences.entry(key).or_insert(0))
    }
}

/// The judge of a game, for all that keep a history of their own.
#[doc(hidden)]
impl Position {
    /// What counts as the same position, after the `last` mover and his move. After a quiet step
    /// it has the other side on turn, even if that side then has to pass.
    #[inline]
    pub fn repetition_key(&self, last: Option<(Color, Move)>) -> (Board, Color) {
        let quiet = last.filter(|(_, turn)| turn.is_quiet());
        let side = quiet.map_or(self.side, |(mover, _)| !mover);
        (self.seen_by(side), side)
    }

    /// Whether standing here after the move `last` counts toward the draw by repetition.
    #[inline]
    pub fn counts_as_occurrence(&self, last: Option<Move>, rules: &Rules) -> bool {
        let was_quiet = last.is_some_and(Move::is_quiet);
        let counts = match rules.draws.repetition {
            Repetition::All => true,
            Repetition::AfterMoves => last.is_some(),
            Repetition::AfterQuietMoves => was_quiet,
            Repetition::AfterPlacing => self.board.own_hand() == 0 || was_quiet,
        };
        counts && rules.draws.repetition_draws && self.pending_captures == 0
    }

    fn draw_by_rule(&self, rules: &Rules, occurrences: u32) -> Option<DrawReason> {
        let Rules { classic, draws, .. } = rules;
        let is_late = || draws.is_out_of_plies(self.board, self.quiet_plies, classic);
        match occurrences {
            3.. => Some(DrawReason::Repetition),
            _ => is_late().then_some(DrawReason::QuietLimit),
        }
    }

    /// How the game ends here, if it does, when the position has counted `occurrences` times.
    pub fn outcome(&self, rules: &Rules, occurrences: u32) -> Option<Outcome> {
        let (board, side) = (self.board, self.side);
        if rules.as_classic().is_none() {
            return self.regional_outcome(rules, self.pending_captures == 0 && occurrences >= 3);
        } else if board.flipped().has_too_few_men() {
            return Some(Outcome::Win(side, WinReason::TwoMen));
        } else if self.pending_captures > 0 && !board.has_too_few_men() {
            return None;
        }
        let draw = || self.draw_by_rule(rules, occurrences);
        Some(board.ending(&rules.classic, draw)?.outcome(side))
    }
}
