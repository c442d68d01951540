//! What the network's output is pulled toward.

use mylly_engine::eval::network::odds::{MARGIN, logit, win_chance};
use mylly_rules::value::{Value, Wdl};

/// The weight of the distance to the end, beside the result.
const DISTANCE_WEIGHT: f32 = 0.25;

/// The gradient of the loss at `logit`, for a board of this value.
#[inline(always)]
pub(super) fn gradient(logit: f32, value: Value) -> f32 {
    let truth = |wdl| f32::from(value.wdl() == wdl);
    let win = win_chance(logit) - truth(Wdl::Win);
    let loss = win_chance(-logit) - truth(Wdl::Loss);
    // A nearer end scores higher, which is what lets the search make progress in a won game.
    let distance = value.plies().map_or(0.0, |plies| {
        let height = MARGIN + 1.0 + 8.0 * 30.0 / (plies as f32 + 30.0);
        (logit - height * (truth(Wdl::Win) - truth(Wdl::Loss))).clamp(-1.0, 1.0)
    });
    win - loss + DISTANCE_WEIGHT * distance
}

/// The result that an evaluation finds likeliest, and how surprised it is by `truth`, in nats.
pub(super) fn judge(evaluation: i32, truth: Wdl) -> (Wdl, f64) {
    let logit = logit(evaluation);
    let (win, loss) = (win_chance(logit), win_chance(-logit));
    let likeliest = match logit {
        _ if logit > MARGIN => Wdl::Win,
        _ if logit < -MARGIN => Wdl::Loss,
        _ => Wdl::Draw,
    };
    let chance = [loss, 1.0 - win - loss, win][truth as usize];
    (likeliest, -libm::log(chance.max(1e-6).into()))
}
