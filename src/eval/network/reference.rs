//! The network computed one number at a time, and the tests that compare the fast path with it.

use super::inputs::{STAGES, TURNS, context_rows, phase, stage};
use super::{BLOCK, HIDDEN, InputPair, Network, NetworkEval, ONE, WEIGHT_BITS, WIDTH};
use crate::eval::{EVAL_LIMIT, Evaluator};
use crate::rules::testing::random_game;
use crate::rules::{Board, Classic, Position, Rules, Symmetry, points};

const SAMPLE: &[u8] = include_bytes!("../../../fixtures/networks/v1.net");

fn layer(inputs: &[i32], weights: &[InputPair], biases: &[i32; HIDDEN]) -> Vec<i32> {
    let unit = |unit: usize| {
        let terms = inputs
            .iter()
            .enumerate()
            .map(|(i, input)| input * i32::from(weights[i / 2].0[unit][i % 2]));
        ((terms.sum::<i32>() + biases[unit]) >> WEIGHT_BITS).clamp(0, ONE)
    };
    (0..HIDDEN).map(unit).collect()
}

fn evaluate(network: &Network, board: Board) -> i32 {
    let weights = &network.phases[phase(board)];
    let mut turned_rows = context_rows(board).map(|row| (row, 0)).to_vec();
    let mut first_row = STAGES + 49;
    for &window in network.windows.sets() {
        for (turn, symmetry) in Symmetry::all().take(TURNS).enumerate() {
            let digits = points(window).map(|point| symmetry.apply(point.bit()));
            let digits = digits.map(|bit| {
                usize::from(board.own() & bit != 0) + 2 * usize::from(board.enemy() & bit != 0)
            });
            turned_rows.push((
                first_row
                    + (0..)
                        .zip(digits)
                        .map(|(place, digit)| digit * 3usize.pow(place))
                        .sum::<usize>(),
                turn,
            ));
        }
        first_row += 3usize.pow(window.count_ones());
    }
    let mut sums = [0; WIDTH];
    for (row, turn) in turned_rows {
        for (lane, &weight) in weights.rows[row].0.iter().enumerate() {
            sums[(lane + turn * BLOCK) % WIDTH] += i32::from(weight);
        }
    }
    let head = weights.head(stage(board));
    let second = layer(
        &sums.map(|sum| sum.clamp(0, ONE)),
        &head.second,
        &head.biases[0],
    );
    let third = layer(&second, &head.third, &head.biases[1]);
    let terms = second.iter().chain(&third).zip(head.output.as_flattened());
    (terms
        .map(|(unit, &weight)| unit * i32::from(weight))
        .sum::<i32>()
        >> WEIGHT_BITS)
        .clamp(-EVAL_LIMIT, EVAL_LIMIT)
}

fn vector_levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    let levels = [
        Some(Level::baseline()),
        Some(best),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(fearless_simd::Simd::level),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(fearless_simd::Simd::level),
    ];
    levels.into_iter().flatten().collect()
}

#[test]
fn every_vector_level_equals_the_plain_computation() {
    for network in [Network::built_in(), &Network::from_bytes(SAMPLE).unwrap()] {
        for game in (0..20).flat_map(|seed| random_game(Rules::STANDARD, seed)) {
            let board = game.position().board();
            for vectors in vector_levels() {
                let fast = NetworkEval { network, vectors }.evaluate(board, &Classic::STANDARD);
                assert_eq!(
                    fast,
                    evaluate(network, board),
                    "{} with {vectors:?}",
                    game.position()
                );
            }
        }
    }
}

#[test]
fn a_file_of_version_one_opens_whole() {
    let network = Network::from_bytes(SAMPLE).unwrap();
    assert_eq!(network.to_bytes(), SAMPLE);
    let score = |text: &str| evaluate(&network, text.parse::<Position>().unwrap().board());
    let positions = [
        "W.W/W.B/.../.WB..W/.../WB./B.B w 3 3",
        "WWW/.B./.../..W..B/.BW/WB./BB. w 0 0",
    ];
    assert_eq!(positions.map(score), [-119, -136]);
}

#[test]
fn a_cut_or_changed_file_is_refused() {
    for at in (0..80).chain((80..SAMPLE.len()).step_by(997)) {
        assert!(Network::from_bytes(&SAMPLE[..at]).is_err(), "cut at {at}");
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 0x10;
        assert!(Network::from_bytes(&changed).is_err(), "changed at {at}");
    }
}
