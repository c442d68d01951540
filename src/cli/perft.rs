//! `mylly perft`: counts the leaves of the move tree.

use std::io::Write;
use std::time::Instant;

use clap::error::ErrorKind;
use mylly_rules::notation::read_position;
use mylly_rules::{Position, perft};

use super::flags::{RuleFlags, per_second};
use super::streams::tell;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Depth in whole turns
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(perft::MAX_DEPTH)))]
    depth: u32,
    /// The position to count from, in mylly's text, Sanmill's, GBGP's, Malom's or MFEN [default: the start]
    #[arg(long, visible_alias = "fen", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let position = match &args.position {
        // GBGP's text needs the rules, so clap cannot read it; but a bad one is still bad usage.
        Some(text) => read_position(text, &args.rules.or_standard()).unwrap_or_else(|why| {
            clap::Error::raw(ErrorKind::ValueValidation, format!("--position: {why}\n")).exit()
        }),
        None => Position::start(&args.rules.or_standard()),
    };
    position.check_playable(&args.rules.or_standard())?;
    let started = Instant::now();
    let mut counts = Vec::new();
    let total = perft::divide(
        &position,
        &args.rules.or_standard(),
        args.depth,
        &|| false,
        |turn, leaves| {
            counts.push((turn, leaves));
        },
    );
    let (total, elapsed) = (total.unwrap_or_default(), started.elapsed());
    let mut out = std::io::stdout().lock();
    for (turn, leaves) in counts {
        writeln!(out, "{turn}: {leaves}")?;
    }
    writeln!(out, "nodes {total}")?;
    let (seconds, rate) = (elapsed.as_secs_f64(), per_second(total, elapsed));
    tell(&format!("{seconds:.3} s, {rate} leaves a second"));
    Ok(())
}
