//! The flags that name the engines of a match.

use serde_json::Value;

use crate::common::{MYLLY, Scratch};

/// The words of an `--engine` that runs `command`.
pub fn engine(command: &[String], keys: &str) -> String {
    let join = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).unwrap();
    let words = [
        format!("cmd={}", command[0]),
        format!("args={}", join(&command[1..])),
    ];
    format!("--engine {} {keys}", join(&words))
}

/// Without its book and its network it moves ten times as fast in a debug build.
pub fn mylly(keys: &str) -> String {
    let quick = "option.Hash=1 option.OwnBook=false option.EvalFile=<empty>";
    engine(&[MYLLY.to_owned()], &format!("{quick} {keys}"))
}

pub fn fake(traits: &str, keys: &str) -> String {
    engine(&crate::fake::command(&format!("on {traits}")), keys)
}

/// Makes the match in `folder` one that mylly 0.1.0 has begun, and that has no games yet.
pub fn begin_in_format_2(scratch: &Scratch, folder: &str) {
    let path = format!("{folder}/settings.json");
    let mut settings: Value = scratch.read(&path).parse().unwrap();
    settings["version"] = 2.into();
    settings.as_object_mut().unwrap().remove("conventions");
    if let Some(draw) = settings["adjudication"]["draw"].as_object_mut() {
        draw["movenumber"] = draw["movenumber"].as_u64().unwrap_or(0).into();
    }
    scratch.write(&path, settings.to_string());
    scratch.write(&format!("{folder}/games.jsonl"), "");
}

/// For a test of a timeout, which a busy machine can also run into while the engine is honest.
/// `attempt` gets the seconds, and gives `None` to be run again with more.
#[track_caller]
pub fn with_growing_timeout<T>(attempt: impl FnMut(u64) -> Option<T>) -> T {
    let outcome = [1, 4, 16].into_iter().find_map(attempt);
    outcome.expect("it fails with every timeout")
}
