//! From what is stored to values: a win is a move to a loss, and a loss has only moves to wins.

use std::sync::Arc;

use mylly_rules::util::cpu::{Cpu, Level, dispatch};
use mylly_rules::{Board, Classic, Ending, Move, Position, Preset, Rules, Value, Wdl};

use super::cache::{Blocks, Cubes};
use crate::tables::format::codings::{Losses, Wins};
use crate::tables::format::countdown::Countdown;
use crate::tables::{Extent, Index, NOT_LOST, TableError, TableId, TableKind, TableSet};

/// Reads the tables under one set of rules. It has its own caches, of about 300 KB, so each
/// thread needs one, and one that is kept is faster than a new one.
pub struct Prober {
    /// Where the values with all men placed come from, and where the others do.
    pub(super) sets: [Arc<TableSet>; 2],
    pub rules: Classic,
    /// As much of the tables as is valid under the rules.
    extent: Extent,
    /// As much of that as is solved under a quiet limit too.
    pub(super) limited: Extent,
    cpu: Level,
    cubes: Cubes,
    wins: Blocks<Wins>,
    losses: Blocks<Losses>,
    countdowns: Blocks<Countdown>,
    /// A measure of the look-ups so far, the same on every machine and with any cache.
    pub(crate) work: u64,
}

/// A position's value, and each legal move's, in ASCII order and seen from the mover.
#[derive(Debug)]
pub struct MoveValues {
    pub value: Option<Value>,
    pub moves: Vec<(Move, Option<Value>)>,
    /// The moves that draw only by repetition or the quiet limit, with their results without those.
    pub cursed: Vec<(Move, Wdl)>,
}

impl MoveValues {
    pub fn unknown(moves: Vec<Move>) -> Self {
        let moves = moves.into_iter().map(|turn| (turn, None)).collect();
        Self::new(None, moves)
    }

    pub(crate) fn new(value: Option<Value>, moves: Vec<(Move, Option<Value>)>) -> Self {
        Self {
            value,
            moves,
            cursed: Vec::new(),
        }
    }

    /// These values, and `other`'s for the same position where these have none.
    pub fn or(mut self, other: Self) -> Self {
        for ((_, value), (_, fallback)) in self.moves.iter_mut().zip(other.moves) {
            *value = value.or(fallback);
        }
        self.value = self.value.or(other.value);
        self.cursed.extend(other.cursed);
        self.cursed.sort_by_cached_key(|(turn, _)| turn.to_string());
        self.cursed.dedup();
        self
    }
}

/// The value of a move as it is shown, which is with plies only if all men are placed on `board`.
pub(crate) fn shown(board: Board, value: Value) -> Value {
    if is_placed(board) {
        value
    } else {
        value.wdl().into()
    }
}

/// Decoding a distance takes about as long as this many look-ups of a win.
const WORK_OF_A_DISTANCE: u64 = 10;

#[inline(always)]
pub(crate) fn is_placed(board: Board) -> bool {
    board.own_hand() + board.enemy_hand() == 0
}

/// The file that says whether the mover wins.
#[inline(always)]
pub fn wins_id(board: Board) -> TableId {
    TableId::wins(
        board.own().count_ones(),
        [board.own_hand(), board.enemy_hand()],
    )
}

#[inline(always)]
fn set_of(sets: &[Arc<TableSet>; 2], board: Board) -> &TableSet {
    &sets[usize::from(!is_placed(board))]
}

impl Prober {
    /// A reader of the most that any of `sets` holds under `rules`, if one holds anything.
    pub fn under(sets: &[Arc<TableSet>], rules: &Rules) -> Option<Self> {
        let (quiet_limit, rules) = (rules.draws.quiet_limit, rules.as_classic()?);
        // Of equals the last is taken. Those of the very rules are wanted, or else the first.
        let valid = sets.iter().rev().filter_map(|set| {
            let (index, solved) = (set.index(), set.index().preset.rules);
            let valid = |extent: Extent| extent.valid_under(&solved, rules);
            let fit = (index.quiet_limit == quiet_limit, solved == *rules);
            Some((set, valid(index.extent)?, valid(index.limited)?, fit))
        });
        let placed = (valid.clone()).max_by_key(|&(_, it, _, fit)| (it.sliding, fit))?;
        let in_hand = valid.max_by_key(|&(_, it, _, fit)| (it.placing, fit))?;
        let extent = Extent {
            sliding: placed.1.sliding,
            placing: in_hand.1.placing,
        };
        // Values with men in hand rest on those with none, so both need the same limit.
        let is_alike = placed.0.index().quiet_limit == in_hand.0.index().quiet_limit;
        let limited = Extent {
            sliding: placed.2.sliding,
            placing: if is_alike {
                in_hand.2.placing.min(placed.2.sliding)
            } else {
                0
            },
        };
        Some(Self::new([placed.0, in_hand.0], *rules, [extent, limited]))
    }

    /// A reader under the rules that were solved.
    pub fn of(tables: &Arc<TableSet>) -> Self {
        let index = tables.index();
        Self::new(
            [tables; 2],
            index.preset.rules,
            [index.extent, index.limited],
        )
    }

    /// A reader that covers no board, and knows only when a game is over.
    pub(crate) fn of_nothing(rules: Classic) -> Self {
        let unused = Arc::new(TableSet::empty(Index::empty(Preset::STANDARD)));
        Self::new([&unused; 2], rules, Default::default())
    }

    fn new(sets: [&Arc<TableSet>; 2], rules: Classic, [extent, limited]: [Extent; 2]) -> Self {
        Self {
            sets: sets.map(Arc::clone),
            rules,
            extent,
            limited,
            cpu: Level::best(),
            cubes: Cubes::new(256),
            wins: Blocks::new(512),
            losses: Blocks::new(128),
            countdowns: Blocks::new(if rules.slide_while_placing { 64 } else { 1 }),
            work: 0,
        }
    }

    /// A reader of the same values for another thread.
    pub fn with_new_caches(&self) -> Self {
        Self::new(
            self.sets.each_ref(),
            self.rules,
            [self.extent, self.limited],
        )
    }

    /// The same with caches of about 30 MB, for walks through whole files.
    pub fn with_large_caches(self) -> Self {
        Self {
            cubes: Cubes::new(1 << 14),
            wins: Blocks::new(1 << 16),
            losses: Blocks::new(1 << 14),
            countdowns: Blocks::new(1 << 12),
            ..self
        }
    }

    /// The value of a board that has no cell in the files, since a side has too few men or it is full.
    #[inline(always)]
    pub fn ended(&self, board: Board) -> Option<Value> {
        if board.has_too_few_men() || board.empty() == 0 {
            board
                .ending(&self.rules, || None)
                .map(|ending| match ending {
                    Ending::Loss(_) => Value::Loss(Some(0)),
                    Ending::Draw(_) => Value::Draw,
                })
        } else {
            board
                .flipped()
                .has_too_few_men()
                .then_some(Value::Win(Some(0)))
        }
    }

    /// The cell of a board whose mover is the owner.
    #[inline(always)]
    pub fn cell(&mut self, board: Board) -> u64 {
        self.cubes
            .cell(board.own(), board.enemy(), self.rules.spokes())
    }

    /// Whether the tables hold this board, and so all that can follow it. No file is touched.
    #[inline(always)]
    pub fn covers(&self, board: Board) -> bool {
        self.extent.has_room_for(board)
            && (self.rules.slide_while_placing || wins_id(board).has_even_hands())
    }

    /// Win, draw or loss for the mover, or `None` if the board is not covered.
    pub fn wdl(&mut self, board: Board) -> Result<Option<Wdl>, TableError> {
        Ok(Some(if !self.covers(board) {
            return Ok(None);
        } else if self.is_won(board)? {
            Wdl::Win
        } else if self.is_lost(board)? {
            Wdl::Loss
        } else {
            Wdl::Draw
        }))
    }

    /// Like [`Prober::wdl`], with the plies if all men are placed or the game is over.
    pub fn value(&mut self, board: Board) -> Result<Option<Value>, TableError> {
        if let Some(value) = self.ended(board) {
            return Ok(Some(value));
        }
        if !is_placed(board) || !self.covers(board) {
            return Ok(self.wdl(board)?.map(Value::from));
        }
        Ok(Some(if self.is_won(board)? {
            Value::Win(Some(self.fastest_win(board, 1)?.1))
        } else {
            self.loss_plies(board)?
                .map_or(Value::Draw, |plies| Value::Loss(Some(plies)))
        }))
    }

    /// The value of a position, which may have a capture pending.
    pub fn position_value(&mut self, position: &Position) -> Result<Option<Value>, TableError> {
        if position.pending_captures() == 0 && self.covers(position.board()) {
            return self.value(position.board());
        }
        Ok(self.move_values(position)?.value)
    }

    /// The values of a position and its moves. They have plies only if its men are all placed.
    pub fn move_values(&mut self, position: &Position) -> Result<MoveValues, TableError> {
        let board = position.board();
        let shown = |value| shown(board, value);
        let mut moves = Vec::new();
        for turn in position.sorted_moves(&Rules::of(self.rules)) {
            moves.push((turn, self.move_value(board, turn)?.map(shown)));
        }
        let known: Option<Vec<_>> = moves.iter().map(|&(_, value)| value).collect();
        let best = known.map(|values| values.into_iter().max().unwrap_or(Value::Loss(Some(0))));
        let best = best.filter(|_| !moves.is_empty() || self.covers(board));
        // A board that is full with a capture pending does not stay so.
        let ended = self
            .ended(board)
            .filter(|_| moves.is_empty() || board.empty() != 0);
        Ok(MoveValues::new(ended.or(best), moves))
    }

    pub(crate) fn move_value(
        &mut self,
        board: Board,
        turn: Move,
    ) -> Result<Option<Value>, TableError> {
        Ok(self
            .value(board.play(turn, &self.rules))?
            .map(Value::before_move))
    }

    /// Whether the mover wins a covered board. This is one look-up, and the quickest probe.
    pub fn is_won(&mut self, board: Board) -> Result<bool, TableError> {
        match self.ended(board) {
            Some(value) => {
                self.work += 1;
                Ok(value.wdl() == Wdl::Win)
            }
            None => self.bit(wins_id(board), board),
        }
    }

    /// What the file `id`, of wins or of cursed wins, holds for a board whose mover is the owner.
    pub(super) fn bit(&mut self, id: TableId, board: Board) -> Result<bool, TableError> {
        self.work += 1;
        dispatch!(self.cpu, cpu => cpu.run(#[inline(always)] || {
            let cell = self.cell(board);
            Ok(self.wins.byte(set_of(&self.sets, board), id, cell)? >> (cell % 8) & 1 != 0)
        }))
    }

    /// Whether the mover loses a covered board. It stops at the first move that does not lose.
    pub fn is_lost(&mut self, board: Board) -> Result<bool, TableError> {
        if let Some(value) = self.ended(board) {
            return Ok(value.wdl() == Wdl::Loss);
        }
        let (rules, mut lost) = (self.rules, Ok(true));
        board.for_each_move(&rules, |turn| {
            if matches!(lost, Ok(true)) {
                lost = self.is_won(board.play(turn, &rules));
            }
        });
        lost
    }

    /// The plies in which the mover loses a covered board with all men placed, if he does.
    pub fn loss_plies(&mut self, board: Board) -> Result<Option<u32>, TableError> {
        let id = TableId::losses(board.enemy().count_ones());
        Ok(self.loss_byte(id, board)?.map(|byte| 2 * byte))
    }

    /// What the file `id`, of losses or of distances, holds for a board whose mover has lost.
    pub(super) fn loss_byte(
        &mut self,
        id: TableId,
        board: Board,
    ) -> Result<Option<u32>, TableError> {
        self.work += WORK_OF_A_DISTANCE;
        dispatch!(self.cpu, cpu => cpu.run(#[inline(always)] || {
            if let Some(value) = self.ended(board) {
                return Ok((value.wdl() == Wdl::Loss).then_some(0));
            }
            let cell = self.cell(board.flipped());
            let byte = self.losses.byte(set_of(&self.sets, board), id, cell)?;
            Ok((byte != NOT_LOST).then_some(byte.into()))
        }))
    }

    /// The greatest distance of a win with the men of `board`, who are all placed and have distances.
    pub(crate) fn longest_win_distance(&self, board: Board) -> Result<u32, TableError> {
        let table = self.sets[0].table(wins_id(board).under(self.quiet_limit()))?;
        Ok(table.header().counts[board.enemy_men() as usize].longest)
    }

    /// Whether play from `board` can go round in circles although men are in hand.
    pub fn has_countdown(&self, board: Board) -> bool {
        self.rules.slide_while_placing && !is_placed(board)
    }

    /// What [`TableKind::Countdown`] holds for a covered board that has one.
    pub fn countdown(&mut self, board: Board) -> Result<u32, TableError> {
        self.work += 2;
        let (id, cell) = (
            wins_id(board).with_kind(TableKind::Countdown),
            self.cell(board),
        );
        Ok(self
            .countdowns
            .byte(set_of(&self.sets, board), id, cell)?
            .into())
    }

    /// The greatest countdown that the mover, who has lost, can leave to the winner by a quiet move.
    pub fn longest_countdown(&mut self, board: Board) -> Result<u32, TableError> {
        let mut longest = 0;
        for turn in self.moves(board).into_iter().filter(|turn| turn.is_quiet()) {
            longest = longest.max(self.countdown(board.play(turn, &self.rules))?);
        }
        Ok(longest)
    }

    /// The best move on a won board with all men placed, and its plies. The first that takes no
    /// more than `enough` will do.
    pub(crate) fn fastest_win(
        &mut self,
        board: Board,
        enough: u32,
    ) -> Result<(Move, u32), TableError> {
        let mut best: Option<(Move, u32)> = None;
        for turn in self.moves(board) {
            let after = board.play(turn, &self.rules);
            if !self.is_won(after)?
                && let Some(plies) = self.loss_plies(after)?
                && best.is_none_or(|(_, best)| plies + 1 < best)
            {
                best = Some((turn, plies + 1));
                if plies < enough {
                    break;
                }
            }
        }
        best.ok_or_else(|| self.contradiction(board))
    }

    /// The error for a value that no move bears out.
    pub fn contradiction(&self, board: Board) -> TableError {
        match set_of(&self.sets, board).table(wins_id(board)) {
            Ok(table) => table.damaged("it contradicts the other files"),
            Err(error) => error,
        }
    }

    /// The legal moves, those that close a mill first.
    pub fn moves(&self, board: Board) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        board.for_each_move(&self.rules, |turn| moves.push(turn));
        moves
    }
}
