//! The networks that evaluate positions. `docs/network.md` describes them.

mod file;
pub mod flags;
pub mod layout;
mod nearest;
pub mod odds;
pub mod simd;
pub mod sparse;
pub mod version_one;
pub mod weights;
pub mod windows;

use mylly_rules::util::cpu::Level;
use mylly_rules::{Board, Classic, Position, Preset, Rules};

pub use self::file::NetworkError;
use self::layout::{Layout, Sight};
pub use self::nearest::{knows_hands, nearest_among, nearest_preset, rules_to_judge};
use self::sparse::{SparseHalf, SparseWeights};
use self::weights::{Half, Weights};
use super::Evaluator;

/// What one file holds.
pub enum Network {
    VersionOne(version_one::WeightsV1),
    Current(Weights),
    /// A current file is read as this in WebAssembly.
    Sparse(SparseWeights),
}

impl Network {
    /// The rules that it knows.
    pub fn presets(&self) -> Vec<Preset> {
        match self {
            Self::VersionOne(_) => vec![Preset::STANDARD],
            Self::Current(weights) | Self::Sparse(SparseWeights { weights, .. }) => {
                weights.sets.iter().map(|set| set.preset).collect()
            }
        }
    }

    /// The one of its presets that serves `rules`. A preset is served by no other than itself.
    pub fn preset_for(&self, rules: &Rules) -> Option<Preset> {
        match nearest::own_preset(rules) {
            Some(own) => self.presets().contains(&own).then_some(own),
            None => nearest_among(self.presets(), rules),
        }
    }

    /// `None` unless the network knows these rules.
    pub fn under(&self, preset: Preset, level: Level) -> Option<NetworkEval<'_>> {
        match self {
            Self::VersionOne(weights) => (preset == Preset::STANDARD)
                .then(|| NetworkEval::new(NetworkKind::VersionOne(weights), level)),
            Self::Current(weights) => weights.under(preset, level),
            Self::Sparse(weights) => (weights.halves(preset))
                .map(|halves| NetworkEval::new(NetworkKind::Sparse(halves), level)),
        }
    }
}

impl Weights {
    /// `None` unless they know these rules.
    pub fn under(&self, preset: Preset, level: Level) -> Option<NetworkEval<'_>> {
        Some(NetworkEval::new(
            NetworkKind::Current(self.halves(preset)?),
            level,
        ))
    }
}

#[derive(Clone, Copy)]
pub enum NetworkKind<'a> {
    VersionOne(&'a version_one::WeightsV1),
    Current([Half<'a>; 2]),
    Sparse([SparseHalf<'a>; 2]),
}

/// A network's weights for one set of rules, with the instructions to run them.
#[derive(Clone, Copy)]
pub struct NetworkEval<'a> {
    pub kind: NetworkKind<'a>,
    pub vectors: fearless_simd::Level,
}

impl<'a> NetworkEval<'a> {
    fn new(kind: NetworkKind<'a>, level: Level) -> Self {
        let vectors = match level {
            Level::Portable => fearless_simd::Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => fearless_simd::Level::new(),
        };
        Self { kind, vectors }
    }

    /// What it sees of `position`, or `None` if that owes removals that it cannot weigh.
    #[inline(always)]
    pub fn sight(&self, position: &Position) -> Option<Sight> {
        match &self.kind {
            NetworkKind::VersionOne(_) => Layout::of(&Rules::STANDARD).sight(position),
            NetworkKind::Current([half, _]) | NetworkKind::Sparse([(half, _), _]) => {
                half.layout.sight(position)
            }
        }
    }

    /// The mover's prospects in a game that is not over.
    #[inline(never)]
    pub fn judge(&self, sight: &Sight) -> i32 {
        match &self.kind {
            NetworkKind::VersionOne(weights) => {
                fearless_simd::dispatch!(self.vectors, simd => weights.evaluate(simd, sight.board))
            }
            NetworkKind::Current(halves) => {
                let half = &halves[sight.phase()];
                fearless_simd::dispatch!(self.vectors, simd => simd::forward(simd, half, sight).score)
            }
            NetworkKind::Sparse(halves) => {
                let half = &halves[sight.phase()];
                fearless_simd::dispatch!(self.vectors, simd => sparse::evaluate(simd, half, sight))
            }
        }
    }
}

impl Evaluator for NetworkEval<'_> {
    const IS_NETWORK: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: Board, _: &Classic) -> i32 {
        self.judge(&board.into())
    }
}
