//! An engine and its limits as users write them: `cmd=PATH name=A proto=uci option.Hash=16`.

use std::path::Path;

use mylly::Dialect;
use mylly_rules::util::text::quoted;

use crate::arena::{ClockSetting, EngineSpec, MAX_MILLISECONDS, TimeControl, read_seconds};

pub(super) const MAX_DEPTH: u32 = 1000;
pub(super) const MAX_NODES: u64 = i64::MAX as u64;

const KEYS: &str =
    "cmd, name, proto, args, dir, option.NAME, tc, movetime, depth, nodes, margin and timeout";

/// Reads the words after `--each`, which every engine starts from.
pub(super) fn parse_shared<'a>(
    words: impl IntoIterator<Item = &'a str>,
) -> Result<EngineSpec, String> {
    let shared = overlaid(&EngineSpec::default(), words)?;
    match shared.name.is_empty() {
        true => Ok(shared),
        false => Err("engines cannot share a name".to_owned()),
    }
}

/// Returns `shared` with the keys of `words` in place of its own.
fn overlaid<'a>(
    shared: &EngineSpec,
    words: impl IntoIterator<Item = &'a str>,
) -> Result<EngineSpec, String> {
    let (mut spec, mut seen) = (shared.clone(), Vec::new());
    spec.time_control = TimeControl::default();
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
        set(&mut spec, key, value).map_err(|why| format!("bad {}: {why}", quoted(key)))?;
    }
    if spec.time_control.tc.is_some() && spec.time_control.movetime_ms.is_some() {
        return Err("an engine may have tc or movetime, but not both".to_owned());
    }
    spec.time_control = spec.time_control.or(shared.time_control);
    Ok(spec)
}

/// Reads the words after one `--engine`. The name defaults to that of the program.
pub(super) fn parse_engine<'a>(
    shared: &EngineSpec,
    words: impl IntoIterator<Item = &'a str>,
) -> Result<EngineSpec, String> {
    let mut spec = overlaid(shared, words)?;
    if spec.cmd.is_empty() {
        return Err("an engine needs cmd=PATH".to_owned());
    }
    if spec.name.is_empty() {
        let stem = Path::new(&spec.cmd).file_stem();
        spec.name = stem.map_or("engine".into(), |it| it.to_string_lossy().into());
    }
    if spec.name.contains(char::is_control) || spec.name.len() > 200 {
        let name = quoted(&spec.name);
        return Err(format!(
            "the name {name} must be one line of 200 bytes at most"
        ));
    }
    Ok(spec)
}

fn set(spec: &mut EngineSpec, key: &str, value: &str) -> Result<(), String> {
    match key.to_ascii_lowercase().as_str() {
        "cmd" => spec.cmd = value.to_owned(),
        "name" => spec.name = value.trim().to_owned(),
        "args" => spec.args = split(value, cfg!(windows)).ok_or("a quote is not closed")?,
        "dir" => spec.dir = Some(value.to_owned()),
        "proto" => spec.proto = parse_dialect(value)?,
        "tc" => spec.time_control.tc = Some(ClockSetting::parse(value)?),
        "movetime" => {
            spec.time_control.movetime_ms = Some(parse_count(value, 1, MAX_MILLISECONDS)?)
        }
        "depth" => spec.time_control.depth = Some(parse_count(value, 1, MAX_DEPTH.into())? as u32),
        "nodes" => spec.time_control.nodes = Some(parse_count(value, 1, MAX_NODES)?),
        "margin" | "timemargin" => spec.margin_ms = Some(parse_margin(value)?),
        "timeout" => spec.timeout_ms = Some(parse_timeout(value)?),
        other => match other.strip_prefix("option.") {
            Some(name) if !name.trim().is_empty() => {
                let name = &key[key.len() - name.len()..];
                (spec.options).retain(|(shared, _)| !shared.eq_ignore_ascii_case(name));
                spec.options.push((name.to_owned(), value.to_owned()));
            }
            _ => return Err(format!("the keys are {KEYS}")),
        },
    }
    Ok(())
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

pub(super) fn parse_dialect(name: &str) -> Result<Dialect, String> {
    Dialect::from_name(name).ok_or_else(|| expected("uci, ugi, gbgp or sanmill", name))
}

/// Reads a time in seconds, above zero, and returns it in milliseconds.
pub(super) fn parse_timeout(text: &str) -> Result<u64, String> {
    let timeout = read_seconds(text).filter(|&timeout| timeout > 0);
    timeout.ok_or_else(|| expected("seconds, from 0.001 up to 30 days", text))
}

pub(super) fn parse_margin(text: &str) -> Result<u64, String> {
    parse_count(text, 0, MAX_MILLISECONDS)
}

fn parse_count(text: &str, min: u64, max: u64) -> Result<u64, String> {
    let count = text.parse().ok().filter(|n| (min..=max).contains(n));
    count.ok_or_else(|| expected(&format!("a whole number from {min} to {max}"), text))
}

fn expected(wanted: &str, text: &str) -> String {
    format!("expected {wanted}, not {}", quoted(text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_key_is_read() {
        let words = "cmd=bin/tgf.exe|Proto=Sanmill|args=mill 'u c i'|option.Skill Level=a=b|\
                     dir=x|tc=1+0.01|depth=30|nodes=5|margin=900|timeout=0.5";
        let spec = parse_engine(&EngineSpec::default(), words.split('|')).unwrap();
        assert_eq!((spec.name.as_str(), spec.proto), ("tgf", Dialect::Sanmill));
        assert_eq!(spec.args, ["mill", "u c i"]);
        assert_eq!(spec.options, [("Skill Level".into(), "a=b".into())]);
        assert_eq!(spec.time_control.to_string(), "tc=1+0.01 depth=30 nodes=5");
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
            let error = parse_engine(&EngineSpec::default(), words.split('|')).unwrap_err();
            assert!(error.contains(cause), "{words}: {error}");
        }
    }

    proptest! {
        #![proptest_config(mylly_rules::testing::seeded!(500))]

        #[test]
        fn what_is_accepted_survives_json(
            word in "(name|args|dir|tc|depth|margin|timeout|(?i:option)\\.\\PC{0,4})=[0-9+.]{0,3}\\PC{0,2}"
        ) {
            if let Ok(spec) = parse_engine(&EngineSpec::default(), ["cmd=a", &word]) {
                let text = serde_json::to_string(&spec).unwrap();
                prop_assert_eq!(serde_json::from_str::<EngineSpec>(&text).unwrap(), spec);
            }
        }
    }
}
