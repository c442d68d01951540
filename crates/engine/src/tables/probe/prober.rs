//! From what is stored to values: a win is a move to a loss, and a loss has only moves to wins.

use std::sync::Arc;

use mylly_rules::util::cpu::{Cpu, Level, dispatch};
use mylly_rules::{Board, Mix, Move, Node, Position, Rules, Value, Wdl};

use super::cache::{Blocks, Cubes};
use crate::tables::format::codings::{Losses, Wins};
use crate::tables::format::countdown::Countdown;
use crate::tables::{Extent, Index, NOT_LOST, Table, TableError, TableId, TableKind, TableSet};

/// Reads the tables under one set of rules. It has its own caches, of about 300 KB, so each
/// thread needs one, and one that is kept is faster than a new one.
pub struct Prober {
    /// Where the values come from, as [`set_of`] picks them.
    pub(super) sets: [Arc<TableSet>; 4],
    pub rules: Mix,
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
    /// The same of the position itself, where a book knows that and not its moves.
    pub own_curse: Option<Wdl>,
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
            own_curse: None,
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
    if board.is_placed() {
        value
    } else {
        value.wdl().into()
    }
}

/// Decoding a distance takes about as long as this many look-ups of a win.
const WORK_OF_A_DISTANCE: u64 = 10;

/// The first two have no quiet limit, and the first of each two has all men placed.
#[inline(always)]
fn set_of(sets: &[Arc<TableSet>; 4], id: TableId) -> &TableSet {
    &sets[2 * usize::from(id.quiet_limit > 0) + usize::from(!id.is_placed())]
}

/// The set of the highest `rank` among those that have one.
fn best_set<Rank: Ord>(
    sets: &[Arc<TableSet>],
    rules: &Mix,
    rank: impl Fn(&Index) -> Option<Rank>,
) -> Option<(Arc<TableSet>, Rank)> {
    let ranked = sets
        .iter()
        .filter_map(|set| Some((set.clone(), rank(&set.index())?)));
    // A tie goes to the set that was solved for these very rules, and then to the first.
    let key = |(set, _): &(Arc<TableSet>, Rank)| set.index().rules == *rules;
    ranked
        .rev()
        .max_by(|a, b| (&a.1, key(a)).cmp(&(&b.1, key(b))))
}

impl Prober {
    /// A reader of the most that `sets` hold under `rules`, if they hold anything. Each phase may
    /// come from another set, and so may its values under the quiet limit.
    pub fn under(sets: &[Arc<TableSet>], rules: &Rules) -> Option<Self> {
        let (quiet_limit, rules) = (rules.draws.quiet_limit, Mix::of(rules)?);
        let valid = |it: &Index, extent: Extent| extent.valid_under(&it.rules, &rules);
        let (placed, sliding) = best_set(sets, &rules, |it| Some(valid(it, it.extent)?.sliding))?;
        let (in_hand, placing) = best_set(sets, &rules, |it| Some(valid(it, it.extent)?.placing))?;
        let extent = Extent { sliding, placing };

        let (distances, (_, sliding)) = best_set(sets, &rules, |it| {
            let is_in_force = it.quiet_limit == quiet_limit && quiet_limit > 0;
            Some((is_in_force, valid(it, it.limited)?.sliding))
        })?;
        // Values with men in hand rest on those with none, so both need the same limit.
        let alike = |it: &Index| {
            it.quiet_limit == distances.index().quiet_limit
                && it.rules.has_colours() == in_hand.index().rules.has_colours()
        };
        let rank = |it: &Index| Some(valid(it, it.limited)?.placing * u32::from(alike(it)));
        let (cursed, placing) = best_set(sets, &rules, rank)?;
        let limited = Extent {
            sliding,
            placing: placing.min(sliding),
        };
        Some(Self::new(
            [&placed, &in_hand, &distances, &cursed],
            rules,
            [extent, limited],
        ))
    }

    /// A reader under the rules that were solved.
    pub fn of(tables: &Arc<TableSet>) -> Self {
        let index = tables.index();
        Self::new([tables; 4], index.rules, [index.extent, index.limited])
    }

    /// A reader that covers no board, and knows only when a game is over.
    pub(crate) fn of_nothing(rules: Mix) -> Self {
        let unused = Arc::new(TableSet::empty(Index::empty(Mix::STANDARD)));
        Self::new([&unused; 4], rules, Default::default())
    }

    fn new(sets: [&Arc<TableSet>; 4], rules: Mix, [extent, limited]: [Extent; 2]) -> Self {
        Self {
            sets: sets.map(Arc::clone),
            rules,
            extent,
            limited,
            cpu: Level::best(),
            cubes: Cubes::new(256),
            wins: Blocks::new(512),
            losses: Blocks::new(128),
            countdowns: Blocks::new(if rules.classic.slide_while_placing {
                64
            } else {
                1
            }),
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

    /// The value of a node that has no cell in the files, since a side has too few men or the board is full.
    #[inline(always)]
    pub fn ended(&self, node: impl Into<Node>) -> Option<Value> {
        Some(match self.rules.verdict(node.into())? {
            Wdl::Win => Value::Win(Some(0)),
            Wdl::Draw => Value::Draw,
            Wdl::Loss => Value::Loss(Some(0)),
        })
    }

    /// The file that says whether the mover wins.
    #[inline(always)]
    pub fn wins_id(&self, node: Node) -> TableId {
        let board = node.board;
        let has_colours = !node.is_placed() && self.sets[1].index().rules.has_colours();
        let hands = [board.own_hand(), board.enemy_hand()];
        TableId {
            side: has_colours.then_some(node.side),
            ..TableId::wins(board.own().count_ones(), hands)
        }
    }

    /// The cell of a board whose mover is the owner.
    #[inline(always)]
    pub fn cell(&mut self, board: Board) -> u64 {
        let spokes = self.rules.classic.spokes();
        self.cubes.cell(board.own(), board.enemy(), spokes)
    }

    /// Whether the tables hold this node, and so all that can follow it. No file is touched.
    #[inline(always)]
    pub fn covers(&self, node: impl Into<Node>) -> bool {
        let node @ Node { board, .. } = node.into();
        // Under regional rules it matters which colour places the last man.
        let is_in_turn = || {
            board.own_hand().wrapping_sub(board.enemy_hand()) <= 1
                && (node.side == Node::from(board).side || self.rules.is_classic())
        };
        self.extent.has_room_for(board)
            && (node.is_placed() || self.rules.classic.slide_while_placing || is_in_turn())
    }

    /// Win, draw or loss for the mover, or `None` if the node is not covered.
    pub fn wdl(&mut self, node: impl Into<Node>) -> Result<Option<Wdl>, TableError> {
        let node = node.into();
        Ok(Some(if !self.covers(node) {
            return Ok(None);
        } else if self.is_won(node)? {
            Wdl::Win
        } else if self.is_lost(node)? {
            Wdl::Loss
        } else {
            Wdl::Draw
        }))
    }

    /// Like [`Prober::wdl`], with the plies if all men are placed or the game is over. A pass
    /// counts as a ply.
    pub fn value(&mut self, node: impl Into<Node>) -> Result<Option<Value>, TableError> {
        let node = node.into();
        if let Some(value) = self.ended(node) {
            return Ok(Some(value));
        }
        if !node.is_placed() || !self.covers(node) {
            return Ok(self.wdl(node)?.map(Value::from));
        }
        Ok(Some(if self.is_won(node)? {
            Value::Win(Some(self.fastest_win(node, 1)?.1))
        } else {
            self.loss_plies(node)?
                .map_or(Value::Draw, |plies| Value::Loss(Some(plies)))
        }))
    }

    /// The value of a position, which may have a capture pending.
    pub fn position_value(&mut self, position: &Position) -> Result<Option<Value>, TableError> {
        if position.pending_captures() == 0 && self.covers(position) {
            return self.value(position);
        }
        Ok(self.move_values(position)?.value)
    }

    /// The values of a position and its moves. They have plies only if its men are all placed.
    pub fn move_values(&mut self, position: &Position) -> Result<MoveValues, TableError> {
        let node = Node::from(position);
        let shown = |value| shown(node.board, value);
        let mut moves = Vec::new();
        for turn in position.sorted_moves(&self.rules.rules()) {
            moves.push((turn, self.move_value(node, turn)?.map(shown)));
        }
        let known: Option<Vec<_>> = moves.iter().map(|&(_, value)| value).collect();
        let value = match known.map(|values| values.into_iter().max()) {
            Some(None) => self.value(node)?,
            best => best.flatten(),
        };
        // A board that is full with a capture pending does not stay so.
        let ended = self.ended(node).filter(|_| node.board.empty() != 0);
        Ok(MoveValues::new(ended.or(value), moves))
    }

    pub fn move_value(&mut self, node: Node, turn: Move) -> Result<Option<Value>, TableError> {
        Ok(self.value(self.play(node, turn))?.map(Value::before_move))
    }

    /// Whether the mover wins a covered node. This is one look-up, and the quickest probe.
    #[inline]
    pub fn is_won(&mut self, node: impl Into<Node>) -> Result<bool, TableError> {
        let node = node.into();
        match self.rules.verdict(node) {
            Some(verdict) => {
                self.work += 1;
                Ok(verdict == Wdl::Win)
            }
            None if node.is_passed_over => self.has_only_losing_moves(self.play(node, Move::PASS)),
            None => self.bit(self.wins_id(node), node.board),
        }
    }

    /// What the file `id`, of wins or of cursed wins, holds for a board whose mover is the owner.
    pub(super) fn bit(&mut self, id: TableId, board: Board) -> Result<bool, TableError> {
        self.work += 1;
        dispatch!(self.cpu, cpu => cpu.run(#[inline(always)] || {
            let cell = self.cell(board);
            Ok(self.wins.byte(set_of(&self.sets, id), id, cell)? >> (cell % 8) & 1 != 0)
        }))
    }

    /// Whether the mover loses a covered node. It stops at the first move that does not lose.
    #[inline]
    pub fn is_lost(&mut self, node: impl Into<Node>) -> Result<bool, TableError> {
        let node = node.into();
        match self.rules.verdict(node) {
            Some(verdict) => Ok(verdict == Wdl::Loss),
            None => self.has_only_losing_moves(node),
        }
    }

    fn has_only_losing_moves(&mut self, node: Node) -> Result<bool, TableError> {
        let (rules, mut lost) = (self.rules, None);
        rules.for_each_move(node, |turn| {
            if matches!(lost, None | Some(Ok(true))) {
                lost = Some(self.is_won(rules.play(node, turn)));
            }
        });
        lost.unwrap_or_else(|| Ok(rules.has_lost(node)))
    }

    /// The plies in which the mover loses a covered node with all men placed, if he does.
    pub fn loss_plies(&mut self, node: impl Into<Node>) -> Result<Option<u32>, TableError> {
        let node = node.into();
        if node.is_passed_over && self.ended(node).is_none() {
            let value = self.move_value(node, Move::PASS)?;
            return Ok(value
                .filter(|it| it.wdl() == Wdl::Loss)
                .and_then(Value::plies));
        }
        let id = TableId::losses(node.board.enemy().count_ones());
        Ok(self.loss_byte(id, node)?.map(|byte| 2 * byte))
    }

    /// What the file `id`, of losses or of distances, holds for a node whose mover has lost.
    pub(super) fn loss_byte(&mut self, id: TableId, node: Node) -> Result<Option<u32>, TableError> {
        self.work += WORK_OF_A_DISTANCE;
        if let Some(verdict) = self.rules.verdict(node) {
            return Ok((verdict == Wdl::Loss).then_some(0));
        }
        dispatch!(self.cpu, cpu => cpu.run(#[inline(always)] || {
            let cell = self.cell(node.board.flipped());
            let byte = self.losses.byte(set_of(&self.sets, id), id, cell)?;
            Ok((byte != NOT_LOST).then_some(byte.into()))
        }))
    }

    /// Whether play from `node` can go round in circles although men are in hand.
    pub fn has_countdown(&self, node: impl Into<Node>) -> bool {
        self.rules.classic.slide_while_placing && !node.into().is_placed()
    }

    /// What [`TableKind::Countdown`] holds for a covered node that has one, under `quiet_limit`.
    pub fn countdown(&mut self, node: Node, quiet_limit: u32) -> Result<u32, TableError> {
        self.work += 2;
        let id = self
            .wins_id(node)
            .with_kind(TableKind::Countdown)
            .under(quiet_limit);
        let cell = self.cell(node.board);
        let byte = (self.countdowns).byte(set_of(&self.sets, id), id, cell);
        Ok(byte?.into())
    }

    /// The greatest countdown that the mover, who has lost, can leave to the winner by a quiet move.
    pub fn longest_countdown(&mut self, node: Node) -> Result<u32, TableError> {
        let mut longest = 0;
        for turn in self.moves(node).into_iter().filter(|turn| turn.is_quiet()) {
            longest = longest.max(self.countdown(self.play(node, turn), 0)?);
        }
        Ok(longest)
    }

    /// The best move on a won node with all men placed, and its plies. The first that takes no
    /// more than `enough` will do.
    pub(crate) fn fastest_win(
        &mut self,
        node: Node,
        enough: u32,
    ) -> Result<(Move, u32), TableError> {
        let mut best: Option<(Move, u32)> = None;
        for turn in self.moves(node) {
            let after = self.play(node, turn);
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
        best.ok_or_else(|| self.contradiction(node))
    }

    pub(super) fn table(&self, id: TableId) -> Result<&Table, TableError> {
        set_of(&self.sets, id).table(id)
    }

    /// The error for a value that no move bears out.
    pub fn contradiction(&self, node: Node) -> TableError {
        match self.table(self.wins_id(node)) {
            Ok(table) => table.damaged("it contradicts the other files"),
            Err(error) => error,
        }
    }

    pub fn moves(&self, node: Node) -> Vec<Move> {
        self.rules.moves(node)
    }

    #[inline]
    pub fn play(&self, node: Node, turn: Move) -> Node {
        self.rules.play(node, turn)
    }
}
