//! The public types that need an operating system. Each hands this machine to its pure namesake.

mod analyst;
mod engine;
mod tablebase;

pub use analyst::Analyst;
pub use engine::Engine;
pub use tablebase::Tablebase;
