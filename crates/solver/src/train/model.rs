//! One phase of a network in training.
//!
//! The forward pass is the engine's own, on rounded weights. So it is quick, and the weights learn
//! to live with their rounding. The gradients move a copy in floating point.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use mylly_engine::eval::network::layout::{COMMON_ROWS, Layout};
use mylly_engine::eval::network::odds::{MARGIN, expected_result, logit, win_chance};
use mylly_engine::eval::network::simd::forward;
use mylly_engine::eval::network::weights::{BLOCK, Half, Head, Row, Stages};
use mylly_engine::eval::network::windows::Windows;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, PointSet, Symmetry, Wdl, points};

use super::head::HeadModel;
use super::rows::{RowGradient, RowModel};
use super::samples::{Example, Samples, Target};

/// A board with a smaller gradient than this is often skipped.
const HARD_GRADIENT: f32 = 0.3;

pub struct Model<'a> {
    windows: &'a Windows,
    layout: Layout,
    /// The rounded weights.
    pub(super) rows: Vec<Row>,
    pub(super) stages: Stages,
    /// `None` if the rows belong to other rules too, and must stay as they are.
    stored: Option<RowModel>,
    context: RowModel,
    heads: Vec<HeadModel>,
    random: Random,
}

/// The weights that a model starts from.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Nothing,
    /// The windows' rows stay as they are.
    Sharing(Half<'a>),
    /// The windows' rows learn too.
    Copying(Half<'a>),
    /// The windows are smaller than the model's.
    Growing(Half<'a>),
}

impl<'a> Model<'a> {
    pub fn new(
        windows: &'a Windows,
        layout: Layout,
        phase: usize,
        start: Start,
        seed: u64,
    ) -> Self {
        let mut random = Random::new(seed);
        let mut context = RowModel::of_context(layout.context_count(phase));
        // All heads start alike, so that they agree on what the first layer is to mean.
        let new_head = |_| HeadModel::new(&mut Random::new(!seed));
        let mut heads = Vec::from_iter((0..layout.head_count(phase)).map(new_head));
        if let Start::Sharing(base) | Start::Copying(base) | Start::Growing(base) = start {
            let is_alike = base.context.len() == layout.context_count(phase);
            context.import(if is_alike {
                base.context
            } else {
                &base.context[..COMMON_ROWS]
            });
            let pairs = heads.iter_mut().zip(base.heads.iter().cycle());
            pairs.for_each(|(model, head)| model.import(head));
        }
        let own = |stored: RowModel| (windows.expand(&stored.export()), Some(stored));
        let (rows, stored) = match start {
            Start::Nothing => own(RowModel::of_windows(windows, &mut random)),
            Start::Sharing(base) => (base.rows.to_vec(), None),
            Start::Copying(base) => own(RowModel::starting_as(&stored_rows(windows, base.rows))),
            Start::Growing(small) => own(RowModel::anchored(grown_rows(windows, small))),
        };
        let mut stages = Stages {
            context: context.export(),
            heads: vec![Head::zeroed(); heads.len()],
        };
        let pairs = heads.iter().zip(&mut stages.heads);
        pairs.for_each(|(model, head)| model.export(head));
        Self {
            windows,
            layout,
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
        samples: &Samples,
        count: u64,
        rate_factor: f32,
    ) {
        // Drawing all first lets the cache misses overlap.
        let drawn = Vec::from_iter(
            (0..count).filter_map(|_| samples.get(self.random.below(samples.len()))),
        );
        // One head at a time stays in the cache.
        let mut by_head = vec![Vec::new(); self.heads.len()];
        for mut sample in drawn {
            let bits = self.random.below(16);
            let symmetry = Symmetry::new(bits % 4, bits & 4 != 0, bits & 8 != 0);
            sample.sight = sample.sight.image(symmetry);
            by_head[self.layout.head(&sample.sight)].push(sample);
        }
        for (head, samples) in by_head.into_iter().enumerate() {
            for sample in samples {
                self.add_gradients(simd, head, &sample);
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
    fn add_gradients<S: Simd>(&mut self, simd: S, head: usize, sample: &Example) {
        let half = Half::new(self.layout, self.windows, &self.rows, &self.stages);
        let pass = forward(simd, &half, &sample.sight);
        let gradient = gradient(logit(pass.score), sample.target);
        // An easy board is trained on less often but harder, which comes to the same on average.
        if gradient.abs() <= HARD_GRADIENT * self.random.signed_unit().abs() {
            return;
        }
        let gradient = gradient.abs().max(HARD_GRADIENT).copysign(gradient);
        let gradient = RowGradient::of_sums(&pass, &self.heads[head].backward(&pass, gradient));
        for row in self.layout.context_rows(&sample.sight) {
            self.context.add(simd, row, Symmetry::IDENTITY, &gradient);
        }
        half.for_each_flag_row(
            &sample.sight,
            #[inline(always)]
            |row, symmetry| self.context.add(simd, row, symmetry, &gradient),
        );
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
    stored_rows(windows, &rows)
}

fn stored_rows(windows: &Windows, rows: &[Row]) -> Vec<Row> {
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

/// The gradient of the loss at `logit`, for a board with this target.
#[inline(always)]
fn gradient(logit: f32, target: Target) -> f32 {
    let value = match target {
        Target::Exact(value) => value,
        Target::Estimate(result) => return expected_result(logit) - result,
    };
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
