//! Finds the network for a game: the one that `EvalFile` names, the user's own, or the built-in one.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::options::{EvalFile, show_path};
use crate::eval::network::{Network, NetworkError, NetworkEval, nearest_preset, trained_preset};
use crate::rules::{Game, Preset, Rules};
use crate::util::cpu::Level;
use crate::util::options::OptionError;

/// Where `mylly train` leaves a network for one set of rules. It is read when first needed.
struct Place {
    preset: Preset,
    path: PathBuf,
    content: OnceLock<Result<Network, NetworkError>>,
}

/// What [`EvalFile`] asks for, with the files that it has led to.
#[derive(Default)]
enum Choice {
    #[default]
    BuiltIn,
    Trained(Vec<Place>),
    Classical,
    Named(PathBuf, Box<Network>),
}

#[derive(Default)]
pub(super) struct NetworkSource {
    choice: Choice,
    /// The faults that the user has been told of.
    told: HashSet<String>,
}

impl NetworkSource {
    /// Follows the option. A file must know the `rules` in force, if there are any.
    pub(super) fn new(option: &EvalFile, rules: Option<&Rules>) -> Result<Self, OptionError> {
        let refusal = |why: &str| OptionError(format!("option EvalFile: {why}"));
        Ok(match option {
            EvalFile::BuiltIn => Self::default(),
            EvalFile::Trained if Network::has_trained_files() => Self::trained(),
            EvalFile::Trained => {
                let why = "there is no trained network (see mylly train and MYLLY_NETWORKS)";
                return Err(refusal(why));
            }
            EvalFile::None => Self::of(Choice::Classical),
            EvalFile::At(path) => {
                let network =
                    load_for(path, rules).map_err(|error| refusal(&tell(path, &error)))?;
                Self::of(Choice::Named(path.clone(), Box::new(network)))
            }
        })
    }

    pub(super) fn trained() -> Self {
        let place = |preset| {
            Some(Place {
                preset,
                path: Network::default_path(preset)?,
                content: OnceLock::new(),
            })
        };
        Self::of(Choice::Trained(Preset::all().filter_map(place).collect()))
    }

    fn of(choice: Choice) -> Self {
        let told = HashSet::new();
        Self { choice, told }
    }

    /// `None` where the classical evaluation serves.
    pub(super) fn for_game(&self, game: &Game) -> Option<NetworkEval<'_>> {
        self.find(trained_preset(game)?, &mut |_| {})
    }

    /// Reads what `rules` need. Returns why a file is passed over, unless that was told before.
    pub(super) fn prepare(&mut self, rules: &Rules) -> Vec<String> {
        let mut faults = Vec::new();
        if let Some(preset) = nearest_preset(rules) {
            self.find(preset, &mut |fault| faults.push(fault));
        }
        faults.retain(|fault| self.told.insert(fault.clone()));
        faults
    }

    fn find(&self, preset: Preset, on_fault: &mut dyn FnMut(String)) -> Option<NetworkEval<'_>> {
        let file = match &self.choice {
            Choice::Classical => return None,
            Choice::BuiltIn => None,
            Choice::Named(path, network) => Some((path, Ok(&**network))),
            Choice::Trained(places) => {
                let place = places.iter().find(|place| place.preset == preset);
                place.map(|Place { path, content, .. }| {
                    (path, content.get_or_init(|| Network::load(path)).as_ref())
                })
            }
        };
        let mut pass_over = |path: &Path, error: &NetworkError| {
            on_fault(format!("a network is passed over: {}", tell(path, error)))
        };
        match file {
            Some((path, Ok(network))) => match network.under(preset, Level::best()) {
                Some(evaluator) => return Some(evaluator),
                // Such a file has always served `standard` alone, without a word.
                None if matches!(network, Network::VersionOne(_)) => {}
                None => pass_over(path, &network.mismatch(&Rules::of(preset.rules))),
            },
            Some((_, Err(NetworkError::Unreadable(error))))
                if error.kind() == ErrorKind::NotFound => {}
            Some((path, Err(error))) => pass_over(path, error),
            None => {}
        }
        Network::built_in(preset)?.under(preset, Level::best())
    }
}

fn load_for(path: &Path, rules: Option<&Rules>) -> Result<Network, NetworkError> {
    let network = Network::load(path)?;
    let knows = |rules| nearest_preset(rules).is_some_and(|it| network.presets().contains(&it));
    match rules {
        // A file of version 1 could always be set under any rules, so it still can.
        Some(rules) if matches!(network, Network::Current(_)) && !knows(rules) => {
            Err(network.mismatch(rules))
        }
        _ => Ok(network),
    }
}

fn tell(path: &Path, error: &NetworkError) -> String {
    format!("{}: {error}", show_path(Some(path)))
}
