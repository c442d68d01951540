//! A rating difference with its error.

use serde::Serialize;

use super::Pentanomial;
use super::pairs::{NELO_PER_T_VALUE, samples};

/// The standard deviations on each side that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
/// How far LOS may be from what the Elo and its error suggest, and still be shown.
const LOS_TOLERANCE: f64 = 0.025;

/// Each figure is `None` until there is something to base it on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Estimate {
    /// The share of the points.
    pub(crate) score: Option<f64>,
    pub(crate) elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub(crate) elo_error: Option<f64>,
    /// The likelihood of superiority.
    pub(crate) los: Option<f64>,
    /// Normalised Elo: the lead in units of the pairs' spread, so `None` while they are all alike.
    pub(crate) nelo: Option<f64>,
    pub(crate) nelo_error: Option<f64>,
}

impl Estimate {
    /// The score counts every game, and its spread comes from the complete pairs.
    pub(crate) fn new([losses, draws, wins]: [u64; 3], pairs: &Pentanomial) -> Self {
        let games = (wins + draws + losses) as f64;
        if games == 0.0 {
            return Self::default();
        }
        let score = (wins as f64 + draws as f64 / 2.0) / games;
        // A clean sweep has no finite Elo, so it counts as a quarter of a point short of one.
        let elo = |score: f64| {
            let score = score.clamp(0.25 / games, 1.0 - 0.25 / games);
            400.0 * (score / (1.0 - score)).log10()
        };
        let mut estimate = Self {
            score: Some(score),
            elo: Some(elo(score)),
            ..Self::default()
        };
        let sum_of = |term: &dyn Fn(f64) -> f64| -> f64 {
            samples(pairs)
                .map(|(score, count)| term(score) * count)
                .sum()
        };
        let (count, kinds) = (sum_of(&|_| 1.0), samples(pairs).count());
        let mean = sum_of(&|score| score) / count;
        // This is the standard error of the mean.
        let error = match kinds {
            0 => return estimate,
            // Pairs that are all alike show no spread, but prove no certainty either: other results
            // may have a share of up to about 3 / count, and still go unseen one time in twenty.
            1 => (1.0 - 0.05f64.powf(1.0 / count)) * mean.max(1.0 - mean) / Z_95,
            _ => sum_of(&|score| (score - mean).powi(2)).sqrt() / count,
        };
        if kinds > 1 {
            let scale = NELO_PER_T_VALUE / count.sqrt();
            estimate.nelo = Some(scale * (mean - 0.5) / error);
            estimate.nelo_error = Some(scale * Z_95);
        }
        let [low, middle, high] = [-Z_95, 0.0, Z_95].map(|z| elo(score + z * error));
        let (mut elo_error, holds_zero) = ((high - low) / 2.0, (low..=high).contains(&0.0));
        // Near a clean sweep the interval is cut off on one side. Four losses of four give -470
        // to +216, and half of that width would show a proved difference. Two wins of two give
        // -338 to +338, which is the same case to within rounding.
        if holds_zero && elo_error < middle.abs() + 1e-6 {
            elo_error = (high - middle).max(middle - low);
        }
        let los = normal_cdf((score - 0.5) / error);
        // The interval is lopsided, so the ± may also take in a zero that LOS rules out.
        let suggested = normal_cdf(Z_95 * middle / elo_error);
        let disagrees =
            !holds_zero && elo_error > middle.abs() && (los - suggested).abs() > LOS_TOLERANCE;
        estimate.elo_error = Some(elo_error);
        estimate.los = (!disagrees).then_some(los);
        estimate
    }
}

/// The standard normal distribution function.
fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::Random;

    use super::super::pairs::{reference, simulation};
    use super::*;

    /// Counts a pair of one point as two draws, which leaves every figure as it is.
    fn of_pairs(pairs @ [ll, ld, dd, dw, ww]: Pentanomial) -> Estimate {
        Estimate::new([2 * ll + ld, ld + 2 * dd + dw, dw + 2 * ww], &pairs)
    }

    fn estimate(pairs: Pentanomial) -> [f64; 3] {
        let found = of_pairs(pairs);
        [found.elo, found.elo_error, found.los].map(Option::unwrap)
    }

    #[test]
    fn figures_agree_with_those_worked_out_elsewhere() {
        for (pairs, expected) in reference::rows() {
            for (found, expected) in estimate(pairs).into_iter().zip(expected) {
                assert!((found - expected).abs() < 1e-5, "{pairs:?}: {found}");
            }
        }
    }

    #[test]
    fn normalised_figures_agree_with_those_worked_out_elsewhere() {
        for (pairs, expected) in reference::normalised_rows() {
            let found = Estimate::new([0, 1, 0], &pairs);
            for (found, expected) in [found.nelo, found.nelo_error].into_iter().zip(expected) {
                let agrees = found.map_or(expected.is_nan(), |it| (it - expected).abs() < 1e-5);
                assert!(agrees, "{pairs:?}: {found:?}");
            }
        }
    }

    #[test]
    fn all_draws_are_level_with_an_error_that_shrinks() {
        let ([elo, few, los], [_, many, _]) =
            (estimate([0, 0, 10, 0, 0]), estimate([0, 0, 1000, 0, 0]));
        assert_eq!((elo, los), (0.0, 0.5));
        assert!(
            (few - 92.0).abs() < 0.1 && (many - 1.04).abs() < 0.01,
            "{few} {many}"
        );
    }

    #[test]
    fn a_clean_sweep_is_finite_and_beats_any_other_score() {
        let [sweep, error, los] = estimate([0, 0, 0, 0, 10]);
        assert!(sweep.is_finite() && sweep > estimate([0, 0, 0, 1, 9])[0]);
        assert!(error > 100.0 && los > 0.999);
        assert!((estimate([10, 0, 0, 0, 0])[0] + sweep).abs() < 1e-9);
    }

    #[test]
    fn the_error_and_los_agree_in_every_small_match() {
        let rounded = |[elo, error, los]: [f64; 3]| [elo, error, 100.0 * los].map(f64::round);
        assert_eq!(rounded(estimate([2, 0, 0, 0, 0])), [-470.0, 687.0, 10.0]);
        assert_eq!(rounded(estimate([0, 0, 0, 0, 1])), [338.0, 676.0, 85.0]);
        for digits in 1..7u64.pow(5) {
            let pairs = std::array::from_fn(|kind| digits / 7u64.pow(kind as u32) % 7);
            let found = of_pairs(pairs);
            if let Some(sure) = found.los.map(|los| los.max(1.0 - los)) {
                let is_proved = found.elo.unwrap().abs() > found.elo_error.unwrap();
                let agrees = if is_proved {
                    sure > 0.975
                } else {
                    sure < 0.9995
                };
                assert!(agrees, "{pairs:?}: {found:?}");
            }
        }
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20() {
        let mut random = Random::new(1);
        let covered = (0..4000).filter(|_| {
            let mut pairs = [0; 5];
            (0..200).for_each(|_| pairs[simulation::pair(&mut random, 30.0, 0.6)] += 1);
            let [elo, error, _] = estimate(pairs);
            (elo - 30.0).abs() <= error
        });
        let covered = covered.count();
        println!("the interval held the true Elo in {covered} of 4000 matches");
        assert!((3750..=3850).contains(&covered));
    }
}
