//! An engine in a running match: starts its processes, and sees that they are all one program.

use std::sync::Arc;
use std::time::Duration;

use mylly::client::{Client, ClientConfig, ClientError, FaultKind, PauseWatch};
use mylly_engine::search::Control;
use mylly_rules::Rules;
use mylly_rules::util::text::printable;

use super::build::{Build, Snapshot};
use super::programs::HOW_TO_OVERRIDE;
use super::{ArenaError, Conventions, EngineSpec};

/// The time for a signal to reach us. A scheduler ends a job by signalling all its processes, and
/// an engine may get its signal first. Our threads may also run on after a pause before its signal
/// is handled. So a fault counts as the engine's only after this long.
pub(super) const SIGNAL_GRACE: Duration = Duration::from_millis(100);

/// An engine's process between games, or how it failed to get ready for the next one.
pub(super) type ClientSlot = Option<Result<Client, ClientError>>;

pub(super) struct Entrant {
    pub(super) name: String,
    /// The build that its first process ran.
    pub(super) build: Build,
    config: ClientConfig,
    snapshot: Snapshot,
    rules: Rules,
}

impl Entrant {
    /// Starts the first process. No answer to the greeting is an error. Any later fault costs it a game.
    pub(super) fn enter(
        spec: &EngineSpec,
        rules: Rules,
        conventions: Conventions,
        stop: &Arc<Control>,
    ) -> Result<(Self, ClientSlot), ArenaError> {
        let config = spec.match_config(conventions).interrupt(stop.clone());
        let (name, mut snapshot) = (spec.name.clone(), Snapshot::take(spec, &config.program));
        let started = loop {
            let pauses = PauseWatch::begin();
            let started = Client::start(&config, rules);
            if !matches!(started, Err(ClientError::Fault(_))) {
                break started;
            }
            std::thread::sleep(SIGNAL_GRACE);
            if !pauses.saw_one() {
                break started;
            }
        };
        let started = match started {
            Err(ClientError::Fault(mut fault)) if fault.kind == FaultKind::NoStart => {
                fault.detail = format!("{:?} never started: {}", spec.cmd, fault.detail);
                let cause = ClientError::Fault(fault);
                return Err(ArenaError::Engine { name, cause });
            }
            Ok(_) | Err(ClientError::Fault(_)) => started,
            Err(cause) => return Err(ArenaError::Engine { name, cause }),
        };
        let is_unknown = |name: &str| started.as_ref().is_ok_and(|it| !it.has_option(name));
        for (option, _) in spec.options.iter().filter(|(name, _)| is_unknown(name)) {
            let option = printable(option);
            log::warn!("engine {name} does not list the option {option}, and may ignore it");
        }
        if spec.is_outside_dir(&config.program) {
            let cmd = &spec.cmd;
            log::warn!("engine {name} runs {cmd:?} from the current folder, not from its dir");
        }
        let entrant = Self {
            build: snapshot.first_build(&spec.cmd, started.as_ref().ok().and_then(Client::name)),
            name,
            config,
            snapshot,
            rules,
        };
        Ok((entrant, Some(started)))
    }

    /// Starts another process, as after a forfeit. By then the program may have been rebuilt.
    pub(super) fn start(&self, may_change: bool) -> Result<Client, ClientError> {
        let started = Client::start(&self.config, self.rules);
        let id_name = started.as_ref().ok().and_then(Client::name);
        match self.build.difference(&self.snapshot.later_build(id_name)) {
            Some(difference) if !may_change => Err(ClientError::CannotRun(format!(
                "it has changed during the match: {difference}; {HOW_TO_OVERRIDE}"
            ))),
            _ => started,
        }
    }
}
