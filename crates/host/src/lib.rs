//! The operating system round the engine: files, folders, locks, memory, threads and the time.
//!
//! Nothing here is public API: it may change in any release.

pub mod assets;
pub mod files;
pub mod folders;
mod lock;
pub mod memory;
mod native;
pub mod networks;
pub mod outputs;
pub mod pausing;
mod table_files;
pub mod tables;

pub use assets::ASSETS;
pub use lock::Lock;
pub use native::native;
