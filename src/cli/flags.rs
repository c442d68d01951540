//! Flag parsers that several subcommands share.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::rules::Rules;

/// Reads the name of a preset. Use it with `ignore_case = true`.
pub(super) fn parse_rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::PRESETS.map(|(name, _)| name))
        .try_map(|name| Rules::preset(&name).ok_or("not a preset"))
}

pub(super) fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}
