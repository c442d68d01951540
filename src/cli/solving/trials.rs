//! Games played from the tables, for `mylly tables bench`.

use anyhow::Context;

use crate::rules::{Game, Move, Position, Rules};
use crate::tables::Prober;
use crate::util::random::Random;

/// The fallible player moves at random once in so many moves.
const MOVES_PER_SLIP: usize = 12;

/// A game stops here, so that long drawn endings do not crowd out the rest.
const LONGEST_GAME: usize = 80;

/// One of the moves that the tables advise. It stands in for the search's choice.
fn advised(prober: &mut Prober, game: &Game, random: &mut Random) -> anyhow::Result<Move> {
    let advice = prober.advise(game, &game.legal_moves())?;
    let turn = advice.and_then(|advice| random.pick(&advice.moves));
    turn.with_context(|| format!("the tables do not cover {}", game.position()))
}

/// Every live state of a game between two players who are perfect but for a slip now and then.
pub(super) fn fallible_game(
    prober: &mut Prober,
    rules: Rules,
    random: &mut Random,
) -> anyhow::Result<Vec<Game>> {
    let (mut game, mut states) = (Game::new(rules), Vec::new());
    while let Some(any) = random
        .pick(&game.legal_moves())
        .filter(|_| states.len() < LONGEST_GAME)
    {
        states.push(game.clone());
        let slips = random.below(MOVES_PER_SLIP) == 0;
        game.play(if slips {
            any
        } else {
            advised(prober, &game, random)?
        })?;
    }
    Ok(states)
}

/// Plays out a won position with the tables on both sides. Says what went wrong, if anything did.
pub(super) fn convert(
    prober: &mut Prober,
    rules: Rules,
    start: Position,
    random: &mut Random,
) -> anyhow::Result<Option<String>> {
    let (mut game, mut last_reset) = (Game::from_position(start, rules)?, start);
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let turn = advised(prober, &game, random)?;
        game.play(turn)?;
        if !turn.is_quiet() {
            last_reset = *game.position();
        }
    };
    if outcome.winner() == Some(start.side_to_move()) {
        return Ok(None);
    }
    let mut plies_left = |position: &Position| {
        let value = prober.value(position.board())?;
        value
            .and_then(|value| value.plies())
            .context("the win was given away")
    };
    let (then, now) = (plies_left(&last_reset)?, plies_left(game.position())?);
    Ok(Some(format!(
        "{start}: {outcome}; from {last_reset} the end was {then} plies off, and still is {now}"
    )))
}
