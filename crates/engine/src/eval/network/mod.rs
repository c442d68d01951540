//! The networks that evaluate the classic games. `docs/network.md` describes them.

mod file;
pub mod odds;
pub mod simd;
pub mod sparse;
pub mod version_one;
pub mod weights;
pub mod windows;

use mylly_rules::util::cpu::Level;
use mylly_rules::{Board, Classic, Game, Preset, Rules};

pub use self::file::NetworkError;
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

/// The preset whose network serves `rules`. Three men seldom have some in hand, so whether they
/// may fly then, on which the dialects differ, is nothing to an estimate.
pub fn nearest_preset(rules: &Rules) -> Option<Preset> {
    let mut rules = *rules;
    rules.classic.fly_while_placing = true;
    Preset::of(&rules)
}

/// The rules of `game`, if networks are trained for them and for all that can follow its position.
pub fn trained_preset(game: &Game) -> Option<Preset> {
    let (position, preset) = (game.position(), nearest_preset(game.rules())?);
    // With a capture pending, the hands are already those of the next turn.
    let board = if position.pending_captures() > 0 {
        position.board().flipped()
    } else {
        position.board()
    };
    let has_even_hands = board.own_hand().wrapping_sub(board.enemy_hand()) <= 1;
    (preset.rules.slide_while_placing || has_even_hands).then_some(preset)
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
}

impl Evaluator for NetworkEval<'_> {
    const IS_NETWORK: bool = true;

    #[inline(never)]
    fn evaluate(&self, board: Board, rules: &Classic) -> i32 {
        match &self.kind {
            NetworkKind::VersionOne(weights) => {
                fearless_simd::dispatch!(self.vectors, simd => weights.evaluate(simd, board))
            }
            NetworkKind::Current(halves) => {
                let half = &halves[weights::phase(board)];
                fearless_simd::dispatch!(self.vectors, simd => simd::forward(simd, half, board, rules).score)
            }
            NetworkKind::Sparse(halves) => {
                let half = &halves[weights::phase(board)];
                fearless_simd::dispatch!(self.vectors, simd => sparse::evaluate(simd, half, board, rules))
            }
        }
    }
}
