//! `mylly gui`: a board in the browser.

use std::hash::{BuildHasher, RandomState};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use mylly_engine::read_path;
use mylly_engine::search::Limits;
use mylly_games::app::{Library, Settings};
use mylly_games::words::Phrase;

use super::analyse::DEFAULT_NODES;
use super::effort::Effort;
use super::play::DEFAULT_TIME;
use super::sources::Sources;
use crate::arena::EngineSpec;
use crate::cli::flags::RuleFlags;
use crate::cli::matches::engine_flags::EngineLineUp;
use crate::cli::signals::on_signal;
use crate::cli::streams::{tell, warn};
use crate::server;
use crate::server::{Driver, Message, Server};

/// MILL on a telephone's keys. The browser keeps the page's settings for one port.
const USUAL_PORT: u16 = 6455;

const ABOUT_SAVING: &str = "Games are saved after every move, where `mylly play` saves them. \
    Unless told otherwise, an engine with no clock thinks for 500 ms, and a review searches \
    16000 nodes for each position, and more for a suspect move.";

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
    engines: EngineLineUp,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (others, effort) = (&args.engines.0, args.effort.clone());
    check_engines(others)?;
    let library = read_games(args)?;
    let with_limits = |it: &EngineSpec| (it.name.clone(), it.time_control.limits());
    let settings = Settings {
        engines: others.iter().map(with_limits).collect(),
        rules: args.rules.0,
        limits: effort.limits_or(Limits::default().time(DEFAULT_TIME)),
        seed: RandomState::new().hash_one(0),
    };
    let review_limits = effort.limits_or(Limits::default().nodes(DEFAULT_NODES));
    let tables = (effort.table_path()).map_or_else(mylly_host::tables::default_folder, read_path);
    let new_engine = move || Ok(effort.engine()?);
    let engines = server::Engines::new(new_engine, tables, others.clone(), review_limits);
    let engines = engines.map_err(anyhow::Error::from_boxed)?;
    let port = args.port.unwrap_or(USUAL_PORT);
    let server = Server::bind(port).or_else(|error| match (args.port, error.kind()) {
        (None, ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => Server::bind(0),
        _ => Err(error),
    });
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    let mailbox = Driver::start(settings, library, engines)?;
    let own = mailbox.clone();
    on_signal(move || drop(own.send(Message::Exit)))?;

    let address = server.address();
    writeln!(std::io::stdout(), "{address}")?;
    tell("The board is at this address until you press Ctrl-C.");
    // A browser in our own process group would end with us at Ctrl-C.
    if !args.no_browser
        && let Err(error) = open::that_detached(&address)
    {
        warn(&format!(
            "cannot open a browser, so open the address yourself: {error}"
        ));
    }
    match server.serve(mailbox)? {}
}

fn check_engines(engines: &[EngineSpec]) -> anyhow::Result<()> {
    for (index, engine) in engines.iter().enumerate() {
        let EngineSpec { name, cmd, .. } = engine;
        ensure!(
            engine.program().is_some(),
            "engine {name}: there is no program {cmd:?}"
        );
        ensure!(
            engine.time_control.tc.is_none(),
            "engine {name}: the clock is set on the page, not by tc="
        );
        // A saved game knows its players by their names.
        let is_unique = engines[..index].iter().all(|other| other.name != *name);
        ensure!(is_unique, "two engines are named {name}");
    }
    Ok(())
}

/// Imports the games that can be read. It is an error only if none can.
fn read_games(args: &Args) -> anyhow::Result<Library> {
    let mut games = Library::default();
    let sources = Sources {
        files: args.files.clone(),
        rules: RuleFlags(args.rules.0),
    };
    sources.for_each_game(|found| {
        let name = Path::new(found.file).file_name().unwrap_or_default();
        let origin = Phrase::new("game-of-file")
            .with("number", found.number as usize)
            .with("file", name.display().to_string());
        games
            .import(&found.record, origin)
            .map_err(|why| anyhow!(why))
    })?;
    ensure!(
        args.files.is_empty() || games.imported_count() > 0,
        "there is no game to show"
    );
    Ok(games)
}
