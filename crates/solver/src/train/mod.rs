//! Trains networks on exact values from the tables, and on their own games where none reach.
//! `docs/network.md` describes the method.

mod adam;
mod head;
pub mod model;
mod player;
mod pool;
mod rows;
pub mod samples;
pub mod sampling;
mod self_play;
pub mod shape;
mod trial;

use std::collections::HashSet;
use std::ops::Range;

use fearless_simd::dispatch;
use mylly_engine::eval::network::layout::Layout;
use mylly_engine::eval::network::weights::{RuleSet, Weights};
use mylly_engine::eval::network::windows::Windows;
use mylly_engine::eval::network::{Network, NetworkEval, nearest_among};
use mylly_engine::tables::{Prober, TableError, Tables};
use mylly_rules::util::cpu::Level;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Mix, Position, Preset, Rules};
use rayon::prelude::*;

use self::model::{Model, Start};
use self::pool::{Pool, Source};
use self::samples::{Example, Samples};
use self::shape::Size;
pub use self::trial::trial;

/// The first layer is updated after this many samples.
const BATCH: u64 = 1 << 14;
/// The step sizes grow for this many samples, while Adam has little to go by.
const WARM_UP: u64 = 20 * BATCH;
/// The share of the usual step sizes for a network that is good from the start.
const GENTLE_PACE: f32 = 0.3;
/// The same for one that was good under other rules.
const ADAPTING_PACE: f32 = 0.5;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error(transparent)]
    Tables(#[from] TableError),
    #[error("the tables hold too little of {0}; run mylly solve --rules {0} with no --max-men")]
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
    /// It begins as a copy of this one under its nearest rules, and all of it learns.
    Copy(Box<Weights>),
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

pub fn excluded_classes(positions: &[Position], rules: &Rules) -> HashSet<Board> {
    let with_successors = |&position: &Position| {
        let moves = position.moves(rules).into_iter();
        (moves.map(move |turn| position.after(turn, rules))).chain([position])
    };
    let all = positions.iter().flat_map(with_successors);
    all.map(|position| position.board().canonical()).collect()
}

/// The rules of the tables that training needs under `preset`, if any can be solved.
pub fn solvable_part(preset: Preset) -> Option<Mix> {
    Mix::of(&preset.rules).or_else(|| Mix::after_placing(&preset.rules))
}

fn source(tables: Option<&Tables>, plan: &TrainingPlan) -> Result<Source, TrainError> {
    let (rules, hands) = (plan.preset.rules, [plan.men as u8; 2]);
    let start = Position::new([0, 0], hands, Color::White);
    let placed = Board::new((1 << plan.men) - 1, ((1 << plan.men) - 1) << 12, 0, 0);
    let is_enough = |prober: &Prober| match Mix::of(&rules) {
        Some(_) => prober.covers(&start),
        None => prober.covers(placed),
    };
    let prober = solvable_part(plan.preset).map(|mix| {
        let prober = tables.and_then(|it| it.prober(&mix.rules()));
        (prober.filter(is_enough)).ok_or(TrainError::PartialTables(plan.preset.name))
    });
    let prober = prober.transpose()?;
    Ok(Source {
        rules,
        start,
        prober,
    })
}

/// The windows of the new network, and what each of its phases starts from.
fn starts<'a>(plan: &'a TrainingPlan, built_in: &'a Weights) -> (Windows, [Start<'a>; 2]) {
    let preset = plan.preset;
    let windows = |size| shape::windows(&preset.rules.classic, size);
    let halves = |base: &'a Weights, other: Option<Preset>| {
        let known = base.halves(preset).or_else(|| base.halves(other?));
        known
            .or(base.halves(base.sets[0].preset))
            .expect("it knows its own sets")
    };
    match &plan.origin {
        Origin::Nothing => (windows(Size::Small), [Start::Nothing; 2]),
        Origin::BuiltIn => (
            windows(Size::Large),
            halves(built_in, None).map(Start::Growing),
        ),
        Origin::Base(base) => (base.windows.clone(), halves(base, None).map(Start::Sharing)),
        Origin::Copy(base) => {
            let nearest = nearest_among(base.sets.iter().map(|set| set.preset), &preset.rules);
            (
                base.windows.clone(),
                halves(base, nearest).map(Start::Copying),
            )
        }
    }
}

/// The same plan and tables give the same network, on any machine and any number of threads.
pub fn train(
    tables: Option<&Tables>,
    plan: &TrainingPlan,
    mut report: impl FnMut(&RoundResult),
) -> Result<Weights, TrainError> {
    let (preset, source) = (plan.preset, source(tables, plan)?);
    let Some(Network::Current(built_in)) = mylly_host::ASSETS.network(preset) else {
        unreachable!("every preset has a built-in network");
    };
    let (windows, starts) = starts(plan, built_in);
    let pace = match plan.origin {
        Origin::BuiltIn => GENTLE_PACE,
        Origin::Nothing => 1.0,
        Origin::Base(_) if preset.is_classic() => 1.0,
        Origin::Base(_) | Origin::Copy(_) => ADAPTING_PACE,
    };
    let excluded = excluded_classes(&plan.excluded, &preset.rules);
    let (mut random, layout) = (Random::new(plan.seed), Layout::of(&preset.rules));
    let mut models =
        [0, 1].map(|phase| Model::new(&windows, layout, phase, starts[phase], random.next_u64()));
    let (mut pool, mut weights) = (Pool::default(), export(&windows, preset, &models));
    for round in 0..plan.rounds {
        let seeds = Vec::from_iter((0..plan.games_per_round).map(|_| random.next_u64()));
        // Where the tables keep a game sound, counting men is a better guide than random weights.
        let counts_men =
            round == 0 && matches!(plan.origin, Origin::Nothing) && preset.is_classic();
        let guide = (!counts_men).then(|| evaluator(&weights, preset));
        pool.grow(&source, &seeds, guide, |it| !excluded.contains(&it))?;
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
            let test = |weights| test(evaluator(weights, preset), pool.test[index].iter());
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
    samples: &Samples,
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

/// The mean loss, and the accuracy. An estimate counts as the result that it is nearest to.
pub fn test(evaluator: NetworkEval, samples: impl Iterator<Item = Example>) -> (f64, f64) {
    let (mut total_loss, mut right, mut count) = (0.0, 0, 0);
    for sample in samples {
        let truth = sample.target.likeliest();
        let (likeliest, surprise) = model::judge(evaluator.judge(&sample.sight), truth);
        total_loss += surprise;
        right += u32::from(likeliest == truth);
        count += 1;
    }
    let count = f64::from(count.max(1));
    (total_loss / count, f64::from(right) / count)
}
