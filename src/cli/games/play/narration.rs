//! What has just happened, and what is to be removed next, in words.

use super::screen::LOUD;
use mylly_rules::{Cause, Color, Game, Move, PlacingMill, Position};

/// Sentences on `part`, which is the last turn of `game` or the end of it.
pub(super) fn after(game: &Game, part: Move) -> Vec<String> {
    let (rules, now, last) = (game.rules(), game.position(), game.moves().len() - 1);
    let (before, turn) = (game.positions()[last], game.moves()[last]);
    let (side, mut sentences) = (before.side_to_move(), Vec::new());
    let placing_mill = part.is_placement().then_some(rules.regional.placing_mill);
    let is_from_hand = matches!(
        placing_mill,
        Some(PlacingMill::FromHand | PlacingMill::FromHandAndAgain)
    );
    if let Some(call) = before.call(part, rules).filter(|_| !game.is_turn_open()) {
        sentences.push(format!("{LOUD}Mill!{LOUD:#}"));
        sentences.extend((call != "mill").then(|| "A double mill, too.".to_owned()));
        if is_from_hand && before.in_hand(!side) > 0 {
            sentences.push(format!("It takes from {}'s hand.", !side));
        } else if placing_mill == Some(PlacingMill::Settlement) {
            sentences.push("It counts when placing ends.".to_owned());
        } else if !part.is_capture() {
            sentences.push("But no man can be taken.".to_owned());
        }
    }
    sentences.extend(part.captures().map(|man| match before.extras.cause {
        Cause::Step => format!("{side} takes {man}."),
        Cause::Own => format!("{side} removes his own {man}."),
        Cause::Board | Cause::Block => format!("{side} removes {man}."),
    }));
    if game.is_turn_open() || game.outcome().is_some() {
        return sentences;
    }
    let has_hands = |it: &Position| Color::BOTH.iter().any(|&side| it.in_hand(side) > 0);
    if rules.as_classic().is_none() && has_hands(&before) && !has_hands(now) {
        sentences.push("Placing is over.".to_owned());
    }
    if let Some(passer) = before.passer_after(turn, rules) {
        sentences.push(format!("{passer} cannot move, and passes."));
    } else if now.side_to_move() == side {
        sentences.push(format!("It is {side}'s turn again."));
    }
    sentences
}

/// Why the side to move must remove a man, and the question.
pub(super) fn removal(game: &Game) -> String {
    let position = game.position();
    let settles = game.rules().regional.placing_mill == PlacingMill::Settlement;
    let (why, verb) = match position.extras.cause {
        Cause::Step if position.is_owed_for_mill() => ("Mill!", "take"),
        Cause::Step => ("Caught!", "take"),
        Cause::Board if settles => ("The mills are counted.", "remove"),
        Cause::Board => ("The board was filled.", "remove"),
        Cause::Own => ("Nobody has a mill.", "remove of your own"),
        Cause::Block => ("A side could not move.", "remove"),
    };
    let count = match position.pending_captures() {
        // Where a custodian capture is open too, the first removal decides how many follow.
        owed @ 2.. if position.extras.one_of == 0 => format!(" {owed} to go."),
        _ => String::new(),
    };
    format!("{LOUD}{why}{LOUD:#}{count} Which man do you {verb}?")
}
