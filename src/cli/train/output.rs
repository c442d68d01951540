//! Where `mylly train` leaves its network.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mylly_engine::eval::network::weights::Weights;
use mylly_engine::tables::Tables;
use mylly_host::files::{Channel, Replacement, is_taken, write_numbered};
use mylly_host::outputs::check_output;
use mylly_rules::Preset;
use mylly_rules::util::cpu::Level;
use mylly_rules::util::text::printable;
use mylly_solver::train::{TrainingPlan, trial};

use crate::cli::streams::tell;

pub(super) struct Output {
    path: PathBuf,
    /// Whether the engine takes the network there unasked, under these rules or others.
    is_installed: bool,
    force: bool,
}

impl Output {
    /// Tries the file now, so that a fault is found before an hour's work.
    pub(super) fn new(out: Option<PathBuf>, preset: Preset, force: bool) -> anyhow::Result<Self> {
        let is_named = out.is_some();
        let path = out
            .or_else(|| mylly_host::networks::default_path(preset))
            .context(
                "there is no default folder for networks (see MYLLY_NETWORKS), so give --out",
            )?;
        let is_it = |usual| Channel::Path(usual).is_same_file(&Channel::Path(path.clone()));
        let output = Self {
            is_installed: Preset::all()
                .filter_map(mylly_host::networks::default_path)
                .any(is_it),
            path,
            force,
        };
        let try_it = || {
            ensure!(!output.path.is_dir(), "it is a folder");
            if let (false, Some(folder)) = (is_named, output.path.parent()) {
                std::fs::create_dir_all(folder)?;
            }
            output.check()?;
            Ok(Replacement::begin(&output.path).map(drop)?)
        };
        try_it().with_context(|| output.failure())?;
        Ok(output)
    }

    /// Writes the network, under another name if it may not have this one.
    pub(super) fn write(
        &self,
        new: &Weights,
        tables: Option<&Tables>,
        plan: &TrainingPlan,
    ) -> anyhow::Result<()> {
        let is_accepted = self.accepts(new, tables, plan);
        // Only now is there a temporary file, and finishing it takes no longer than clearing it away.
        let _ = ctrlc::set_handler(|| {});
        // Even after an error the network is kept, since it may have taken hours.
        let written = match is_accepted {
            Ok(true) => self.replace(&new.to_bytes()),
            Ok(false) | Err(_) => self.set_aside(&new.to_bytes()),
        };
        written.with_context(|| self.failure())?;
        is_accepted.map(drop)
    }

    fn accepts(
        &self,
        new: &Weights,
        tables: Option<&Tables>,
        plan: &TrainingPlan,
    ) -> anyhow::Result<bool> {
        let is_accepted = self.force || !self.is_installed || self.passes(new, tables, plan)?;
        // Somebody may have written to the file during the work.
        self.check().with_context(|| self.failure())?;
        Ok(is_accepted)
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        if (self.is_installed || !self.force) && is_taken(&self.path) {
            let kept = self.write_beside("replaced", &std::fs::read(&self.path)?)?;
            tell(&format!("kept the earlier network as {}", shown(&kept)));
        }
        Replacement::of(&self.path, bytes)?.commit()?;
        tell(&format!("wrote {}", shown(&self.path)));
        Ok(())
    }

    fn set_aside(&self, bytes: &[u8]) -> io::Result<()> {
        let spare = self.write_beside("unused", bytes)?;
        let (path, spare) = (shown(&self.path), shown(&spare));
        tell(&format!(
            "did not install the network as {path}; it is in {spare}"
        ));
        Ok(())
    }

    /// Whether `new` beats the network that the engine would take now.
    fn passes(
        &self,
        new: &Weights,
        tables: Option<&Tables>,
        plan: &TrainingPlan,
    ) -> anyhow::Result<bool> {
        let (preset, level) = (plan.preset, Level::best());
        let installed = mylly_host::networks::read(&self.path).ok();
        let mut in_use = installed.iter().chain(mylly_host::ASSETS.network(preset));
        let old = in_use.find_map(|network| network.under(preset, level));
        let networks = [new.under(preset, level), old].map(|it| it.expect("it knows the rules"));
        let trial = trial(tables, plan, networks)?;
        let [new, old] = trial.losses;
        let verdict = match trial.is_better {
            true => "better",
            false => "not clearly better",
        };
        let measure = match preset.is_classic() {
            true => "held-out loss in new games",
            false => "share of the points lost in games between the two",
        };
        tell(&format!(
            "{measure} {new:.4}, which is {verdict} than the {old:.4} of the network in use"
        ));
        Ok(trial.is_better)
    }

    /// A network ends with its checksum, so one that loads is whole. It may have come from
    /// elsewhere, which is why it is kept when it is replaced.
    fn check(&self) -> io::Result<()> {
        check_output(&self.path, self.force, |old| {
            Ok(mylly_host::networks::read(old).is_ok())
        })
    }

    /// Writes a file such as `standard.replaced-1.net`, under the first number that is free.
    fn write_beside(&self, word: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let name = |number| self.path.with_extension(format!("{word}-{number}.net"));
        write_numbered(name, bytes)
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
