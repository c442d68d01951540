//! One switch of the rules, as options, flags and records name it.

#![deny(missing_docs)]

use crate::util::options::{
    OptionError, OptionInfo, OptionKind, read_check, read_choice, read_spin,
};
use crate::{Rules, SwitchValues};

/// One thing that sets of rules differ in. [`Rules::switches`] lists them.
#[derive(Debug)]
pub struct Switch {
    pub(super) name: &'static str,
    pub(super) values: SwitchValues,
    pub(super) get: fn(&Rules) -> u32,
    pub(super) set: fn(&mut Rules, u32),
    pub(super) sanmill: Option<(&'static str, SanmillValues)>,
    /// What each value means to a player; for a range, one sentence with `#` for the number.
    /// It is empty where there is nothing to say.
    pub(super) meanings: &'static [&'static str],
}

/// How Sanmill's option spells the values of a switch.
#[derive(Clone, Copy, Debug)]
pub enum SanmillValues {
    /// Our numbers for false and for true.
    Flag([u32; 2]),
    /// The same numbers as ours, within this range.
    Range(u32, u32),
    /// A quiet limit, which Sanmill's engine takes only within this range. We read lower ones too,
    /// such as 0 for no limit.
    Limit(u32, u32),
    /// Our number for each of its own, from 0.
    Numbers(&'static [u32]),
}

impl SanmillValues {
    /// Our number for Sanmill's `text`, as a value of the option `name`.
    pub fn read(self, name: &str, text: &str) -> Result<u32, OptionError> {
        Ok(match self {
            Self::Flag(ours) => ours[usize::from(read_check(name, text)?)],
            Self::Range(min, max) => read_spin(name, text, min.into(), max.into())? as u32,
            Self::Limit(_, max) => read_spin(name, text, 0, max.into())? as u32,
            Self::Numbers(ours) => ours[read_spin(name, text, 0, ours.len() as i64 - 1)? as usize],
        })
    }

    /// Sanmill's text for our `number`, if it has one.
    pub fn write(self, number: u32) -> Option<String> {
        let place = |ours: &[u32]| ours.iter().position(|&it| it == number);
        Some(match self {
            Self::Flag(ours) => (place(&ours)? == 1).to_string(),
            Self::Range(min, max) | Self::Limit(min, max) => {
                (min..=max).contains(&number).then_some(number)?.to_string()
            }
            Self::Numbers(ours) => place(ours)?.to_string(),
        })
    }
}

impl Switch {
    /// Its name as an option of the protocol, such as `Flying`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The values that it takes.
    pub fn values(&self) -> SwitchValues {
        self.values
    }

    #[doc(hidden)]
    pub fn number(&self, rules: &Rules) -> u32 {
        (self.get)(rules)
    }

    #[doc(hidden)]
    pub fn text(&self, number: u32) -> String {
        match self.values {
            SwitchValues::Flag => (number != 0).to_string(),
            SwitchValues::Range(..) => number.to_string(),
            SwitchValues::Choice(words) => words[number as usize].to_owned(),
        }
    }

    pub(super) fn read(&self, text: &str) -> Result<u32, OptionError> {
        Ok(match self.values {
            SwitchValues::Flag => read_check(self.name, text)?.into(),
            SwitchValues::Range(min, max) => {
                read_spin(self.name, text, min.into(), max.into())? as u32
            }
            SwitchValues::Choice(words) => read_choice(self.name, text, words)? as u32,
        })
    }

    /// A sentence for a player on what it says in `rules`.
    pub(super) fn meaning(&self, rules: &Rules) -> Option<String> {
        let number = self.number(rules);
        match self.values {
            SwitchValues::Range(..) if number == 0 => None,
            SwitchValues::Range(..) => {
                Some(self.meanings.first()?.replace('#', &number.to_string()))
            }
            _ => Some(
                (*self
                    .meanings
                    .get(number as usize)
                    .filter(|it| !it.is_empty())?)
                .to_owned(),
            ),
        }
    }

    /// The option of the protocol, with its value in `rules` as the default.
    #[doc(hidden)]
    pub fn option(&self, rules: &Rules) -> OptionInfo {
        let number = self.number(rules);
        let kind = match self.values {
            SwitchValues::Flag => OptionKind::Check {
                default: number != 0,
            },
            SwitchValues::Range(min, max) => OptionKind::Spin {
                default: number.into(),
                min: min.into(),
                max: max.into(),
            },
            SwitchValues::Choice(words) => {
                OptionKind::combo(&self.text(number), words.iter().copied())
            }
        };
        OptionInfo::new(self.name, kind)
    }
}
