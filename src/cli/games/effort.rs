//! The flags that say how the engine thinks about one position.

use mylly_engine::Engine;
use mylly_engine::search::Limits;

use crate::cli::flags::{SearchFlags, TableFlags};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct Effort {
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    tables: TableFlags,
}

impl Effort {
    pub(super) fn limits_or(&self, default: Limits) -> Limits {
        self.search.limits_or(default)
    }

    /// The value for the option `TablePath`, unless its default will do.
    pub(super) fn table_path(&self) -> Option<&str> {
        self.tables.table_path()
    }

    pub(super) fn engine(&self) -> anyhow::Result<Engine> {
        // The engine would play on without the tables, as it does where a file is damaged.
        if let Err(fault) = self.tables.open()
            && fault.is_of_other_tables()
        {
            return Err(fault.into());
        }
        let mut engine = Engine::with_users_files(mylly_host::native());
        if let Some(folder) = self.table_path() {
            engine.set_option("TablePath", folder)?;
        }
        Ok(engine)
    }
}
