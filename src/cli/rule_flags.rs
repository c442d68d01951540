//! `--rules` and `--rule`, for every subcommand that takes them.

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use mylly_rules::Rules;

/// The rules that the flags name, if any is given.
pub(super) struct RuleFlags(pub(super) Option<Rules>);

impl RuleFlags {
    pub(super) fn or_standard(&self) -> Rules {
        self.0.unwrap_or_default()
    }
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
