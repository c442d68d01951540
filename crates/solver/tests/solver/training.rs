//! The trainer on the sample tables of three men a side.

use std::sync::Arc;

use fearless_simd::Level;
use mylly_engine::eval::network::Network;
use mylly_engine::eval::network::layout::Layout;
use mylly_engine::eval::network::weights::Weights;
use mylly_engine::tables::Tables;
use mylly_rules::testing::random_game;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Classic, Point, Position, Preset, Rules, Symmetry, Wdl};
use mylly_solver::train::model::{Model, Start};
use mylly_solver::train::samples::{Sample, Samples};
use mylly_solver::train::sampling::{OPENING_PLIES, Sampler};
use mylly_solver::train::shape::{Size, windows};
use mylly_solver::train::{
    Origin, TrainingPlan, evaluator, excluded_classes, export, train, train_steps,
};

fn flying_endings(count: usize, random: &mut Random) -> Samples {
    let tables = mylly_host::tables::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../fixtures/tables/v1"
    ))
    .unwrap();
    let mut prober = tables.prober(&Rules::STANDARD).unwrap();
    let mut bits: Vec<_> = Point::all().map(Point::bit).collect();
    let sample = |_| {
        random.shuffle(&mut bits);
        let board = Board::new(bits[..3].iter().sum(), bits[3..6].iter().sum(), 0, 0);
        Sample {
            board,
            wdl: prober.wdl(board).unwrap().unwrap(),
            plies: None,
        }
    };
    Samples {
        exact: (0..count).map(sample).collect(),
        estimated: Vec::new(),
    }
}

fn test(weights: &Weights, samples: &Samples) -> (f64, f64) {
    mylly_solver::train::test(evaluator(weights, Preset::STANDARD), samples.iter())
}

fn trained(base: Option<&Weights>, samples: &Samples, steps: u64, level: Level) -> Weights {
    let windows = windows(&Classic::STANDARD, Size::Small);
    let start = base.map_or(Start::Nothing, |base| {
        Start::Sharing(base.halves(Preset::STANDARD).unwrap()[1])
    });
    let layout = Layout::of(&Rules::STANDARD);
    let mut models =
        [0, 1].map(|phase| Model::new(&windows, layout, phase, start, phase as u64 + 1));
    train_steps(level, &mut models[1], samples, 0..steps, steps.max(1), 1.0);
    export(&windows, Preset::STANDARD, &models)
}

#[test]
fn the_exported_network_has_learned_what_holds_for_unseen_boards() {
    let mut random = Random::new(2);
    let seen = flying_endings(8000, &mut random);
    let unseen = flying_endings(1000, &mut random);
    let file = trained(None, &seen, 600_000, Level::new()).to_bytes();
    let Ok(Network::Current(exported)) = Network::from_bytes(&file) else {
        panic!("the file is sound");
    };
    // Five boards in six are won, and knowing only that would lose 0.46.
    let (loss, accuracy) = test(&exported, &unseen);
    assert!(loss < 0.42, "loss {loss}, accuracy {accuracy}");
}

#[test]
fn training_on_a_base_starts_from_it_and_keeps_its_rows() {
    let samples = flying_endings(500, &mut Random::new(4));
    let base = trained(None, &samples, 20_000, Level::new());
    let [untrained, further] =
        [0, 20_000].map(|steps| trained(Some(&base), &samples, steps, Level::new()));
    let rows = |weights: &Weights| bytemuck::cast_slice::<_, u8>(&weights.rows[1]).to_vec();
    assert_eq!(test(&untrained, &samples), test(&base, &samples));
    assert!(test(&further, &samples).0 < test(&base, &samples).0);
    assert!(rows(&further) == rows(&base));
}

#[test]
fn a_large_network_has_several_times_the_rows() {
    for preset in Preset::all() {
        let rows = |size| windows(&preset.rules.classic, size).stored().len();
        assert!(rows(Size::Large) > 3 * rows(Size::Small), "{}", preset.name);
    }
}

#[test]
fn a_large_network_starts_with_the_scores_of_the_built_in_one() {
    for preset in Preset::all().step_by(3) {
        let Some(Network::Current(small)) = mylly_host::ASSETS.network(preset) else {
            panic!("{} has a network", preset.name);
        };
        let (windows, halves) = (
            windows(&preset.rules.classic, Size::Large),
            small.halves(preset),
        );
        let (layout, halves) = (Layout::of(&preset.rules), halves.unwrap());
        let grow = |phase| Model::new(&windows, layout, phase, Start::Growing(halves[phase]), 1);
        let large = export(&windows, preset, &[0, 1].map(grow));
        let games = (0..10).flat_map(|seed| random_game(preset.rules, seed));
        let mut gaps = Vec::from_iter(games.filter_map(|game| layout.sight(game.position())).map(
            |sight| {
                let score = |it| evaluator(it, preset).judge(&sight);
                score(small).abs_diff(score(&large))
            },
        ));
        gaps.sort_unstable();
        let usual = gaps[gaps.len() * 99 / 100];
        assert!(usual < 50, "{}: {usual}", preset.name);
    }
}

#[test]
fn every_instruction_set_trains_the_same_weights() {
    let samples = flying_endings(500, &mut Random::new(3));
    let file = |steps, level| trained(None, &samples, steps, level).to_bytes();
    let [plain, best] = [Level::baseline(), Level::new()].map(|level| file(40_000, level));
    assert!(plain == best && plain != file(0, Level::new()));
}

#[test]
fn an_excluded_position_takes_its_images_and_successors_with_it() {
    let position: Position = "W.W/W.B/.../.WB..W/.../WB./B.B w 3 3".parse().unwrap();
    let excluded = excluded_classes(&[position], &Rules::STANDARD);
    let after = position.after("d7xd2".parse().unwrap(), &Rules::STANDARD);
    for board in [position.board(), after.board()] {
        assert!(
            Symmetry::all()
                .all(|symmetry| excluded.contains(&symmetry.apply_to_board(board).canonical()))
        );
    }
    assert!(!excluded.contains(&position.board().flipped().canonical()));
}

#[test]
fn games_from_a_won_start_begin_there_or_at_a_drawn_opening() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/tables/v1");
    let tables = mylly_host::tables::open(folder).unwrap();
    let mut prober = tables.prober(&Rules::STANDARD).unwrap();
    let mut sampler = Sampler {
        rules: prober.rules.classic,
        network: None,
        random: Random::new(1),
        kept: Vec::new(),
    };
    let (start, mut drawn) = (Board::new(0, 0, 3, 3), 0);
    for _ in 0..300 {
        let (board, plies) = sampler.opening(start, &mut prober).unwrap();
        if (board, plies) != (start, 0) {
            assert!(OPENING_PLIES.contains(&plies));
            assert_eq!(prober.wdl(board).unwrap(), Some(Wdl::Draw));
            drawn += 1;
        }
    }
    assert!((1..300).contains(&drawn), "{drawn}");
}

/// With three men a side, the first mill wins under marks as under any rules. So the tables of
/// the whole game without marks can judge what the network has learned of placing without them.
#[test]
fn self_play_learns_the_placing_that_no_table_holds() {
    let (preset, plain) = (named("cheng-san-qi"), named("noflying"));
    let tables = Tables {
        folder: "".into(),
        sets: vec![super::solved(plain.rules, 3)],
        unreadable: Vec::new(),
        is_stale: Arc::new(|| false),
    };
    let plan = |rounds, steps_per_round| TrainingPlan {
        preset,
        origin: Origin::Nothing,
        men: 3,
        seed: 1,
        rounds,
        games_per_round: 300,
        steps_per_round,
        excluded: Vec::new(),
    };
    let (mut prober, mut random) = (tables.prober(&plain.rules).unwrap(), Random::new(1));
    let mut points = Vec::from_iter(Point::all().map(Point::bit));
    let mut samples = Samples::default();
    for _ in 0..2000 {
        random.shuffle(&mut points);
        let board = Board::new(points[0] | points[1], points[2] | points[3], 1, 1);
        let wdl = prober.wdl(board).unwrap().unwrap();
        samples.exact.push(Sample {
            board,
            wdl,
            plies: None,
        });
    }
    let [before, after] = [plan(1, 1), plan(8, 60_000)].map(|plan| {
        let weights = train(Some(&tables), &plan, |_| {}).unwrap();
        mylly_solver::train::test(evaluator(&weights, preset), samples.iter()).0
    });
    assert!(after < before / 2.0, "{before} before, and {after} after");
}

fn named(name: &str) -> Preset {
    Preset::all().find(|it| it.name == name).unwrap()
}
