//! Whether a new network is better than the one in use.
//!
//! The held-out positions of the training cannot tell: they lie next to those that it learned, so a
//! network that knows ten games by heart does well on them. The trial plays new games.

use mylly_engine::eval::network::NetworkEval;
use mylly_engine::tables::Tables;
use mylly_rules::Color;
use mylly_rules::util::random::Random;
use rayon::prelude::*;

use super::player::Player;
use super::pool::{Pool, Source, is_held_out};
use super::samples::Samples;
use super::self_play::random_opening;
use super::{TrainError, TrainingPlan, source, test};

/// Positions of one game are alike, so the luck of the sample is judged from whole batches of games.
const BATCHES: usize = 16;
/// Student's t for so many batches, which luck exceeds in one trial of forty.
const CRITICAL_T: f64 = 2.131;
const MOST_GAMES_IN_A_BATCH: u64 = 40;

/// A pair of games costs far less than the labels of a sampled game.
const PAIRS_FOR_A_GAME: u64 = 25;
const OPENING_PLIES: usize = 6;

pub struct Trial {
    /// The mean loss of the new network and of the old one. Under regional rules, where no table
    /// can judge them, it is the share of the points that each loses to the other.
    pub losses: [f64; 2],
    /// Whether the new one's is lower by more than luck explains.
    pub is_better: bool,
}

/// `networks` are the new one and the old one. Each guides the sampling of half the games.
pub fn trial(
    tables: Option<&Tables>,
    plan: &TrainingPlan,
    networks: [NetworkEval; 2],
) -> Result<Trial, TrainError> {
    let source = source(tables, plan)?;
    let games = (plan.games_per_round / 128).clamp(1, MOST_GAMES_IN_A_BATCH);
    let mut random = Random::new(!plan.seed);
    let mut seeds = || Vec::from_iter((0..games).map(|_| random.next_u64()));
    let seeds = Vec::from_iter((0..BATCHES).map(|_| seeds()));
    let batches = seeds.par_iter().enumerate().map(|(number, seeds)| {
        if !plan.preset.is_classic() {
            return Ok(lost_shares(
                &source,
                networks,
                games * PAIRS_FOR_A_GAME,
                seeds[0],
            ));
        }
        let (mut pool, guide) = (Pool::default(), networks[number % 2]);
        pool.grow(&source, seeds, Some(guide), is_held_out)?;
        let samples = || pool.test.iter().flat_map(Samples::iter);
        Ok(networks.map(|network| test(network, samples()).0))
    });
    Ok(judge(&batches.collect::<Result<Vec<_>, TrainError>>()?))
}

/// The share of the points that each network loses, in `pairs` of games from random openings.
fn lost_shares(source: &Source, networks: [NetworkEval; 2], pairs: u64, seed: u64) -> [f64; 2] {
    let (rules, mut random, mut lead) = (source.rules, Random::new(seed), 0.0);
    for _ in 0..pairs {
        let opening = random_opening(source.start, &rules, OPENING_PLIES, &mut random);
        for new_side in Color::BOTH {
            let (mut players, mut position) = (networks.map(|it| Player::new(rules, it)), opening);
            let score = loop {
                let player = &mut players[usize::from(position.side_to_move() != new_side)];
                if let Some(score) = player.final_score(&position) {
                    break score.signum();
                }
                let next = player.choices(&position)[0].1;
                players.iter_mut().for_each(|it| it.seen.push(position));
                position = next;
            };
            lead += f64::from(if position.side_to_move() == new_side {
                score
            } else {
                -score
            });
        }
    }
    let lead = lead / (2 * pairs) as f64;
    [(1.0 - lead) / 2.0, (1.0 + lead) / 2.0]
}

fn judge(batches: &[[f64; 2]]) -> Trial {
    let count = batches.len() as f64;
    let losses = [0, 1].map(|which| batches.iter().map(|it| it[which]).sum::<f64>() / count);
    let gain = losses[1] - losses[0];
    let deviations = batches.iter().map(|[new, old]| old - new - gain);
    let variance = deviations.map(|it| it * it).sum::<f64>() / (count - 1.0);
    Trial {
        losses,
        is_better: gain > CRITICAL_T * (variance / count).sqrt(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_gain_beyond_luck_counts() {
        let is_better = |two: [[f64; 2]; 2]| judge(&two.repeat(BATCHES / 2)).is_better;
        assert!(is_better([[0.2, 0.3], [0.4, 0.45]]));
        assert!(!is_better([[0.3, 0.2], [0.45, 0.4]]));
        assert!(!is_better([[0.2, 0.2], [0.4, 0.4]]));
        assert!(!is_better([[0.2, 0.3], [0.4, 0.31]]));
    }
}
