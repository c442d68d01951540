//! `mylly label`: prints the value of each position of a file.

use std::cell::Cell as Shared;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use mylly_engine::Engine;
use mylly_engine::analysis::{Analyst, Curse, Label};
use mylly_engine::search::Limits;
use mylly_engine::tables::{TableError, Tables};
use mylly_games::positions::{self, Cell, Event, Events, Place, Purpose, RowFormat};
use mylly_host::files::Channel;
use mylly_host::native;
use mylly_host::pausing::Pausing;
use mylly_rules::util::pauses::is_pause;
use mylly_rules::util::text::printable;
use rayon::prelude::*;

use super::flags::{RuleFlags, SearchFlags, TableFlags, Threads};
use super::meter::Meter;
use super::missing_tables::{are_whole, how_to_solve, lack_distances};
use super::streams::{is_closed_output, tell};

/// Counted in nodes, so that every machine gives the same labels.
const DEFAULT_NODES: u64 = 50_000;
/// A batch ends once its games hold this many positions.
const LARGEST_BATCH: usize = 4096;
/// Batches grow while they take less time than this, so that slow searches still show their rows.
const BATCH_TIME: Duration = Duration::from_millis(250);

const ABOUT_ROWS: &str = "\
Each row has, parted by tabs: the position; win, draw or loss for the side to move; the plies to the \
end, or -; and exact or estimate. A position that no table holds is searched, by default for 50000 nodes.";

#[derive(clap::Args)]
#[command(after_help = ABOUT_ROWS)]
pub(super) struct Args {
    /// A file of positions, lists of moves or game records; - is standard input
    file: PathBuf,
    /// Add a column of the moves that keep the value
    #[arg(long)]
    moves: bool,
    /// Leave the plies to the end unknown, which saves most of the time that tables take
    #[arg(long, conflicts_with = "moves")]
    no_plies: bool,
    /// Add a last column that says cursed-win or blessed-loss of a draw that is one only by rule
    #[arg(long)]
    curse: bool,
    /// Print one JSON object for each position, on a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    search: SearchFlags,
}

/// The rows so far.
#[derive(Default)]
struct RowCounts {
    rows: u64,
    faults: u64,
    /// Whether the rules are still to be named above the first label.
    owes_rules: bool,
    /// Whether a note has said that some draw is cursed.
    has_told_of_curse: bool,
}

type Labelled = Result<(Label, Option<Curse>), TableError>;

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut tally = RowCounts::default();
    match label_file(args, &mut tally) {
        // Nobody wants more rows, but the faults so far still count.
        Err(error) if is_closed_output(&error) => {}
        done => done?,
    }
    Ok(ExitCode::from(u8::from(tally.faults > 0)))
}

fn label_file(args: &Args, tally: &mut RowCounts) -> anyhow::Result<()> {
    let name = match args.file.to_str() {
        Some("-") => "standard input".to_owned(),
        _ => printable(&args.file.to_string_lossy()),
    };
    let unreadable = || format!("cannot read {name}");
    let bytes_read = Shared::new(0);
    let (source, length) = open(&args.file).with_context(unreadable)?;
    // A co-process that gave the rules by a flag reads one line for each that it sends.
    tally.owes_rules = length.is_some() || args.rules.0.is_none() || Channel::Stdout.is_file();
    let source = Counted(source, &bytes_read);
    let mut events = positions::read(source, args.rules.0, Purpose::Positions);

    let (tables, pool) = (args.tables.open()?, args.threads.pool()?);
    let limits = (args.search).limits_or(Limits::default().nodes(DEFAULT_NODES));
    let labeller = |_| {
        let mut engine = Engine::new(native());
        engine.set_tables(tables.clone());
        Mutex::new(Analyst::for_labels(engine))
    };
    let labellers = Vec::from_iter((0..pool.current_num_threads()).map(labeller));
    let label = |(_, event): &(Place, Event)| {
        let Event::Entry(entry) = event else {
            return None;
        };
        let own = &labellers[rayon::current_thread_index().unwrap_or(0)];
        let mut own = own.lock().expect("no labeller has panicked");
        let label = match args.no_plies {
            true => own.label_without_plies(&entry.game, &limits),
            false => own.label(&entry.game, &limits, args.moves),
        };
        let label = label.and_then(|it| own.curse(&entry.game, &it).map(|curse| (it, curse)));
        own.take_faults().iter().for_each(|it| log::warn!("{it}"));
        Some(label)
    };

    let mut may_lack_tables = !args.tables.no_tables;
    let (meter, mut size) = (Meter::for_long_work(), labellers.len());
    loop {
        let (started, mut batch) = (Instant::now(), Vec::new());
        let read = fill(&mut batch, &mut events, size);
        let labels: Vec<_> = pool.install(|| batch.par_iter().map(label).collect());
        if may_lack_tables && labels.iter().flatten().flatten().any(|it| !it.0.is_exact) {
            may_lack_tables = false;
            meter.aside(|| note_missing_tables(tables.as_ref(), &batch));
        }
        meter.aside(|| print(args, &name, &batch, labels, tally))?;
        match read {
            Err(error) if is_pause(&error) => continue,
            read => read.with_context(unreadable)?,
        }
        if batch.is_empty() {
            ensure!(tally.rows > 0, "{name} holds no position");
            return Ok(());
        }
        let share = length.map(|length| bytes_read.get() as f64 / length as f64);
        meter.tally(share, &format!("{} positions labelled", tally.rows));
        size = match started.elapsed() < BATCH_TIME {
            true => (2 * size).min(LARGEST_BATCH),
            false => (size / 2).max(labellers.len()),
        };
    }
}

fn note_missing_tables(tables: Option<&Tables>, batch: &[(Place, Event)]) {
    let rules = batch.iter().find_map(|(_, event)| match event {
        Event::Entry(entry) => Some(entry.game.rules()),
        _ => None,
    });
    // A damaged table is named at the row that needs it.
    if let Some(rules) = rules.filter(|it| !are_whole(tables, it).unwrap_or(true)) {
        tell(&format!(
            "note: estimating by search, since {}",
            how_to_solve(rules)
        ));
    } else if tables
        .zip(rules)
        .is_some_and(|(tables, rules)| lack_distances(tables, rules))
    {
        tell(
            "note: the tables are not solved under this quiet limit, so long wins and losses are estimates; `mylly solve` adds what is missing",
        );
    }
}

/// With its length, if that is known. What is no plain file may pause.
fn open(path: &Path) -> io::Result<(Box<dyn Read>, Option<u64>)> {
    if path == Path::new("-") {
        return Ok((Box::new(Pausing::new(io::stdin())?), None));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok(match metadata.is_file() {
        true => (Box::new(file), Some(metadata.len()).filter(|&it| it > 0)),
        false => (Box::new(Pausing::new(file)?), None),
    })
}

/// Counts the bytes that are read through it.
struct Counted<'a>(Box<dyn Read>, &'a Shared<u64>);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get() + count as u64);
        Ok(count)
    }
}

/// Takes up to `size` events. After an error or a pause, `batch` has those that came before it.
fn fill(batch: &mut Vec<(Place, Event)>, events: &mut Events, size: usize) -> io::Result<()> {
    let mut positions = 0;
    while batch.len() < size
        && positions < LARGEST_BATCH
        && let Some(next) = events.next().transpose()?
    {
        if let (_, Event::Entry(entry)) = &next {
            positions += entry.game.positions().len();
        }
        batch.push(next);
    }
    Ok(())
}

/// Prints the rows of a batch, up to the first that a damaged table spoils.
fn print(
    args: &Args,
    name: &str,
    batch: &[(Place, Event)],
    labels: Vec<Option<Labelled>>,
    tally: &mut RowCounts,
) -> anyhow::Result<()> {
    let (format, mut text) = (RowFormat::json_if(args.json), Vec::new());
    let columns = 4 + usize::from(args.moves) + usize::from(args.curse);
    let mut labels = labels.into_iter().flatten();
    let mut add_row = |(place, event): &(Place, Event)| {
        match event {
            Event::Note(note) => tell(&format!("note: {name}, {place}: {note}")),
            Event::Fault(why) => {
                tell(&format!("error: {name}, {place}: {why}"));
                tally.faults += 1;
                write_fault(format, *place, why, columns, &mut text)?;
            }
            Event::Entry(entry) => {
                let label = labels.next().expect("each entry has a label");
                let (label, curse) =
                    label.with_context(|| format!("cannot label {name}, {place}"))?;
                let plies = label.value.plies();
                let mut row = vec![
                    ("position", Cell::Position(entry.game.position())),
                    ("value", Cell::Wdl(label.value.wdl())),
                    (
                        "plies",
                        plies.map_or(Cell::Empty, |it| Cell::Number(it.into())),
                    ),
                    ("exact", Cell::Exact(label.is_exact)),
                ];
                row.extend(
                    args.moves
                        .then_some(("moves", Cell::Moves(&label.sound_moves))),
                );
                let word = curse.map(|it| it.to_string().replace(' ', "-"));
                if args.curse || args.json && curse.is_some() {
                    row.push(("curse", word.as_deref().map_or(Cell::Empty, Cell::Text)));
                } else if let Some(curse) = curse.filter(|_| !tally.has_told_of_curse) {
                    tally.has_told_of_curse = true;
                    tell(&format!(
                        "note: {name}, {place}: this draw is a {curse}; --curse adds a column that names each such draw"
                    ));
                }
                if std::mem::take(&mut tally.owes_rules) {
                    format.begin_under(entry.game.rules(), &mut text)?;
                }
                format.write_under(entry.game.rules(), &row, &mut text)?;
            }
        }
        tally.rows += u64::from(!matches!(event, Event::Note(_)));
        anyhow::Ok(())
    };
    let added = batch.iter().try_for_each(&mut add_row);
    io::stdout().write_all(&text)?;
    added
}

fn write_fault(
    format: RowFormat,
    place: Place,
    why: &str,
    columns: usize,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    let place = place.to_string();
    let mut row = vec![("place", Cell::Text(&place))];
    match format {
        RowFormat::Json => row.push(("error", Cell::Text(why))),
        RowFormat::Tabs => {
            row.push(("value", Cell::Text("error")));
            row.resize(columns, ("", Cell::Empty));
        }
    }
    format.write(&row, text)
}
