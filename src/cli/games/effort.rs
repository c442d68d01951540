//! The flags that say how the engine thinks about one position.

use std::time::Duration;

use crate::cli::flags::SearchFlags;
use crate::engine::Engine;
use crate::search::Limits;
use crate::util::options::OptionError;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct Effort {
    #[command(flatten)]
    search: SearchFlags,
    /// The folder of tables [default: where `mylly solve` writes]
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,
    /// Use only the search and what is built in
    #[arg(long, conflicts_with = "tables")]
    no_tables: bool,
}

impl Effort {
    pub(super) fn limits_or(&self, default: Limits) -> Limits {
        let limits = Limits {
            move_time: self
                .search
                .movetime
                .map(|ms| Duration::from_millis(ms.into())),
            depth: self.search.depth,
            nodes: self.search.nodes,
            ..Limits::default()
        };
        if limits.has_limit() { limits } else { default }
    }

    /// The value for the option `TablePath`, unless its default will do.
    pub(super) fn table_path(&self) -> Option<&str> {
        (self.tables.as_deref()).or(self.no_tables.then_some("<empty>"))
    }

    pub(super) fn engine(&self) -> Result<Engine, OptionError> {
        let mut engine = Engine::with_default_tables();
        if let Some(folder) = self.table_path() {
            engine.set_option("TablePath", folder)?;
        }
        Ok(engine)
    }
}
