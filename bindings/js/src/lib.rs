//! What the modules share: messages to and from JavaScript, and a game as it is named there.
//!
//! `bin/game.rs` has the rules alone, and is small enough for a page's own thread. `bin/worker/`
//! has the engine, and `bin/app.rs` and `bin/reader.rs` are the site's board and its reader of files.
//! `lib/wasm.js` is the other side of this file.

use std::time::Duration;

use mylly_games::app::Fallible;
use mylly_rules::notation::read_position;
use mylly_rules::{Game, Rules};
use serde::{Deserialize, Serialize};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "post"]
    fn post_bytes(start: *const u8, length: usize);
}

pub fn json_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

/// Hands JavaScript a message, as JSON.
pub fn post(message: &impl Serialize) {
    let json = json_of(message);
    // SAFETY: the host reads these bytes before it returns, and keeps none of them.
    unsafe { post_bytes(json.as_ptr(), json.len()) }
}

/// Gives JavaScript memory to fill. It comes back through [`take`], or is kept for good.
#[unsafe(no_mangle)]
pub extern "C" fn allocate(length: usize) -> *mut u8 {
    Box::into_raw(Box::<[u8]>::new_uninit_slice(length)).cast()
}

/// # Safety
///
/// `start` must come from [`allocate`] with this `length`, be filled, and not be used again.
pub unsafe fn take(start: *mut u8, length: usize) -> Box<[u8]> {
    // SAFETY: the caller promises that this is the box that `allocate` gave away.
    unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, length)) }
}

/// This is what `Game.toJSON` gives.
#[derive(Deserialize, Serialize)]
pub struct GameText {
    rules: String,
    start: Option<String>,
    /// The last may lack its captures.
    moves: Vec<String>,
}

impl GameText {
    pub fn of(game: &Game) -> Self {
        Self {
            rules: game.rules().to_string(),
            start: Some(game.start().to_string()),
            moves: game.moves().iter().map(ToString::to_string).collect(),
        }
    }

    pub fn read(&self) -> Fallible<Game> {
        self.replay(|_| {})
    }

    /// On the board a line may go on past a draw by repetition or by the quiet limit.
    pub fn read_past_draws(&self) -> Fallible<Game> {
        self.replay(Game::overlook_draw)
    }

    fn replay(&self, before_move: fn(&mut Game)) -> Fallible<Game> {
        let rules: Rules = self.rules.parse()?;
        let mut game = match &self.start {
            Some(text) => Game::from_position(read_position(text, &rules)?, rules)?,
            None => Game::new(rules),
        };
        for part in &self.moves {
            before_move(&mut game);
            game.play_part(part.trim().parse()?)?;
        }
        Ok(game)
    }
}

/// This is the board's `MoveSearch`, on its way from the `App` to the engine's Worker.
#[derive(Deserialize, Serialize)]
pub struct MoveOrder {
    pub game: GameText,
    pub level: u8,
    /// A number of JavaScript's would lose its low bits.
    pub seed: String,
    pub move_time: Option<Duration>,
    pub clocks: [Option<Duration>; 2],
    pub increments: [Option<Duration>; 2],
    pub moves_to_go: Option<u32>,
}
