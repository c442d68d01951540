//! The networks and books, which JavaScript fetches when a game needs them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use mylly_engine::assets::Assets;
use mylly_engine::eval::network::{nearest_preset, rules_to_judge};
use mylly_engine::oracle::BuiltIn;
use mylly_engine::search::Control;
use mylly_engine::{FIRST_LEVEL_WITH_NETWORK, FULL_STRENGTH, Options};
use mylly_rules::Game;

use crate::fibers;
use crate::messages::Outgoing;

pub static ASSETS: Assets = Assets::new(read);

enum File {
    Coming,
    Here(&'static [u8]),
    Failed(String),
}

thread_local! {
    static FILES: RefCell<BTreeMap<String, File>> = RefCell::default();
    /// The engine has asked for these in vain.
    static MISSED: RefCell<Vec<String>> = RefCell::default();
    pub static ARE_LOCAL: Cell<bool> = const { Cell::new(false) };
}

/// What a piece of work waits for. The books are several times the size of a network.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    Network,
    /// The books are fetched too, and used from the first search after they have come.
    BooksLater,
    Books,
}

impl Needs {
    /// Leaves out what a search with these options does not use.
    pub fn under(self, options: &Options) -> Self {
        match options.skill {
            ..FIRST_LEVEL_WITH_NETWORK => Self::Nothing,
            FULL_STRENGTH if options.own_book => self,
            _ => Self::Network,
        }
    }
}

fn read(name: &str) -> Option<Cow<'static, [u8]>> {
    FILES.with_borrow(|files| match files.get(name) {
        Some(File::Here(bytes)) => Some(Cow::Borrowed(*bytes)),
        _ => {
            MISSED.with_borrow_mut(|missed| {
                if !missed.iter().any(|it| it == name) {
                    missed.push(name.to_owned());
                }
            });
            None
        }
    })
}

pub fn arrive(name: String, bytes: Result<Box<[u8]>, String>) {
    let file = bytes.map_or_else(File::Failed, |bytes| {
        ASSETS.note_arrival();
        File::Here(Box::leak(bytes))
    });
    FILES.with_borrow_mut(|files| files.insert(name, file));
    fibers::wake();
}

/// Gets what `game` needs, and tries again what has failed before. It waits no longer once
/// `control` is stopped.
pub fn provide(game: &Game, needs: Needs, control: &Control) -> Result<(), String> {
    if needs == Needs::Nothing {
        return Ok(());
    }
    let rules = *game.simplified().rules();
    let network =
        missed_by(|| _ = nearest_preset(&rules_to_judge(game)).map(|it| ASSETS.network(it)));
    fetch(&network);
    // The books begin after the network, which they would otherwise slow down.
    wait(&network, control)?;
    if needs == Needs::Network {
        return Ok(());
    }
    let mut exact = missed_by(|| _ = BuiltIn::under(&ASSETS, &rules, 0));
    // The small endings are always asked for, but never hold on a board with diagonals.
    if rules.classic.diagonals {
        exact.retain(|name| !name.starts_with("endings/"));
    }
    fetch(&exact);
    if needs == Needs::Books || ARE_LOCAL.get() {
        return wait(&exact, control);
    }
    Ok(())
}

/// The engine knows which files serve which rules, so this sees what it asks for.
fn missed_by(ask: impl FnOnce()) -> Vec<String> {
    MISSED.take();
    ask();
    MISSED.take()
}

fn fetch(names: &[String]) {
    for name in names {
        let before = FILES.with_borrow_mut(|files| files.insert(name.clone(), File::Coming));
        if !matches!(before, Some(File::Coming)) {
            Outgoing::Fetch(name).post();
        }
    }
}

fn wait(names: &[String], control: &Control) -> Result<(), String> {
    let is_coming = |name| FILES.with_borrow(|it| matches!(it.get(name), Some(File::Coming)));
    fibers::wait_while(control, &|| {
        !control.is_stopped() && names.iter().any(is_coming)
    });
    failure(names).map_or(Ok(()), Err)
}

fn failure(names: &[String]) -> Option<String> {
    FILES.with_borrow(|files| {
        names.iter().find_map(|name| match files.get(name) {
            Some(File::Failed(why)) => Some(why.clone()),
            _ => None,
        })
    })
}
