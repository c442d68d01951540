//! Plays a written line of moves, and then its variations.

use std::ops::Range;

use mylly_rules::notation::moves::meant_in;
use mylly_rules::util::text::quoted;
use mylly_rules::{DrawReason, Game, Move, Outcome, Position, Rules};

use super::branch::{REPLACES_NO_MOVE, WrittenMove};
use super::loose_numbers::LooseNumbers;
use crate::records::record::append_text;
use crate::records::{AnnotatedMove, Remark, move_label};
use crate::words::{Phrase, illegal_phrase};

pub(super) const PASSED_DRAW: &str = "play goes on after a draw by rule";

pub(super) type Replayed = Result<(Game, Vec<AnnotatedMove>), Remark>;

/// A game from `position` under `rules`, with no draw by repetition or by a quiet limit.
fn without_draws(position: Position, mut rules: Rules) -> Game {
    rules.draws.repetition_draws = false;
    (rules.draws.quiet_limit, rules.draws.endgame_quiet_limit) = (0, 0);
    Game::from_position(position, rules).expect("a game stood there")
}

/// Lets the game go on past a draw by rule, since sites and clubs count such draws differently.
fn pass_draw(game: &mut Game, line: u64, notes: &mut Vec<Remark>) {
    if let Some(outcome @ Outcome::Draw(DrawReason::Repetition | DrawReason::QuietLimit)) =
        game.outcome()
    {
        let why = format!("{PASSED_DRAW} ({})", outcome.reason());
        notes.push(Remark::new(line, why).saying(Phrase::new("note-passed-draw")));
        let drawn = std::mem::replace(game, without_draws(*game.start(), *game.rules()));
        for &turn in drawn.moves() {
            game.play(turn).expect("it was legal with draws");
        }
    }
}

/// Plays `entries` on from `game`. If they are a variation, `replaced` is the move of the game.
pub(super) fn play_line(
    mut game: Game,
    entries: &[WrittenMove],
    replaced: Option<Move>,
    notes: &mut Vec<Remark>,
) -> Replayed {
    let mut turns: Vec<AnnotatedMove> = Vec::with_capacity(entries.len());
    let mut numbers = LooseNumbers::new(game.start().side_to_move());
    let mut branchings = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        pass_draw(&mut game, entry.line, notes);
        let first = game.moves().len() - usize::from(game.is_turn_open());
        let fault = |why| at_move(&game, Remark::detailed(entry.line, "bad-move", why));
        let word = entry.played.clone().map_err(fault)?;
        let mut word = meant_in(game.position(), &entry.text, word);
        let mover = game.position().side_to_move();
        if let Some(side) = entry.side.filter(|&it| it != mover) {
            let text = quoted(&entry.text);
            return Err(fault(format!("{text} is given as {side}'s, out of turn")));
        }
        match replaced {
            None => numbers.count(entry.label, word, &game).map_err(fault)?,
            // A variation may give only another capture for the move that it replaces.
            Some(replaced) if index == 0 && word.target().is_none() => {
                word = replaced.step().joined(word).unwrap_or(word);
            }
            Some(_) => {}
        }
        let is_removal =
            |next: &WrittenMove| next.played.as_ref().is_ok_and(|it| it.target().is_none());
        let may_stop_short = entries.get(index + 1).is_none_or(is_removal);
        play_word(&mut game, entry, word, may_stop_short)?;
        for (at, &played) in game.moves().iter().enumerate().skip(first) {
            match turns.get_mut(at) {
                Some(begun) => begun.played = played,
                None => turns.push(AnnotatedMove::plain(played)),
            }
        }
        let last = turns.last_mut().expect("a word has just been played");
        last.glyphs.extend(&entry.glyphs);
        append_text(&mut last.comment, &entry.comment);
        last.margins.append(&entry.margins);
        branchings.extend(entry.variations.iter().map(|it| (first..turns.len(), it)));
    }
    for (beside, variation) in branchings {
        let places = places_of(variation, beside.clone(), &game, &numbers);
        if let Err(note) = add_variation(variation, &places, &game, &mut turns, notes) {
            for text in [&variation[0].whole_line, &variation[0].margins.outro] {
                append_text(&mut turns[beside.end - 1].comment, text);
            }
            notes.push(note);
        }
    }
    Ok((game, turns))
}

/// Adds whose move it is in `game`, and its number.
fn at_move(game: &Game, fault: Remark) -> Remark {
    let (number, side) = (
        game.position().move_number(),
        game.position().side_to_move(),
    );
    let frame = (Phrase::new("in-move").with("number", number as usize)).with("side", side);
    fault.within(&format!("move {number}, {side}: "), "", frame)
}

/// Plays the turns that `word` holds. If it `may_stop_short`, the last may still owe removals.
fn play_word(
    game: &mut Game,
    entry: &WrittenMove,
    word: Move,
    may_stop_short: bool,
) -> Result<(), Remark> {
    let is_one_turn = game.rules().as_classic().is_some() || !word.is_capture();
    let parts = Vec::from_iter(word.parts().filter(|_| !is_one_turn));
    let mut rest = if is_one_turn { &[word][..] } else { &parts };
    while let Some((turn, after)) = game.position().take_turn(rest, game.rules()) {
        let attempt = if may_stop_short {
            game.play_part(turn)
        } else {
            game.play(turn)
        };
        attempt.map_err(|illegal| {
            let phrase = Phrase::new("illegal-move")
                .with("move", quoted(&entry.text))
                .with("why", illegal_phrase(illegal.reason));
            let written = (entry.text != turn.to_string()).then(|| quoted(&entry.text));
            let written = written.map_or(String::new(), |it| format!(" (written {it})"));
            let fault = Remark::new(entry.line, format!("{illegal}{written}"));
            at_move(game, fault.saying(phrase))
        })?;
        rest = after;
    }
    Ok(())
}

/// The turns that a variation may replace, the likeliest first. It stands `beside` the turns of one
/// word. Under regional rules its number has not been heeded yet, and may name another.
fn places_of(
    variation: &[WrittenMove],
    beside: Range<usize>,
    game: &Game,
    numbers: &LooseNumbers,
) -> Vec<usize> {
    let first = &variation[0];
    let Some(meant) = first.label.and_then(|label| numbers.meaning(label)) else {
        return beside.rev().collect();
    };
    let played = &game.positions()[..game.moves().len()];
    let named = played.binary_search_by_key(&(meant.0, meant.1.index()), |it| {
        (i64::from(it.move_number()), it.side_to_move().index())
    });
    // Sanmill gives a removal the number of the word that it has joined it to.
    let is_removal = first.played.as_ref().is_ok_and(|it| it.target().is_none());
    named
        .into_iter()
        .chain(beside.rev().filter(|_| is_removal))
        .collect()
}

/// Gives `variation` to the first of the `places` where it is legal.
fn add_variation(
    variation: &[WrittenMove],
    places: &[usize],
    game: &Game,
    turns: &mut [AnnotatedMove],
    notes: &mut Vec<Remark>,
) -> Result<(), Remark> {
    let mut failure = None;
    for &at in places {
        let (before, played) = (game.positions()[at], turns[at].played);
        let branch = without_draws(before, *game.rules());
        match play_line(branch, variation, Some(played), notes) {
            Ok((_, line)) => {
                turns[at].variations.push(line);
                return Ok(());
            }
            Err(fault) => {
                let replaced = format!("{} {played}", move_label(&before));
                let start = format!("kept as a comment a variation of {replaced}: ");
                let frame = Phrase::new("note-variation").with("move", replaced);
                failure.get_or_insert(fault.within(&start, "", frame));
            }
        }
        // A line with variations of its own gets one try, so that nested failures cannot multiply.
        if variation.iter().any(|it| !it.variations.is_empty()) {
            break;
        }
    }
    Err(failure.unwrap_or_else(|| Remark::new(variation[0].line, REPLACES_NO_MOVE)))
}
