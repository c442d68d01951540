//! The names that records give to rules.

use crate::rules::Rules;

/// Our presets that Sanmill also has, with its name and its identifier for each.
const SANMILL_NAMES: [(&str, &str, &str); 4] = [
    ("standard", "Nine Men's Morris", "standard_9mm"),
    ("twelve", "Twelve Men's Morris", "twelve_mens_morris"),
    ("morabaraba", "Morabaraba", "morabaraba"),
    ("lasker", "Lasker Morris", "lasker_morris"),
];

/// Sanmill's word for rules that it has no name for.
pub(super) const CUSTOM: &str = "Custom";

/// The rules that a preset's name or one of Sanmill's stands for, however it is punctuated.
pub(super) fn rules_named(name: &str) -> Option<Rules> {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let wanted = letters(name);
    Rules::preset(&wanted).or_else(|| {
        let mut names = SANMILL_NAMES.iter();
        let found = names.find(|(_, shown, id)| letters(shown) == wanted || letters(id) == wanted);
        Rules::preset(found?.0)
    })
}

pub(super) fn preset_name(rules: &Rules) -> &'static str {
    rules.preset_name().expect("records are played by presets")
}

pub(super) fn sanmill_name(rules: &Rules) -> Option<&'static str> {
    let preset = preset_name(rules);
    let mut names = SANMILL_NAMES.iter();
    names.find_map(|&(ours, theirs, _)| (ours == preset).then_some(theirs))
}
