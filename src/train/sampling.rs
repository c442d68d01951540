//! Finds boards worth learning, since boards picked at random are nearly all lopsided: those of
//! games of mixed quality, and those that a search from them would visit.
//!
//! In an alpha-beta tree one side tries every move, and the other only its best. A random walk
//! down such a tree reaches deep leaves for little work. It also leaves the network independent
//! of the search's tuning, so that one command keeps reproducing it.

use crate::eval::Evaluator;
use crate::eval::network::NetworkEval;
use crate::rules::{Board, Classic};
use crate::tables::{Prober, TableError};
use crate::util::random::Random;
use crate::value::Wdl;

const RULES: &Classic = &Classic::STANDARD;
const GAME_PLIES: usize = 64;
const WALK_PLIES: usize = 9;
/// Walks from each board of a game, while placing and after.
const WALKS: [usize; 2] = [14, 2];
/// Of the boards that are only compared on the way, one in this many is kept.
const SIBLING_RARITY: usize = 10;

struct Sampler<'a> {
    /// `None` before there is one; men are counted instead.
    network: Option<NetworkEval<'a>>,
    random: Random,
    kept: Vec<Board>,
}

/// The boards of one game from `board`, which depend on nothing but the seed and the network.
pub(super) fn sample_game(
    mut board: Board,
    seed: u64,
    network: Option<NetworkEval>,
    prober: &mut Prober,
) -> Result<Vec<Board>, TableError> {
    let mut sampler = Sampler {
        network,
        random: Random::new(seed),
        kept: Vec::new(),
    };
    // In percent: how often a move goes unchecked, and how often the network suggests it.
    let careless = [0, 2, 5, 15][sampler.random.below(4)];
    let guided = [0, 30, 60, 85][sampler.random.below(4)];
    for ply in 0..GAME_PLIES {
        let mut successors = sampler.successors(board);
        if successors.is_empty() {
            break;
        }
        successors.iter().for_each(|&next| sampler.keep(next, 2));
        // The first plies have few positions, and walks from later ones cover what follows them.
        let walks = if ply < 3 {
            0
        } else {
            WALKS[usize::from(board.own_hand() == 0)]
        };
        (0..walks).for_each(|walk| sampler.walk(board, walk % 2));
        if sampler.random.below(100) < guided {
            successors.sort_by_cached_key(|&next| sampler.score(next));
        }
        let is_careless = sampler.random.below(100) < careless;
        board = if is_careless {
            successors[0]
        } else {
            first_sound(board, &successors, prober)?
        };
    }
    Ok(sampler.kept)
}

impl Sampler<'_> {
    /// In random order; none if the game is over.
    fn successors(&mut self, board: Board) -> Vec<Board> {
        let mut successors = Vec::with_capacity(32);
        if !board.has_too_few_men() {
            board.for_each_move(RULES, |turn| successors.push(board.play(turn, RULES)));
        }
        // Sorted first, so that the generator's order does not matter.
        successors.sort_unstable();
        self.random.shuffle(&mut successors);
        successors
    }

    fn score(&self, board: Board) -> i32 {
        match self.network {
            _ if board.has_too_few_men() => i32::MIN,
            Some(network) => network.evaluate(board, RULES),
            None => {
                2 * (board.own_men() as i32 - board.enemy_men() as i32)
                    + i32::from(board.mill_targets(RULES)[0] != 0)
            }
        }
    }

    /// Keeps one board in `rarity`, and fewer still where a side is far ahead.
    fn keep(&mut self, board: Board, rarity: usize) {
        let is_lopsided = board.own_men().abs_diff(board.enemy_men()) >= 3;
        if !board.has_too_few_men()
            && self
                .random
                .below(if is_lopsided { 2 * rarity } else { rarity })
                == 0
        {
            self.kept.push(board);
        }
    }

    /// The side that moves on plies of parity `wanderer` plays the best of a few moves, since
    /// the search spends more on better ones. The other plays the best of all.
    fn walk(&mut self, mut board: Board, wanderer: usize) {
        for ply in 0..WALK_PLIES {
            let mut choices = self.successors(board);
            if ply % 2 == wanderer {
                choices.truncate([1, 2, 4, 12][self.random.below(4)]);
            }
            let Some(&best) = choices.iter().min_by_key(|&&next| self.score(next)) else {
                return;
            };
            let rarity = SIBLING_RARITY.max(choices.len() / 2);
            choices
                .iter()
                .for_each(|&next| self.keep(next, if next == best { 1 } else { rarity }));
            board = best;
        }
    }
}

/// The first of `successors` that keeps the board's value, or else the first of all.
fn first_sound(
    board: Board,
    successors: &[Board],
    prober: &mut Prober,
) -> Result<Board, TableError> {
    let is_won = prober.is_won(board)?;
    for &next in successors {
        let is_sound = if is_won {
            prober.wdl(next)? == Some(Wdl::Loss)
        } else {
            !prober.is_won(next)?
        };
        if is_sound {
            return Ok(next);
        }
    }
    Ok(successors[0])
}
