//! The flags that name engines and their limits.

use std::collections::HashSet;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches};

use super::engine_words;
use super::engine_words::{MAX_DEPTH, MAX_NODES, parse_engine, parse_shared};
use crate::arena::{ClockSetting, EngineSpec, MAX_MILLISECONDS, TimeControl};
use crate::cli::flags::SearchFlags;

const ENGINE_HELP: &str = "\
An engine, as KEY=VALUE words

cmd=PATH           the program
name=NAME          its name in results [default: the program's, numbered if taken]
proto=DIALECT      uci, ugi, gbgp or sanmill [default: uci]
args='WORD...'     its arguments, split as a shell does
dir=PATH           the folder that it runs in, and that cmd starts from
option.NAME=VALUE  an option to set
tc=, movetime=, depth=, nodes=, margin=, timeout=
                   its own values for these flags";

/// Every `--engine`, with `--each`. Clap's derive cannot keep each one's words apart.
pub(in crate::cli) struct EngineLineUp(pub(in crate::cli) Vec<EngineSpec>);

impl clap::Args for EngineLineUp {
    fn augment_args(command: clap::Command) -> clap::Command {
        let keys = |name| {
            let flag = Arg::new(name).long(name).value_name("KEY=VALUE");
            flag.num_args(1..).action(ArgAction::Append)
        };
        let help = "An engine: cmd=PATH [name=NAME] [proto=uci|ugi|gbgp|sanmill] [args=...] [option.NAME=VALUE]";
        let engine = keys("engine").help(help).long_help(ENGINE_HELP);
        let help = "Keys of --engine for every engine that does not set them itself";
        command.args([engine.required(true), keys("each").help(help)])
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineLineUp {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine");
        let refusal = |why| clap::Error::raw(ErrorKind::ValueValidation, why);
        let each = matches.get_many::<String>("each").into_iter().flatten();
        let shared = parse_shared(each.map(String::as_str));
        let shared = shared.map_err(|why| refusal(format!("--each: {why}")))?;
        let (mut specs, mut unnamed) = (Vec::new(), Vec::new());
        for (index, words) in engines.into_iter().flatten().enumerate() {
            let words = words.map(String::as_str);
            let is_name = |word: &str| word.to_ascii_lowercase().starts_with("name=");
            unnamed.extend((!words.clone().any(is_name)).then_some(index));
            let refusal = |why| refusal(format!("--engine number {}: {why}", index + 1));
            specs.push(parse_engine(&shared, words).map_err(refusal)?);
        }
        number_equal_names(&mut specs, &unnamed);
        Ok(Self(specs))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

/// The engines at `unnamed` are named after their programs. Equal names become `e`, `e-2`, `e-3`.
fn number_equal_names(specs: &mut [EngineSpec], unnamed: &[usize]) {
    let named = (0..specs.len()).filter(|index| !unnamed.contains(index));
    let mut taken: HashSet<_> = named.map(|index| specs[index].name.clone()).collect();
    for &index in unnamed {
        let name = &mut specs[index].name;
        let (stem, mut number) = (name.clone(), 1);
        while !taken.insert(name.clone()) {
            number += 1;
            *name = format!("{stem}-{number}");
        }
    }
}

/// The limits of engines that have none of their own.
#[derive(clap::Args)]
pub(in crate::cli) struct LimitFlags {
    /// A clock and an increment for each turn, in seconds: 10+0.1, 1:30+1, or 40/60 for each 40 turns
    #[arg(long, value_parser = ClockSetting::parse, conflicts_with = "movetime")]
    tc: Option<ClockSetting>,
    #[command(flatten)]
    search: SearchFlags,
    /// Milliseconds by which an engine may overstep its time [default: 200]
    #[arg(long, value_name = "MS", value_parser = engine_words::parse_margin)]
    margin: Option<u64>,
    /// Seconds that an engine may take to answer, or to show progress in an untimed search [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = engine_words::parse_timeout)]
    timeout: Option<u64>,
}

impl LimitFlags {
    pub(in crate::cli) fn apply_to(&self, engine: &mut EngineSpec) {
        engine.time_control = engine.time_control.or(TimeControl {
            tc: self.tc,
            // No search gets this far, and other engines may not read a greater number.
            movetime_ms: (self.search.movetime).map(|ms| MAX_MILLISECONDS.min(ms.into())),
            depth: self.search.depth.map(|plies| plies.min(MAX_DEPTH)),
            nodes: self.search.nodes.map(|nodes| nodes.min(MAX_NODES)),
        });
        engine.margin_ms = engine.margin_ms.or(self.margin);
        engine.timeout_ms = engine.timeout_ms.or(self.timeout);
    }
}
