//! The flags that name the engines of a match.

use crate::common::MYLLY;

/// The words of an `--engine` that runs `command`.
pub fn engine(command: &[String], keys: &str) -> String {
    let join = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).unwrap();
    let words = [
        format!("cmd={}", command[0]),
        format!("args={}", join(&command[1..])),
    ];
    format!("--engine {} {keys}", join(&words))
}

pub fn mylly(keys: &str) -> String {
    engine(&[MYLLY.to_owned()], &format!("option.Hash=1 {keys}"))
}

pub fn fake(traits: &str, keys: &str) -> String {
    engine(&crate::fake::command(&format!("on {traits}")), keys)
}

/// For a test of a timeout, which a busy machine can also run into while the engine is honest.
/// `attempt` gets the seconds, and gives `None` to be run again with more.
#[track_caller]
pub fn with_growing_timeout<T>(attempt: impl FnMut(u64) -> Option<T>) -> T {
    let outcome = [1, 4, 16].into_iter().find_map(attempt);
    outcome.expect("it fails with every timeout")
}
