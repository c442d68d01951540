//! Threads that take turns, so that a search can hear `stop` with no shared memory.
//!
//! A Worker gets messages only between calls. So the build passes this module through Binaryen's
//! Asyncify, after which `suspend` can leave a call and come back to it. `lib/fibers.js` says whose
//! turn it is. The search is not restarted, and so visits the same nodes as a native one.

use std::cell::RefCell;
use std::collections::VecDeque;

use mylly_engine::search::Control;

type Work = Box<dyn FnOnce()>;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "spawn"]
    safe fn spawn_fiber(work: usize);
    /// An idle fiber sleeps until the next `wake`. A busy one stops only if its time is up.
    safe fn suspend(is_idle: bool);
    #[link_name = "wake"]
    safe fn wake_fibers();
}

/// No borrow of a `RefCell` may be held while `work` waits or pauses.
pub fn spawn(work: impl FnOnce() + 'static) {
    let work: Box<Work> = Box::new(Box::new(work));
    spawn_fiber(Box::into_raw(work).expose_provenance());
}

/// # Safety
///
/// `work` must come from [`spawn`]. It is given again only to resume the same call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn run(work: *mut Work) {
    // SAFETY: `spawn` made it from a box, and a call that is resumed does not pass here again.
    let work = unsafe { Box::from_raw(work) };
    work();
}

/// Lets messages and other fibers in, if this one has run for some milliseconds.
pub fn pause() {
    suspend(false);
}

/// Makes each fiber that waits look again.
pub fn wake() {
    wake_fibers();
}

pub fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    loop {
        match look() {
            Some(found) => return found,
            None => suspend(true),
        }
    }
}

/// Waits while `is_held`, which is also asked after each signal to `control`.
pub fn wait_while(control: &Control, is_held: &dyn Fn() -> bool) {
    control.on_signal(wake);
    wait_for(|| (!is_held()).then_some(()));
}

/// A channel between fibers.
pub struct Queue<T>(RefCell<VecDeque<T>>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Queue<T> {
    pub fn push(&self, item: T) {
        self.0.borrow_mut().push_back(item);
        wake();
    }

    pub fn pop(&self) -> Option<T> {
        self.0.borrow_mut().pop_front().inspect(|_| wake())
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}
