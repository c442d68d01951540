//! What an engine's command really runs, so that a rebuilt program is not taken for the old one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::spec::EngineSpec;
use crate::util::text::quoted;

/// A larger file beside the program is a database, and would take too long to read at each start.
const MAX_DATA_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Build {
    pub(super) id_name: Option<String>,
    /// Of the program, and of the files that its arguments and options name, by those names.
    pub(super) sha256: BTreeMap<String, String>,
}

impl Build {
    /// How `now` is another program. What only one of them knows is no difference.
    pub(super) fn difference(&self, now: &Self) -> Option<String> {
        if let (Some(old), Some(new)) = (&self.id_name, &now.id_name)
            && old != new
        {
            return Some(format!(
                "its id name was {}, and is {}",
                quoted(old),
                quoted(new)
            ));
        }
        let mut files = self.sha256.iter();
        let (name, _) =
            files.find(|&(name, old)| now.sha256.get(name).is_some_and(|new| new != old))?;
        Some(format!("the file {} differs", quoted(name)))
    }
}

/// A file's length and time of change, which are cheap to look at again.
type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok().filter(|file| file.is_file())?;
    Some((file.len(), file.modified().ok()))
}

struct Part {
    name: String,
    path: PathBuf,
    stamp: Stamp,
    sha256: String,
}

/// The files that make up an engine, as they were just before it was started.
pub(super) struct Snapshot {
    program: Option<Part>,
    data: Vec<Part>,
}

impl Snapshot {
    pub(super) fn take(spec: &EngineSpec) -> Self {
        let part = |name: &str, path: PathBuf| {
            let (stamp, sha256) = (stamp(&path)?, sha256(&path).ok()?);
            let name = name.to_owned();
            Some(Part {
                name,
                path,
                stamp,
                sha256,
            })
        };
        // Each word with the one that says what it is for: `--net FILE`, `--net=FILE` or an option.
        let flags = [""].into_iter().chain(spec.args.iter().map(String::as_str));
        let args = flags.zip(&spec.args).map(|(before, word)| {
            let flag = if before.starts_with('-') && !before.contains('=') {
                before
            } else {
                ""
            };
            word.split_once('=').unwrap_or((flag, word))
        });
        let options = spec
            .options
            .iter()
            .map(|(name, value)| (&name[..], &value[..]));
        let data = args.chain(options).filter_map(|(purpose, name)| {
            let path = spec.within_dir(name);
            let file_name = path.file_name()?.to_string_lossy();
            let is_input = (1..=MAX_DATA_BYTES).contains(&stamp(&path)?.0)
                && !(says_log(purpose) || says_log(&file_name));
            is_input.then(|| part(name, path))?
        });
        Self {
            program: spec.program().and_then(|path| part(&spec.cmd, path)),
            data: data.collect(),
        }
    }

    /// To be called once the engine is ready. A file that it has written by then is its output.
    pub(super) fn build(&mut self, id_name: Option<&str>) -> Build {
        (self.data).retain(|part| stamp(&part.path) == Some(part.stamp));
        let digests = self
            .parts()
            .map(|part| (part.name.clone(), part.sha256.clone()));
        Build {
            id_name: id_name.map(str::to_owned),
            sha256: digests.collect(),
        }
    }

    /// What the same command has started now. Only files that were touched are read again.
    pub(super) fn build_again(&self, id_name: Option<&str>) -> Build {
        let touched = (self.parts()).filter(|part| stamp(&part.path) != Some(part.stamp));
        let digest = |part: &Part| (part.name.clone(), sha256(&part.path).unwrap_or_default());
        Build {
            id_name: id_name.map(str::to_owned),
            sha256: touched.map(digest).collect(),
        }
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.program.iter().chain(&self.data)
    }
}

/// True of `Debug Log File`, `--logfile` and `e.log`, but not of `logic.py`.
fn says_log(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| word.ends_with("logfile") || matches!(word, "log" | "logpath" | "debuglog"))
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (
        BufReader::with_capacity(1 << 16, File::open(path)?),
        Sha256::new(),
    );
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher
                .finalize()
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect());
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
}
