//! What the rules have to say: how a game ended, and why a move is refused.

use mylly_rules::{DrawReason, Outcome, Reason, Rules, WinReason};

use super::Phrase;

/// In English it is the sentence of [`mylly_rules::explain_outcome`].
pub(crate) fn outcome_phrase(outcome: Outcome, rules: &Rules) -> Phrase {
    let fewest = usize::from(rules.regional.fewest_men);
    let phrase = Phrase::new(match outcome {
        Outcome::Win(_, WinReason::TwoMen) if fewest > 3 => "won-too-few",
        Outcome::Win(_, WinReason::TwoMen) => "won-two-men",
        Outcome::Win(..) => "won-blocked",
        Outcome::Draw(DrawReason::Repetition) => "drawn-repetition",
        Outcome::Draw(DrawReason::QuietLimit) => "drawn-quiet",
        Outcome::Draw(DrawReason::FullBoard) => "drawn-full",
        _ => "drawn-blocked",
    });
    match outcome.winner() {
        Some(side) => (phrase.with("winner", side).with("loser", !side)).with("count", fewest),
        None => phrase,
    }
}

/// Tells a person what to do instead.
pub(super) fn refusal_phrase(reason: Reason) -> Phrase {
    let at = |id, point| Phrase::new(id).with("point", point);
    match reason {
        Reason::GameOver(_) => Phrase::new("game-over"),
        Reason::CapturePending(_) | Reason::RemovalPending(_) => Phrase::new("refused-take-first"),
        Reason::MustCapture(_) | Reason::MustRemove(_) => Phrase::new("refused-take-first"),
        Reason::Occupied(point) => at("refused-occupied", point),
        Reason::EmptyHand(_) => Phrase::new("refused-empty-hand"),
        Reason::MustPlace(_) => Phrase::new("refused-must-place"),
        Reason::NoMan(point, side) => at("refused-no-man", point).with("side", side),
        Reason::TooFar(_, point, _) => at("refused-too-far", point),
        Reason::NoMill | Reason::OneTooMany(_) => Phrase::new("refused-no-mill"),
        Reason::Protected(point) => at("refused-in-mill", point),
        Reason::Marked(point) => at("refused-barred", point),
        Reason::Banned => Phrase::new("refused-banned"),
        Reason::NotNextTo(point, side) => at("refused-not-next", point).with("side", side),
        Reason::NotCaught(point) => at("refused-not-caught", point),
    }
}
