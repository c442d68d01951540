//! `mylly misplays`: counts the positions in which an engine throws the value away.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use mylly::client::Client;
use mylly_engine::Engine;
use mylly_engine::analysis::{Analyst, phase};
use mylly_games::positions::{Entry, Place, Purpose, read_whole};
use mylly_rules::Rules;
use mylly_rules::util::text::printable;
use serde::Serialize;

use super::flags::{RuleFlags, per_second};
use super::matches::engine_flags::{EngineLineUp, LimitFlags};
use crate::arena::EngineSpec;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A position on each line, perhaps with a column of the moves that keep its value
    #[arg(required_unless_present = "suite")]
    file: Option<PathBuf>,
    /// Use the built-in suite for the rules: 1000 hard positions with exact values, which no engine chose
    #[arg(long, conflicts_with = "file")]
    suite: bool,
    #[command(flatten)]
    engines: EngineLineUp,
    #[command(flatten)]
    limits: LimitFlags,
    /// The tables that judge positions with no such column [default: where solve puts them]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print one JSON object for each engine, with every misplayed line
    #[arg(long)]
    json: bool,
}

macro_rules! suites {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/suites/", $name, ".tsv")))),*]
    };
}

const SUITES: [(&str, &str); 6] = suites![
    "standard",
    "mylly",
    "noflying",
    "lasker",
    "morabaraba",
    "twelve"
];

type SuitePosition = (Place, Entry);

#[derive(Default, Serialize)]
struct MisplayCount {
    positions: u32,
    misplayed: u32,
    nodes: u64,
    milliseconds: f64,
}

#[derive(Serialize)]
struct Misplay {
    /// In a file of records, the number of the game.
    line: u64,
    position: String,
    #[serde(rename = "move")]
    played: String,
}

#[derive(Default, Serialize)]
struct EngineResult {
    engine: String,
    #[serde(flatten)]
    all: MisplayCount,
    phases: BTreeMap<&'static str, MisplayCount>,
    misplays: Vec<Misplay>,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<()> {
    let case = |place, entry| Ok((place, entry));
    let cases = match &args.file {
        Some(path) => {
            let (file, name) = (File::open(path), path.display());
            let mut cases = read_whole(file, &name, args.rules.0, Purpose::Suite, case)?;
            judge_by_tables(&mut cases, args.tables).with_context(|| name.to_string())?;
            cases
        }
        None => built_in_suite(args.rules.or_standard())?,
    };
    let rules = *cases[0].1.game.rules();
    let mut players = Vec::new();
    for spec in &mut args.engines.0 {
        args.limits.apply_to(spec);
        ensure!(
            spec.time_control.limits().has_limit(),
            "{} needs a limit: --movetime, --depth or --nodes",
            spec.name
        );
        let client = Client::start(&spec.config(), rules);
        let result = EngineResult {
            engine: spec.name.clone(),
            ..EngineResult::default()
        };
        players.push((client.with_context(|| spec.name.clone())?, &*spec, result));
    }
    // The engines take turns at each position, so that a noisy machine treats them alike.
    for case in &cases {
        for (client, spec, result) in &mut players {
            ask(client, spec, case, result)
                .with_context(|| format!("{}, at {}", spec.name, case.0))?;
        }
    }
    let mut out = std::io::stdout().lock();
    for (_, _, result) in &players {
        if args.json {
            writeln!(out, "{}", serde_json::to_string(result)?)?;
        } else {
            print(&mut out, result)?;
        }
    }
    Ok(())
}

/// The hard positions that ship for a classic set, with the moves that keep their values.
pub fn built_in_suite(rules: Rules) -> anyhow::Result<Vec<SuitePosition>> {
    let fits = |name| Rules::preset(name).is_some_and(|it| it.plays_like(&rules));
    let (_, text) = SUITES.into_iter().find(|it| fits(it.0)).with_context(|| {
        let names = SUITES.map(|it| it.0).join(", ");
        format!("there is no built-in suite for {rules}, only for {names}")
    })?;
    ensure!(
        rules.draws == Rules::STANDARD.draws,
        "the built-in suites hold only under the default rules for draws, and not under {rules}"
    );
    let (text, case) = (Ok(text.as_bytes()), |place, entry| Ok((place, entry)));
    Ok(read_whole(text, "the suite", rules, Purpose::Suite, case)?)
}

/// Fills in the sound moves that the file leaves out.
fn judge_by_tables(cases: &mut [SuitePosition], folder: Option<PathBuf>) -> anyhow::Result<()> {
    let is_open = |(_, entry): &&mut SuitePosition| entry.sound_moves.is_empty();
    let mut open = cases.iter_mut().filter(is_open).peekable();
    let Some((first, _)) = open.peek() else {
        return Ok(());
    };
    let needs_tables =
        |place| format!("{place} lists no moves, so it needs tables that hold its position");
    let folder = folder.or_else(mylly_host::tables::default_folder);
    let tables = mylly_host::tables::open(folder.with_context(|| needs_tables(*first))?);
    let mut engine = Engine::new(mylly_host::native());
    engine.set_tables(Some(tables.with_context(|| needs_tables(*first))?));
    let mut analyst = Analyst::new(engine);
    for (place, case) in open {
        let sound = analyst.sound_moves(&case.game)?;
        case.sound_moves = sound.with_context(|| needs_tables(*place))?;
    }
    Ok(())
}

fn ask(
    client: &mut Client,
    spec: &EngineSpec,
    (place, case): &SuitePosition,
    result: &mut EngineResult,
) -> anyhow::Result<()> {
    client.new_game()?;
    let turn = client.search(&case.game, &spec.time_control.limits())?;
    let played = turn.best_move();
    let is_sound = case.sound_moves.iter().any(|it| it.same_turn(played));
    let phase = phase(case.game.position(), case.game.rules());
    let in_phase = result.phases.entry(phase).or_default();
    for count in [&mut result.all, in_phase] {
        count.positions += 1;
        count.misplayed += u32::from(!is_sound);
        count.nodes = count.nodes.saturating_add(turn.nodes().unwrap_or(0));
        count.milliseconds += turn.time().as_secs_f64() * 1000.0;
    }
    if !is_sound {
        result.misplays.push(Misplay {
            line: place.number(),
            position: case.game.position().to_string(),
            played: played.to_string(),
        });
    }
    Ok(())
}

fn print(out: &mut impl Write, result: &EngineResult) -> std::io::Result<()> {
    writeln!(out, "{}", printable(&result.engine))?;
    for (name, count) in result.phases.iter().chain([(&"all", &result.all)]) {
        let (positions, misplayed) = (count.positions, count.misplayed);
        let (nodes, milliseconds) = (count.nodes, count.milliseconds);
        writeln!(
            out,
            "  {name:<8} misplayed {misplayed:>4} of {positions:>4} ({:>4.1}%) {:>9.2} ms a move {:>10} nps",
            100.0 * f64::from(misplayed) / f64::from(positions),
            milliseconds / f64::from(positions),
            per_second(nodes, Duration::from_secs_f64(milliseconds / 1000.0)),
        )?;
    }
    Ok(())
}
