//! The network that evaluates `standard`. `docs/network.md` describes it.

mod file;
pub(crate) mod inputs;
pub(crate) mod odds;
#[cfg(test)]
mod reference;
mod simd;

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use self::inputs::{TURNS, Windows};
pub(crate) use self::simd::NetworkEval;
use crate::rules::{Classic, Game};

/// The first layer's width. A quarter turn of the board moves its blocks round by one.
pub(crate) const WIDTH: usize = 128;
pub(crate) const BLOCK: usize = WIDTH / TURNS;
/// The width of the two later layers.
pub(crate) const HIDDEN: usize = 32;
/// Activations are clipped to 0..=1, which is 0..=`ONE` in integers.
pub(crate) const ONE: i32 = 127;
/// The later layers' weights have this many binary places.
pub(crate) const WEIGHT_BITS: u32 = 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i8; WIDTH]);

/// A layer's weights from two neighbouring inputs, interleaved as vector multiplies want them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct InputPair(pub(crate) [[i16; 2]; HIDDEN]);

/// The layers after the first, for one stage of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    pub(crate) second: [InputPair; WIDTH / 2],
    pub(crate) third: [InputPair; HIDDEN / 2],
    pub(crate) biases: [[i32; HIDDEN]; 2],
    /// From the second layer and from the third to the score, in the evaluation's units.
    pub(crate) output: [[i16; HIDDEN]; 2],
}

/// The weights for placing, or for after it.
pub(crate) struct Phase {
    pub(crate) rows: Cow<'static, [Row]>,
    /// At least one. Stages past the last head share it.
    pub(crate) heads: Vec<Head>,
}

pub(crate) struct Network {
    pub(crate) windows: Windows,
    pub(crate) phases: [Phase; 2],
}

impl Network {
    /// Whether networks are trained for this game's rules, and for all that can follow its position.
    pub(crate) fn knows(game: &Game) -> bool {
        let (position, rules) = (game.position(), game.rules());
        // With a capture pending, the hands are already those of the next turn.
        let board = if position.pending_captures() > 0 {
            position.board().flipped()
        } else {
            position.board()
        };
        let is_standard = |rules: &Classic| rules.plays_like(&Classic::STANDARD);
        rules.as_classic().is_some_and(is_standard)
            && board.own_hand().wrapping_sub(board.enemy_hand()) <= 1
    }
}

impl Phase {
    #[inline(always)]
    fn head(&self, stage: usize) -> &Head {
        &self.heads[stage.min(self.heads.len() - 1)]
    }
}
