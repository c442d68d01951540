//! Positions, with what a network should say of them.

use mylly_engine::eval::network::layout::Sight;
use mylly_rules::{Board, Value, Wdl};

/// A board in its canonical orientation, with its value from the tables. There are up to a hundred
/// million of these, so they are kept smaller than an [`Example`].
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub wdl: Wdl,
    pub plies: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Exact(Value),
    /// What play from there has led to, from -1 for a loss to 1 for a win.
    Estimate(f32),
}

impl Target {
    pub(super) fn likeliest(self) -> Wdl {
        match self {
            Self::Exact(value) => value.wdl(),
            Self::Estimate(0.5..) => Wdl::Win,
            Self::Estimate(..-0.5) => Wdl::Loss,
            Self::Estimate(_) => Wdl::Draw,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub sight: Sight,
    pub target: Target,
}

/// Those of one phase.
#[derive(Default)]
pub struct Samples {
    pub exact: Vec<Sample>,
    pub estimated: Vec<Example>,
}

impl Samples {
    pub(super) fn len(&self) -> usize {
        self.exact.len() + self.estimated.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Example> {
        let Some(&Sample { board, wdl, plies }) = self.exact.get(index) else {
            return self.estimated.get(index - self.exact.len()).copied();
        };
        let plies = plies.map(u32::from);
        let value = [Value::Loss(plies), Value::Draw, Value::Win(plies)][wdl as usize];
        Some(Example {
            sight: board.into(),
            target: Target::Exact(value),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Example> {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}
