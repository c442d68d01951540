//! Finds boards worth learning, since boards picked at random are nearly all lopsided: those of
//! games of mixed quality, and those that a search from them would visit.
//!
//! In an alpha-beta tree one side tries every move, and the other only its best. A random walk
//! down such a tree reaches deep leaves for little work. It also leaves the network independent
//! of the search's tuning, so that one command keeps reproducing it.

use std::ops::Range;

use mylly_engine::eval::Evaluator;
use mylly_engine::eval::network::NetworkEval;
use mylly_engine::eval::network::layout::Sight;
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Classic, Point, Wdl};

const GAME_PLIES: usize = 64;
/// Where the start is won, few games come to a draw, which is where play is hardest. So only one
/// game in this many is from the start, and the rest are from drawn openings.
const WON_START_RARITY: usize = 5;
pub const OPENING_PLIES: Range<usize> = 4..8;
const OPENING_TRIES: usize = 20;
/// Few games come down to a small ending, so one game in this many is followed by a random one.
pub(super) const ENDING_RARITY: usize = 3;
pub(super) const ENDING_PLIES: usize = 12;
const ENDING_MEN: [u32; 8] = [3, 3, 3, 4, 4, 5, 6, 7];
const WALK_PLIES: usize = 9;
/// Walks from each board of a game, while placing and after.
const WALKS: [usize; 2] = [14, 2];
/// The same where sliding makes placing last longer, and gives it more moves.
const WALKS_WITH_EARLY_SLIDES: [usize; 2] = [6, 2];
/// Of the boards that are only compared on the way, one in this many is kept.
const SIBLING_RARITY: usize = 10;

pub struct Sampler<'a> {
    pub rules: Classic,
    /// `None` before there is one; men are counted instead.
    pub network: Option<NetworkEval<'a>>,
    pub random: Random,
    pub kept: Vec<Board>,
}

/// The boards of one game from `start`, and now and then of an ending too. They depend on nothing
/// but the seed and the network.
pub(super) fn sample_game(
    start: Board,
    seed: u64,
    network: Option<NetworkEval>,
    prober: &mut Prober,
) -> Result<Vec<Board>, TableError> {
    let mut sampler = Sampler {
        rules: prober.rules.classic,
        network,
        random: Random::new(seed),
        kept: Vec::new(),
    };
    let (opening, plies) = sampler.opening(start, prober)?;
    sampler.play(opening, plies..GAME_PLIES, prober)?;
    if sampler.random.below(ENDING_RARITY) == 0 {
        let ending = random_ending(start.own_men(), &mut sampler.random);
        sampler.play(ending, 0..ENDING_PLIES, prober)?;
    }
    Ok(sampler.kept)
}

impl Sampler<'_> {
    /// The board that a game goes on from, and how many plies led there.
    pub fn opening(
        &mut self,
        start: Board,
        prober: &mut Prober,
    ) -> Result<(Board, usize), TableError> {
        if prober.wdl(start)? == Some(Wdl::Draw) || self.random.below(WON_START_RARITY) == 0 {
            return Ok((start, 0));
        }
        for _ in 0..OPENING_TRIES {
            let plies = OPENING_PLIES.start + self.random.below(OPENING_PLIES.len());
            let board = (0..plies).try_fold(start, |board, _| self.successors(board).pop());
            if let Some(board) = board
                && prober.wdl(board)? == Some(Wdl::Draw)
            {
                return Ok((board, plies));
            }
        }
        Ok((start, 0))
    }

    fn play(
        &mut self,
        mut board: Board,
        plies: Range<usize>,
        prober: &mut Prober,
    ) -> Result<(), TableError> {
        // In percent: how often a move goes unchecked, and how often the network suggests it.
        let careless = [0, 2, 5, 15][self.random.below(4)];
        let guided = [0, 30, 60, 85][self.random.below(4)];
        // Early slips lead to games of every value.
        let careless_plies = self.random.below(5);
        for ply in plies {
            let mut successors = self.successors(board);
            if successors.is_empty() {
                break;
            }
            successors.iter().for_each(|&next| self.keep(next, 2));
            // The first plies have few positions, and walks from later ones cover what follows them.
            let walks = match ply {
                ..3 => 0,
                _ if self.rules.slide_while_placing => {
                    WALKS_WITH_EARLY_SLIDES[Sight::from(board).phase()]
                }
                _ => WALKS[Sight::from(board).phase()],
            };
            (0..walks).for_each(|walk| self.walk(board, walk % 2));
            // In a lost game every move is sound, and careless ones would soon make it lopsided.
            let value = prober.wdl(board)?;
            if self.random.below(100) < guided || value == Some(Wdl::Loss) {
                successors.sort_by_cached_key(|&next| self.score(next));
            }
            let is_careless = self.random.below(100) < careless || ply < careless_plies;
            board = if is_careless {
                successors[0]
            } else {
                first_sound(value, &successors, prober)?
            };
        }
        Ok(())
    }

    /// In random order; none if the game is over.
    fn successors(&mut self, board: Board) -> Vec<Board> {
        let mut successors = Vec::with_capacity(32);
        if !board.has_too_few_men() && board.empty() != 0 {
            board.for_each_move(&self.rules, |turn| {
                successors.push(board.play(turn, &self.rules))
            });
        }
        // Sorted first, so that the generator's order does not matter.
        successors.sort_unstable();
        self.random.shuffle(&mut successors);
        successors
    }

    fn score(&self, board: Board) -> i32 {
        match self.network {
            _ if board.has_too_few_men() => i32::MIN,
            Some(network) => network.evaluate(board, &self.rules),
            None => {
                2 * (board.own_men() as i32 - board.enemy_men() as i32)
                    + i32::from(board.mill_targets(&self.rules)[0] != 0)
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

/// A random board with few men, and no more than `most` a side.
pub(super) fn random_ending(most: u32, random: &mut Random) -> Board {
    let mut points = Vec::from_iter(Point::all());
    random.shuffle(&mut points);
    let mut points = points.into_iter().map(Point::bit);
    let [own, enemy] = [(); 2].map(|()| {
        let men = ENDING_MEN[random.below(ENDING_MEN.len())].min(most);
        points.by_ref().take(men as usize).sum()
    });
    Board::new(own, enemy, 0, 0)
}

/// The first of `successors` that keeps the `value` of the board before them, or else the first of all.
fn first_sound(
    value: Option<Wdl>,
    successors: &[Board],
    prober: &mut Prober,
) -> Result<Board, TableError> {
    for &next in successors {
        let is_sound = if value == Some(Wdl::Win) {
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
