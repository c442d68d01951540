//! How badly the pairs fit a hypothesis.
//!
//! A *misfit* is the log-likelihood that is lost by forcing the distribution of pairs to obey it.

use super::Pentanomial;
use super::pairs::{PAIR_SCORES, observed};

/// The points at which [`greatest`] looks for peaks.
const GRID: usize = 16;
const GOLDEN_STEPS: u32 = 36;

/// The hypothesis is that pairs have this mean score.
pub(super) fn misfit_of_mean(pairs: &Pentanomial, mean: f64) -> f64 {
    misfit(pairs, PAIR_SCORES.map(|score| score - mean))
}

/// The hypothesis is that a pair's mean lead, x = score − ½, is `t` standard deviations.
///
/// For t > 0 that says E[x] = c √E[x²], with c = t / √(1 + t²). The root is the least of
/// (r + E[x²] / r) / 2 over all r, so the hypothesis is the envelope of the linear ones that
/// x − c (r + x² / r) / 2 has mean zero. Pairs that lead by less than t need reach only the nearest
/// of those, and pairs that lead by more must come back to the farthest. With misfits counted as
/// negative in the first case, both want the greatest. At the best fit r = √E[x²], which is between
/// c / 4 and ½ since a lead is 0, ¼ or ½.
pub(super) fn misfit_of_t_value(pairs: &Pentanomial, t: f64) -> f64 {
    if t == 0.0 {
        return misfit_of_mean(pairs, 0.5).abs();
    } else if t < 0.0 {
        let mut mirrored = *pairs;
        mirrored.reverse();
        return misfit_of_t_value(&mirrored, -t);
    }
    let c = t / t.hypot(1.0);
    let signed_misfit = |log_r: f64| {
        let (r, leads) = (log_r.exp(), PAIR_SCORES.map(|score| score - 0.5));
        let terms = leads.map(|x| x - c * (r + x * x / r) / 2.0);
        let seen = observed(pairs, terms).map(|(term, count)| term * count);
        misfit(pairs, terms).copysign(seen.sum())
    };
    greatest(signed_misfit, (c / 4.0).ln(), 0.5f64.ln()).abs()
}

/// The hypothesis is that `terms`, one for each kind of pair, have mean zero. One must be negative.
///
/// By Lagrange duality it is the maximum over λ of Σ count · ln(1 + λ term), with λ keeping all
/// five factors from going negative. That lets the best fit give weight to results not yet seen,
/// so it needs no prior, and holds when every game is drawn.
fn misfit(pairs: &Pentanomial, terms: [f64; 5]) -> f64 {
    let [most, least] = [f64::max, f64::min].map(|pick| terms.into_iter().fold(0.0, pick));
    if most == 0.0 {
        return f64::INFINITY;
    }
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..44 {
        let middle = (low + high) / 2.0;
        let slope = |(term, count)| count * term / (1.0 + middle * term);
        if observed(pairs, terms).map(slope).sum::<f64>() > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    let lambda = (low + high) / 2.0;
    let logs = observed(pairs, terms).map(|(term, count)| count * (lambda * term).ln_1p());
    logs.sum()
}

/// The greatest value of `f` from `low` to `high`. It may have two peaks, since the best fit may
/// add either wins or double wins, so each peak of a grid is climbed.
fn greatest(f: impl Fn(f64) -> f64, low: f64, high: f64) -> f64 {
    let place = |index: usize| low + (high - low) * index as f64 / GRID as f64;
    let values: [f64; GRID + 1] = std::array::from_fn(|index| f(place(index)));
    let peaks = (0..=GRID).filter_map(|index| {
        let (before, after) = (index.saturating_sub(1), GRID.min(index + 1));
        let is_peak =
            values[index].is_finite() && values[index] >= values[before].max(values[after]);
        is_peak.then(|| climb(&f, [before, index, after].map(place), values[index]))
    });
    peaks.fold(f64::NEG_INFINITY, f64::max)
}

/// Golden-section search from the point `best`, whose value is `top`.
fn climb(f: impl Fn(f64) -> f64, [mut one, mut best, mut other]: [f64; 3], mut top: f64) -> f64 {
    for _ in 0..GOLDEN_STEPS {
        // The next point lies toward the farther end.
        if (one - best).abs() > (other - best).abs() {
            (one, other) = (other, one);
        }
        let next = best + 0.382 * (other - best);
        match f(next) {
            value if value > top => (one, best, top) = (best, next, value),
            _ => other = next,
        }
    }
    top
}
