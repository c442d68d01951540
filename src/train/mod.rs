//! Trains the network on exact values from the tables. `docs/network.md` describes the method.

mod layer;
mod loss;
mod model;
mod samples;
mod sampling;
#[cfg(test)]
mod tests;
mod vectors;

use std::collections::HashSet;
use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use self::model::Model;
use self::samples::{Pool, Sample};
use crate::eval::Evaluator;
use crate::eval::network::inputs::Windows;
use crate::eval::network::{Network, NetworkEval};
use crate::rules::{Board, Classic, Point, Position, Rules, Symmetry};
use crate::tables::{TableError, Tablebase};
use crate::util::cpu::Level;
use crate::util::random::Random;

/// Whole lines with what stands beside them. Each also serves at the other three quarter turns.
const WINDOWS: [&str; 6] = [
    "a7 d7 g7 b6 d6 f6 d5",
    "c5 d5 e5 b6 d6 f6 d7",
    "d7 d6 d5 f6 e4 f4 g4",
    "a7 d7 g7 g4 g1 d6 f4",
    "c5 d5 e5 e4 e3 d6 f4",
    "b4 b6 d6 f6 f4 d7 d5",
];

/// A board that the network already gets right to within this is mostly skipped.
const EASY_GRADIENT: f32 = 0.05;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error(transparent)]
    Tables(#[from] TableError),
    #[error("the tables do not hold the placing of standard; run mylly solve with no --max-men")]
    PartialTables,
}

pub(crate) struct Plan {
    /// The men that each side starts with in the sampled games.
    pub(crate) men: u32,
    pub(crate) seed: u64,
    /// Each round samples games with the network so far, and then trains on all samples.
    pub(crate) rounds: u64,
    pub(crate) games_per_round: u64,
    /// Boards shown to each phase's weights in a round.
    pub(crate) steps_per_round: u64,
    /// Positions kept out of training, with their successors and all their images.
    pub(crate) excluded: Vec<Position>,
}

/// How one phase stands after a round, measured with the quantised weights on held-out classes.
pub(crate) struct RoundResult {
    pub(crate) round: u64,
    pub(crate) phase: &'static str,
    pub(crate) samples: usize,
    pub(crate) test_loss: f64,
    /// The share of boards whose likeliest result is the true one.
    pub(crate) test_accuracy: f64,
}

fn windows() -> Windows {
    let set = |names: &str| {
        Point::all()
            .filter(|point| names.contains(point.name()))
            .map(Point::bit)
            .sum()
    };
    Windows::new(&WINDOWS.map(set)).expect("the windows are within the limits")
}

fn excluded_classes(positions: &[Position]) -> HashSet<Board> {
    let rules = &Rules::STANDARD;
    let with_successors = |position: &Position| {
        let board = position.board();
        let moves = position.moves(rules).into_iter();
        moves
            .map(move |turn| board.play(turn, &Classic::STANDARD))
            .chain([board])
    };
    positions
        .iter()
        .flat_map(with_successors)
        .map(Board::canonical)
        .collect()
}

/// The same plan and tables give the same network, on any machine and any number of threads.
pub(crate) fn train(
    tables: &Tablebase,
    plan: &Plan,
    mut report: impl FnMut(&RoundResult),
) -> Result<Network, TrainError> {
    let start = Board::new(0, 0, plan.men, plan.men);
    let prober = tables
        .prober(&Rules::STANDARD)
        .filter(|it| it.covers(start));
    let prober = prober.ok_or(TrainError::PartialTables)?;
    let layout = windows();
    let excluded = excluded_classes(&plan.excluded);
    let mut random = Random::new(plan.seed);
    let mut models = [(); 2].map(|()| {
        (
            Model::new(&layout, &mut random),
            Random::new(random.next_u64()),
        )
    });
    let (mut pool, mut network) = (Pool::default(), None);
    let export = |models: &[(Model, Random); 2]| Network {
        windows: windows(),
        phases: models.each_ref().map(|(model, _)| model.quantised()),
    };
    for round in 0..plan.rounds {
        let seeds: Vec<_> = (0..plan.games_per_round)
            .map(|_| random.next_u64())
            .collect();
        pool.grow(
            &prober,
            start,
            &seeds,
            network
                .as_ref()
                .map(|network| NetworkEval::new(network, Level::best())),
            &excluded,
        )?;
        let steps = round * plan.steps_per_round..(round + 1) * plan.steps_per_round;
        // The phases share no weights, so each has a thread, and no order depends on timing.
        models.par_iter_mut().zip(&pool.training).for_each(|((model, random), samples)| {
            let total_steps = plan.rounds * plan.steps_per_round;
            dispatch!(fearless_simd::Level::new(), simd => train_steps(simd, model, samples, steps.clone(), total_steps, random));
        });
        let network = network.insert(export(&models));
        for (index, phase) in ["placing", "moving"].into_iter().enumerate() {
            let (test_loss, test_accuracy) = test(network, &pool.test[index]);
            let samples = pool.training[index].len();
            report(&RoundResult {
                round: round + 1,
                phase,
                samples,
                test_loss,
                test_accuracy,
            });
        }
    }
    Ok(export(&models))
}

#[inline(always)]
fn train_steps<S: Simd>(
    simd: S,
    model: &mut Model,
    samples: &[Sample],
    steps: Range<u64>,
    total_steps: u64,
    random: &mut Random,
) {
    const DRAW: usize = 256;
    let symmetries: Vec<_> = Symmetry::all().collect();
    for (draw, step) in steps.step_by(DRAW).enumerate() {
        let rate_factor = 1.0 - (step as f64 / total_steps as f64) as f32;
        // Drawing many at once lets their cache misses overlap.
        let drawn: Vec<_> = (0..DRAW).filter_map(|_| random.pick(samples)).collect();
        for sample in drawn {
            let board = symmetries[random.below(16)].apply_to_board(sample.board);
            let threshold = random.signed_unit().abs() * EASY_GRADIENT;
            // An easy board is trained on less often but harder, which comes to the same on average.
            model.learn(
                simd,
                board,
                rate_factor,
                #[inline(always)]
                |logit| match loss::gradient(logit, sample.value()) {
                    gradient if gradient.abs() <= threshold => 0.0,
                    gradient => gradient.abs().max(EASY_GRADIENT).copysign(gradient),
                },
            );
        }
        if draw % 1024 == 0 {
            model.confine();
        }
    }
}

/// The mean loss, and the accuracy.
fn test(network: &Network, samples: &[Sample]) -> (f64, f64) {
    let (evaluator, mut total_loss, mut right) = (NetworkEval::new(network, Level::best()), 0.0, 0);
    for sample in samples {
        let truth = sample.value().wdl();
        let (likeliest, surprise) =
            loss::judge(evaluator.evaluate(sample.board, &Classic::STANDARD), truth);
        total_loss += surprise;
        right += u32::from(likeliest == truth);
    }
    let count = samples.len().max(1) as f64;
    (total_loss / count, f64::from(right) / count)
}
