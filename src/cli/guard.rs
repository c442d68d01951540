//! Refuses a command that would write to a file that it reads, before anything is opened.
//!
//! Every argument that is a path counts as an input, unless it is listed here. So a new flag's
//! file is protected from its first day.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ArgMatches;
use mylly_host::files::Channel;
use mylly_host::folders::places;

/// The arguments that name a file to replace, or a folder to fill.
const OUTPUTS: [&str; 4] = ["out", "html", "pgn", "mistakes"];
const LOG: &str = "log_file";
/// The commands that read standard input without being given `-`.
const CONVERSATIONS: [&str; 2] = ["uci", "play"];

pub(super) fn refuse_to_overwrite_inputs(mut arguments: &ArgMatches) -> anyhow::Result<()> {
    let mut command = "uci";
    while let Some(inner) = arguments.subcommand() {
        (command, arguments) = inner;
    }
    let mut inputs = Vec::from_iter(CONVERSATIONS.contains(&command).then_some(Channel::Stdin));
    inputs.extend(
        mylly_host::tables::default_folder()
            .iter()
            .flat_map(|it| stored_files(it)),
    );
    let (mut replaced, mut appended) = (Vec::new(), vec![Channel::Stdout, Channel::Stderr]);
    for name in arguments.ids().map(clap::Id::as_str) {
        for path in paths(arguments, name) {
            inputs.extend(stored_files(&path));
            match name {
                LOG => appended.push(Channel::Path(path)),
                _ if OUTPUTS.contains(&name) => replaced.push(Channel::Path(path)),
                _ if path == Path::new("-") => inputs.push(Channel::Stdin),
                _ => inputs.push(Channel::Path(path)),
            }
        }
    }
    appended.retain(Channel::is_file);
    for output in replaced.iter().chain(&appended) {
        for input in &inputs {
            ensure!(
                !output.is_same_file(input),
                "cannot write to {output}: it is one of the files to read ({input})"
            );
        }
    }
    // The log and the standard streams may share a file, since none of them replaces it.
    for (index, output) in replaced.iter().enumerate() {
        for other in replaced[..index].iter().chain(&appended) {
            ensure!(
                !output.is_same_file(other),
                "cannot write to {output}: another output goes to the same file ({other})"
            );
        }
    }
    Ok(())
}

fn paths(arguments: &ArgMatches, name: &str) -> Vec<PathBuf> {
    // `--tables` is text where it is passed on as an option of the engine.
    let is_path = name == "tables" || arguments.try_get_many::<PathBuf>(name).is_ok();
    let values = arguments.get_raw(name).filter(|_| is_path);
    values.into_iter().flatten().map(PathBuf::from).collect()
}

/// The tables or the match in a folder. People keep their logs and reports beside these.
fn stored_files(folder: &Path) -> impl Iterator<Item = Channel> + use<> {
    let is_stored = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "mtb")
            || path.ends_with("games.jsonl")
            || path.ends_with("settings.json")
    };
    let folders: Vec<_> = places(folder).filter_map(|it| it.read_dir().ok()).collect();
    folders
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_stored)
        .map(Channel::Path)
}
