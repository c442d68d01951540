//! An engine as users describe it: `cmd=PATH name=A proto=uci option.Hash=16`.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::pace::{self, Pace, TimeControl};
use crate::protocol::Dialect;
use crate::util::text::quoted;

const DEFAULT_MARGIN_MS: u64 = 200;
const DEFAULT_TIMEOUT_MS: u64 = 15_000;

const KEYS: &str =
    "cmd, name, proto, args, dir, option.NAME, tc, movetime, depth, nodes, margin and timeout";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EngineSpec {
    pub(crate) name: String,
    pub(crate) cmd: String,
    pub(crate) args: Vec<String>,
    /// The folder that it runs in.
    pub(crate) dir: Option<String>,
    #[serde(with = "dialect_name")]
    pub(crate) proto: Dialect,
    pub(crate) options: Vec<(String, String)>,
    #[serde(flatten)]
    pub(crate) pace: Pace,
    /// How far it may overstep its time.
    pub(crate) margin_ms: Option<u64>,
    /// How long it may keep us waiting when no time limit applies.
    pub(crate) timeout_ms: Option<u64>,
    /// It goes on with a match that mylly 0.1.0 began, and must stay the same opponent: `cmd`
    /// starts from the current folder, and Sanmill keeps its own limits.
    #[serde(skip)]
    pub(crate) is_legacy: bool,
}

impl EngineSpec {
    /// Reads the words after one `--engine`. The name defaults to that of the program.
    pub(crate) fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let (mut spec, mut seen) = (Self::default(), Vec::new());
        for word in words {
            let Some((key, value)) = word.split_once('=') else {
                return Err(format!(
                    "expected KEY=VALUE, not {}; put a value with spaces in quotes",
                    quoted(word)
                ));
            };
            if seen.contains(&key.to_lowercase()) {
                return Err(format!("{} is given twice for one engine", quoted(key)));
            }
            seen.push(key.to_lowercase());
            spec.set(key, value)
                .map_err(|why| format!("bad {}: {why}", quoted(key)))?;
        }
        if spec.cmd.is_empty() {
            return Err("an engine needs cmd=PATH".to_owned());
        } else if spec.pace.tc.is_some() && spec.pace.movetime_ms.is_some() {
            return Err("an engine may have tc or movetime, but not both".to_owned());
        }
        if spec.name.is_empty() {
            let stem = Path::new(&spec.cmd)
                .file_stem()
                .unwrap_or("engine".as_ref());
            spec.name = stem.to_string_lossy().into_owned();
        }
        if spec.name.contains(char::is_control) || spec.name.len() > 200 {
            let name = quoted(&spec.name);
            return Err(format!(
                "the name {name} must be one line of 200 bytes at most"
            ));
        }
        Ok(spec)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key.to_ascii_lowercase().as_str() {
            "cmd" => self.cmd = value.to_owned(),
            "name" => self.name = value.trim().to_owned(),
            "args" => self.args = split(value, cfg!(windows)).ok_or("a quote is not closed")?,
            "dir" => self.dir = Some(value.to_owned()),
            "proto" => self.proto = parse_dialect(value)?,
            "tc" => self.pace.tc = Some(TimeControl::parse(value)?),
            "movetime" => self.pace.movetime_ms = Some(pace::parse_movetime(value)?),
            "depth" => self.pace.depth = Some(pace::parse_depth(value)?),
            "nodes" => self.pace.nodes = Some(pace::parse_nodes(value)?),
            "margin" | "timemargin" => self.margin_ms = Some(pace::parse_margin(value)?),
            "timeout" => self.timeout_ms = Some(pace::parse_timeout(value)?),
            other => match other.strip_prefix("option.") {
                Some(name) if !name.trim().is_empty() => {
                    let name = &key[key.len() - name.len()..];
                    self.options.push((name.to_owned(), value.to_owned()));
                }
                _ => return Err(format!("the keys are {KEYS}")),
            },
        }
        Ok(())
    }

    pub(super) fn margin(&self) -> Duration {
        Duration::from_millis(self.margin_ms.unwrap_or(DEFAULT_MARGIN_MS))
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS))
    }
}

/// Splits `text` as a POSIX shell does. On Windows a backslash is part of a path, and no escape.
fn split(text: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    let (mut escaped, mut quote) = (String::new(), None);
    for letter in text.chars() {
        match letter {
            '\\' if keeps_backslashes && quote != Some('\'') => escaped.push(letter),
            '"' | '\'' if quote.is_none() => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
        escaped.push(letter);
    }
    shlex::split(&escaped)
}

pub(crate) fn parse_dialect(name: &str) -> Result<Dialect, String> {
    let mut dialects = Dialect::ALL.into_iter();
    let named = dialects.find(|dialect| dialect.name().eq_ignore_ascii_case(name));
    named.ok_or_else(|| format!("expected uci, ugi, gbgp or sanmill, not {}", quoted(name)))
}

mod dialect_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::protocol::Dialect;

    pub(super) fn serialize<S: Serializer>(dialect: &Dialect, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(dialect.name())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Dialect, D::Error> {
        super::parse_dialect(&String::deserialize(input)?).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_key_is_read() {
        let words = "cmd=bin/tgf.exe|Proto=Sanmill|args=mill 'u c i'|option.Skill Level=a=b|\
                     dir=x|tc=1+0.01|depth=30|nodes=5|margin=900|timeout=0.5";
        let spec = EngineSpec::parse(words.split('|')).unwrap();
        assert_eq!((spec.name.as_str(), spec.proto), ("tgf", Dialect::Sanmill));
        assert_eq!(spec.args, ["mill", "u c i"]);
        assert_eq!(spec.options, [("Skill Level".into(), "a=b".into())]);
        assert_eq!(spec.pace.to_string(), "tc=1+0.01 depth=30 nodes=5");
        assert_eq!((spec.margin_ms, spec.timeout_ms), (Some(900), Some(500)));
        assert_eq!(spec.dir.as_deref(), Some("x"));
    }

    #[test]
    fn backslashes_are_kept_on_windows() {
        for (text, words) in [
            (r"C:\bots\a.py", &[r"C:\bots\a.py"][..]),
            (r"\\host\share\ -v", &[r"\\host\share\", "-v"]),
            (
                r#""C:\O'Neil bots\" 'D:\a b'"#,
                &[r"C:\O'Neil bots\", r"D:\a b"],
            ),
        ] {
            assert_eq!(split(text, true).unwrap(), words);
        }
        assert_eq!(split(r#"a\ b "c\"d""#, false).unwrap(), ["a b", "c\"d"]);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (words, cause) in [
            ("name=A", "needs cmd"),
            ("cmd=a|uci", "not 'uci'"),
            ("cmd=a|CMD=b", "twice"),
            ("cmd=a|colour=red", "bad 'colour'"),
            ("cmd=a|option.=1", "the keys are"),
            ("cmd=a|proto=xboard", "not 'xboard'"),
            ("cmd=a|depth=0", "not '0'"),
            ("cmd=a|args='b", "not closed"),
            ("cmd=a|tc=1|movetime=1", "not both"),
            ("cmd=a|name=b\nc", "one line"),
        ] {
            let error = EngineSpec::parse(words.split('|')).unwrap_err();
            assert!(error.contains(cause), "{words}: {error}");
        }
    }

    proptest! {
        #![proptest_config(crate::rules::testing::seeded(500))]

        #[test]
        fn what_is_accepted_survives_json(
            word in "(name|args|dir|tc|depth|margin|timeout|(?i:option)\\.\\PC{0,4})=[0-9+.]{0,3}\\PC{0,2}"
        ) {
            if let Ok(spec) = EngineSpec::parse(["cmd=a", &word]) {
                let text = serde_json::to_string(&spec).unwrap();
                prop_assert_eq!(serde_json::from_str::<EngineSpec>(&text).unwrap(), spec);
            }
        }
    }
}
