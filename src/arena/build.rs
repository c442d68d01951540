//! What an engine's command really runs, so that a rebuilt program is not taken for the old one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mylly_engine::TRAINED;
use mylly_host::folders::places;
use mylly_rules::Preset;
use mylly_rules::util::text::quoted;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::EngineSpec;

/// A larger file is a database, and would take too long to read at each start.
const MAX_WHOLE_BYTES: u64 = 256 << 20;
const HEADER_BYTES: u64 = 4096;
/// These mark mylly's tables, and the perfect database that Sanmill reads.
const TABLE_EXTENSIONS: [&str; 2] = ["mtb", "sec2"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Build {
    pub(super) id_name: Option<String>,
    /// The digests of the program and of the files that its arguments and options name.
    pub(super) sha256: BTreeMap<String, String>,
}

impl Build {
    /// Describes how `now` differs. A name or a file that only one of the two has does not count.
    pub(super) fn difference(&self, now: &Self) -> Option<String> {
        if let (Some(old), Some(new)) = (&self.id_name, &now.id_name)
            && old != new
        {
            let (old, new) = (quoted(old), quoted(new));
            return Some(format!("its id name was {old}, and is {new}"));
        }
        let mut files = self.sha256.iter();
        let (name, _) =
            files.find(|&(name, old)| now.sha256.get(name).is_some_and(|new| new != old))?;
        Some(match name.as_str() {
            TRAINED => "the trained networks differ".to_owned(),
            _ if name.ends_with('/') => format!("the tables in {} differ", quoted(name)),
            _ => format!("the file {} differs", quoted(name)),
        })
    }
}

/// A file's length and time of change, which are cheap to look at again.
type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok().filter(|file| file.is_file())?;
    Some((file.len(), file.modified().ok()))
}

/// A file, or a group of files that is hashed as one: a folder's tables, or the trained networks.
struct Watched {
    name: String,
    files: Vec<PathBuf>,
    stamps: Vec<Option<Stamp>>,
    /// Of a larger file, only the length and the header are hashed.
    max_whole_bytes: u64,
    sha256: String,
}

impl Watched {
    fn new(name: &str, files: Vec<PathBuf>, max_whole_bytes: u64) -> Option<Self> {
        Some(Self {
            name: name.to_owned(),
            stamps: files.iter().map(|file| stamp(file)).collect(),
            sha256: sha256(&files, max_whole_bytes).ok()?,
            files,
            max_whole_bytes,
        })
    }

    fn is_touched(&self) -> bool {
        (self.files.iter().zip(&self.stamps)).any(|(file, old)| stamp(file) != *old)
    }
}

/// The files that make up an engine, as they were just before it was started.
pub(super) struct Snapshot(Vec<Watched>);

impl Snapshot {
    pub(super) fn take(spec: &EngineSpec, program: &Path) -> Self {
        // A word's purpose is told by its flag, as in `--net FILE` and `--net=FILE`, or its option.
        let flags = [""].into_iter().chain(spec.args.iter().map(String::as_str));
        let args = flags.zip(&spec.args).map(|(before, word)| {
            let is_flag = before.starts_with('-') && !before.contains('=');
            let flag = if is_flag { before } else { "" };
            word.split_once('=').unwrap_or((flag, word))
        });
        let options = spec.options.iter().map(|it| (&*it.0, &*it.1));
        let mut watched = Vec::from_iter(args.chain(options).filter_map(|(purpose, name)| {
            let path = spec.within_dir(name);
            if !name.is_empty() && path.is_dir() {
                let name = format!("{}/", name.trim_end_matches('/'));
                return Watched::new(&name, tables_in(&path), 0);
            }
            let file_name = path.file_name()?.to_string_lossy();
            let is_input = stamp(&path)?.0 > 0 && !(says_log(purpose) || says_log(&file_name));
            is_input.then(|| Watched::new(name, vec![path], MAX_WHOLE_BYTES))?
        }));
        watched.extend(Watched::new(&spec.cmd, vec![program.into()], u64::MAX));
        // The networks are watched even while there are none, so that the first one is noticed.
        if spec.uses_trained_networks() {
            let paths = Preset::all().filter_map(mylly_host::networks::default_path);
            let networks = paths.filter(|path| path.is_file()).collect();
            watched.extend(Watched::new(TRAINED, networks, u64::MAX));
        }
        Self(watched)
    }

    /// Call this once the engine is ready. A file that it has written by then is its output, and is
    /// no longer watched. The program itself, which is named `cmd`, always is.
    pub(super) fn first_build(&mut self, cmd: &str, id_name: Option<&str>) -> Build {
        self.0.retain(|it| it.name == cmd || !it.is_touched());
        let digests = self.0.iter().map(|it| (it.name.clone(), it.sha256.clone()));
        Build {
            id_name: id_name.map(str::to_owned),
            sha256: digests.collect(),
        }
    }

    /// Describes what the same command has started now. Only files that were touched are read again.
    pub(super) fn later_build(&self, id_name: Option<&str>) -> Build {
        let touched = self.0.iter().filter(|it| it.is_touched());
        let digest = |it: &Watched| sha256(&it.files, it.max_whole_bytes).unwrap_or_default();
        Build {
            id_name: id_name.map(str::to_owned),
            sha256: touched.map(|it| (it.name.clone(), digest(it))).collect(),
        }
    }
}

/// Whether `text` speaks of a log. That holds for `Debug Log File`, `--logfile` and `e.log`, but not for `logic.py`.
fn says_log(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| word.ends_with("logfile") || matches!(word, "log" | "logpath" | "debuglog"))
}

/// Lists the table files of every set of rules in `folder`, in a fixed order.
fn tables_in(folder: &Path) -> Vec<PathBuf> {
    let entries = places(folder).flat_map(|place| place.read_dir().into_iter().flatten().flatten());
    let mut files = Vec::from_iter(entries.map(|it| it.path()).filter(|path| is_table(path)));
    files.sort();
    files
}

fn is_table(path: &Path) -> bool {
    (path.extension()).is_some_and(|found| TABLE_EXTENSIONS.iter().any(|known| found == *known))
}

fn sha256(files: &[PathBuf], max_whole_bytes: u64) -> io::Result<String> {
    let mut hasher = Sha256::new();
    for path in files {
        let (length, _) = stamp(path).ok_or(io::ErrorKind::NotFound)?;
        let mut hashed = length;
        if length > max_whole_bytes {
            hasher.update(length.to_le_bytes());
            hashed = HEADER_BYTES;
        }
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?.take(hashed));
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.update(bytes);
            let read = bytes.len();
            file.consume(read);
        }
    }
    let digest = hasher.finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}
