//! What the network's score means.
//!
//! The score is a logit `x`. The mover wins with probability `sigmoid(x - MARGIN)`, and loses
//! with probability `sigmoid(-x - MARGIN)`.

use mylly_rules::{Assessment, Wdl};

pub const UNITS_PER_LOGIT: f32 = 40.0;
pub const MARGIN: f32 = 3.5;

/// Close to `e^x`, from operations that round alike on every machine.
#[inline(always)]
fn exponential(x: f32) -> f32 {
    let mut power = 1.0 + x.clamp(-30.0, 30.0) / 1024.0;
    for _ in 0..10 {
        power *= power;
    }
    power
}

#[inline(always)]
fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exponential(-x))
}

#[inline(always)]
pub fn logit(score: i32) -> f32 {
    score as f32 / UNITS_PER_LOGIT
}

#[inline(always)]
pub fn win_chance(logit: f32) -> f32 {
    sigmoid(logit - MARGIN)
}

/// From -1 for a sure loss to 1 for a sure win.
#[inline(always)]
pub fn expected_result(logit: f32) -> f32 {
    win_chance(logit) - win_chance(-logit)
}

/// The chances of a win, a draw and a loss, in thousandths. Only a known value gets all of them.
pub fn per_mille(assessment: Assessment) -> [u32; 3] {
    let share = |score: i32| ((1000.0 * win_chance(logit(score))).round() as u32).min(999);
    let [win, loss] = match assessment {
        Assessment::Estimate(score) => [share(score), share(-score)],
        known => [Wdl::Win, Wdl::Loss].map(|wdl| 1000 * u32::from(known.verdict() == wdl)),
    };
    [win, 1000 - win - loss, loss]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_of_an_estimate_is_its_likeliest_result() {
        for score in -400..=400 {
            let estimate = Assessment::Estimate(score);
            let [win, draw, loss] = per_mille(estimate);
            let share = match estimate.verdict() {
                Wdl::Win => win,
                Wdl::Draw => draw,
                Wdl::Loss => loss,
            };
            assert_eq!(share, win.max(draw).max(loss), "{score}");
        }
    }
}
