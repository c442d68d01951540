//! Games between two players who look a move or two ahead, and misjudge a little.
//!
//! The engine's search would take ten times as long to start as these take to move.

use mylly_rules::util::random::Random;
use mylly_rules::{Game, Move, Position, Rules};

use crate::assets::Assets;
use crate::eval::network::{NetworkEval, knows_hands, nearest_preset};
use crate::eval::{EVAL_LIMIT, static_score};

/// The most by which the players of a game overrate a move, where 100 is a man.
const MISJUDGEMENTS: [usize; 4] = [8, 16, 40, 100];
/// A player moves at random once in so many moves.
const MOVES_PER_SLIP: usize = 25;
/// The first moves are random, so that games part early.
const RANDOM_PLIES: usize = 4;
const WON: i32 = 2 * EVAL_LIMIT;

pub(super) struct PlausiblePlayers {
    rules: Rules,
    /// Where it knows the rules. It sees without looking ahead what other evaluations need a ply for.
    network: Option<NetworkEval<'static>>,
    misjudgement: usize,
}

impl PlausiblePlayers {
    pub(super) fn new(assets: &'static Assets, game: &Game, random: &mut Random) -> Self {
        // Looking one ply ahead, they would not notice that a regional game is over. So there they
        // look two plies ahead, for which the network is too slow.
        let preset = nearest_preset(game.rules()).filter(|_| game.rules().as_classic().is_some());
        let preset = preset.filter(|&preset| knows_hands(preset, game));
        Self {
            network: preset.and_then(|preset| assets.evaluator(preset)),
            ..Self::without_network(game, random)
        }
    }

    /// For positions that are to test a network, and so must not depend on one.
    pub(super) fn without_network(game: &Game, random: &mut Random) -> Self {
        Self {
            rules: *game.rules(),
            network: None,
            misjudgement: MISJUDGEMENTS[random.below(MISJUDGEMENTS.len())],
        }
    }

    /// `None` if the game is over.
    pub(super) fn choose(&self, game: &Game, random: &mut Random) -> Option<Move> {
        let position = game.position();
        let moves = game
            .outcome()
            .is_none()
            .then(|| position.moves(&self.rules))?;
        if game.moves().len() < RANDOM_PLIES || random.below(MOVES_PER_SLIP) == 0 {
            return random.pick(&moves);
        }
        self.best_of(position, moves, || random.below(self.misjudgement) as i32)
    }

    /// The move that looks best to them, when they do not misjudge.
    pub(super) fn first_thought(&self, position: &Position) -> Option<Move> {
        self.best_of(position, position.moves(&self.rules), || 0)
    }

    fn best_of(
        &self,
        position: &Position,
        moves: Vec<Move>,
        mut bonus: impl FnMut() -> i32,
    ) -> Option<Move> {
        let depth = u32::from(self.network.is_none());
        let mut best = (-2 * WON, None);
        for turn in moves {
            let bonus = bonus();
            let window = [best.0 - bonus, 2 * WON];
            let score = self.score_move(position, turn, depth, window) + bonus;
            if score > best.0 {
                best = (score, Some(turn));
            }
        }
        best.1
    }

    fn score_move(&self, position: &Position, turn: Move, depth: u32, window: [i32; 2]) -> i32 {
        let next = position.after(turn, &self.rules);
        match next.side_to_move() == position.side_to_move() {
            true => self.score(&next, depth, window),
            false => -self.score(&next, depth, [-window[1], -window[0]]),
        }
    }

    /// Alpha-beta, for the side to move.
    fn score(&self, position: &Position, depth: u32, [alpha, beta]: [i32; 2]) -> i32 {
        if depth == 0 {
            return self.evaluate(position);
        }
        let mut best = None;
        for turn in position.moves(&self.rules) {
            let window = [alpha.max(best.unwrap_or(alpha)), beta];
            best = best.max(Some(self.score_move(position, turn, depth - 1, window)));
            if best >= Some(beta) {
                break;
            }
        }
        best.unwrap_or_else(|| self.final_score(position))
    }

    fn evaluate(&self, position: &Position) -> i32 {
        match self.rules.as_classic() {
            Some(rules) if position.board().is_lost(rules) => -WON,
            _ => static_score(position, &self.rules, self.network.as_ref()),
        }
    }

    fn final_score(&self, position: &Position) -> i32 {
        let game = Game::from_position(*position, self.rules).ok();
        match game.and_then(|game| game.outcome()?.winner()) {
            Some(winner) if winner == position.side_to_move() => WON,
            Some(_) => -WON,
            None => 0,
        }
    }
}
