//! The engine's [`Platform`] in a Worker.

use std::time::Duration;

use mylly_engine::assets::Assets;
use mylly_engine::platform::Platform;
use mylly_engine::search::Control;

use crate::{fibers, files};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// This is `performance.now`.
    safe fn milliseconds() -> f64;
}

pub struct Worker;

impl Platform for Worker {
    fn now(&self) -> Duration {
        Duration::from_micros((milliseconds() * 1000.0) as u64)
    }

    fn assets(&self) -> &'static Assets {
        &files::ASSETS
    }

    fn pause(&self) {
        fibers::pause();
    }

    fn sleep_while(&self, control: &Control, is_held: &dyn Fn() -> bool) {
        fibers::wait_while(control, is_held);
    }
}
