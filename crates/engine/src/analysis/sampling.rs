//! Seeded games: from the tables, and for the positions that `mylly sample` prints.

mod kinds;
mod plausible;

pub use kinds::{Sample, SampleKind, Sampler};
use mylly_rules::util::random::Random;
use mylly_rules::{Game, Move, Outcome, Rules, SetupError, Wdl};

use crate::tables::{Prober, TableError};

/// The fallible player moves at random once in so many moves.
const MOVES_PER_SLIP: usize = 12;

/// A game stops here, so that long drawn endings do not crowd out the rest.
const LONGEST_GAME: usize = 80;

#[derive(Debug, thiserror::Error)]
pub enum SamplingError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the tables do not cover {0}")]
    NotCovered(String),
}

/// One of the moves that the tables advise. It stands in for the search's choice.
fn advised(prober: &mut Prober, game: &Game, random: &mut Random) -> Result<Move, SamplingError> {
    let advice = prober.advise(game, &game.legal_moves())?;
    let turn = advice.and_then(|advice| random.pick(&advice.moves));
    turn.ok_or_else(|| SamplingError::NotCovered(game.position().to_string()))
}

/// Every live state of a game between two players who are perfect but for a slip now and then.
pub fn fallible_game(
    prober: &mut Prober,
    rules: Rules,
    random: &mut Random,
) -> Result<Vec<Game>, SamplingError> {
    let (mut game, mut states) = (Game::new(rules), Vec::new());
    while let Some(any) = random
        .pick(&game.legal_moves())
        .filter(|_| states.len() < LONGEST_GAME)
    {
        states.push(game.clone());
        let slips = random.below(MOVES_PER_SLIP) == 0;
        let turn = if slips {
            any
        } else {
            advised(prober, &game, random)?
        };
        game.play(turn).expect("the move is legal");
    }
    Ok(states)
}

/// Plays a game to its end with the tables on both sides, and gives the result for its mover.
pub fn play_out(
    prober: &mut Prober,
    mut game: Game,
    random: &mut Random,
) -> Result<Wdl, SamplingError> {
    let mover = game.position().side_to_move();
    while game.outcome().is_none() {
        let turn = advised(prober, &game, random)?;
        game.play(turn).expect("the move is legal");
    }
    Ok(match game.outcome().and_then(Outcome::winner) {
        None => Wdl::Draw,
        Some(winner) if winner == mover => Wdl::Win,
        Some(_) => Wdl::Loss,
    })
}
