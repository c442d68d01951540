//! One phase of a network in training.
//!
//! The forward pass is the engine's own, on rounded weights. So it is quick, and the weights learn
//! to live with their rounding. The gradients move a copy in floating point.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use mylly_engine::eval::network::odds::{MARGIN, logit, win_chance};
use mylly_engine::eval::network::simd::forward;
use mylly_engine::eval::network::weights::{
    BLOCK, CONTEXT_ROWS, HEADS, Half, Head, Row, Stages, context_rows, head,
};
use mylly_engine::eval::network::windows::Windows;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Classic, PointSet, Symmetry, Value, Wdl, points};

use super::head::HeadModel;
use super::rows::{RowGradient, RowModel};
use super::samples::Sample;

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
        let gradient = gradient(logit(pass.score), sample.value());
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

/// Rewrites a small network's rows for larger windows, so that a large one starts as good as it.
///
/// The stored rows of `windows`, each of which must hold the window of `small` with the same
/// number, and have its symmetries. Their sums are those of `small`, but for contents that are their
/// own images, and for saturation.
///
/// A window with twice the symmetries has half the views, so its row adds up two of the small ones.
fn grown_rows(windows: &Windows, small: Half) -> Vec<Row> {
    let mut rows = Vec::new();
    for (window, &set) in windows.sets().iter().enumerate() {
        rows.extend(contents(set).into_iter().map(|board| {
            let mut sum = Row::zeroed();
            let views = small.windows.placements().iter();
            for (&(of, view), row) in views.zip(small.windows.rows(board)) {
                if of != window || view.apply(set) != set {
                    continue;
                }
                let blocks = small.rows[usize::from(row)].0.chunks(BLOCK);
                for (block, &image) in blocks.zip(Windows::block_images(view)) {
                    let lanes = sum.0[usize::from(image) * BLOCK..].iter_mut().zip(block);
                    lanes.for_each(|(sum, &term)| *sum = sum.saturating_add(term));
                }
            }
            sum
        }));
    }
    let stored = windows.stored().iter();
    stored.map(|&row| rows[usize::from(row)]).collect()
}

/// Every way to fill `set`, in the order of its rows.
fn contents(set: PointSet) -> Vec<Board> {
    points(set).fold(vec![Board::new(0, 0, 0, 0)], |boards, point| {
        let with = |(own, enemy)| {
            let add = move |it: &Board| Board::new(it.own() | own, it.enemy() | enemy, 0, 0);
            boards.iter().map(add)
        };
        let digits = [(0, 0), (point.bit(), 0), (0, point.bit())];
        digits.into_iter().flat_map(with).collect()
    })
}

/// The weight of the distance to the end, beside the result.
const DISTANCE_WEIGHT: f32 = 0.25;

/// The gradient of the loss at `logit`, for a board of this value.
#[inline(always)]
pub(super) fn gradient(logit: f32, value: Value) -> f32 {
    let truth = |wdl| f32::from(value.wdl() == wdl);
    let win = win_chance(logit) - truth(Wdl::Win);
    let loss = win_chance(-logit) - truth(Wdl::Loss);
    // A nearer end scores higher, which is what lets the search make progress in a won game.
    let distance = value.plies().map_or(0.0, |plies| {
        let height = MARGIN + 1.0 + 8.0 * 30.0 / (plies as f32 + 30.0);
        (logit - height * (truth(Wdl::Win) - truth(Wdl::Loss))).clamp(-1.0, 1.0)
    });
    win - loss + DISTANCE_WEIGHT * distance
}

/// The result that an evaluation finds likeliest, and how surprised it is by `truth`, in nats.
pub(super) fn judge(evaluation: i32, truth: Wdl) -> (Wdl, f64) {
    let logit = logit(evaluation);
    let (win, loss) = (win_chance(logit), win_chance(-logit));
    let likeliest = match logit {
        _ if logit > MARGIN => Wdl::Win,
        _ if logit < -MARGIN => Wdl::Loss,
        _ => Wdl::Draw,
    };
    let chance = [loss, 1.0 - win - loss, win][truth as usize];
    (likeliest, -libm::log(chance.max(1e-6).into()))
}
