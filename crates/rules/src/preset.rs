//! The presets, by which books and networks name their rules.

use crate::{Mix, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    pub rules: Rules,
}

impl Preset {
    pub const STANDARD: Self = Self {
        name: "standard",
        rules: Rules::STANDARD,
    };

    /// `standard` comes first, and the classic ones before the others.
    pub fn all() -> impl Iterator<Item = Self> {
        (Rules::PRESETS.into_iter()).map(|(name, rules)| Self { name, rules })
    }

    pub fn classic() -> impl Iterator<Item = Self> {
        Self::all().take(Rules::CLASSIC_PRESETS.len())
    }

    pub fn of(rules: &Rules) -> Option<Self> {
        Self::all().find(|preset| preset.rules.plays_like(rules))
    }

    pub fn is_classic(&self) -> bool {
        self.rules.as_classic().is_some()
    }

    /// For a classic preset.
    pub fn mix(self) -> Mix {
        Mix {
            classic: self.rules.classic,
            ..Mix::STANDARD
        }
    }

    /// From a file's field, in which zeros follow the name.
    pub fn of_padded_name(field: &[u8]) -> Option<Self> {
        let name = field.split(|&byte| byte == 0).next()?;
        Self::all().find(|preset| preset.name.as_bytes() == name)
    }
}
