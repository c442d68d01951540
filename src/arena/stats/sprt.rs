//! The generalised sequential probability ratio test, on pairs of games and logistic Elo.

use serde::{Deserialize, Serialize};

use super::pairs::{Pentanomial, expected_score, samples};
use crate::util::text::quoted;

const DEFAULT_ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;

/// Tests whether the first engine leads by `elo1` (H1) rather than by `elo0` (H0).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of passing when H0 is true.
    pub(crate) alpha: f64,
    /// The chance of failing when H1 is true.
    pub(crate) beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Passed,
    Failed,
    Undecided,
}

impl Sprt {
    /// Reads `elo0=0 elo1=5`, and perhaps `alpha` and `beta`.
    pub(crate) fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        const KEYS: [&str; 4] = ["elo0", "elo1", "alpha", "beta"];
        let mut values = [None; 4];
        for word in words {
            let (key, value) = word.split_once('=').unwrap_or_default();
            let index = KEYS
                .iter()
                .position(|known| known.eq_ignore_ascii_case(key));
            let (Some(index), Ok(value)) = (index, value.parse::<f64>()) else {
                let word = quoted(word);
                return Err(format!(
                    "expected elo0, elo1, alpha or beta with =NUMBER, not {word}"
                ));
            };
            // Six decimals survive the trip through JSON exactly.
            if values[index].replace((value * 1e6).round() / 1e6).is_some() {
                return Err(format!("{key} is given twice"));
            }
        }
        let [Some(elo0), Some(elo1), alpha, beta] = values else {
            return Err("both elo0 and elo1 are needed".to_owned());
        };
        let [alpha, beta] = [alpha, beta].map(|rate| rate.unwrap_or(DEFAULT_ERROR_RATE));
        let sprt = Self {
            elo0,
            elo1,
            alpha,
            beta,
        };
        sprt.check().map(|()| sprt)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let is_rate = |rate| rate > 0.0 && rate < 0.5;
        if !(-MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO) {
            Err(format!(
                "elo0 must be below elo1, and both within ±{MAX_ELO}"
            ))
        } else if !(is_rate(self.alpha) && is_rate(self.beta)) {
            Err("alpha and beta must be above 0 and below 0.5".to_owned())
        } else {
            Ok(())
        }
    }

    /// The log-likelihood ratios at which the test fails and passes.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        let Self { alpha, beta, .. } = self;
        [beta / (1.0 - alpha), (1.0 - beta) / alpha].map(f64::ln)
    }

    /// The log-likelihood ratio of H1 to H0.
    pub(crate) fn llr(&self, pairs: &Pentanomial) -> f64 {
        misfit(pairs, expected_score(self.elo0)) - misfit(pairs, expected_score(self.elo1))
    }

    pub(crate) fn verdict(&self, llr: f64) -> Verdict {
        match self.bounds() {
            [lower, _] if llr <= lower => Verdict::Failed,
            [_, upper] if llr >= upper => Verdict::Passed,
            _ => Verdict::Undecided,
        }
    }
}

/// The log-likelihood that is lost by forcing the distribution of pairs to have this mean.
///
/// By Lagrange duality it is the maximum over t of Σ count · ln(1 + t (score − mean)), with t
/// keeping all five factors from going negative. That lets the best fit give weight to results
/// not yet seen, so it needs no prior, and holds when every game is drawn.
fn misfit(pairs: &Pentanomial, mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..44 {
        let t = (low + high) / 2.0;
        let slopes = samples(pairs)
            .map(|(score, count)| count * (score - mean) / (1.0 + t * (score - mean)));
        *(if slopes.sum::<f64>() > 0.0 {
            &mut low
        } else {
            &mut high
        }) = t;
    }
    let t = (low + high) / 2.0;
    let terms = samples(pairs).map(|(score, count)| count * (t * (score - mean)).ln_1p());
    terms.sum()
}

#[cfg(test)]
mod tests {
    use super::super::pairs::{reference, simulation};
    use super::*;
    use crate::util::random::Random;

    fn sprt(text: &str) -> Sprt {
        Sprt::parse(text.split(' ')).unwrap()
    }

    #[test]
    fn ratios_agree_with_those_worked_out_elsewhere() {
        let sprt = sprt("elo0=0 elo1=5");
        for (pairs, [.., expected]) in reference::rows() {
            let llr = sprt.llr(&pairs);
            assert!((llr - expected).abs() < 1e-5, "{pairs:?}: {llr}");
        }
        assert!((sprt.bounds()[1] - 19f64.ln()).abs() < 1e-12);
    }

    /// H1's best fit turns a share 2s − 1 of the pairs into double wins, none of which was seen.
    #[test]
    fn all_draws_fail_in_the_end() {
        let sprt = sprt("elo0=0 elo1=5");
        let llr = |pairs| sprt.llr(&[0, 0, pairs, 0, 0]);
        assert!((llr(100) - 100.0 * (2.0 - 2.0 * expected_score(5.0)).ln()).abs() < 1e-9);
        assert_eq!(sprt.verdict(llr(0)), Verdict::Undecided);
        assert_eq!(sprt.verdict(llr(203)), Verdict::Undecided);
        assert_eq!(sprt.verdict(llr(204)), Verdict::Failed);
    }

    #[test]
    fn bad_settings_are_refused() {
        for bad in [
            "elo0=0",
            "elo0=5 elo1=5",
            "elo0=nan elo1=5",
            "elo0=0 elo1=inf",
            "elo0=0 elo1=5 alpha=0",
            "elo0=0 elo1=5 beta=0.5",
            "elo0=0 elo1=5 elo1=6",
            "elo0=0 elo1=5 model=bayes",
        ] {
            assert!(Sprt::parse(bad.split(' ')).is_err(), "{bad}");
        }
    }

    /// The shares of `runs` tests that end wrongly when H0 is true, and when H1 is.
    fn error_rates(text: &str, draw_rate: f64, runs: u32) -> [f64; 2] {
        let (sprt, mut random) = (sprt(text), Random::new(7));
        let mut run = |elo| {
            let (mut pairs, mut verdict) = ([0; 5], Verdict::Undecided);
            while verdict == Verdict::Undecided {
                pairs[simulation::pair(&mut random, elo, draw_rate)] += 1;
                verdict = sprt.verdict(sprt.llr(&pairs));
            }
            verdict
        };
        let rates =
            [(sprt.elo0, Verdict::Passed), (sprt.elo1, Verdict::Failed)].map(|(elo, wrong)| {
                (0..runs).filter(|_| run(elo) == wrong).count() as f64 / f64::from(runs)
            });
        println!("{text}, draw rate {draw_rate}, {runs} runs each: error rates {rates:?}");
        rates
    }

    #[test]
    fn simulated_tests_err_as_often_as_promised() {
        let [alpha, beta] = error_rates("elo0=0 elo1=25 beta=0.1", 0.5, 1000);
        assert!((0.025..0.07).contains(&alpha) && (0.06..0.125).contains(&beta));
    }

    #[test]
    #[ignore = "a benchmark, which takes two minutes"]
    fn simulated_tests_at_the_usual_bounds() {
        for draw_rate in [0.5, 0.8, 0.95] {
            let rates = error_rates("elo0=0 elo1=5", draw_rate, 2000);
            assert!(rates.iter().all(|&rate| rate < 0.065));
        }
    }
}
