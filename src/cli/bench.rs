//! `mylly bench`: searches fixed positions. Its node count is the search's signature.

use std::io::Write;
use std::time::{Duration, Instant};

use super::flags::per_second;
use crate::engine::Engine;
use crate::rules::{Game, Rules};
use crate::search::Limits;

/// Placing, sliding and flying, level and lopsided.
const POSITIONS: [&str; 12] = [
    ".../.../.../....../.../.../... w 9 9",
    ".../.W./.../.B..B./.../.W./... w 7 7",
    ".W./.W./.B./.B..B./.../.W./... w 6 6",
    "WWB/.W./.B./WB..B./.../.W./B.. w 4 4",
    "W.W/W.B/.../.WB..W/.../WB./B.B w 3 3",
    "WWB/BWW/.B./WB..B./.../WWB/B.. w 2 2",
    "WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0",
    "WWB/BW./.B./WB..WB/.WB/WB./BWB w 0 0",
    "WWW/.B./.../..W..B/.BW/WB./BB. w 0 0",
    "..W/WW./.B./....WW/.B./BBB/WWW b 0 0",
    ".W./B.B/.W./..W.B./W../.B./W.. b 0 0",
    ".WW/.../.../....../WB./.B./.BB b 0 0",
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The depth for each position
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Threads; the node count repeats only with one
    #[arg(long, default_value = "1")]
    threads: String,
    /// The hash table's size
    #[arg(long, default_value = "16", value_name = "MB")]
    hash: String,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut engine = Engine::new();
    engine.set_option("Threads", &args.threads)?;
    engine.set_option("Hash", &args.hash)?;
    if let Some(fault) = engine.prepare(&Rules::STANDARD).pop() {
        anyhow::bail!(fault);
    }
    let mut out = std::io::stdout().lock();
    writeln!(out, "cpu {}", crate::util::cpu::Level::best().name())?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for text in POSITIONS {
        let game = Game::from_position(text.parse()?, Rules::STANDARD)?;
        engine.forget();
        let started = Instant::now();
        let report = engine.search(&game, &Limits::default().depth(args.depth));
        elapsed += started.elapsed();
        nodes += report.nodes();
        for line in report.lines() {
            let (turn, score) = (line.moves()[0], line.score());
            writeln!(
                out,
                "{text}  {turn:<9} {:>9} nodes, {score}",
                report.nodes()
            )?;
        }
    }
    writeln!(out, "{nodes} nodes {} nps", per_second(nodes, elapsed))?;
    Ok(())
}
