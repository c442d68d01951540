//! The facade: options, a game and limits go in, and typed events come out. It prints nothing.

pub(crate) mod bench;
mod event;
mod facade;
mod known_values;
mod memory;
mod network_source;
mod options;
mod root_bonus;
mod skill;
mod table_play;
mod table_source;
mod thinking;

pub use event::Event;
pub use facade::Engine;
pub(crate) use options::{ALL_LINES, ENGINE_OPTIONS, NO_TEXT, Options, TRAINED, read_path};
