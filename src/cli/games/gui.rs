//! `mylly gui`: a board in the browser.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};

use super::analyse::DEFAULT_NODES;
use super::effort::Effort;
use super::play::DEFAULT_TIME;
use super::sources::Sources;
use crate::analysis::Analyst;
use crate::arena::EngineSpec;
use crate::cli::matches::engine_flags::Engines;
use crate::cli::rule_flags::RuleFlags;
use crate::cli::streams::{tell, warn};
use crate::search::Limits;
use crate::tables::Tablebase;
use crate::web::{Given, Gui, Server, Setup};

/// MILL on a telephone's keys. The browser keeps the page's settings for one port.
const USUAL_PORT: u16 = 6455;

const ABOUT_SAVING: &str = "Games are saved after every move, where `mylly play` saves them. \
    Unless told otherwise, an engine with no clock thinks for 500 ms, and a review searches \
    200000 nodes for each position.";

#[derive(clap::Args)]
#[command(after_help = ABOUT_SAVING, mut_arg("engine", |flag| flag.required(false)))]
pub(in crate::cli) struct Args {
    /// Games to review: any file that `convert` reads, or a match's folder
    #[arg(value_name = "RECORD")]
    files: Vec<PathBuf>,
    /// The port to listen on; 0 is any free one [default: 6455, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    #[command(flatten)]
    guests: Engines,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let setup = Setup {
        engines: engines(args)?,
        given: read_games(args)?,
        rules: args.rules.0,
        tables: (args.effort.table_path().map(PathBuf::from)).or_else(Tablebase::default_folder),
        play_limits: args.effort.limits_or(Limits::default().time(DEFAULT_TIME)),
        review_limits: (args.effort).limits_or(Limits::default().nodes(DEFAULT_NODES)),
        analyst: Analyst::new(args.effort.engine()?),
    };
    let port = args.port.unwrap_or(USUAL_PORT);
    let server = Server::bind(port).or_else(|error| match (args.port, error.kind()) {
        (None, ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => Server::bind(0),
        _ => Err(error),
    });
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    let gui = Arc::new(Gui::open(setup)?);
    let leaving = gui.clone();
    ctrlc::set_handler(move || leaving.between_savings(|| std::process::exit(0)))?;

    let address = server.address();
    writeln!(std::io::stdout(), "{address}")?;
    tell("The board is at this address until you press Ctrl-C.");
    if !args.no_browser {
        // Some launchers return only when the browser is closed.
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = open::that(&address) {
                warn(&format!(
                    "cannot open a browser, so open the address yourself: {error}"
                ));
            }
        })?;
    }
    match server.serve(gui)? {}
}

/// This program, and then the guests.
fn engines(args: &Args) -> anyhow::Result<Vec<EngineSpec>> {
    let program = std::env::current_exe().context("cannot find mylly's own program")?;
    let tables = args.effort.table_path();
    let mut specs = vec![EngineSpec {
        name: "mylly".to_owned(),
        cmd: program.to_string_lossy().into_owned(),
        options: Vec::from_iter(tables.map(|it| ("TablePath".to_owned(), it.to_owned()))),
        ..EngineSpec::default()
    }];
    for guest in &args.guests.0 {
        let name = &guest.name;
        ensure!(
            guest.program().is_some(),
            "engine {name}: there is no program {:?}",
            guest.cmd
        );
        ensure!(
            guest.time_control.tc.is_none(),
            "engine {name}: the clock is set on the page, not by tc="
        );
        // A saved game knows its players by their names.
        if specs[1..].iter().any(|other| other.name == *name) {
            bail!("two engines are named {name}");
        }
        specs.push(guest.clone());
    }
    Ok(specs)
}

/// The games that can be read. It is an error only if none can.
fn read_games(args: &Args) -> anyhow::Result<Given> {
    let (mut given, mut is_empty) = (Given::default(), true);
    let sources = Sources {
        files: args.files.clone(),
        rules: RuleFlags(args.rules.0),
    };
    sources.for_each_game(|found| {
        is_empty = false;
        let name = Path::new(found.file).file_name().unwrap_or_default();
        let origin = format!("game {} of {}", found.number, name.display());
        given.add(&found.record, origin).map_err(|why| anyhow!(why))
    })?;
    ensure!(
        args.files.is_empty() || !is_empty,
        "there is no game to show"
    );
    Ok(given)
}
