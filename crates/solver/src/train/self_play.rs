//! Learns what no table holds from the network's own games, by temporal differences.
//!
//! A position's estimate blends its own short search with the estimate of the position that came
//! next. That one rests on the next in turn, and so on to the end of the game, or to the first
//! position that the tables hold. So exact values flow back through placing, round by round.

use mylly_engine::eval::network::NetworkEval;
use mylly_engine::eval::network::odds::{expected_result, logit};
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Mix, Position, Rules, Wdl};

use super::player::{Player, sign};
use super::samples::{Example, Target};
use super::sampling::{ENDING_PLIES, ENDING_RARITY, random_ending};

/// The weight of what followed the best move, beside the search's own score.
const LAMBDA: f32 = 0.7;
/// What is left of a result for each slide that it is further off, so that a winner makes progress.
const DISCOUNT: f32 = 0.997;
/// A game begins with fewer random placements than this.
const RANDOM_PLIES: usize = 8;
/// In percent, how often a side errs on purpose while the game is level. Each game takes one of
/// these. The side that is ahead errs more and the other less, which keeps games close.
const CARELESS: [f32; 4] = [2.0, 5.0, 15.0, 40.0];
/// Where tables take over, most games go on for a few plies, since those decide how to place.
const SLIDES_IN_TABLES: [usize; 8] = [3, 3, 3, 3, 3, 6, 12, 50];
const SLIDES_WITHOUT_TABLES: usize = 100;
/// Of the boards that the searches evaluate and the tables hold, one in this many is kept.
const LEAF_RARITY: usize = 6;

#[derive(Default)]
pub(super) struct Harvest {
    /// For the tables to label.
    pub(super) boards: Vec<Board>,
    pub(super) estimates: Vec<Example>,
}

/// A position of a game that the tables do not hold.
struct Visit {
    position: Position,
    /// The result that its search expects.
    searched: f32,
    was_best_played: bool,
}

/// The mover's result, if `prober` holds `position`.
fn exact_result(
    position: &Position,
    rules: &Rules,
    prober: Option<&mut Prober>,
) -> Result<Option<f32>, TableError> {
    let is_held = position.pending_captures() == 0
        && (position.is_past_placing() || Mix::of(rules).is_some());
    let wdl = prober.filter(|_| is_held).map(|it| it.wdl(position));
    Ok((wdl.transpose()?.flatten()).map(|wdl| (wdl as i32 - Wdl::Draw as i32) as f32))
}

/// `start` after `plies` random turns, or fewer if the game would end.
pub(super) fn random_opening(
    start: Position,
    rules: &Rules,
    plies: usize,
    random: &mut Random,
) -> Position {
    (0..plies).fold(start, |position, _| {
        let next = random
            .pick(&position.moves(rules))
            .map(|it| position.after(it, rules));
        next.filter(|it| it.regional_outcome(rules, false).is_none())
            .unwrap_or(position)
    })
}

/// Adds the positions of one game from `start`, and now and then of an ending too. They depend on
/// nothing but the seed and the network.
pub(super) fn play_game(
    rules: Rules,
    start: Position,
    seed: u64,
    network: NetworkEval,
    prober: Option<&mut Prober>,
    harvest: &mut Harvest,
) -> Result<(), TableError> {
    let mut random = Random::new(seed);
    let opening = random_opening(start, &rules, random.below(RANDOM_PLIES), &mut random);
    let slides = match prober {
        Some(_) => SLIDES_IN_TABLES[random.below(SLIDES_IN_TABLES.len())],
        None => SLIDES_WITHOUT_TABLES,
    };
    let has_ending = random.below(ENDING_RARITY * if slides > ENDING_PLIES { 1 } else { 8 }) == 0;
    let ending = random_ending(start.board().own_men(), &mut random);
    let mut game = SelfPlay {
        rules,
        network,
        prober,
        random,
        harvest,
    };
    game.play(opening, slides)?;
    if has_ending {
        game.play(Position::from_board(ending, Color::White), ENDING_PLIES)?;
    }
    Ok(())
}

struct SelfPlay<'a, 'n> {
    rules: Rules,
    network: NetworkEval<'n>,
    prober: Option<&'a mut Prober>,
    random: Random,
    harvest: &'a mut Harvest,
}

impl SelfPlay<'_, '_> {
    /// Plays until the game is over, or has gone on for so many `slides` after placing.
    fn play(&mut self, mut position: Position, mut slides: usize) -> Result<(), TableError> {
        let mut player = Player::new(self.rules, self.network);
        let careless = CARELESS[self.random.below(CARELESS.len())];
        let (mut visits, mut is_in_tables) = (Vec::new(), false);
        let holds_placing = Mix::of(&self.rules).is_some();
        loop {
            if let Some(score) = player.final_score(&position) {
                self.back_up(&visits, position, score.signum() as f32);
                return Ok(());
            } else if !is_in_tables
                && let Some(result) =
                    exact_result(&position, &self.rules, self.prober.as_deref_mut())?
            {
                self.back_up(&std::mem::take(&mut visits), position, result);
                is_in_tables = true;
            }
            let choices = player.choices(&position);
            let searched = expected_result(logit(choices[0].0));
            if self.prober.is_some() {
                let is_held = |it: &&Board| holds_placing || it.is_placed();
                let held = player.leaves.iter().filter(is_held);
                (self.harvest.boards).extend(held.filter(|_| self.random.below(LEAF_RARITY) == 0));
            }
            if is_sliding(&position) {
                let Some(fewer) = slides.checked_sub(1) else {
                    self.back_up(&visits, position, searched);
                    return Ok(());
                };
                slides = fewer;
            }
            let errs = (self.random.below(100) as f32) < careless * (1.0 + searched);
            // The best of a few random choices, since a search spends more on better ones.
            let tries = if errs {
                [1, 1, 2, 4][self.random.below(4)]
            } else {
                0
            };
            let index = (0..tries)
                .map(|_| self.random.below(choices.len()))
                .min()
                .unwrap_or(0);
            if !is_in_tables {
                visits.push(Visit {
                    position,
                    searched,
                    was_best_played: index == 0,
                });
            }
            player
                .seen
                .push(std::mem::replace(&mut position, choices[index].1));
        }
    }

    /// Gives the `visits` their estimates, from the `result` for the mover of the position after them.
    fn back_up(&mut self, visits: &[Visit], mut next: Position, mut result: f32) {
        for &Visit {
            position,
            searched,
            was_best_played,
        } in visits.iter().rev()
        {
            let followed = sign(&position, &next) as f32 * result;
            let weight = if was_best_played { LAMBDA } else { 0.0 };
            (next, result) = (position, searched + weight * (followed - searched));
            if is_sliding(&position) {
                result *= DISCOUNT;
            }
            let target = Target::Estimate(result);
            let example = self
                .network
                .sight(&position)
                .map(|sight| Example { sight, target });
            self.harvest.estimates.extend(example);
        }
    }
}

fn is_sliding(position: &Position) -> bool {
    position.board().is_placed() && position.pending_captures() == 0
}
