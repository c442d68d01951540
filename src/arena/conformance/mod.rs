//! Puts an engine through named steps, each in a fresh process, so that one failure spoils no other.

mod cases;
mod drills;
mod facts;
mod probes;
mod samples;
mod steps;

use mylly::Dialect;
use mylly::client::Client;
use mylly::protocol::Command;
use mylly_rules::Rules;
use probes::Failure;
use serde::Serialize;
use steps::{STEPS, Step};

use super::EngineSpec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
    /// The dialect or the rules do not define it.
    Skipped,
}

/// What an engine is to be used in. A GUI needs all that a match does, and more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Use {
    Match,
    Gui,
}

impl Use {
    /// The least that relies on `step`.
    fn needing(step: &Step, dialect: Dialect) -> Self {
        match step.match_needs_in.contains(&dialect) {
            true => Self::Match,
            false => Self::Gui,
        }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    pub(crate) name: &'static str,
    pub(crate) status: Status,
    #[serde(rename = "for")]
    pub(crate) needed_for: Use,
    /// What the step expects.
    pub(crate) expects: &'static str,
    /// Why it failed or was skipped.
    pub(crate) detail: Option<String>,
    pub(crate) exchange: Vec<String>,
}

pub(crate) fn step_names() -> impl Iterator<Item = &'static str> {
    STEPS.iter().map(|step| step.name)
}

/// Runs the `wanted` steps, or if there are none all that `purpose` needs, each as it is asked for.
pub(crate) fn examine(
    spec: &EngineSpec,
    rules: Rules,
    wanted: &[String],
    purpose: Use,
) -> impl Iterator<Item = Finding> {
    let mut examiner = Examiner {
        spec,
        rules,
        fails_greeting: false,
        is_mute: false,
    };
    let is_wanted = move |step: &&Step| match wanted {
        [] if Use::needing(step, spec.proto) > purpose => false,
        [] => step.name != steps::RULES || !rules.plays_like(&Rules::STANDARD),
        _ => wanted.iter().any(|name| name == step.name),
    };
    STEPS
        .iter()
        .filter(is_wanted)
        .map(move |step| examiner.run(step))
}

struct Examiner<'a> {
    spec: &'a EngineSpec,
    rules: Rules,
    /// Then later steps greet it without waiting for the answer.
    fails_greeting: bool,
    /// Whether it answers neither the greeting nor `isready`, so that waiting again is useless.
    is_mute: bool,
}

impl Examiner<'_> {
    fn run(&mut self, step: &Step) -> Finding {
        let mut exchange = Vec::new();
        let (status, detail) = if step.undefined_in.contains(&self.spec.proto) {
            let dialect = self.spec.proto.name();
            (Status::Skipped, Some(format!("not defined in {dialect}")))
        } else if self.is_mute {
            let why = "not tried, since it answers neither the greeting nor isready";
            (Status::Failed, Some(why.to_owned()))
        } else {
            match self.attempt(step, &mut exchange) {
                Ok(()) => (Status::Passed, None),
                Err(Failure::Failed(why)) => (Status::Failed, Some(why)),
                Err(Failure::Skipped(why)) => (Status::Skipped, Some(why.to_owned())),
                Err(Failure::NoSample) => (
                    Status::Skipped,
                    Some("these rules hardly ever come to that".to_owned()),
                ),
            }
        };
        if status == Status::Failed {
            self.is_mute |= self.fails_greeting && step.name == steps::IS_READY;
            self.fails_greeting |= step.name == steps::GREETING;
        }
        Finding {
            name: step.name,
            status,
            needed_for: Use::needing(step, self.spec.proto),
            expects: step.expects,
            detail,
            exchange,
        }
    }

    fn attempt(&self, step: &Step, exchange: &mut Vec<String>) -> Result<(), Failure> {
        let mut config = self.spec.config();
        config.keeps_own_limits = true;
        // A slow engine should fail the steps about time, and not all the others too.
        if !step.is_about_time {
            let timeout = config.timeout;
            config = config.margin(timeout);
        }
        let mut client = Client::spawn(&config, self.rules)?;
        let ending = (self.prepare(step, &mut client)).and_then(|()| (step.run)(&mut client));
        *exchange = client.connection.process.transcript.lines();
        ending
    }

    fn prepare(&self, step: &Step, client: &mut Client) -> Result<(), Failure> {
        if step.name == steps::GREETING {
            return Ok(());
        } else if self.fails_greeting {
            client.connection.send(&[Command::Greet(self.spec.proto)])?;
        } else {
            client.greet()?;
        }
        if step.name != steps::IS_READY {
            client.configure()?;
            client.new_game()?;
        }
        client.connection.process.transcript.clear();
        Ok(())
    }
}
