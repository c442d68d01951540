//! The public types that need an operating system. Each hands this machine to its pure namesake.

mod analyst;
mod engine;
mod tablebase;

use std::panic::{RefUnwindSafe, UnwindSafe};

pub use analyst::Analyst;
pub use engine::Engine;
pub use tablebase::Tablebase;

// Only the trait objects inside keep the compiler from seeing this. A panic leaves their caches sound.
impl UnwindSafe for Analyst {}
impl UnwindSafe for Engine {}
impl UnwindSafe for Tablebase {}
impl RefUnwindSafe for Analyst {}
impl RefUnwindSafe for Engine {}
impl RefUnwindSafe for Tablebase {}
