//! The classic presets, by which books and networks name their rules.

use crate::{Classic, Mix, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    pub rules: Classic,
}

impl Preset {
    pub const COUNT: usize = 6;
    pub const STANDARD: Self = Self {
        name: "standard",
        rules: Classic::STANDARD,
    };

    /// `standard` comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        Rules::PRESETS.into_iter().filter_map(|(name, rules)| {
            let rules = *rules.as_classic()?;
            Some(Self { name, rules })
        })
    }

    pub fn of(rules: &Rules) -> Option<Self> {
        let name = rules.preset_name()?;
        Self::all().find(|preset| preset.name == name)
    }

    pub fn mix(self) -> Mix {
        Mix {
            classic: self.rules,
            ..Mix::STANDARD
        }
    }

    /// From a file's field, in which zeros follow the name.
    pub fn of_padded_name(field: &[u8]) -> Option<Self> {
        let name = field.split(|&byte| byte == 0).next()?;
        Self::all().find(|preset| preset.name.as_bytes() == name)
    }
}
