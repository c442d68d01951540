//! A network computed one number at a time, and the tests that compare the fast path with it.

use bytemuck::Zeroable;
use fearless_simd::Level;
use mylly_engine::eval::EVAL_LIMIT;
use mylly_engine::eval::network::layout::{Layout, Sight};
use mylly_engine::eval::network::simd::{PRODUCT_SHIFT, forward};
use mylly_engine::eval::network::sparse::SparseWeights;
use mylly_engine::eval::network::weights::{
    BLOCK, HIDDEN, Half, Head, InputQuad, OUTPUT_BITS, Row, RuleSet, Stages, WEIGHT_BITS, WIDTH,
    Weights,
};
use mylly_engine::eval::network::windows::{Windows, images};
use mylly_engine::eval::network::{Network, NetworkError, NetworkEval};
use mylly_rules::geometry::{ALL, MIDPOINTS, lines};
use mylly_rules::testing::random_game;
use mylly_rules::util::cpu;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, PointSet, Position, Preset, Rules, Symmetry, points};

fn add_row(sums: &mut [i8; WIDTH], row: &Row, symmetry: Symmetry) {
    for (lane, &weight) in row.0.iter().enumerate() {
        let block = usize::from(Windows::block_images(symmetry)[lane / BLOCK]);
        let sum = &mut sums[block * BLOCK + lane % BLOCK];
        *sum = sum.saturating_add(weight);
    }
}

fn layer(inputs: &[i32], weights: &[InputQuad], biases: &[i32; HIDDEN]) -> Vec<i32> {
    let unit = |unit: usize| {
        let mut halves = [0i16; 2];
        for first in (0..inputs.len()).step_by(2) {
            let term = |i: usize| inputs[i] * i32::from(weights[i / 4].0[unit][i % 4]);
            let half = &mut halves[first / 2 % 2];
            *half = half.saturating_add((term(first) + term(first + 1)) as i16);
        }
        let sum = biases[unit].wrapping_add(i32::from(halves[0]) + i32::from(halves[1]));
        (sum >> WEIGHT_BITS).clamp(0, 127)
    };
    (0..HIDDEN).map(unit).collect()
}

/// The sum of the flags' rows. A point reads the men on its lines as its model would on the board
/// turned back, and the models are the first two points of the inner ring and of the middle one.
fn flag_sum(half: &Half, sight: &Sight) -> Row {
    let spokes = if half.layout.diagonals {
        ALL
    } else {
        MIDPOINTS
    };
    let (mut sums, mut first_row) = ([0; WIDTH], half.layout.first_flag_row(sight.phase()));
    let mut rows = Vec::new();
    for (kind, &set) in sight.flags.iter().enumerate() {
        for model in [1, 2, 1 << 8, 2 << 8] {
            let own_lines = lines(spokes).filter(|line| line & model != 0);
            let partners = own_lines.fold(0, |all, line| all | line) & !model;
            for point in points(set) {
                if let Some(symmetry) = Symmetry::all().find(|it| it.apply(model) == point.bit()) {
                    let row = first_row + number(sight.board, partners, symmetry);
                    rows.push((kind, point.bit(), row, symmetry));
                }
            }
            first_row += 3usize.pow(partners.count_ones());
        }
    }
    rows.sort_by_key(|&(kind, point, ..)| (kind, point));
    for (.., row, symmetry) in rows {
        add_row(&mut sums, &half.context[row], symmetry);
    }
    Row(sums)
}

/// The men on the image of `set`, as a number in base 3.
fn number(board: Board, set: PointSet, symmetry: Symmetry) -> usize {
    let digit = |point: usize| (board.own() >> point & 1) + 2 * (board.enemy() >> point & 1);
    let points = images(set, symmetry).into_iter();
    points.rfold(0, |number, point| 3 * number + digit(point) as usize)
}

fn evaluate(halves: &[Half; 2], sight: &Sight) -> i32 {
    let half = &halves[sight.phase()];
    let (sets, mut sums) = (half.windows.sets(), [0; WIDTH]);
    for &(window, symmetry) in half.windows.placements() {
        let earlier = sets[..window]
            .iter()
            .map(|set| 3usize.pow(set.count_ones()));
        let row = earlier.sum::<usize>() + number(sight.board, sets[window], symmetry);
        add_row(&mut sums, &half.rows[row], symmetry);
    }
    for row in half.layout.context_rows(sight) {
        add_row(&mut sums, &half.context[row], Symmetry::IDENTITY);
    }
    add_row(&mut sums, &flag_sum(half, sight), Symmetry::IDENTITY);
    let product = |pair: &[i8]| {
        let product = i32::from(pair[0].max(0)) * i32::from(pair[1].max(0));
        ((product + (1 << PRODUCT_SHIFT) / 2) >> PRODUCT_SHIFT).min(127)
    };
    let products: Vec<_> = sums.chunks(2).map(product).collect();
    let head = &half.heads[half.layout.head(sight)];
    let second = layer(&products, &head.second, &head.biases[0]);
    let third = layer(&second, &head.third, &head.biases[1]);
    let terms = second.iter().chain(&third).zip(head.output.as_flattened());
    let output: i32 = terms.map(|(unit, &weight)| unit * i32::from(weight)).sum();
    (output >> OUTPUT_BITS).clamp(-EVAL_LIMIT, EVAL_LIMIT)
}

fn sights(preset: Preset) -> impl Iterator<Item = Sight> {
    let games = (0..4).flat_map(move |seed| random_game(preset.rules, seed));
    games.filter_map(move |game| Layout::of(&preset.rules).sight(game.position()))
}

pub(super) fn assert_every_level_gives(
    network: &Network,
    preset: Preset,
    plain: impl Fn(&Sight) -> i32,
) {
    let best = Level::new();
    let levels = [
        Some(Level::baseline()),
        Some(best),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(fearless_simd::Simd::level),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(fearless_simd::Simd::level),
    ];
    let evaluator = network.under(preset, cpu::Level::best()).unwrap();
    for sight in sights(preset) {
        let expected = plain(&sight);
        for vectors in levels.into_iter().flatten() {
            let evaluator = NetworkEval {
                vectors,
                ..evaluator
            };
            let fast = evaluator.judge(&sight);
            assert_eq!(fast, expected, "{sight:?} with {vectors:?}");
        }
    }
}

pub(super) fn assert_damage_is_refused(file: &[u8]) {
    for at in (0..100).chain((100..file.len()).step_by(file.len() / 40)) {
        assert!(Network::from_bytes(&file[..at]).is_err(), "cut at {at}");
        let mut changed = file.to_vec();
        changed[at] ^= 0x10;
        assert!(Network::from_bytes(&changed).is_err(), "changed at {at}");
    }
}

/// A window with no symmetry of its own, one that the mirror keeps, and one that the swap keeps.
const SMALL_WINDOWS: [PointSet; 3] = [0x03_01_00, 0x83_00_00, 0x01_03_01];

/// For every preset. No weight is beyond `spread`.
fn random_weights(spread: i8, seed: u64) -> Weights {
    let mut random = Random::new(seed);
    let mut fill = |weights: &mut [i8]| {
        weights.fill_with(|| (f32::from(spread) * random.signed_unit()) as i8);
    };
    let windows = Windows::new(&SMALL_WINDOWS).unwrap();
    let rows = [(); 2].map(|()| {
        let mut stored = vec![Row::zeroed(); windows.stored().len()];
        fill(bytemuck::cast_slice_mut(&mut stored));
        windows.expand(&stored)
    });
    let mut stages = |layout: Layout, phase| {
        let (mut context, mut heads) = (
            vec![Row::zeroed(); layout.context_count(phase)],
            vec![Head::zeroed(); layout.head_count(phase)],
        );
        fill(bytemuck::cast_slice_mut(&mut context));
        for head in &mut heads {
            fill(bytemuck::cast_slice_mut(&mut head.second));
            fill(bytemuck::cast_slice_mut(&mut head.third));
            let mut small = [[0; HIDDEN]; 2];
            fill(small.as_flattened_mut());
            head.biases = small.map(|row| row.map(|bias| 40 * i32::from(bias)));
            head.output = small.map(|row| row.map(|weight| 10 * i16::from(weight)));
        }
        Stages { context, heads }
    };
    let set = |preset: Preset| RuleSet {
        preset,
        phases: [0, 1].map(|phase| stages(Layout::of(&preset.rules), phase)),
    };
    Weights {
        sets: Preset::all().map(set).collect(),
        windows,
        rows,
    }
}

#[test]
fn every_vector_level_equals_the_plain_computation() {
    // With the larger weights, sums of every kind saturate.
    let random = [12, 127].map(|spread| Network::Current(random_weights(spread, 1)));
    for preset in Preset::all() {
        for network in random.iter().chain(mylly_host::ASSETS.network(preset)) {
            if let Network::Current(weights) = network {
                let halves = weights.halves(preset).unwrap();
                let plain = |sight: &Sight| evaluate(&halves, sight);
                assert_every_level_gives(network, preset, plain);
            }
        }
    }
}

#[test]
fn the_sparse_kernel_equals_the_plain_computation() {
    let spreads = [4, 12, 127];
    let weights = spreads.map(|spread| random_weights(spread, 1));
    let sparse = spreads.map(|it| Network::Sparse(SparseWeights::new(random_weights(it, 1))));
    for ((weights, sparse), preset) in weights.iter().zip(&sparse).cycle().zip(Preset::all()) {
        let halves = weights.halves(preset).unwrap();
        let plain = |sight: &Sight| evaluate(&halves, sight);
        assert_every_level_gives(sparse, preset, plain);
    }
}

#[test]
fn a_symmetry_of_the_board_moves_the_blocks_of_the_sum() {
    let mut weights = random_weights(4, 2);
    weights.sets[0].phases[0].context.fill(Row::zeroed());
    // Contents that are their own image have a row that need not be.
    for (row, contents) in weights.rows[0][27..].iter_mut().zip(0..) {
        let twins = |&(source, _): &(u16, _)| source == weights.windows.sources()[27 + contents].0;
        if weights
            .windows
            .sources()
            .iter()
            .filter(|it| twins(it))
            .count()
            == 1
        {
            *row = Row::zeroed();
        }
    }
    let half = weights.halves(Preset::STANDARD).unwrap()[0];
    let sums = |board: Board| fearless_simd::dispatch!(Level::new(), simd => forward(simd, &half, &board.into()).sums);
    for Sight { board, .. } in sights(Preset::STANDARD).take(18) {
        for symmetry in Symmetry::all() {
            let mut moved = [0; WIDTH];
            add_row(&mut moved, &Row(sums(board)), symmetry);
            assert_eq!(sums(symmetry.apply_to_board(board)), moved);
        }
    }
}

#[test]
fn a_file_keeps_every_weight_and_refuses_damage() {
    let weights = random_weights(50, 3);
    let file = weights.to_bytes();
    let Ok(Network::Current(read)) = Network::from_bytes(&file) else {
        panic!("the file is sound");
    };
    let rows = |weights: &Weights| bytemuck::cast_slice::<_, u8>(&weights.rows.concat()).to_vec();
    assert!(read.to_bytes() == file && rows(&read) == rows(&weights));
    assert_damage_is_refused(&file);
}

#[test]
fn unknown_rules_are_refused_by_name() {
    let mut weights = random_weights(50, 4);
    weights.sets[1].preset.name = "chess";
    let refusal = Network::from_bytes(&weights.to_bytes()).err();
    assert!(matches!(refusal, Some(NetworkError::UnknownRules(name)) if name == "chess"));
}

#[test]
fn a_network_sees_marks_spent_lines_and_settlements_only_under_rules_that_have_them() {
    for preset in Preset::all() {
        let sights = Vec::from_iter(sights(preset));
        let has_flags = sights.iter().any(|it| it.flags != [0; 4]);
        let flagged = [
            "cham-gonu",
            "zhi-qi",
            "cheng-san-qi",
            "da-san-qi",
            "one-time-mill",
        ];
        assert_eq!(has_flags, flagged.contains(&preset.name), "{}", preset.name);
        let has_debts = sights.iter().any(|it| it.debts.is_some());
        assert_eq!(has_debts, preset.name == "el-filja", "{}", preset.name);
    }
}

#[test]
fn each_spent_line_is_flagged_once_at_its_middle() {
    let rules: Rules = "one-time-mill".parse().unwrap();
    let (layout, mut random) = (Layout::of(&rules), Random::new(5));
    for _ in 0..200 {
        let mut position = Position::start(&rules);
        position.extras.used =
            [(); 2].map(|()| (random.next_u64() | random.next_u64()) as u32 & ALL);
        let flags = layout.sight(&position).unwrap().flags;
        for (used, flags) in position.extras.used.into_iter().zip(flags.chunks(2)) {
            let mut expected = [0; 2];
            for line in rules
                .lines()
                .filter(|line| line.iter().all(|it| used & it.bit() != 0))
            {
                let is_across = line[0].index() / 8 != line[2].index() / 8;
                expected[usize::from(is_across)] |= line[1].bit();
            }
            assert_eq!(flags, expected);
        }
    }
}
