//! The module behind the class `Game`. It keeps nothing, so JavaScript has nothing to free.

#![no_main]

use mylly_games::app::Fallible;
use mylly_games::play::State;
use mylly_js::{GameText, post, take};
use mylly_rules::{Game, Move, Rules};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Presets,
    Open(GameText),
    Play(GameText, String),
    PlayPart(GameText, String),
    Undo(GameText),
    State(GameText),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Presets(Vec<&'static str>),
    Summary {
        game: GameText,
        fen: String,
        status: String,
        turn: &'static str,
        moves: Vec<String>,
    },
    State(Box<State>),
    Error {
        error: String,
    },
}

fn summary(game: &Game) -> Reply {
    Reply::Summary {
        game: GameText::of(game),
        fen: game.position().to_string(),
        status: (game.outcome()).map_or("ongoing".to_owned(), |it| it.to_string()),
        turn: game.position().side_to_move().word(),
        moves: game.legal_moves().iter().map(Move::to_string).collect(),
    }
}

fn answer(request: &[u8]) -> Fallible<Reply> {
    let changed = |text: GameText, change: &dyn Fn(&mut Game) -> Fallible| {
        let mut game = text.read()?;
        change(&mut game).map(|()| summary(&game))
    };
    match serde_json::from_slice(request)? {
        Request::Presets => Ok(Reply::Presets(Rules::presets().collect())),
        Request::Open(game) => Ok(summary(&game.read()?)),
        Request::Play(game, turn) => changed(game, &|it| Ok(it.play(turn.trim().parse()?)?)),
        Request::PlayPart(game, part) => {
            changed(game, &|it| Ok(it.play_part(part.trim().parse()?)?))
        }
        Request::Undo(game) => changed(game, &|it| {
            it.undo();
            Ok(())
        }),
        Request::State(game) => Ok(Reply::State(State::of(&game.read()?).into())),
    }
}

/// # Safety
///
/// As for [`take`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn receive(start: *mut u8, length: usize) {
    // SAFETY: the caller promises the same.
    let request = unsafe { take(start, length) };
    let error = |why: Box<_>| Reply::Error {
        error: format!("{why}"),
    };
    post(&answer(&request).unwrap_or_else(error));
}
