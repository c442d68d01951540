//! Every request that the page can make. None names a program, a file or an engine's option.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::advice::advise;
use super::engines::Engines;
use super::library::{Given, Library, read_file};
use super::line::{Line, Snapshot};
use super::outlet::{Outcome, Outlet, lock};
use super::play::{Action, Playing, Table, Terms};
use super::review::Reviewer;
use super::sheet::{Reading, read_one, sheet};
use super::studies::Studies;
use super::training::puzzle;
use crate::analysis::Analyst;
use crate::arena::EngineSpec;
use crate::notation::read_position;
use crate::play::{MAX_LEVEL, Shelf, as_text, explain_rules, latest_game};
use crate::records::{GameResult, Record, RecordFormat};
use crate::rules::{Game, Rules};
use crate::search::Limits;
use crate::tables::Tablebase;
use crate::util::text::quoted;

/// What the command line decides.
pub(crate) struct Setup {
    /// mylly itself, and then the guests.
    pub(crate) engines: Vec<EngineSpec>,
    pub(crate) given: Given,
    /// For the first game, and for records that name none.
    pub(crate) rules: Option<Rules>,
    pub(crate) tables: Option<PathBuf>,
    pub(crate) play_limits: Limits,
    pub(crate) review_limits: Limits,
    pub(crate) analyst: Analyst,
}

pub(crate) struct Gui {
    engines: Arc<Engines>,
    table: Arc<Table>,
    library: Library,
    studies: Mutex<Studies>,
    reviewer: Mutex<Reviewer>,
    rules: Option<Rules>,
    tables: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deed {
    version: u64,
    action: Action,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Paste {
    text: String,
    /// Those of the board, for a bare position.
    rules: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keeping {
    ticket: Option<u64>,
    /// The text of a sheet.
    sheet: String,
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Outcome<T> {
    Ok(serde_json::from_slice(body)?)
}

impl Gui {
    /// Goes on with the game that was played last, unless it is over or has other rules than asked.
    pub(crate) fn open(setup: Setup) -> std::io::Result<Self> {
        let engines = Arc::new(Engines::new(setup.engines));
        let latest = latest_game().and_then(|file| Some((read_file(&file).ok()?, file)));
        let goes_on = |record: &Record| {
            record.result == GameResult::Unfinished
                && setup.rules.is_none_or(|it| it == *record.rules())
        };
        let playing = match latest.filter(|(record, _)| goes_on(record)) {
            Some((record, file)) => Playing::resumed(&engines, file, record),
            None => Playing::first(&engines, Game::new(setup.rules.unwrap_or_default())),
        };
        let seed = RandomState::new().hash_one(0);
        Ok(Self {
            table: Table::open(engines.clone(), setup.play_limits, seed, playing)?,
            engines,
            library: Library::new(setup.given),
            studies: Mutex::default(),
            reviewer: Mutex::new(Reviewer::new(setup.analyst, setup.review_limits)),
            rules: setup.rules,
            tables: setup.tables,
        })
    }

    /// Runs `work` while nothing is being saved.
    pub(crate) fn between_savings(&self, work: impl FnOnce()) {
        let _studies = lock(&self.studies);
        self.table.between_moves(work);
    }

    pub(super) fn answer(&self, name: &str, body: &[u8], outlet: &Outlet) -> Outcome {
        let (table, engines) = (&self.table, &self.engines);
        match name {
            "hello" => outlet.send(&self.hello()),
            "rules" => outlet.send(&explain_rules(&read::<String>(body)?.parse()?)),
            "state" => outlet.send(&Snapshot::of(&read::<Line>(body)?.game()?)),
            "advise" => advise(engines, &read(body)?, outlet)?,

            "follow" => table.follow(outlet),
            "act" => {
                let Deed { version, action } = read(body)?;
                outlet.send(&table.act(version, &action)?);
            }
            "begin" => {
                let terms: Terms = read(body)?;
                outlet.send(&table.replace(None, || Playing::on_terms(engines, &terms))?);
            }
            "resume" => {
                let file = self.library.file(Shelf::Games, &read::<String>(body)?)?;
                let resumed = || Ok(Playing::resumed(engines, file.clone(), read_file(&file)?));
                outlet.send(&table.replace(Some(&file), resumed)?);
            }
            "played" => outlet.send(&sheet(&table.record())?),

            "library" => outlet.send(&self.library.list()),
            "open" => outlet.send(&sheet(&self.library.open(&read::<String>(body)?)?)?),
            "upload" => outlet.send(&Reading::of(body, self.rules)?),
            "paste" => outlet.send(&self.paste(&read(body)?)?),
            "pgn" => {
                let text = as_text(&read_one(body)?, RecordFormat::Pgn);
                outlet.send(&String::from_utf8_lossy(&text));
            }
            "study" => outlet.send(&Studies::latest().as_ref().map(sheet).transpose()?),
            "keep" => {
                let Keeping { ticket, sheet } = read(body)?;
                let record = read_one(sheet.as_bytes())?;
                let ticket = lock(&self.studies).keep(ticket, &record)?;
                outlet.send(&ticket);
            }

            "review" => lock(&self.reviewer).review(body, outlet)?,
            "puzzle" => outlet.send(&puzzle(self.tables.as_deref(), &read(body)?)?),
            _ => return Err(format!("there is no request {}", quoted(name)).into()),
        }
        Ok(())
    }

    fn hello(&self) -> Value {
        let classic = (Rules::PRESETS.iter()).filter(|(_, rules)| rules.as_classic().is_some());
        json!({
            "engines": Vec::from_iter(self.engines.specs.iter().map(|spec| &spec.name)),
            "presets": Vec::from_iter(Rules::presets()),
            "solvable": Vec::from_iter(classic.map(|(name, _)| name)),
            "levels": MAX_LEVEL,
            "rules": self.rules.unwrap_or_default().to_string(),
            "tables": self.tables.as_deref().is_some_and(Tablebase::is_in),
            "given": self.library.given_count(),
        })
    }

    fn paste(&self, Paste { text, rules }: &Paste) -> Outcome<Reading> {
        let rules = rules.parse()?;
        let Ok(position) = read_position(text.trim(), &rules) else {
            return Reading::of(text.as_bytes(), self.rules);
        };
        let record = Record::new(Game::from_position(position, rules)?);
        let mut reading = Reading::default();
        reading.games.push(sheet(&record)?);
        Ok(reading)
    }
}
