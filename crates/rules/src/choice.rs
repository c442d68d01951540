//! The kinds of value that a switch can have, each as a number.

#![deny(missing_docs)]

/// The values that a [`Switch`](crate::Switch) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwitchValues {
    /// `true` or `false`.
    Flag,
    /// A whole number from the first to the second.
    Range(u32, u32),
    /// One of these words.
    Choice(&'static [&'static str]),
}

/// A field of the rules. A flag is 0 or 1, and a choice is its place in the list.
pub(super) trait Numbered: Copy {
    fn number(self) -> u32;
    /// `number` must be one of the switch's values.
    fn from_number(number: u32) -> Self;
}

impl Numbered for bool {
    fn number(self) -> u32 {
        self.into()
    }

    fn from_number(number: u32) -> Self {
        number != 0
    }
}

impl Numbered for u8 {
    fn number(self) -> u32 {
        self.into()
    }

    fn from_number(number: u32) -> Self {
        number as Self
    }
}

impl Numbered for u32 {
    fn number(self) -> u32 {
        self
    }

    fn from_number(number: u32) -> Self {
        number
    }
}

/// Declares an enum with the word for each of its variants.
macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$doc])* $variant),+
        }

        impl $name {
            pub(crate) const VALUES: $crate::choice::SwitchValues =
                $crate::choice::SwitchValues::Choice(&[$($word),+]);
        }

        impl $crate::choice::Numbered for $name {
            fn number(self) -> u32 {
                self as u32
            }

            fn from_number(number: u32) -> Self {
                [$(Self::$variant),+][number as usize]
            }
        }
    };
}
pub(super) use choice;
