//! How likely a fallible opponent is to go wrong after each move.
//!
//! The opponent is modelled as liking what the classical evaluation likes, and as seeing through
//! only plain losses. The network, or the tables for his first reply, tell which replies lose.

use crate::eval::network::NetworkEval;
use crate::eval::network::odds::{exponential, logit, sigmoid, win_chance};
use crate::eval::{Classical, Evaluator};
use crate::rules::{Board, Classic, Game, Move, Position};
use crate::tables::Prober;

/// A reply that looks this much better, in the evaluation's units, is e times as likely.
const TEMPERATURE: f32 = 60.0;
/// What he takes a mill left open for us to cost.
const OPEN_MILL: f32 = 100.0;
/// From this logit up, he mostly sees that a reply loses.
const PLAIN_LOSS: f32 = 8.0;
/// How many of his sound replies, and of our answers to each, are followed.
const REPLIES: usize = 3;
const ANSWERS: usize = 3;
/// We do not count on an answer that is likelier than this to lose.
const RISK: f32 = 0.15;
/// The chance that is credited for pressure, and for men left to play with, where the look ends.
const PRESSURE: f32 = 0.5;
const LIVELINESS: f32 = 0.02;
/// A mistake a move later is worth this much of one now.
const PATIENCE: f32 = 0.9;
/// What is left of a move's chances if it repeats a position, where he has already found his way.
const REPEATED: f32 = 0.3;
/// The most replies that are looked up in the tables, which cost twenty evaluations each.
const MAX_PROBES: u32 = 200;

struct SoundReply {
    /// With us to move.
    board: Board,
    /// How likely he is to choose it without losing, not yet normalised.
    sound_weight: f32,
}

struct Trapper<'a> {
    rules: Classic,
    network: NetworkEval<'a>,
}

/// The chance of a win after each of `moves`, from 0 to 1, looking as many of the opponent's
/// turns ahead as about `budget` evaluations allow. The game must be one that the network knows.
pub(crate) fn chances(
    game: &Game,
    moves: &[Move],
    network: NetworkEval,
    prober: Option<&mut Prober>,
    budget: u32,
) -> Vec<f32> {
    let rules = game.rules().classic;
    let after: Vec<_> = moves
        .iter()
        .map(|&turn| game.position().after(turn, game.rules()))
        .collect();
    let reply_count: u32 = after
        .iter()
        .map(|position| position.board().count_moves(&rules))
        .sum();
    let mut prober = prober.filter(|_| reply_count <= MAX_PROBES);
    let trapper = Trapper { rules, network };
    // Each further turn multiplies the work by the number of lines followed.
    let growth = (REPLIES * (ANSWERS + 1)) as u32;
    let turns = 1 + (budget / reply_count.max(1)).max(1).ilog(growth).min(3);
    let chance = |position: &Position| {
        let chance = trapper.chance(position.board(), turns, prober.as_deref_mut());
        match game.occurrences(position) {
            0 => chance,
            1 => chance * REPEATED,
            _ => 0.0,
        }
    };
    after.iter().map(chance).collect()
}

impl Trapper<'_> {
    /// The network's logit for the mover, or a certain one if the game is over.
    fn logit(&self, board: Board) -> f32 {
        if board.is_lost(&self.rules) {
            return -30.0;
        }
        logit(self.network.evaluate(board, &self.rules))
    }

    /// Our chance with the opponent to move on `board`.
    ///
    /// Each reply gets a weight: a softmax of how good it looks to him, cut down if it plainly
    /// loses. Say he has three replies of weights 5, 3 and 2, and only the second loses. Then he
    /// goes wrong now 3 times in 10. In the other 7 we answer his likeliest sound replies as well
    /// as we can, and the chance found there, `turns - 1` deep, is added at a discount.
    fn chance(&self, board: Board, turns: u32, mut prober: Option<&mut Prober>) -> f32 {
        if board.is_lost(&self.rules) {
            return 1.0;
        }
        let (mut replies, mut total, mut losing, mut outlook) = (Vec::new(), 0.0, 0.0, 0.0);
        board.for_each_move(&self.rules, |turn| {
            let next = board.play(turn, &self.rules);
            let ours = self.logit(next);
            let exact = prober.as_mut().and_then(|prober| prober.is_won(next).ok());
            let loses = exact.map_or(win_chance(ours), f32::from);
            let open_mill = OPEN_MILL * f32::from(next.mill_targets(&self.rules)[0] != 0);
            let looks = -(Classical.evaluate(next, &self.rules) as f32 + open_mill);
            let weight = exponential(looks / TEMPERATURE) * sigmoid(PLAIN_LOSS - ours);
            let sound_weight = weight * (1.0 - loses);
            let men = next.own_men().min(next.enemy_men()) as f32;
            (total, losing) = (total + weight, losing + weight * loses);
            outlook += sound_weight
                * (PRESSURE * win_chance(ours / 2.0 + 1.75) + LIVELINESS * (men - 3.0));
            replies.push(SoundReply {
                board: next,
                sound_weight,
            });
        });
        let total = total.max(f32::MIN_POSITIVE);
        if turns == 1 {
            return (losing + outlook) / total;
        }
        replies.sort_by(|a, b| b.sound_weight.total_cmp(&a.sound_weight));
        replies.truncate(REPLIES);
        let (mut followed, mut later) = (f32::MIN_POSITIVE, 0.0);
        for reply in replies {
            followed += reply.sound_weight;
            later += reply.sound_weight * self.best_answer(reply.board, turns - 1);
        }
        let now = losing / total;
        now + (1.0 - now) * PATIENCE * later / followed
    }

    /// Our chance when we are to move on `board`.
    fn best_answer(&self, board: Board, turns: u32) -> f32 {
        let mut answers = Vec::new();
        if !board.has_too_few_men() {
            board.for_each_move(&self.rules, |turn| {
                let next = board.play(turn, &self.rules);
                answers.push((self.logit(next), next));
            });
        }
        answers.retain(|&(his, _)| win_chance(his) < RISK);
        answers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let followed = answers.iter().take(ANSWERS);
        followed
            .map(|&(_, next)| self.chance(next, turns, None))
            .fold(0.0, f32::max)
    }
}
