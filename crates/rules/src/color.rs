//! The two sides.

#![deny(missing_docs)]

use std::fmt;
use std::ops::Not;

/// A side. White moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

#[doc(hidden)]
impl Color {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `w` or `b`.
    pub const fn letter(self) -> char {
        ['w', 'b'][self.index()]
    }

    /// `white` or `black`, as the protocol writes it.
    pub const fn word(self) -> &'static str {
        ["white", "black"][self.index()]
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}
