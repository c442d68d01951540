//! One thread's state in the search of a regional game, and its ranked lists of tokens.

use mylly_rules::geometry::completions;
use mylly_rules::util::cpu::Cpu;
use mylly_rules::{Cause, Color, Mix, Move, PlacingMill, PointSet, Position, Rules, points};

use crate::eval::evaluate_regional;
use crate::eval::network::NetworkEval;
use crate::search::draws;
use crate::search::eval_cache::EvalCache;
use crate::search::move_lists::StepList;
use crate::search::ordering::{Context, History};
use crate::search::score::{DECIDED, MATE, MAX_PLY};
use crate::search::tree::{SearchThread, Shared, ThreadData, Tree, WorkerFactory};
use crate::tables::Prober;

pub(in crate::search) struct RegionalFactory<'n, C> {
    pub(in crate::search) cpu: C,
    pub(in crate::search) rules: Rules,
    pub(in crate::search) network: Option<NetworkEval<'n>>,
}

impl<C: Cpu> WorkerFactory for RegionalFactory<'_, C> {
    fn tree<'a>(
        &'a self,
        shared: &'a Shared<'a>,
        ThreadData { history, evals }: &'a mut ThreadData,
    ) -> Box<dyn Tree<'a> + 'a> {
        let mut distances = [0; 2];
        // The first turn then brings the root's side to 1, and the other side to 2.
        distances[shared.root.side_to_move().index()] = -1;
        let root = Frame {
            position: shared.root,
            arrived_by: Move::STAY,
            is_turn_open: false,
            may_be_over: false,
            distances,
            repetition_key: 0,
        };
        let whole = Mix::of(&self.rules);
        let prober = shared.tables.and_then(|tables| {
            let rules = whole.or_else(|| Mix::after_placing(&self.rules))?.rules();
            let draws = self.rules.draws;
            tables.prober(&Rules { draws, ..rules })
        });
        Box::new(RegionalWorker {
            prober,
            probes_placing: whole.is_some(),
            cpu: self.cpu,
            network: self.network,
            evals,
            rules: self.rules,
            lowest_quiet_limit: self.rules.draws.lowest_quiet_limit(),
            root_parity: (!shared.root.side_to_move()).index(),
            thread: SearchThread::new(shared),
            history,
            frames: [root; MAX_PLY],
            steps: [StepList::EMPTY; MAX_PLY],
            lines: vec![Vec::new(); MAX_PLY + 1],
        })
    }
}

/// One node of the current line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) position: Position,
    pub(super) arrived_by: Move,
    pub(super) is_turn_open: bool,
    /// False if the game is known to go on, but for repetition.
    pub(super) may_be_over: bool,
    /// For each colour, the plies that its turns so far would be if the sides alternated. A win
    /// scores `MATE` less the winner's distance.
    distances: [i32; 2],
    /// What the position counts as toward repetition, if a quiet step led to it.
    repetition_key: u64,
}

impl Frame {
    /// The mover's score if `winner` has won here.
    #[inline(always)]
    pub(super) fn score_of_win(&self, winner: Color) -> i32 {
        let score = MATE - self.distances[winner.index()];
        if winner == self.position.side_to_move() {
            score
        } else {
            -score
        }
    }

    /// Counts a decided score from here (`direction` 1), or again from the root (-1).
    #[inline(always)]
    pub(super) fn rebase(&self, score: i32, direction: i32) -> i32 {
        let mover = self.position.side_to_move();
        match score {
            DECIDED.. => score + direction * self.distances[mover.index()],
            _ if score <= -DECIDED => score - direction * self.distances[(!mover).index()],
            _ => score,
        }
    }
}

pub(super) struct RegionalWorker<'a, C> {
    pub(super) cpu: C,
    pub(super) rules: Rules,
    pub(super) network: Option<NetworkEval<'a>>,
    evals: &'a mut EvalCache,
    lowest_quiet_limit: u32,
    pub(super) prober: Option<Prober>,
    /// Whether the prober's rules are those of the whole game, and not only of what follows placing.
    probes_placing: bool,
    /// With the index of the side that has just played, it gives 1 if that is the root's side.
    root_parity: usize,
    pub(super) thread: SearchThread<'a>,
    pub(super) history: &'a mut History,
    pub(super) frames: [Frame; MAX_PLY],
    pub(super) steps: [StepList; MAX_PLY],
    /// For each ply, the best line of tokens found from it.
    pub(super) lines: Vec<Vec<Move>>,
}

impl<C: Cpu> RegionalWorker<'_, C> {
    /// Makes the frame below `ply` by a token, or by a root move.
    #[inline(always)]
    pub(super) fn descend(&mut self, tokens: impl IntoIterator<Item = Move>, ply: usize) {
        let below = (ply + 1) % MAX_PLY;
        self.frames[below] = self.frames[ply % MAX_PLY];
        let frame = &mut self.frames[below];
        let mover = frame.position.side_to_move();
        frame.distances[mover.index()] += 2 * i32::from(!frame.is_turn_open);
        for token in tokens {
            frame.is_turn_open = frame.position.play_token(token, &self.rules);
            frame.arrived_by = token;
        }
        frame.may_be_over = !frame.is_turn_open;
        frame.repetition_key = draws::key(
            frame.position.seen_by(!mover),
            mover.index() ^ self.root_parity,
        );
        self.thread.count_node();
    }

    /// Like [`Self::descend`], for a step that earns nothing. Returns whether it could be done so.
    #[inline(always)]
    pub(super) fn descend_plainly(&mut self, step: Move, ply: usize) -> bool {
        let frame = &self.frames[ply % MAX_PLY];
        let Some(position) = frame.position.after_plain_step(step, &self.rules) else {
            return false;
        };
        let mover = frame.position.side_to_move().index() as i32;
        self.frames[(ply + 1) % MAX_PLY] = Frame {
            position,
            arrived_by: step,
            is_turn_open: false,
            may_be_over: position.quiet_plies() >= self.lowest_quiet_limit,
            distances: [
                frame.distances[0] + 2 - 2 * mover,
                frame.distances[1] + 2 * mover,
            ],
            repetition_key: draws::key(position.board(), mover as usize ^ self.root_parity),
        };
        self.thread.count_node();
        true
    }

    /// Whether the position stands for the third time in the game, or for the second below the root.
    #[inline(always)]
    pub(super) fn is_repeated(&self, ply: usize) -> bool {
        let frame = &self.frames[ply % MAX_PLY];
        let (quiet, key) = (frame.position.quiet_plies() as usize, frame.repetition_key);
        if quiet == 0 || frame.is_turn_open || !self.rules.draws.repetition_draws {
            return false;
        }
        let since = ply.saturating_sub(quiet - 1).max(1);
        // It takes both sides two steps to come back, or one side two if the other passes.
        let earlier = self
            .frames
            .get(since..ply.saturating_sub(1))
            .unwrap_or_default();
        earlier.iter().any(|it| it.repetition_key == key)
            || self.thread.shared.draws.was_seen_twice(key)
    }

    /// The network's score of the frame at `ply`, if there is a network that can weigh it.
    #[inline(always)]
    pub(super) fn network_score(&mut self, ply: usize) -> Option<i32> {
        let network = self.network.as_ref()?;
        let sight = network.sight(&self.frames[ply % MAX_PLY].position)?;
        Some(
            self.evals
                .get_or_insert(sight.key(), || network.judge(&sight)),
        )
    }

    #[inline(always)]
    pub(super) fn classical_score(&self, ply: usize) -> i32 {
        evaluate_regional(&self.frames[ply % MAX_PLY].position, &self.rules)
    }

    /// The score of the frame at `ply`, if the tables hold it.
    #[inline(never)]
    pub(super) fn table_score(&mut self, ply: usize) -> Option<i32> {
        let (frame, prober) = (&self.frames[ply % MAX_PLY], self.prober.as_ref()?);
        let position = &frame.position;
        let is_held = position.pending_captures() == 0
            && (self.probes_placing || position.is_past_placing())
            && prober.covers(position);
        let score = is_held.then(|| self.thread.table_score(&mut self.prober, position.into()));
        Some(frame.rebase(score??, -1))
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: usize) -> Context {
        let frame = &self.frames[ply % MAX_PLY];
        Context {
            ply,
            side: frame.position.side_to_move().index(),
            previous: frame.arrived_by,
        }
    }

    /// Lists the steps to `targets`, and all leaps. `hash_move` is only ranked, so it cannot be illegal.
    #[inline(always)]
    pub(super) fn list_steps(
        &mut self,
        ply: usize,
        targets: PointSet,
        [captures, threats]: [PointSet; 2],
        hash_move: Move,
    ) {
        let (at, history) = (self.context(ply), &*self.history);
        let (position, list) = (
            &self.frames[ply % MAX_PLY].position,
            &mut self.steps[ply % MAX_PLY],
        );
        let killer = history.killer(at);
        let bonus = |step: Move, target: usize| {
            HASH_MOVE * i32::from(step == hash_move)
                + KILLER * i32::from(step == killer)
                + CAPTURES * (captures >> target & 1) as i32
                + BLOCKS * (threats >> target & 1) as i32
        };
        list.clear();
        if position.board().own_hand() > 0 {
            history.list_placements(list, targets & position.free(), at, bonus);
        }
        position.for_each_slide(
            &self.rules,
            targets,
            #[inline(always)]
            |step, leaps| {
                let rank = history.of_quiet(step, at) + bonus(step, step.target_index());
                list.push(step, rank + CAPTURES * i32::from(leaps));
            },
        );
    }

    /// Lists each removal as a placement on its victim's point.
    #[inline(always)]
    pub(super) fn list_removals(&mut self, ply: usize, hash_move: Move) {
        let at = self.context(ply);
        let (position, list) = (
            &self.frames[ply % MAX_PLY].position,
            &mut self.steps[ply % MAX_PLY],
        );
        let (board, spokes) = (position.board(), self.rules.classic.spokes());
        let threats = position.capture_points(&self.rules)[1];
        let threatening =
            completions(board.enemy() | threats, spokes) & !completions(board.enemy(), spokes);
        let blocking = completions(board.own(), spokes);
        let sign = if position.extras.cause == Cause::Own {
            -1
        } else {
            1
        };
        list.clear();
        for victim in points(position.victims(&self.rules)) {
            let (removal, among) = (Move::removal(victim), |set: PointSet| {
                i32::from(set & victim.bit() != 0)
            });
            let rank = HASH_MOVE * i32::from(removal == hash_move)
                + sign * (BLOCKS * among(threatening) + BLOCKS / 16 * among(blocking))
                + self.history.of_capture(removal, at);
            list.push(Move::place(victim), rank);
        }
    }
}

impl<'a, C: Cpu> Tree<'a> for RegionalWorker<'a, C> {
    fn thread(&mut self) -> &mut SearchThread<'a> {
        &mut self.thread
    }

    fn search_move(
        &mut self,
        turn: Move,
        window: (i32, i32),
        depth: i32,
        reduction: i32,
        first: bool,
    ) -> i32 {
        self.descend(turn.parts(), 0);
        // A search for a mate looks one ply further, since the game may end on the loser's own
        // turn, as when he must remove his own men.
        let depth = depth + i32::from(self.thread.exhaustive);
        // A move that loses at once is a loss in one, since 0 is a game that is over.
        self.try_token::<true>(window, depth, reduction, first, false, 0)
            .max(1 - MATE)
    }

    fn line(&self, turn: Move) -> Vec<Move> {
        let (mut line, mut position, mut tokens) =
            (vec![turn], self.frames[1].position, &self.lines[1][..]);
        while let Some((turn, rest)) = position.take_turn(tokens, &self.rules)
            && let Ok((next, false)) = position.after_part(turn, &self.rules)
        {
            line.push(turn);
            (position, tokens) = (next, rest);
        }
        line
    }
}

// Each rank is above all that history and the ones below it can add up to.
const HASH_MOVE: i32 = 1 << 19;
const CAPTURES: i32 = 1 << 17;
const BLOCKS: i32 = 1 << 15;
const KILLER: i32 = 3 << 13;

/// Whether a mill takes nothing just now, so that closing one leaves the position quiet.
#[inline(always)]
pub(super) fn is_counting_mills(position: &Position, rules: &Rules) -> bool {
    rules.regional.placing_mill == PlacingMill::Settlement && position.board().own_hand() > 0
}
