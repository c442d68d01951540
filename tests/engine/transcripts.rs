//! Recorded conversations, and the examples in the manual.
//!
//! `> ` is sent and `< ` is expected. `*` stands for any text, and `< ...` for any lines.

use std::path::Path;

use crate::common::engine::Engine;

fn matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once('*') {
        // Sanmill's boards have stars of their own, but never one after a space or an x.
        Some((head, tail)) if head.ends_with([' ', 'x']) && !line.starts_with("fen") => {
            let Some(rest) = line.strip_prefix(head) else {
                return false;
            };
            (1..=rest.len()).any(|cut| rest.get(cut..).is_some_and(|rest| matches(tail, rest)))
        }
        _ => pattern == line,
    }
}

fn replay(name: &str, transcript: &str) {
    let (mut engine, mut skipping) = (Engine::start(), false);
    for step in transcript
        .lines()
        .filter(|step| !step.is_empty() && !step.starts_with('#'))
    {
        match step.split_at(2) {
            ("> ", command) => engine.write(format!("{command}\n").as_bytes()),
            ("< ", "...") => skipping = true,
            ("< ", pattern) => {
                let mut line = engine.line();
                while skipping && !matches(pattern, &line) {
                    let is_chatter = ["info depth", "id ", "option ", "move "]
                        .iter()
                        .any(|start| line.starts_with(start));
                    assert!(is_chatter, "{name}: expected {pattern:?}, got {line:?}");
                    line = engine.line();
                }
                assert!(
                    matches(pattern, &line),
                    "{name}: expected {pattern:?}, got {line:?}"
                );
                skipping = false;
            }
            _ => panic!("{name}: bad step {step:?}"),
        }
    }
    assert_eq!(engine.finish(), [""; 0], "{name}: more was printed");
}

#[test]
fn the_examples_in_the_manual_run() {
    let blocks = include_str!("../../protocol.md")
        .split("```")
        .skip(1)
        .step_by(2);
    let examples: Vec<_> = blocks
        .filter_map(|block| block.strip_prefix("transcript"))
        .collect();
    assert!(examples.len() >= 10);
    for example in examples {
        replay(example, example);
    }
}

#[test]
fn the_manual_names_every_option() {
    const MANUAL: [&str; 2] = [
        include_str!("../../protocol.md"),
        include_str!("../../docs/rules.md"),
    ];
    let mut engine = Engine::start();
    engine.send("uci");
    let lines = engine.until("uciok");
    let options: Vec<_> = lines
        .iter()
        .filter_map(|line| line.strip_prefix("option name "))
        .collect();
    assert!(options.len() > 20);
    for option in options {
        let name = option.split_once(" type ").unwrap().0;
        assert!(
            MANUAL
                .iter()
                .any(|page| page.contains(&format!("| `{name}` |"))),
            "{name}"
        );
    }
}

#[test]
fn the_clients_conversations_run() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/transcripts");
    let paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(paths.len() >= 5);
    for path in paths {
        replay(
            &path.display().to_string(),
            &std::fs::read_to_string(&path).unwrap(),
        );
    }
}
