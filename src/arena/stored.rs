//! The JSON files of a match's folder, each with the version of its format.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use mylly_host::files::Replacement;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::ArenaError;

const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

/// Reads any version from 1 to `latest`.
pub(super) fn load<T: DeserializeOwned>(
    path: &Path,
    latest: u64,
    check: impl FnOnce(&T) -> Result<(), String>,
) -> Result<T, ArenaError> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_string(&mut text))
        .map_err(ArenaError::file("read", path))?;
    parse(text.trim_start_matches('\u{feff}'), latest)
        .and_then(|content| check(&content).map(|()| content))
        .map_err(|why| format!("{}: {why}", path.display()).into())
}

fn parse<T: DeserializeOwned>(text: &str, latest: u64) -> Result<T, String> {
    let foreign = |why: serde_json::Error| format!("it is not mylly's, or is damaged: {why}");
    let value: Value = serde_json::from_str(text).map_err(foreign)?;
    let found = value["version"].as_u64();
    let found = found.ok_or("it is not mylly's, since it has no format version")?;
    if !(1..=latest).contains(&found) {
        return Err(format!(
            "its format version is {found}, and this mylly reads none after {latest}"
        ));
    }
    T::deserialize(value).map_err(foreign)
}

/// Keeps the keys that a user has added to the file, unless it `is_new`. The caller holds the
/// folder's lock.
pub(super) fn store(
    path: &Path,
    version: u64,
    content: &impl Serialize,
    is_new: bool,
) -> Result<(), ArenaError> {
    let old = (!is_new && path.exists()).then(|| load(path, version, |_| Ok(())));
    let old = old.transpose()?.unwrap_or_default();
    let write = || {
        let mut new = serde_json::to_value(Versioned { version, content })?;
        keep_keys(old, &mut new);
        let mut file = Replacement::begin(path)?;
        serde_json::to_writer_pretty(&mut file, &new)?;
        file.write_all(b"\n")?;
        file.commit()
    };
    write().map_err(ArenaError::file("write", path))
}

fn keep_keys(old: Value, new: &mut Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                keep_keys(old.clone(), new.entry(key).or_insert(old));
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            std::iter::zip(old, new).for_each(|(old, new)| keep_keys(old, new));
        }
        _ => {}
    }
}
