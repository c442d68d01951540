//! Finds the network for a game: the one that `EvalFile` names, the user's own, or the built-in one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use mylly_rules::util::cpu::Level;
use mylly_rules::util::options::OptionError;
use mylly_rules::{Game, Preset, Rules};

use super::options::{EvalFile, show_path};
use crate::eval::network::{
    Network, NetworkError, NetworkEval, knows_hands, nearest_preset, rules_to_judge,
};
use crate::platform::Platform;

/// A file's name, and what reading it gave.
type NetworkFile = (PathBuf, Result<Network, NetworkError>);

/// What [`EvalFile`] asks for, with the files that it has led to.
enum NetworkChoice {
    BuiltIn,
    /// What `mylly train` has left for each preset is read when it is first needed.
    Trained(Vec<(Preset, OnceLock<Option<NetworkFile>>)>),
    Classical,
    Named(Box<NetworkFile>),
}

pub(super) struct NetworkSource {
    platform: &'static dyn Platform,
    choice: NetworkChoice,
    /// The faults that the user has been told of.
    told: HashSet<String>,
}

impl NetworkSource {
    pub(super) fn built_in(platform: &'static dyn Platform) -> Self {
        Self {
            platform,
            choice: NetworkChoice::BuiltIn,
            told: HashSet::new(),
        }
    }

    /// Follows the option. A file must know the `rules` in force, if there are any.
    pub(super) fn new(
        platform: &'static dyn Platform,
        option: &EvalFile,
        rules: Option<&Rules>,
    ) -> Result<Self, OptionError> {
        let refusal = |why: &str| OptionError(format!("option EvalFile: {why}"));
        let choice = match option {
            EvalFile::BuiltIn => NetworkChoice::BuiltIn,
            EvalFile::Trained if Preset::all().any(|it| platform.trained_network(it).is_some()) => {
                NetworkChoice::Trained(Preset::all().map(|it| (it, OnceLock::new())).collect())
            }
            EvalFile::Trained => {
                let why = "there is no trained network (see mylly train and MYLLY_NETWORKS)";
                return Err(refusal(why));
            }
            EvalFile::None => NetworkChoice::Classical,
            EvalFile::At(path) => {
                let network = platform
                    .read_network(path)
                    .and_then(|it| knowing(it, rules));
                let network = network.map_err(|error| refusal(&tell(path, &error)))?;
                NetworkChoice::Named(Box::new((path.clone(), Ok(network))))
            }
        };
        Ok(Self {
            choice,
            ..Self::built_in(platform)
        })
    }

    /// `None` where the classical evaluation serves. The game must have the rules that it began
    /// with, and not those that it has been simplified to.
    pub(super) fn for_game(&self, game: &Game) -> Option<NetworkEval<'_>> {
        let (preset, network) = self.find(&rules_to_judge(game), &mut |_| {})?;
        (network.under(preset, Level::best())).filter(|_| knows_hands(preset, game))
    }

    /// Reads what `rules` need. Returns why a file is passed over, unless that was told before.
    pub(super) fn prepare(&mut self, rules: &Rules) -> Vec<String> {
        let mut faults = Vec::new();
        self.find(rules, &mut |fault| faults.push(fault));
        faults.retain(|fault| self.told.insert(fault.clone()));
        faults
    }

    fn find(&self, rules: &Rules, on_fault: &mut dyn FnMut(String)) -> Option<(Preset, &Network)> {
        let preset = nearest_preset(rules)?;
        let read = || {
            let path = self.platform.trained_network(preset)?;
            Some((path.clone(), self.platform.read_network(&path)))
        };
        let file = match &self.choice {
            NetworkChoice::Classical => return None,
            NetworkChoice::BuiltIn => None,
            NetworkChoice::Named(file) => Some(&**file),
            NetworkChoice::Trained(files) => {
                let file = files.iter().find(|(known, _)| *known == preset);
                file.and_then(|(_, file)| file.get_or_init(read).as_ref())
            }
        };
        let mut pass_over = |path: &Path, error: &NetworkError| {
            on_fault(format!("a network is passed over: {}", tell(path, error)))
        };
        match file {
            Some((path, Ok(network))) => match network.preset_for(rules) {
                Some(preset) => return Some((preset, network)),
                None => pass_over(path, &network.mismatch(rules)),
            },
            Some((path, Err(error))) => pass_over(path, error),
            None => {}
        }
        Some((preset, self.platform.assets().network(preset)?))
    }
}

/// `network`, unless there are `rules` that it does not know.
fn knowing(network: Network, rules: Option<&Rules>) -> Result<Network, NetworkError> {
    match rules {
        Some(rules) if network.preset_for(rules).is_none() => Err(network.mismatch(rules)),
        _ => Ok(network),
    }
}

fn tell(path: &Path, error: &NetworkError) -> String {
    format!("{}: {error}", show_path(Some(path)))
}
