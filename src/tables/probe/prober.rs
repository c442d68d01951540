//! From what is stored to values: a win is a move to a loss, and a loss has only moves to wins.

use super::cache::{Blocks, Cubes};
use super::set::TableSet;
use crate::rules::{Board, Classic, Move, Position, Rules};
use crate::tables::format::codings::{Losses, NOT_LOST, Wins};
use crate::tables::{Extent, TableError, TableId};
use crate::util::cpu::{Cpu, Level, dispatch};
use crate::value::{Value, Wdl};

/// Reads the tables under one set of rules. It has its own caches, of about 300 KB, so each
/// thread needs one, and one that is kept is faster than a new one.
pub(crate) struct Prober<'a> {
    tables: &'a TableSet,
    pub(crate) rules: Classic,
    /// As much of the tables as is valid under the rules.
    extent: Extent,
    cpu: Level,
    pub(super) cubes: Cubes,
    wins: Blocks<'a, Wins>,
    losses: Blocks<'a, Losses>,
    /// A measure of the look-ups so far, the same on every machine and with any cache.
    pub(crate) work: u64,
}

/// A position's value, and each legal move's, in ASCII order and seen from the mover.
#[derive(Debug)]
pub(crate) struct MoveValues {
    pub(crate) value: Option<Value>,
    pub(crate) moves: Vec<(Move, Option<Value>)>,
}

impl MoveValues {
    /// These values, and `other`'s for the same position where these have none.
    pub(crate) fn or(mut self, other: Self) -> Self {
        for ((_, value), (_, fallback)) in self.moves.iter_mut().zip(other.moves) {
            *value = value.or(fallback);
        }
        self.value = self.value.or(other.value);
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

/// The value of a board on which a side has fewer than three men.
#[inline(always)]
pub(crate) fn ended(board: Board) -> Option<Value> {
    match (board.has_too_few_men(), board.flipped().has_too_few_men()) {
        (true, _) => Some(Value::Loss(Some(0))),
        (false, true) => Some(Value::Win(Some(0))),
        (false, false) => None,
    }
}

/// The file that says whether the mover wins.
#[inline(always)]
pub(crate) fn wins_id(board: Board) -> TableId {
    TableId::wins(
        board.own_hand() + board.enemy_hand(),
        board.own().count_ones(),
    )
}

impl<'a> Prober<'a> {
    /// A reader of as much of `tables` as holds under `rules`, if any does.
    pub(crate) fn under(tables: &'a TableSet, rules: &Rules) -> Option<Self> {
        let (rules, extent) = (rules.as_classic()?, tables.index().extent);
        let extent = extent.valid_under(&tables.solved_rules(), rules)?;
        Some(Self::new(tables, *rules, extent))
    }

    /// A reader under the rules that were solved.
    pub(crate) fn of(tables: &'a TableSet) -> Self {
        Self::new(tables, tables.solved_rules(), tables.index().extent)
    }

    fn new(tables: &'a TableSet, rules: Classic, extent: Extent) -> Self {
        let (cubes, wins, losses) = (Cubes::new(256), Blocks::new(512), Blocks::new(128));
        Self {
            tables,
            rules,
            extent,
            cpu: Level::best(),
            cubes,
            wins,
            losses,
            work: 0,
        }
    }

    /// A reader of the same values for another thread.
    pub(crate) fn with_new_caches(&self) -> Self {
        Self::new(self.tables, self.rules, self.extent)
    }

    /// The same with caches of about 30 MB, for walks through whole files.
    pub(crate) fn with_large_caches(self) -> Self {
        let cubes = Cubes::new(1 << 14);
        let wins = Blocks::new(1 << 16);
        let losses = Blocks::new(1 << 14);
        Self {
            cubes,
            wins,
            losses,
            ..self
        }
    }

    /// Whether the tables hold this board, and so all that can follow it. No file is touched.
    #[inline(always)]
    pub(crate) fn covers(&self, board: Board) -> bool {
        let limit = if is_placed(board) {
            self.extent.sliding
        } else {
            self.extent.placing
        };
        board.own_men().max(board.enemy_men()) <= limit
            && board.own_hand().wrapping_sub(board.enemy_hand()) <= 1
    }

    /// Win, draw or loss for the mover, or `None` if the board is not covered.
    pub(crate) fn wdl(&mut self, board: Board) -> Result<Option<Wdl>, TableError> {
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
    pub(crate) fn value(&mut self, board: Board) -> Result<Option<Value>, TableError> {
        if let Some(value) = ended(board) {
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
    pub(crate) fn position_value(
        &mut self,
        position: &Position,
    ) -> Result<Option<Value>, TableError> {
        if position.pending_captures() == 0 && self.covers(position.board()) {
            return self.value(position.board());
        }
        Ok(self.move_values(position)?.value)
    }

    /// The values of a position and its moves. They have plies only if its men are all placed.
    pub(crate) fn move_values(&mut self, position: &Position) -> Result<MoveValues, TableError> {
        let board = position.board();
        let shown = |value| shown(board, value);
        let mut moves = Vec::new();
        for turn in position.sorted_moves(&Rules::of(self.rules)) {
            moves.push((turn, self.move_value(board, turn)?.map(shown)));
        }
        let known: Option<Vec<_>> = moves.iter().map(|&(_, value)| value).collect();
        let best = known.map(|values| values.into_iter().max().unwrap_or(Value::Loss(Some(0))));
        // With no move, the tables may still know nothing: a full board can be a draw.
        let best = best.filter(|_| !moves.is_empty() || self.covers(board));
        Ok(MoveValues {
            value: ended(board).or(best),
            moves,
        })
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
    pub(crate) fn is_won(&mut self, board: Board) -> Result<bool, TableError> {
        self.work += 1;
        dispatch!(self.cpu, cpu => cpu.run(#[inline(always)] || {
            if let Some(value) = ended(board) {
                return Ok(value.wdl() == Wdl::Win);
            }
            let cell = self.cubes.cell(board.own(), board.enemy());
            Ok(self.wins.byte(self.tables, wins_id(board), cell)? >> (cell % 8) & 1 != 0)
        }))
    }

    /// Whether the mover loses a covered board. It stops at the first move that does not lose.
    pub(crate) fn is_lost(&mut self, board: Board) -> Result<bool, TableError> {
        if let Some(value) = ended(board) {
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
    pub(crate) fn loss_plies(&mut self, board: Board) -> Result<Option<u32>, TableError> {
        self.work += WORK_OF_A_DISTANCE;
        dispatch!(self.cpu, cpu => cpu.run(#[inline(always)] || {
            if let Some(value) = ended(board) {
                return Ok((value.wdl() == Wdl::Loss).then_some(0));
            }
            let id = TableId::losses(board.enemy().count_ones());
            let byte = self.losses.byte(self.tables, id, self.cubes.cell(board.enemy(), board.own()))?;
            Ok((byte != NOT_LOST).then_some(2 * u32::from(byte)))
        }))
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
    pub(crate) fn contradiction(&self, board: Board) -> TableError {
        match self.tables.table(wins_id(board)) {
            Ok(table) => table.damaged("it contradicts the other files"),
            Err(error) => error,
        }
    }

    /// The legal moves, those that close a mill first.
    pub(crate) fn moves(&self, board: Board) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        board.for_each_move(&self.rules, |turn| moves.push(turn));
        moves
    }
}
