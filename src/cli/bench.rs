//! `mylly bench`: searches fixed positions. Its node count is the search's signature.

use std::io::Write;

use mylly_engine::{Engine, bench};
use mylly_rules::Rules;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The depth for each position
    #[arg(long, default_value_t = bench::DEPTH, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Threads; the node count repeats only with one
    #[arg(long, default_value = "1")]
    threads: String,
    /// The hash table's size
    #[arg(long, default_value = "16", value_name = "MB")]
    hash: String,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut engine = Engine::new(mylly_host::native());
    engine.set_option("Threads", &args.threads)?;
    engine.set_option("Hash", &args.hash)?;
    if let Some(fault) = engine.prepare(&Rules::STANDARD).pop() {
        anyhow::bail!(fault);
    }
    let mut out = std::io::stdout().lock();
    let say = |line| writeln!(out, "{line}");
    Ok(bench::run(&mut engine, args.depth, say)?)
}
