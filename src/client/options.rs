//! The options that an engine offers, and how it shows that it has not taken one.

use mylly_rules::util::options::{OptionInfo, OptionKind, same_name};
use mylly_rules::util::text::quoted;

use crate::protocol::{Dialect, Reply};

/// More advertised options than this are not remembered.
const MAX_OPTIONS: usize = 1000;
const MAX_NAME_CHARS: usize = 200;

/// UCI has no reply for a refusal, so engines complain in words of their own.
const COMPLAINTS: &str = "bad|cannot|can't|could not|couldn't|does not exist|error|failed|illegal|\
    invalid|must be|no such|not found|out of range|unable|unknown|unset|unsupported";
/// What Sanmill calls the files that its options name.
const SANMILL_FILES: [&str; 3] = ["perfect database", "patch", "trap library"];

struct OfferedOption {
    name: String,
    range: Option<(i64, i64)>,
}

#[derive(Default)]
pub(super) struct OfferedOptions {
    options: Vec<OfferedOption>,
    /// The choices of mylly's option `Dialect`.
    dialects: Vec<Dialect>,
}

impl OfferedOptions {
    pub(super) fn add(&mut self, OptionInfo { name, kind }: OptionInfo) {
        let mut range = None;
        match kind {
            OptionKind::Spin { min, max, .. } => range = Some((min, max)),
            OptionKind::Combo { choices, .. } if name == "Dialect" => {
                let is_choice = |dialect: &Dialect| choices.iter().any(|c| c == dialect.name());
                self.dialects = Dialect::ALL.into_iter().filter(is_choice).collect();
            }
            _ => {}
        }
        if self.options.len() < MAX_OPTIONS {
            let name = name.chars().take(MAX_NAME_CHARS).collect();
            self.options.push(OfferedOption { name, range });
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        (self.options.iter()).any(|known| same_name(&known.name, name))
    }

    pub(super) fn has_dialect(&self, dialect: Dialect) -> bool {
        self.dialects.contains(&dialect)
    }

    /// Says why a value is not one that the engine has offered to take. Many engines ignore such a
    /// value without a word.
    pub(super) fn refusal_reason(&self, name: &str, value: &str) -> Option<String> {
        let mut options = self.options.iter();
        let (min, max) = options
            .find(|known| known.name.eq_ignore_ascii_case(name))?
            .range?;
        let range = min as f64..=max as f64;
        let fits = (value.trim().parse()).is_ok_and(|number| range.contains(&number));
        (!fits).then(|| format!("{name} must be from {min} to {max}, not {}", quoted(value)))
    }
}

/// Returns the words of `reply`, if they say that one of `options` was not taken. An engine's other talk,
/// such as "large pages are unsupported", names no option and no value.
pub(super) fn complaint(reply: Reply, options: &[(String, String)]) -> Option<String> {
    let text = match reply {
        _ if options.is_empty() => return None,
        Reply::Error(cause) => return Some(cause),
        Reply::Remark(text) | Reply::Text(text) => text,
        _ => return None,
    };
    let mut words = spaced(&text);
    let has = |words: &str, phrase: &str| words.contains(&spaced(phrase));
    let mut is_about_option = words.starts_with(" error ")
        || (["option", "setoption"].iter().chain(&SANMILL_FILES)).any(|topic| has(&words, topic));
    for (name, value) in options {
        // A short value such as 1 would be found anywhere.
        let value = Some(value).filter(|value| value.len() > 3);
        for said in [name].into_iter().chain(value) {
            is_about_option |= has(&words, said);
            // A path such as `failed/net` is no complaint.
            words = words.replace(&spaced(said), " ");
        }
    }
    let complains = COMPLAINTS.split('|').any(|phrase| has(&words, phrase));
    (is_about_option && complains).then_some(text)
}

/// The words of `text` in lower case, each between spaces, so that only whole words match.
fn spaced(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    format!(" {} ", words.join(" ").to_lowercase())
}

#[cfg(test)]
mod tests {
    use mylly_rules::Color;

    use super::*;

    #[test]
    fn complaints_are_told_from_other_talk() {
        let options = [("Hash", "1"), ("EvalFile", "failed/a.net")];
        let options = options.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let complains = |line| {
            let reply = Dialect::Uci.parse_reply(line, Color::White).remove(0);
            complaint(reply, &options).is_some()
        };
        for line in [
            "info string unsupported setoption: setoption name SkillLevel value 31",
            "info string perfect database init failed: /none (std)",
            "info string perfect database enabled but PerfectDatabasePath is unset",
            "info string trap library load failed: No such file or directory",
            "No such option: Hush",
            "info string ERROR: the network is too old",
            "info string Could not open failed/a.net",
            "info string invalid value for hash",
        ] {
            assert!(complains(line), "{line}");
        }
        for line in [
            "info string large pages are unsupported on 1 node",
            "info string loaded failed/a.net",
            "info string Hash set to 1 MB",
            "info string patch loaded entries=7",
        ] {
            assert!(!complains(line), "{line}");
        }
    }
}
