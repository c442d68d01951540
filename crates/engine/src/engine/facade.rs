//! The engine as its callers see it.

use std::path::PathBuf;

use mylly_rules::util::options::{OptionError, same_name};
use mylly_rules::{Assessment, Game, Move, Rules, Score, Value};

use super::network_source::NetworkSource;
use super::thinking::Thinking;
use crate::eval::network::rules_to_judge;
use crate::eval::static_score;
use crate::oracle::{BuiltIn, Oracle};
use crate::platform::Platform;
use crate::search::{Control, Limits, Line, Report, Request, Searcher};
use crate::tables::{MoveValues, TableError, Tables};
use crate::{ENGINE_OPTIONS, Event, Options};

/// Chooses moves. It remembers what it learns from one search to the next. `mylly::Engine` wraps
/// it, and documents what they share.
pub struct Engine {
    pub platform: &'static dyn Platform,
    options: Options,
    /// Allocated on first need, so that starting is quick and a new `Hash` wastes nothing.
    searcher: Option<Searcher>,
    pub oracle: Oracle,
    /// Where the oracle's tables are opened again, when their files change.
    table_folder: Option<PathBuf>,
    networks: NetworkSource,
    /// The rules that the searcher's memory was learned under, for its network and for its moves,
    /// and how many files had arrived.
    learned_under: Option<([Rules; 2], u32)>,
}

impl Engine {
    /// An engine with the default options. It touches no file.
    pub fn new(platform: &'static dyn Platform) -> Self {
        Self {
            platform,
            options: Options::default(),
            searcher: None,
            oracle: Oracle::new(Some(platform.assets()), None),
            table_folder: None,
            networks: NetworkSource::built_in(platform),
            learned_under: None,
        }
    }

    /// An engine that uses the user's tables and networks, if he has made any.
    pub fn with_users_files(platform: &'static dyn Platform) -> Self {
        let options = Options::with_users_files(platform);
        let networks = NetworkSource::new(platform, &options.eval_file, None);
        Self {
            table_folder: options.table_path.clone(),
            networks: networks.unwrap_or_else(|_| NetworkSource::built_in(platform)),
            options,
            ..Self::new(platform)
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes options that name no file. Those that do go through [`Self::set_option`].
    pub fn configure(&mut self, change: impl FnOnce(&mut Options)) {
        let old = self.options.clone();
        change(&mut self.options);
        self.follow_options(&old);
    }

    /// Like [`Self::configure`], for an engine that is being made.
    pub fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        self.configure(change);
        self
    }

    fn follow_options(&mut self, old: &Options) {
        let options = &mut self.options;
        self.searcher
            .take_if(|it| it.hash_megabytes() != options.hash_megabytes);
        if let Some(searcher) = self
            .searcher
            .as_mut()
            .filter(|_| options.threads != old.threads)
        {
            searcher.set_threads(options.threads);
        }
        if options.own_book != old.own_book {
            self.oracle
                .set_assets(options.own_book.then(|| self.platform.assets()));
        }
        // Weak levels have an evaluation of their own, whose scores must not mix with others.
        if std::mem::take(&mut options.clear_hash) || options.skill != old.skill {
            self.forget();
        }
    }

    /// Sets an option of the protocol from its text, or changes nothing.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.set_option_under(None, name, value)
    }

    /// The same for a caller with `rules` in force, which a network's file must then know.
    pub fn set_option_under(
        &mut self,
        rules: Option<&Rules>,
        name: &str,
        value: &str,
    ) -> Result<(), OptionError> {
        let mut options = self.options.clone();
        ENGINE_OPTIONS.set(&mut options, name, value)?;
        if options.hash_megabytes != self.options.hash_megabytes {
            self.check_hash_fits(options.hash_megabytes)?;
            self.searcher = None;
            provide(&mut self.searcher, self.platform, &options)?;
        }
        if same_name(name, "TablePath") {
            let tables = options
                .table_path
                .as_ref()
                .map(|it| self.platform.open_tables(it));
            let refusal = |error| OptionError(format!("option TablePath: {error}"));
            self.oracle
                .set_tables(tables.transpose().map_err(refusal)?.flatten());
            self.table_folder = options.table_path.clone();
            options.clear_hash = true;
        } else if same_name(name, "EvalFile") {
            self.networks = NetworkSource::new(self.platform, &options.eval_file, rules)?;
            options.clear_hash = true;
        }
        self.configure(|it| *it = options);
        Ok(())
    }

    /// The system would grant more memory than is free, and then kill the process for using it.
    fn check_hash_fits(&self, megabytes: usize) -> Result<(), OptionError> {
        let held = self.searcher.as_ref().map_or(0, Searcher::hash_megabytes);
        match self
            .platform
            .free_bytes()
            .map(|bytes| (bytes >> 20) + held as u64)
        {
            Some(free) if megabytes as u64 > free => Err(OptionError(format!(
                "option Hash asks for {megabytes} MB, and only {free} MB are free"
            ))),
            _ => Ok(()),
        }
    }

    /// Plays from these tables, in place of those that `TablePath` names.
    pub fn set_tables(&mut self, tables: Option<Tables>) {
        self.table_folder = tables.as_ref().map(|it| it.folder.clone());
        self.oracle.set_tables(tables);
        self.forget();
    }

    /// Brings the oracle up to date with the tables' files, which a solve may have changed.
    pub fn refresh_tables(&mut self) -> Result<(), TableError> {
        if self.oracle.tables().is_some_and(|it| (it.is_stale)()) {
            self.oracle.set_tables(None);
        }
        if let (None, Some(folder)) = (self.oracle.tables(), &self.table_folder)
            && let Some(tables) = self.platform.open_tables(folder)?
        {
            self.oracle.set_tables(Some(tables));
        }
        Ok(())
    }

    /// Forgets what earlier searches learned, as before a new game.
    pub fn forget(&mut self) {
        if let (Some(searcher), Some(_)) = (&mut self.searcher, self.learned_under.take()) {
            searcher.clear();
        }
    }

    /// Searches until one of `limits` is reached. Give at least one, or it never returns.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Control::default(), |_| {})
    }

    /// Like [`Engine::search`], but reports as it goes, and can be stopped from another thread.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_event: impl FnMut(Event<'_>),
    ) -> Report {
        let report = self.think(game, limits, control, &mut on_event);
        for fault in &report.faults {
            on_event(Event::Fault(fault));
        }
        let pondering = || limits.ponder && !control.is_ponder_hit();
        // A bare request in a finished game has nothing to wait for.
        let endless = limits.infinite || limits.is_endless() && game.outcome().is_none();
        let is_held = || !control.is_stopped() && (endless || pondering());
        if is_held() {
            self.platform.sleep_while(control, &is_held);
        }
        report
    }

    /// The static evaluation, with no search, seen from the side to move.
    pub fn evaluate(&self, game: &Game) -> Score {
        self.assess(game).score()
    }

    fn assess(&self, game: &Game) -> Assessment {
        let (network, game) = (self.networks.for_game(game), &*game.simplified());
        let estimate = static_score(game.position(), game.rules(), network.as_ref());
        Value::at_end_of(game).map_or(Assessment::Estimate(estimate), Assessment::Exact)
    }

    /// The exact values of the position and its moves, as far as the tables and what is built in
    /// prove them, with the game's count of quiet plies and its repetitions.
    pub fn probe(&mut self, game: &Game) -> Result<MoveValues, TableError> {
        self.refresh_tables()?;
        self.oracle.move_values(game)
    }

    /// Does now whatever the first search would otherwise do on its clock. Returns the faults.
    pub fn prepare(&mut self, rules: &Rules) -> Vec<String> {
        if self.options.own_book {
            // This unpacks the books, which the assets then keep.
            BuiltIn::under(self.platform.assets(), rules, 0);
        }
        let mut faults = self.networks.prepare(rules);
        let refusal = provide(&mut self.searcher, self.platform, &self.options).err();
        faults.extend(refusal.map(|refusal| refusal.to_string()));
        faults
    }

    fn think(
        &mut self,
        whole_game: &Game,
        limits: &Limits,
        control: &Control,
        on_event: &mut dyn FnMut(Event<'_>),
    ) -> Report {
        let (started, game) = (self.platform.now(), &*whole_game.simplified());
        let moves = self.candidates(game, limits);
        let Some(&first) = moves.first() else {
            return Report::default();
        };
        let rules = [rules_to_judge(whole_game), *game.rules()];
        let conditions = Some((rules, self.platform.assets().arrivals()));
        if self.learned_under != conditions {
            self.forget();
        }
        self.learned_under = conditions;
        for fault in self.networks.prepare(&rules[0]) {
            on_event(Event::Fault(&fault));
        }
        if let Err(error) = self.refresh_tables() {
            on_event(Event::Fault(&error.to_string()));
        }
        let searcher = match provide(&mut self.searcher, self.platform, &self.options) {
            Ok(searcher) => searcher,
            Err(error) => {
                on_event(Event::Fault(&error.to_string()));
                let lines = vec![Line {
                    assessment: self.assess(whole_game),
                    moves: vec![first],
                }];
                return Report {
                    lines,
                    ..Report::default()
                };
            }
        };
        let tables = self.oracle.tables().cloned();
        let options = &self.options;
        let request = Request {
            started,
            overhead: options.move_overhead,
            line_count: options.line_count,
            network: self.networks.for_game(whole_game),
            tables: tables.as_ref(),
            ..Request::new(game, &moves, limits, control)
        };
        Thinking {
            options,
            searcher,
            readers: self.oracle.readers(game),
            request,
            on_event,
        }
        .run()
    }

    /// The moves to choose among, in the order that breaks ties.
    fn candidates(&self, game: &Game, limits: &Limits) -> Vec<Move> {
        let mut moves = game.legal_moves();
        let wanted = |turn: &Move| limits.search_moves.iter().any(|m| m.same_turn(*turn));
        if moves.iter().any(wanted) {
            moves.retain(wanted);
        }
        self.options.shuffled(game, moves)
    }
}

/// The searcher in `slot`, which is allocated if it is empty.
fn provide<'a>(
    slot: &'a mut Option<Searcher>,
    platform: &'static dyn Platform,
    options: &Options,
) -> Result<&'a mut Searcher, OptionError> {
    let megabytes = options.hash_megabytes;
    let searcher = slot
        .take()
        .map_or_else(|| Searcher::new(platform, megabytes, options.threads), Ok);
    let refusal = |error| OptionError(format!("option Hash cannot get {megabytes} MB: {error}"));
    Ok(slot.insert(searcher.map_err(refusal)?))
}
