//! Flags that several subcommands share.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use mylly_engine::search::Limits;
use mylly_engine::tables::{TableError, Tables};
use mylly_engine::{NO_TEXT, read_path};
use mylly_rules::Rules;

pub(super) fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.with_context(|| format!("cannot start {threads} threads"))
    }
}

/// The limits of one search.
#[derive(Clone, clap::Args)]
pub(super) struct SearchFlags {
    /// Think this many milliseconds about a position
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) movetime: Option<u32>,
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
}

impl SearchFlags {
    pub(super) fn limits_or(&self, default: Limits) -> Limits {
        let limits = Limits {
            move_time: self.movetime.map(|ms| Duration::from_millis(ms.into())),
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        };
        if limits.has_limit() { limits } else { default }
    }
}

/// Which tables to use, for commands that can do without.
#[derive(Clone, clap::Args)]
pub(super) struct TableFlags {
    /// The folder of tables [default: where `mylly solve` writes]
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,
    /// Use only the search and what is built in
    #[arg(long, conflicts_with = "tables")]
    pub(super) no_tables: bool,
}

impl TableFlags {
    /// The value for the option `TablePath`, unless its default will do.
    pub(super) fn table_path(&self) -> Option<&str> {
        self.tables.as_deref().or(self.no_tables.then_some(NO_TEXT))
    }

    /// A folder that is named must hold tables. The default one may be empty.
    pub(super) fn open(&self) -> Result<Option<Tables>, TableError> {
        let folder = match self.table_path() {
            Some(named) => read_path(named),
            None => mylly_host::tables::default_folder()
                .filter(|folder| mylly_host::tables::exist_in(folder)),
        };
        folder.map(mylly_host::tables::open).transpose()
    }
}

/// The rules that `--rules` and `--rule` name, if either is given.
pub(super) struct RuleFlags(pub(super) Option<Rules>);

impl RuleFlags {
    pub(super) fn or_standard(&self) -> Rules {
        self.0.unwrap_or_default()
    }
}

/// The flags that name `rules`, for a message that suggests a command.
pub(super) fn flags_of(rules: impl std::fmt::Display) -> String {
    format!("--rules {}", rules.to_string().replace(' ', " --rule "))
}

impl clap::Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        let preset = Arg::new("rules")
            .long("rules")
            .value_name("RULES")
            .help("The preset to play by [default: standard]")
            .value_parser(PossibleValuesParser::new(Rules::presets()))
            .ignore_case(true);
        let switch = Arg::new("rule")
            .long("rule")
            .value_name("NAME=VALUE")
            .help(
                "Change one switch of those rules, as in Flying=false; may be given several times",
            )
            .action(ArgAction::Append);
        command.args([preset, switch])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let preset = matches
            .get_one::<String>("rules")
            .and_then(|name| Rules::preset(name));
        let Some(mut changes) = matches.get_many::<String>("rule") else {
            return Ok(Self(preset));
        };
        let mut rules = preset.unwrap_or_default();
        let changed = changes.try_for_each(|change| rules.assign(change));
        match changed.and_then(|()| rules.playable()) {
            Ok(rules) => Ok(Self(Some(rules))),
            Err(why) => Err(clap::Error::raw(
                ErrorKind::InvalidValue,
                format!("--rule: {why}"),
            )),
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
