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

#[derive(Default)]
pub(super) struct NetworkSource {
    /// Whether `EvalFile` asks for the classical evaluation.
    is_off: bool,
    named: Option<(PathBuf, Network)>,
    places: Vec<Place>,
    /// The faults that the user has been told of.
    told: HashSet<String>,
}

impl NetworkSource {
    /// Follows the option. A file must know the `rules` in force, if there are any.
    pub(super) fn new(choice: &EvalFile, rules: Option<&Rules>) -> Result<Self, OptionError> {
        let mut source = Self::without_file(choice);
        if let EvalFile::At(path) = choice {
            let refusal = |error| OptionError(format!("option EvalFile: {}", tell(path, &error)));
            source.named = Some((path.clone(), load_for(path, rules).map_err(refusal)?));
        } else if *choice == EvalFile::Trained && !Network::has_trained_files() {
            let why =
                "option EvalFile: there is no trained network (see mylly train and MYLLY_NETWORKS)";
            return Err(OptionError(why.to_owned()));
        }
        Ok(source)
    }

    /// The same but for the file that `choice` may name, so that it cannot fail.
    pub(super) fn without_file(choice: &EvalFile) -> Self {
        let place = |preset| {
            Some(Place {
                preset,
                path: Network::default_path(preset)?,
                content: OnceLock::new(),
            })
        };
        Self {
            is_off: *choice == EvalFile::None,
            places: match choice {
                EvalFile::Trained => Preset::all().filter_map(place).collect(),
                _ => Vec::new(),
            },
            ..Self::default()
        }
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
        if self.is_off {
            return None;
        }
        let place = self.places.iter().find(|place| place.preset == preset);
        let own = place.into_iter().map(|Place { path, content, .. }| {
            (path, content.get_or_init(|| Network::load(path)).as_ref())
        });
        let named = self.named.iter().map(|(path, network)| (path, Ok(network)));
        for (path, content) in named.chain(own) {
            let why = match content {
                Ok(network) => match network.under(preset, Level::best()) {
                    Some(evaluator) => return Some(evaluator),
                    // Such a file has always served `standard` alone, without a word.
                    None if matches!(network, Network::VersionOne(_)) => continue,
                    None => tell(path, &network.mismatch(&Rules::of(preset.rules))),
                },
                Err(NetworkError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {
                    continue;
                }
                Err(error) => tell(path, error),
            };
            on_fault(format!("a network is passed over: {why}"));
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
