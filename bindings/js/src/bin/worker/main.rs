//! The module that a Worker runs. It hands each message to the fibers that do the work.

#![no_main]

mod fibers;
mod files;
#[cfg(feature = "site")]
mod jobs;
mod lines;
mod messages;
mod platform;
mod searches;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use mylly_engine::search::Control;
use mylly_js::take;

use fibers::Queue;
use files::Needs;
use messages::{Incoming, Outgoing};
use searches::Search;

// Each service starts when it is first used.
thread_local! {
    static INPUT: lines::Chunks = lines::serve();
    static SEARCHES: Rc<Queue<Search>> = searches::serve();
    /// These stop the requests that are under way.
    static CONTROLS: RefCell<BTreeMap<u32, Weak<Control>>> = RefCell::default();
}

fn control_for(id: u32) -> Arc<Control> {
    let control = Arc::default();
    CONTROLS.with_borrow_mut(|controls| {
        controls.retain(|_, it| it.strong_count() > 0);
        controls.insert(id, Arc::downgrade(&control));
    });
    control
}

/// This runs on no fiber, so it must never wait.
fn handle(message: Incoming, bytes: Box<[u8]>) {
    match message {
        Incoming::FilesAreLocal => files::ARE_LOCAL.set(true),
        Incoming::File(name) => files::arrive(name, Ok(bytes)),
        Incoming::Failed(name, why) => files::arrive(name, Err(why)),
        #[cfg(feature = "site")]
        Incoming::Job(id, job) => {
            let control = control_for(id);
            fibers::spawn(move || match job.run(id, &control) {
                Ok(()) => Outgoing::Done(id, serde_json::Value::Null).post(),
                Err(why) => Outgoing::Refused(id, why.to_string()).post(),
            });
        }
        Incoming::Stop(id) => {
            let control = CONTROLS.with_borrow(|it| it.get(&id)?.upgrade());
            control.inspect(|it| it.stop());
        }
        // With this the rest is left out of the site's download.
        _ if cfg!(feature = "site") => unreachable!("the site sends only jobs"),
        Incoming::Input => INPUT.with(|it| it.push(bytes)),
        Incoming::Load(id, game, has_books) => fibers::spawn(move || {
            let needs = if has_books {
                Needs::Books
            } else {
                Needs::Network
            };
            let game = game.read().map_err(|why| why.to_string());
            match game.and_then(|it| files::provide(&it, needs, &Control::default())) {
                Ok(()) => Outgoing::Done(id, serde_json::Value::Null).post(),
                Err(why) => Outgoing::Refused(id, why).post(),
            }
        }),
        Incoming::Search(id, game, options) => {
            let search = Search {
                id,
                game,
                options,
                control: control_for(id),
            };
            SEARCHES.with(|it| it.push(search));
        }
    }
}

/// Takes a message, and the bytes that go with it.
///
/// # Safety
///
/// As for [`take`], for both buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn receive(json: *mut u8, json_length: usize, bytes: *mut u8, length: usize) {
    // SAFETY: the caller promises the same.
    let (json, bytes) = unsafe { (take(json, json_length), take(bytes, length)) };
    let message = serde_json::from_slice(&json).expect("`lib/` and `site/` send only these");
    handle(message, bytes);
}

/// Without this a panic would be a trap that names no cause.
#[unsafe(no_mangle)]
pub extern "C" fn report_panics() {
    std::panic::set_hook(Box::new(|info| Outgoing::Panic(info.to_string()).post()));
}
