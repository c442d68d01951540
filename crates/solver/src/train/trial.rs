//! Whether a new network is better than the one in use.
//!
//! The held-out positions of the training cannot tell: they lie next to those that it learned, so a
//! network that knows ten games by heart does well on them. The trial plays new games.

use mylly_engine::eval::network::NetworkEval;
use mylly_engine::tables::Tables;
use mylly_rules::util::random::Random;
use rayon::prelude::*;

use super::samples::{Pool, is_held_out};
use super::{TrainError, TrainingPlan, prober, test};

/// Positions of one game are alike, so the luck of the sample is judged from whole batches of games.
const BATCHES: usize = 16;
/// Student's t for so many batches, which luck exceeds in one trial of forty.
const CRITICAL_T: f64 = 2.131;
const MOST_GAMES_IN_A_BATCH: u64 = 40;

pub struct Trial {
    /// The mean loss of the new network and of the old one.
    pub losses: [f64; 2],
    /// Whether the new one's is lower by more than luck explains.
    pub is_better: bool,
}

/// `networks` are the new one and the old one. Each guides the sampling of half the games.
pub fn trial(
    tables: &Tables,
    plan: &TrainingPlan,
    networks: [NetworkEval; 2],
) -> Result<Trial, TrainError> {
    let (prober, start) = prober(tables, plan)?;
    let games = (plan.games_per_round / 128).clamp(1, MOST_GAMES_IN_A_BATCH);
    let mut random = Random::new(!plan.seed);
    let mut seeds = || Vec::from_iter((0..games).map(|_| random.next_u64()));
    let seeds = Vec::from_iter((0..BATCHES).map(|_| seeds()));
    let batches = seeds.par_iter().enumerate().map(|(number, seeds)| {
        let (mut pool, guide) = (Pool::default(), networks[number % 2]);
        pool.grow(&prober, start, seeds, Some(guide), is_held_out)?;
        let samples = pool.test.concat();
        Ok(networks.map(|network| test(network, plan.preset, &samples).0))
    });
    Ok(judge(&batches.collect::<Result<Vec<_>, TrainError>>()?))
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
