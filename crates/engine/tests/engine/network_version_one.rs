//! A network of format 1 computed one number at a time, and the tests that compare the fast path with it.

use mylly_engine::eval::EVAL_LIMIT;
use mylly_engine::eval::network::Network;
use mylly_engine::eval::network::version_one::{
    BALANCES, BLOCK, HIDDEN, InputPair, ONE, STAGES, WEIGHT_BITS, WIDTH, WeightsV1, context_rows,
};
use mylly_engine::eval::network::windows::TURNS;
use mylly_rules::{Board, Position, Preset, Symmetry, points};

use super::network::{assert_damage_is_refused, assert_every_level_gives};

const SAMPLE: &[u8] = include_bytes!("../../../../fixtures/networks/v1.net");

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

fn evaluate(network: &WeightsV1, board: Board) -> i32 {
    let (rows, head) = network.parts(board);
    let mut turned_rows = context_rows(board).map(|row| (row, 0)).to_vec();
    let mut first_row = STAGES + BALANCES;
    for &window in &network.sets {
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
        for (lane, &weight) in rows[row].0.iter().enumerate() {
            sums[(lane + turn * BLOCK) % WIDTH] += i32::from(weight);
        }
    }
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

#[test]
fn a_file_of_version_one_opens_whole_and_runs_alike_at_every_vector_level() {
    let network = Network::from_bytes(SAMPLE).unwrap();
    let Network::VersionOne(weights) = &network else {
        panic!("the sample is of version 1");
    };
    let score = |text: &str| evaluate(weights, text.parse::<Position>().unwrap().board());
    let positions = [
        "W.W/W.B/.../.WB..W/.../WB./B.B w 3 3",
        "WWW/.B./.../..W..B/.BW/WB./BB. w 0 0",
    ];
    assert_eq!(positions.map(score), [-119, -136]);
    assert_every_level_gives(&network, Preset::STANDARD, |sight| {
        evaluate(weights, sight.board)
    });
    assert_damage_is_refused(SAMPLE);
}
