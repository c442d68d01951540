//! The order in which moves are tried, and what the search learns about it.

use mylly_rules::geometry::completions;
use mylly_rules::{Board, Classic, Move, Point, PointSet};

use super::move_lists::{CaptureStack, StepList};
use super::score::MAX_PLY;

const HISTORY_LIMIT: i32 = 8192;
const KILLER: i32 = 3 * HISTORY_LIMIT;
const BLOCKS_A_MILL: i32 = 4 * HISTORY_LIMIT;
const VICTIM_THREATENS: i32 = 2 * HISTORY_LIMIT;
const VICTIM_BLOCKS: i32 = HISTORY_LIMIT / 4;

/// Where in the tree a move is made.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) ply: usize,
    /// 0 when White moves, 1 when Black does.
    pub(super) side: usize,
    pub(super) previous: Move,
}

type BySide<T> = [T; 2];
type ByStep = [i16; Move::STEP_INDICES];

/// One thread's memory of which moves have caused cutoffs.
pub(super) struct History {
    quiet: BySide<ByStep>,
    /// By the target of the move before.
    reply: BySide<[ByStep; 32]>,
    /// By target and victim.
    capture: BySide<[[i16; 32]; 32]>,
    killers: [Move; MAX_PLY],
}

impl History {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            quiet: [[0; _]; _],
            reply: [[[0; _]; _]; _],
            capture: [[[0; _]; _]; _],
            killers: [Move::STAY; _],
        })
    }

    /// How well a move that takes nothing has done.
    #[inline(always)]
    pub(super) fn of_quiet(&self, turn: Move, at: Context) -> i32 {
        let replies = &self.reply[at.side % 2][at.previous.target_index()];
        i32::from(self.quiet[at.side % 2][turn.step_index()])
            + i32::from(replies[turn.step_index()])
    }

    #[inline(always)]
    pub(super) fn of_capture(&self, turn: Move, at: Context) -> i32 {
        self.capture[at.side % 2][turn.target_index()][turn.victim_index()].into()
    }

    #[inline(always)]
    pub(super) fn killer(&self, at: Context) -> Move {
        self.killers[at.ply % MAX_PLY]
    }

    /// Fills a list that was just cleared, ranking by history and `bonus`.
    #[inline(always)]
    pub(super) fn list_placements(
        &self,
        list: &mut StepList,
        targets: PointSet,
        at: Context,
        bonus: impl Fn(Move, usize) -> i32,
    ) {
        // All 24 points are ranked at once, which compiles to a few vector instructions.
        let first = Move::place(Point::new(0)).step_index();
        let quiet = &self.quiet[at.side % 2][first..][..24];
        let replies = &self.reply[at.side % 2][at.previous.target_index()][first..][..24];
        list.set_placements(
            targets,
            #[inline(always)]
            |turn, target| {
                i32::from(quiet[target]) + i32::from(replies[target]) + bonus(turn, target)
            },
        );
    }

    #[inline(always)]
    fn adjust(&mut self, turn: Move, at: Context, bonus: i32) {
        // Entries near the limit move less, so that they stay within it and can still change.
        let pull = |entry: &mut i16| {
            *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
        };
        let side = at.side % 2;
        if turn.is_capture() {
            pull(&mut self.capture[side][turn.target_index()][turn.victim_index()]);
        } else {
            pull(&mut self.quiet[side][turn.step_index()]);
            pull(&mut self.reply[side][at.previous.target_index()][turn.step_index()]);
        }
    }

    /// Learns that `best` caused a cutoff where `failed` did not.
    #[inline(always)]
    pub(super) fn reward(&mut self, best: Move, failed: &[Move], depth: i32, at: Context) {
        let bonus = (96 * depth).min(1200);
        self.adjust(best, at, bonus);
        for &turn in failed {
            self.adjust(turn, at, -bonus);
        }
        if !best.is_capture() {
            self.killers[at.ply % MAX_PLY] = best;
        }
    }

    /// Stacks the moves that close a mill. The best victims are those about to close one too.
    #[inline(always)]
    pub(super) fn stack_mill_moves(
        &self,
        stack: &mut CaptureStack,
        board: Board,
        rules: &Classic,
        threats: PointSet,
        at: Context,
    ) {
        let spokes = rules.spokes();
        let threatening = if threats == 0 {
            0
        } else {
            completions(board.enemy() | threats, spokes) & !completions(board.enemy(), spokes)
        };
        let blocking = completions(board.own(), spokes);
        board.for_each_mill_move(
            rules,
            #[inline(always)]
            |turn| {
                let among = |set: PointSet| (set >> turn.victim_index() & 1) as i32;
                let rank = self.of_capture(turn, at)
                    + VICTIM_THREATENS * among(threatening)
                    + VICTIM_BLOCKS * among(blocking);
                stack.push(turn, rank);
            },
        );
    }

    /// Lists the moves that close no mill. `threats` are the points where the enemy could.
    #[inline(always)]
    pub(super) fn list_other_moves(
        &self,
        list: &mut StepList,
        board: Board,
        rules: &Classic,
        threats: PointSet,
        at: Context,
    ) {
        let killer = self.killer(at);
        let bonus = |turn: Move, target: usize| {
            KILLER * i32::from(turn == killer) + BLOCKS_A_MILL * (threats >> target & 1) as i32
        };
        list.clear();
        if board.own_hand() > 0 {
            self.list_placements(list, board.placements(rules, false), at, bonus);
        }
        board.for_each_slide(
            rules,
            false,
            #[inline(always)]
            |turn| {
                list.push(
                    turn,
                    self.of_quiet(turn, at) + bonus(turn, turn.target_index()),
                )
            },
        );
    }
}
