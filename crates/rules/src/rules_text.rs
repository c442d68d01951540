//! A set of rules as text: a preset, and then the switches that differ from it.

#![deny(missing_docs)]

use std::fmt;
use std::str::FromStr;

use super::rule_set::Rules;
use crate::util::options::OptionError;
use crate::util::text::quoted;

impl Rules {
    /// The preset that takes the fewest switches to turn into these rules, with those switches
    /// and their values.
    #[doc(hidden)]
    pub fn nearest_preset(&self) -> (&'static str, Vec<(&'static str, String)>) {
        let changes = |(name, preset): (&'static str, Self)| {
            let changed =
                Self::switches().filter(|switch| switch.number(self) != switch.number(&preset));
            (
                name,
                Vec::from_iter(
                    changed.map(|switch| (switch.name(), switch.text(switch.number(self)))),
                ),
            )
        };
        // One that plays the same comes first, so that draw rules never change a game's name.
        let presets = Self::PRESETS
            .into_iter()
            .map(|preset| (!self.plays_like(&preset.1), changes(preset)));
        let nearest = presets.min_by_key(|(differs, (_, changes))| (*differs, changes.len()));
        nearest.expect("there are presets").1
    }

    /// These rules, unless their game is over before it begins.
    #[doc(hidden)]
    pub fn playable(self) -> Result<Self, OptionError> {
        let (men, fewest) = (self.classic.men, self.regional.fewest_men);
        let refusal = || {
            OptionError(format!(
                "Men is {men}, and FewestMen {fewest} asks for more"
            ))
        };
        (men >= fewest).then_some(self).ok_or_else(refusal)
    }

    /// Sets one switch from `NAME=VALUE`.
    #[doc(hidden)]
    pub fn assign(&mut self, assignment: &str) -> Result<(), OptionError> {
        let shapeless = || {
            OptionError(format!(
                "a rule is set as NAME=VALUE, not {}",
                quoted(assignment)
            ))
        };
        let (name, value) = assignment.split_once('=').ok_or_else(shapeless)?;
        self.set(name.trim(), value.trim())
    }
}

/// A preset's name, and then `NAME=VALUE` for each switch that differs from it.
///
/// ```
/// # use mylly_rules as mylly;
/// let rules: mylly::Rules = "twelve Blocked=passes".parse()?;
/// assert_eq!(rules.to_string(), "twelve Blocked=passes");
/// # Ok::<(), mylly::util::options::OptionError>(())
/// ```
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preset, changes) = self.nearest_preset();
        f.write_str(preset)?;
        changes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

impl FromStr for Rules {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let mut rules = Self::preset(name).ok_or_else(|| {
            let presets = Vec::from_iter(Self::presets()).join(", ");
            OptionError(format!("{} is none of the presets {presets}", quoted(name)))
        })?;
        words.try_for_each(|word| rules.assign(word))?;
        rules.playable()
    }
}
