//! One phase of the network in floating point: its forward pass, its gradients and its export.
//!
//! Only operations that IEEE 754 defines exactly are used, in a fixed order, so that a seed gives
//! the same weights on every machine.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::layer::Layer;
use super::vectors::{Block, Wide};
use crate::eval::network::inputs::{STAGES, TURNS, Windows, context_rows, stage};
use crate::eval::network::odds::UNITS_PER_LOGIT;
use crate::eval::network::{BLOCK, HIDDEN, Head, ONE, Phase, Row, WEIGHT_BITS, WIDTH};
use crate::rules::Board;
use crate::util::random::Random;

/// Step sizes at the start of training.
const ROW_RATE: f32 = 2e-5;
const HEAD_RATE: f32 = 1.5e-3;
/// A head is updated after this many of its own samples.
const BATCH: u32 = 256;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct FloatRow([Block; TURNS]);

struct FloatHead {
    second: Layer<WIDTH>,
    third: Layer<HIDDEN>,
    /// Row 0 weighs the second layer and row 1 the third.
    output: Layer<2>,
    samples: u32,
}

pub(super) struct Model<'a> {
    windows: &'a Windows,
    rows: Vec<FloatRow>,
    /// AdaGrad: the sum of the squared gradients that each row has had. Rare rows take larger steps.
    adagrad_sums: Vec<f32>,
    heads: Vec<FloatHead>,
    samples: u64,
}

impl<'a> Model<'a> {
    pub(super) fn new(windows: &'a Windows, random: &mut Random) -> Self {
        let mut rows = Vec::with_capacity(windows.row_count());
        let sizes = windows
            .sets()
            .iter()
            .map(|set| 3usize.pow(set.count_ones()));
        let context = FloatRow([[0.1; BLOCK]; TURNS]);
        rows.resize(windows.row_count() - sizes.sum::<usize>(), context);
        // A window starts as a sum over its men, so that like contents have like rows.
        for set in windows.sets() {
            let first = rows.len();
            rows.push(FloatRow([[0.0; BLOCK]; TURNS]));
            for _ in 0..set.count_ones() {
                let so_far = first..rows.len();
                for _owner in 0..2 {
                    let man =
                        [(); TURNS].map(|()| [(); BLOCK].map(|()| 0.04 * random.signed_unit()));
                    for index in so_far.clone() {
                        let mut row = rows[index];
                        let weights = row.0.as_flattened_mut().iter_mut();
                        weights
                            .zip(man.as_flattened())
                            .for_each(|(weight, man)| *weight += man);
                        rows.push(row);
                    }
                }
            }
        }
        // All heads start alike, so that they agree on what the first layer is to mean.
        let start = random.clone();
        let head = |_| {
            let random = &mut start.clone();
            FloatHead {
                second: Layer::new(0.15, random),
                third: Layer::new(0.3, random),
                output: Layer::new(0.8, random),
                samples: 0,
            }
        };
        Self {
            windows,
            adagrad_sums: vec![0.0; rows.len()],
            rows,
            heads: (0..STAGES).map(head).collect(),
            samples: 0,
        }
    }

    /// Learns from one board. `loss_gradient` gets the logit and returns the loss's gradient there, or
    /// 0 to skip the board. The learning rates are scaled by `rate_factor`, which falls from 1 to 0.
    #[inline(always)]
    pub(super) fn learn<S: Simd>(
        &mut self,
        simd: S,
        board: Board,
        rate_factor: f32,
        loss_gradient: impl FnOnce(f32) -> f32,
    ) {
        let (window_rows, context) = (self.windows.rows(board), context_rows(board));
        let window_rows = window_rows
            .chunks_exact(TURNS)
            .take(self.windows.sets().len());
        let mut blocks = [[0.0; BLOCK]; TURNS];
        for (block, clipped) in blocks.iter_mut().enumerate() {
            let mut sum = Wide::load(simd, &self.rows[context[0]].0[block])
                .plus(Wide::load(simd, &self.rows[context[1]].0[block]));
            for turned in window_rows.clone() {
                for (turn, &row) in turned.iter().enumerate() {
                    sum = sum.plus(Wide::load(
                        simd,
                        &self.rows[usize::from(row)].0[(block + TURNS - turn) % TURNS],
                    ));
                }
            }
            *clipped = sum.clipped(simd);
        }
        let first: [f32; WIDTH] = bytemuck::cast(blocks);
        let head = &mut self.heads[stage(board)];
        let second = head.second.forward(simd, &first);
        let third = head.third.forward(simd, &second.outputs);
        let outputs = [
            Wide::load(simd, &second.outputs),
            Wide::load(simd, &third.outputs),
        ];
        let weights = [
            Wide::load(simd, &head.output.weights[0]),
            Wide::load(simd, &head.output.weights[1]),
        ];
        let gradient = loss_gradient(weights[0].dot(outputs[0]) + weights[1].dot(outputs[1]));
        self.samples += 1;
        if gradient == 0.0 {
            return;
        }

        outputs[0]
            .times(gradient)
            .add_to(simd, &mut head.output.gradients[0]);
        outputs[1]
            .times(gradient)
            .add_to(simd, &mut head.output.gradients[1]);
        let mut gradients = [0.0; HIDDEN];
        weights[1].times(gradient).store(&mut gradients);
        gradients = head
            .third
            .backward(simd, &second.outputs, &third, gradients);
        weights[0].times(gradient).add_to(simd, &mut gradients);
        let gradients: [Block; TURNS] =
            bytemuck::cast(head.second.backward(simd, &first, &second, gradients));
        head.samples += 1;
        if head.samples.is_multiple_of(BATCH) {
            let (rate, steps) = (HEAD_RATE * rate_factor, head.samples / BATCH);
            head.second.step(rate, steps);
            head.third.step(rate, steps);
            head.output.step(4.0 * rate, steps);
        }

        let mut mean_square = 0.0;
        for block in &gradients {
            mean_square += Wide::load(simd, block).dot(Wide::load(simd, block)) / WIDTH as f32;
        }
        let rate = ROW_RATE * rate_factor * (self.samples as f32).sqrt();
        for &row in &context {
            self.descend(simd, (row, 0), &gradients, mean_square, rate);
        }
        for turned in window_rows {
            for (turn, &row) in turned.iter().enumerate() {
                self.descend(simd, (row.into(), turn), &gradients, mean_square, rate);
            }
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        simd: S,
        (row, turn): (usize, usize),
        gradients: &[Block; TURNS],
        mean_square: f32,
        rate: f32,
    ) {
        // The constant keeps a row's first few samples from throwing it far.
        const INITIAL_SUM: f32 = 0.5;
        self.adagrad_sums[row] += mean_square;
        let step = -rate / (self.adagrad_sums[row] + INITIAL_SUM).sqrt();
        for (block, weights) in self.rows[row].0.iter_mut().enumerate() {
            Wide::load(simd, &gradients[(block + turn) % TURNS])
                .times(step)
                .add_to(simd, weights);
        }
    }

    /// Keeps the rows within what eight bits can hold.
    pub(super) fn confine(&mut self) {
        let weights = self
            .rows
            .iter_mut()
            .flat_map(|row| row.0.as_flattened_mut());
        weights.for_each(|weight| *weight = weight.clamp(-1.0, 1.0));
    }

    pub(super) fn quantised(&self) -> Phase {
        let row = |row: &FloatRow| {
            let weights = row.0.as_flattened();
            Row(std::array::from_fn(|lane| {
                (weights[lane] * ONE as f32).round() as i8
            }))
        };
        let head = |float: &FloatHead| {
            let mut head = Head::zeroed();
            head.biases = [
                float.second.quantise(&mut head.second),
                float.third.quantise(&mut head.third),
            ];
            let scale = UNITS_PER_LOGIT * (1 << WEIGHT_BITS) as f32 / ONE as f32;
            head.output = float
                .output
                .weights
                .map(|row| row.map(|weight| (weight * scale).round() as i16));
            head
        };
        Phase {
            rows: self.rows.iter().map(row).collect(),
            heads: self.heads.iter().map(head).collect(),
        }
    }
}
