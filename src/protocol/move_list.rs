//! Plays the moves of a command.

use mylly_rules::{Game, Move};

/// Plays all of `words`, or none. The last turn `may_stop_short` of its captures.
pub(super) fn play_all(
    game: &mut Game,
    mut words: &[Move],
    may_stop_short: bool,
) -> Result<(), String> {
    let begun = game.moves().last().copied().filter(|_| game.is_turn_open());
    let whole_turns = game.moves().len() - usize::from(begun.is_some());
    let mut number = 0;
    while let Some((turn, rest)) = game.position().take_turn(words, game.rules()) {
        (number, words) = (number + 1, rest);
        let played = if rest.is_empty() && may_stop_short {
            game.play_part(turn)
        } else {
            game.play(turn)
        };
        if let Err(error) = played {
            while game.moves().len() > whole_turns {
                game.undo();
            }
            begun.map(|part| game.play_part(part));
            return Err(format!("{error} (turn {number} of the list)"));
        }
    }
    Ok(())
}
