//! What is wrong with a position, a record or a file.

use std::error::Error;
use std::io;

use mylly_rules::util::options::OptionError;
use mylly_rules::{IllegalMove, NotationError, Reason, SetupError, Unplayable};

use super::phrase::Phrase;
use super::rules::refusal_phrase;

/// Words an error for a player. A rare one keeps its English text.
pub fn fault_phrase(cause: &(dyn Error + 'static)) -> Phrase {
    let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
    if let Some(phrase) = cause.downcast_ref::<Phrase>() {
        phrase.clone()
    } else if let Some(illegal) = cause.downcast_ref::<IllegalMove>() {
        refusal_phrase(illegal.reason)
    } else if let Some(SetupError(problem)) = cause.downcast_ref() {
        setup_phrase(problem)
    } else if cause.is::<NotationError>() {
        Phrase::detailed("bad-position", cause)
    } else if cause.is::<OptionError>() {
        Phrase::detailed("bad-rules", cause)
    } else if kind == Some(io::ErrorKind::InvalidData) {
        Phrase::detailed("bad-text", cause)
    } else {
        Phrase::plain(cause)
    }
}

fn setup_phrase(problem: &Unplayable) -> Phrase {
    match *problem {
        Unplayable::TooManyMen { side, men, limit } => Phrase::new("setup-too-many")
            .with("side", side)
            .with("count", men as usize)
            .with("limit", usize::from(limit)),
        Unplayable::BothLost(_) => Phrase::new("setup-too-few"),
        _ => Phrase::detailed("bad-setup", problem),
    }
}

/// Says why a move of a record cannot have been played, where a refusal would say what to do.
pub(crate) fn illegal_phrase(reason: Reason) -> Phrase {
    let at = |id, point| Phrase::new(id).with("point", point);
    match reason {
        Reason::GameOver(_) => Phrase::new("game-over"),
        Reason::Occupied(point) => at("illegal-occupied", point),
        Reason::EmptyHand(_) => Phrase::new("illegal-empty-hand"),
        Reason::MustPlace(_) => Phrase::new("illegal-must-place"),
        Reason::NoMan(point, side) => at("illegal-no-man", point).with("side", side),
        Reason::TooFar(_, point, _) => at("illegal-too-far", point),
        Reason::NoMill => Phrase::new("illegal-no-mill"),
        Reason::Protected(point) => at("illegal-in-mill", point),
        Reason::CapturePending(_) | Reason::MustCapture(_) => Phrase::new("illegal-must-take"),
        _ => Phrase::plain(reason),
    }
}
