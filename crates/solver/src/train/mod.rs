//! Trains networks on exact values from the tables. `docs/network.md` describes the method.

mod adam;
mod head;
pub mod model;
mod rows;
pub mod samples;
pub mod sampling;
pub mod shape;
mod trial;

use std::collections::HashSet;
use std::ops::Range;

use fearless_simd::dispatch;
use mylly_engine::eval::Evaluator;
use mylly_engine::eval::network::weights::{RuleSet, Weights};
use mylly_engine::eval::network::windows::Windows;
use mylly_engine::eval::network::{Network, NetworkEval};
use mylly_engine::tables::{Prober, TableError, Tables};
use mylly_rules::util::cpu::Level;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Classic, Position, Preset, Rules};
use rayon::prelude::*;

use self::model::Model;
use self::samples::{Pool, Sample};
use self::shape::Size;
pub use self::trial::trial;

/// The first layer is updated after this many samples.
const BATCH: u64 = 1 << 14;
/// The step sizes grow for this many samples, while Adam has little to go by.
const WARM_UP: u64 = 20 * BATCH;
/// The share of the usual step sizes for a network that is good from the start.
const GENTLE_PACE: f32 = 0.3;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error(transparent)]
    Tables(#[from] TableError),
    #[error(
        "the tables do not hold the placing of {0}; run mylly solve --rules {0} with no --max-men"
    )]
    PartialTables(&'static str),
}

/// What a network starts from.
pub enum Origin {
    /// It has the size of the built-in networks.
    Nothing,
    /// It is several times as large as the built-in network of its rules, and begins as a copy.
    BuiltIn,
    /// It gains one more set of rules, which shares the first layer's rows with those that it knows.
    Base(Box<Weights>),
}

pub struct TrainingPlan {
    pub preset: Preset,
    pub origin: Origin,
    /// The men that each side starts with in the sampled games.
    pub men: u32,
    pub seed: u64,
    /// Each round samples games with the network so far, and then trains on all samples.
    pub rounds: u64,
    pub games_per_round: u64,
    /// Boards shown to each phase's weights in a round.
    pub steps_per_round: u64,
    /// Positions kept out of training, with their successors and all their images.
    pub excluded: Vec<Position>,
}

/// How one phase stands after a round, measured on held-out classes.
pub struct RoundResult {
    pub round: u64,
    pub phase: &'static str,
    pub samples: usize,
    pub test_loss: f64,
    /// The share of boards whose likeliest result is the true one.
    pub test_accuracy: f64,
    /// The built-in network's loss on the same boards.
    pub built_in_loss: f64,
}

pub fn excluded_classes(positions: &[Position], rules: &Classic) -> HashSet<Board> {
    let with_successors = |position: &Position| {
        let board = position.board();
        let moves = position.moves(&Rules::of(*rules)).into_iter();
        moves
            .map(move |turn| board.play(turn, rules))
            .chain([board])
    };
    positions
        .iter()
        .flat_map(with_successors)
        .map(Board::canonical)
        .collect()
}

/// A reader of the values, and the board that the sampled games start from.
fn prober(tables: &Tables, plan: &TrainingPlan) -> Result<(Prober, Board), TrainError> {
    let start = Board::new(0, 0, plan.men, plan.men);
    let prober = tables.prober(&Rules::of(plan.preset.rules));
    let prober = prober.filter(|it| it.covers(start));
    Ok((
        prober.ok_or(TrainError::PartialTables(plan.preset.name))?,
        start,
    ))
}

/// The same plan and tables give the same network, on any machine and any number of threads.
pub fn train(
    tables: &Tables,
    plan: &TrainingPlan,
    mut report: impl FnMut(&RoundResult),
) -> Result<Weights, TrainError> {
    let (preset, (prober, start)) = (plan.preset, prober(tables, plan)?);
    let Some(Network::Current(built_in)) = mylly_host::ASSETS.network(preset) else {
        unreachable!("every classic set has a built-in network");
    };
    let windows = |size| shape::windows(&preset.rules, size);
    let (windows, base, pace) = match &plan.origin {
        Origin::Nothing => (windows(Size::Small), None, 1.0),
        Origin::BuiltIn => (windows(Size::Large), Some(built_in), GENTLE_PACE),
        Origin::Base(base) => (base.windows.clone(), Some(&**base), 1.0),
    };
    let excluded = excluded_classes(&plan.excluded, &preset.rules);
    let mut random = Random::new(plan.seed);
    let halves = base.and_then(|base| base.halves(preset).or(base.halves(base.sets[0].preset)));
    let mut models = [0, 1].map(|phase| {
        let half = halves.map(|halves| halves[phase]);
        Model::new(&windows, preset.rules, half, random.next_u64())
    });
    let (mut pool, mut weights) = (Pool::default(), export(&windows, preset, &models));
    for round in 0..plan.rounds {
        let seeds = Vec::from_iter((0..plan.games_per_round).map(|_| random.next_u64()));
        let guide = (round > 0 || base.is_some()).then(|| evaluator(&weights, preset));
        pool.grow(&prober, start, &seeds, guide, |it| !excluded.contains(&it))?;
        let steps = round * plan.steps_per_round..(round + 1) * plan.steps_per_round;
        let (total, level) = (
            plan.rounds * plan.steps_per_round,
            fearless_simd::Level::new(),
        );
        // The phases share no weights, so each has a thread, and no order depends on timing.
        let phases = models.par_iter_mut().zip(&pool.training);
        phases.for_each(|(model, samples)| {
            train_steps(level, model, samples, steps.clone(), total, pace)
        });
        weights = export(&windows, preset, &models);
        for (index, phase) in ["placing", "moving"].into_iter().enumerate() {
            let test = |weights| test(evaluator(weights, preset), preset, &pool.test[index]);
            let (test_loss, test_accuracy) = test(&weights);
            let samples = pool.training[index].len();
            report(&RoundResult {
                round: round + 1,
                phase,
                samples,
                test_loss,
                test_accuracy,
                built_in_loss: test(built_in).0,
            });
        }
    }
    if let Origin::Base(base) = &plan.origin {
        let others = base.sets.iter().filter(|set| set.preset != preset);
        weights.sets.splice(..0, others.cloned());
    }
    Ok(weights)
}

pub fn export(windows: &Windows, preset: Preset, models: &[Model; 2]) -> Weights {
    let phases = models.each_ref().map(|model| model.stages.clone());
    Weights {
        windows: windows.clone(),
        rows: models.each_ref().map(|model| model.rows.clone()),
        sets: vec![RuleSet { preset, phases }],
    }
}

pub fn evaluator(weights: &Weights, preset: Preset) -> NetworkEval<'_> {
    let evaluator = weights.under(preset, Level::best());
    evaluator.expect("the weights were made for these rules")
}

/// The step sizes fall from `pace` times the usual ones to nothing at the last of all steps.
pub fn train_steps(
    level: fearless_simd::Level,
    model: &mut Model,
    samples: &[Sample],
    steps: Range<u64>,
    total_steps: u64,
    pace: f32,
) {
    for step in steps.clone().step_by(BATCH as usize) {
        let warmth = ((step + BATCH) as f64 / WARM_UP as f64).min(1.0);
        let rate_factor = pace * (warmth * (1.0 - step as f64 / total_steps as f64)) as f32;
        let count = BATCH.min(steps.end - step);
        dispatch!(level, simd => model.learn(simd, samples, count, rate_factor));
    }
}

/// The mean loss, and the accuracy.
pub fn test(evaluator: NetworkEval, preset: Preset, samples: &[Sample]) -> (f64, f64) {
    let rules = &preset.rules;
    let (mut total_loss, mut right) = (0.0, 0);
    for sample in samples {
        let truth = sample.value().wdl();
        let (likeliest, surprise) = model::judge(evaluator.evaluate(sample.board, rules), truth);
        total_loss += surprise;
        right += u32::from(likeliest == truth);
    }
    let count = samples.len().max(1) as f64;
    (total_loss / count, f64::from(right) / count)
}
