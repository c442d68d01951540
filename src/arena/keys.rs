//! The `KEY=VALUE` words of a flag such as `--sprt`.

use std::str::FromStr;

use mylly_rules::util::text::quoted;

/// One of a flag's keys, with its value if it was given.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    name: &'static str,
    value: Option<&'a str>,
}

impl Key<'_> {
    /// `expected` describes a good value.
    pub(super) fn read<T: FromStr>(self, expected: &str) -> Result<Option<T>, String> {
        let read = |value: &str| {
            let refusal = |_| format!("{} must be {expected}, not {}", self.name, quoted(value));
            value.to_ascii_lowercase().parse().map_err(refusal)
        };
        self.value.map(read).transpose()
    }
}

/// The keys of these `names`, in their order. Any other word is an error.
pub(super) fn read_keys<'a, const N: usize>(
    words: impl IntoIterator<Item = &'a str>,
    names: [&'static str; N],
) -> Result<[Key<'a>; N], String> {
    let mut keys = names.map(|name| Key { name, value: None });
    for word in words.into_iter().flat_map(str::split_whitespace) {
        let (name, value) = word.split_once('=').unwrap_or_default();
        let Some(key) = keys
            .iter_mut()
            .find(|it| it.name.eq_ignore_ascii_case(name))
        else {
            let (names, word) = (names.join(", "), quoted(word));
            return Err(format!("expected one of {names} with =VALUE, not {word}"));
        };
        if key.value.replace(value).is_some() {
            return Err(format!("{name} is given twice"));
        }
    }
    Ok(keys)
}
