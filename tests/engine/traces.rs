//! Whole games under every rule set and some mixes, as Sanmill judged them.
//!
//! `MYLLY_TRACES` may name a larger file than the sample in `fixtures/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::common::engine::run;
use crate::common::fixture;

#[derive(Deserialize)]
struct Trace {
    /// A preset, or `mix-N`.
    rules: String,
    options: BTreeMap<String, serde_json::Value>,
    tokens: Vec<String>,
    /// `w` or `b` for each token.
    sides: String,
    /// What was legal before each token.
    legal: Vec<String>,
    result: String,
    /// Sanmill's text of the last position.
    fen: String,
}

fn traces() -> Vec<Trace> {
    let path = std::env::var_os("MYLLY_TRACES").map_or(fixture("rule-traces.jsonl"), Into::into);
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

impl Trace {
    fn sanmill_options(&self) -> String {
        let set = |(name, value)| format!("setoption name {name} value {value}; ");
        self.options.iter().map(set).collect()
    }

    fn assert_replays_after(&self, setup: &str) {
        let position =
            |count| format!("position startpos moves {}", self.tokens[..count].join(" "));
        let script =
            (0..=self.tokens.len()).map(|count| position(count) + "; moves; status; fen; ");
        let replies = run(&format!("{setup}{}", String::from_iter(script)));
        assert_eq!(
            replies.len(),
            3 * self.tokens.len() + 3,
            "{setup}{replies:?}"
        );
        for (count, replies) in replies.chunks(3).enumerate() {
            let expected = match self.legal.get(count) {
                Some(legal) => [format!("moves {legal}"), "status ongoing".to_owned()],
                None => ["moves".to_owned(), format!("status {}", self.result)],
            };
            assert_eq!(replies[..2], expected, "{setup}{}", position(count));
            if let Some(side) = self.sides.get(count..=count) {
                assert_eq!(
                    replies[2].split(' ').nth(2),
                    Some(side),
                    "{setup}{}",
                    position(count)
                );
            }
        }
    }
}

#[test]
fn every_token_agrees_under_sanmill_s_options() {
    for trace in traces() {
        trace.assert_replays_after(&trace.sanmill_options());
    }
}

#[test]
fn every_token_agrees_under_the_preset_of_that_name() {
    for trace in traces().iter().filter(|it| !it.rules.starts_with("mix")) {
        let rules = &trace.rules;
        trace.assert_replays_after(&format!(
            "setoption name Dialect value sanmill; setoption name Rules value {rules}; "
        ));
    }
}

#[test]
fn sanmill_s_last_position_is_read_as_the_same_board() {
    for trace in traces() {
        let (setup, tokens) = (trace.sanmill_options(), trace.tokens.join(" "));
        let script = format!(
            "{setup}position startpos moves {tokens}; fen; position fen {}; fen",
            trace.fen
        );
        let replies = run(&script);
        let men = |fen: &String| {
            let fields = Vec::from_iter(fen.split(' '));
            [1, 5, 6, 7, 8].map(|index| fields[index].replace('X', "*"))
        };
        assert_eq!(replies.len(), 2, "{script}: {replies:?}");
        assert_eq!(men(&replies[0]), men(&replies[1]), "{script}");
    }
}
