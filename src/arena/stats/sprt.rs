//! The generalised sequential probability ratio test, on pairs of games.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Pentanomial;
use super::likelihood::{misfit_of_mean, misfit_of_t_value};
use super::pairs::{NELO_PER_T_VALUE, expected_score};
use crate::arena::keys::read_keys;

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
    #[serde(default)]
    pub(crate) model: EloModel,
}

/// The scale of an SPRT's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EloModel {
    #[default]
    Logistic,
    Normalized,
}

impl FromStr for EloModel {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        match name {
            "logistic" => Ok(Self::Logistic),
            "normalized" | "normalised" => Ok(Self::Normalized),
            _ => Err(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Passed,
    Failed,
    Undecided,
}

impl Sprt {
    /// Reads `elo0=0 elo1=5`, and perhaps `alpha`, `beta` and `model`.
    pub(crate) fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let [numbers @ .., model] = read_keys(words, ["elo0", "elo1", "alpha", "beta", "model"])?;
        let mut values = [None; 4];
        for (value, key) in values.iter_mut().zip(numbers) {
            // Six decimals survive the trip through JSON exactly.
            *value = (key.read::<f64>("a number")?).map(|it| (it * 1e6).round() / 1e6);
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
            model: model.read("logistic or normalized")?.unwrap_or_default(),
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
        let misfit = |elo| match self.model {
            EloModel::Logistic => misfit_of_mean(pairs, expected_score(elo)),
            EloModel::Normalized => misfit_of_t_value(pairs, elo / NELO_PER_T_VALUE),
        };
        misfit(self.elo0) - misfit(self.elo1)
    }

    pub(crate) fn verdict(&self, llr: f64) -> Verdict {
        match self.bounds() {
            [lower, _] if llr <= lower => Verdict::Failed,
            [_, upper] if llr >= upper => Verdict::Passed,
            _ => Verdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::Random;

    use super::super::pairs::{reference, simulation};
    use super::*;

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

    #[test]
    fn normalised_ratios_agree_with_those_worked_out_elsewhere() {
        for (pairs, [_, _, elo0, elo1, expected]) in reference::normalised_rows() {
            let llr = sprt(&format!("elo0={elo0} elo1={elo1} model=normalized")).llr(&pairs);
            assert!((llr - expected).abs() < 1e-4, "{pairs:?}: {llr}");
        }
    }

    /// H1's best fit turns a share t² / (1 + t²) of the pairs into wins, none of which was seen.
    #[test]
    fn all_draws_have_a_normalised_ratio_though_they_have_no_spread() {
        let sprt = sprt("elo0=0 elo1=50 model=normalized");
        let expected = -100.0 * (50.0 / NELO_PER_T_VALUE).powi(2).ln_1p();
        assert!((sprt.llr(&[0, 0, 100, 0, 0]) - expected).abs() < 1e-6);
        assert_eq!(sprt.llr(&[0; 5]), 0.0);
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
        let [alpha, beta] = error_rates("elo0=0 elo1=45 beta=0.1", 0.5, 1000);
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
