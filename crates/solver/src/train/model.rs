//! One phase of a network in training.
//!
//! The forward pass is the engine's own, on rounded weights. So it is quick, and the weights learn
//! to live with their rounding. The gradients move a copy in floating point.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::growth::grown_rows;
use super::head::HeadModel;
use super::loss;
use super::rows::{RowGradient, RowModel};
use super::samples::Sample;
use mylly_engine::eval::network::odds::logit;
use mylly_engine::eval::network::simd::forward;
use mylly_engine::eval::network::stage::{CONTEXT_ROWS, HEADS, context_rows, head};
use mylly_engine::eval::network::weights::{Half, Head, Row, Stages};
use mylly_engine::eval::network::windows::Windows;
use mylly_rules::util::random::Random;
use mylly_rules::{Classic, Symmetry};

/// A board with a smaller gradient than this is often skipped.
const HARD_GRADIENT: f32 = 0.3;

pub struct Model<'a> {
    windows: &'a Windows,
    rules: Classic,
    /// The rounded weights.
    pub(super) rows: Vec<Row>,
    pub(super) stages: Stages,
    /// `None` if the rows belong to other rules too, and must stay as they are.
    stored: Option<RowModel>,
    context: RowModel,
    heads: Vec<HeadModel>,
    random: Random,
}

impl<'a> Model<'a> {
    /// With a `base`, it starts from those weights. It keeps the rows as they are, unless they are
    /// for smaller windows.
    pub fn new(windows: &'a Windows, rules: Classic, base: Option<Half>, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut context = RowModel::of_context(CONTEXT_ROWS);
        // All heads start alike, so that they agree on what the first layer is to mean.
        let mut heads = Vec::from_iter((0..HEADS).map(|_| HeadModel::new(&mut Random::new(!seed))));
        if let Some(base) = base {
            context.import(base.context);
            let pairs = heads.iter_mut().zip(base.heads);
            pairs.for_each(|(model, head)| model.import(head));
        }
        let own = |stored: RowModel| (windows.expand(&stored.export()), Some(stored));
        let (rows, stored) = match base {
            Some(base) if base.windows.sets() == windows.sets() => (base.rows.to_vec(), None),
            Some(small) => own(RowModel::anchored(grown_rows(windows, small))),
            None => own(RowModel::of_windows(windows, &mut random)),
        };
        let mut stages = Stages {
            context: context.export(),
            heads: vec![Head::zeroed(); HEADS],
        };
        let pairs = heads.iter().zip(&mut stages.heads);
        pairs.for_each(|(model, head)| model.export(head));
        Self {
            windows,
            rules,
            rows,
            stages,
            stored,
            context,
            heads,
            random,
        }
    }

    /// Learns from `count` of `samples`, each under a random symmetry. The step sizes are scaled by
    /// `rate_factor`.
    #[inline(always)]
    pub(super) fn learn<S: Simd>(
        &mut self,
        simd: S,
        samples: &[Sample],
        count: u64,
        rate_factor: f32,
    ) {
        // Drawing all first lets the cache misses overlap.
        let drawn = Vec::from_iter((0..count).filter_map(|_| self.random.pick(samples)));
        // One head at a time stays in the cache.
        let mut by_head = [const { Vec::new() }; HEADS];
        for mut sample in drawn {
            let bits = self.random.below(16);
            let symmetry = Symmetry::new(bits % 4, bits & 4 != 0, bits & 8 != 0);
            sample.board = symmetry.apply_to_board(sample.board);
            by_head[head(sample.board, &self.rules)].push(sample);
        }
        for (head, samples) in by_head.into_iter().enumerate() {
            for sample in samples {
                self.add_gradients(simd, head, sample);
                self.heads[head].count(rate_factor, &mut self.stages.heads[head]);
            }
        }
        self.context.step(rate_factor);
        self.stages.context = self.context.export();
        if let Some(stored) = &mut self.stored {
            stored.step(rate_factor);
            self.rows = self.windows.expand(&stored.export());
        }
    }

    #[inline(always)]
    fn add_gradients<S: Simd>(&mut self, simd: S, head: usize, sample: Sample) {
        let half = Half::new(self.windows, &self.rows, &self.stages);
        let pass = forward(simd, &half, sample.board, &self.rules);
        let gradient = loss::gradient(logit(pass.score), sample.value());
        // An easy board is trained on less often but harder, which comes to the same on average.
        if gradient.abs() <= HARD_GRADIENT * self.random.signed_unit().abs() {
            return;
        }
        let gradient = gradient.abs().max(HARD_GRADIENT).copysign(gradient);
        let gradient = RowGradient::of_sums(&pass, &self.heads[head].backward(&pass, gradient));
        for row in context_rows(sample.board) {
            self.context.add(simd, row, Symmetry::IDENTITY, &gradient);
        }
        if let Some(stored) = &mut self.stored {
            for (&(_, view), &row) in self.windows.placements().iter().zip(&pass.rows) {
                let (source, symmetry) = self.windows.sources()[usize::from(row)];
                stored.add(simd, source.into(), view.after(symmetry), &gradient);
            }
        }
    }
}
