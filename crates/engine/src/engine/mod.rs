//! The facade: options, a game and limits go in, and typed events come out. It prints nothing.

pub mod bench;
mod event;
mod facade;
mod network_source;
mod options;
mod root_bonus;
mod skill;
mod table_play;
mod thinking;

pub use event::Event;
pub use facade::Engine;
pub use options::{ALL_LINES, ENGINE_OPTIONS, FULL_STRENGTH, NO_TEXT, Options, TRAINED, read_path};
pub use skill::FIRST_LEVEL_WITH_NETWORK;
