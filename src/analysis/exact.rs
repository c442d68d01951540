//! Exact values for many positions in a row.

use crate::engine::Engine;
use crate::rules::{Board, Game, Move, Position, Rules};
use crate::tables::{BuiltIn, MoveValues, Prober, TableError, Tablebase};
use crate::value::{Value, Wdl};

/// Says what the protocol's `probe` says, from the tables and from what is built in. Unlike an
/// engine it keeps its caches from one position to the next, and never looks whether a file changed.
pub(crate) struct ExactValues<'a> {
    tables: Option<&'a Tablebase>,
    /// One for each set of classic rules met so far. A regional game may come down to two.
    readers: Vec<Readers<'a>>,
}

struct Readers<'a> {
    rules: Rules,
    prober: Option<Prober<'a>>,
    built_in: Option<BuiltIn>,
}

/// A position's result with best play, and the moves that keep it.
pub(crate) struct Solution {
    pub(crate) wdl: Wdl,
    /// In ASCII order.
    pub(crate) sound_moves: Vec<Move>,
    pub(crate) legal_moves: usize,
}

impl Solution {
    /// Whether most moves throw the value away.
    pub(crate) fn is_critical(&self) -> bool {
        2 * self.sound_moves.len() < self.legal_moves
    }
}

impl<'a> ExactValues<'a> {
    pub(crate) fn new(tables: Option<&'a Tablebase>) -> Self {
        let readers = Vec::new();
        Self { tables, readers }
    }

    /// The value for the side to move. It ignores draws by rule, unless one has ended the game.
    pub(crate) fn value(&mut self, game: &Game) -> Result<Option<Value>, TableError> {
        if let Some(value) = Engine::final_value(game) {
            return Ok(Some(value));
        }
        let (position, board) = (game.position(), game.position().board());
        let readers = self.readers(position, game.rules());
        if let Some(prober) = readers.and_then(|it| it.prober.as_mut())
            && position.pending_captures() == 0
            && prober.covers(board)
        {
            return covered_value(prober, board);
        }
        Ok(self.move_values(game)?.and_then(|values| values.value))
    }

    /// Like [`Self::value`] with no distance, which the book gives without valuing every move.
    pub(crate) fn wdl(&mut self, game: &Game) -> Result<Option<Wdl>, TableError> {
        let position = game.position();
        let readers = self.readers(position, game.rules());
        let value = (readers.and_then(|it| it.built_in.as_mut()))
            .filter(|_| game.outcome().is_none() && position.pending_captures() == 0)
            .and_then(|built_in| built_in.of_board(position.board()).value());
        let value = value.map_or_else(|| self.value(game), |known| Ok(Some(known)))?;
        Ok(value.map(Value::wdl))
    }

    /// As much as is known of a game that goes on, or `None` if nothing holds under its rules.
    pub(crate) fn move_values(&mut self, game: &Game) -> Result<Option<MoveValues>, TableError> {
        let position = game.position();
        let Some(readers) = self.readers(position, game.rules()) else {
            return Ok(None);
        };
        let stored = readers.prober.as_mut().map(|it| it.move_values(position));
        Ok(match (stored.transpose()?, &mut readers.built_in) {
            (Some(stored), Some(built_in)) if stored.value.is_none() => {
                Some(stored.or(built_in.move_values(position)))
            }
            (None, Some(built_in)) => Some(built_in.move_values(position)),
            (stored, _) => stored,
        })
    }

    /// For a game that goes on, if the value of every move is known.
    pub(crate) fn solution(&mut self, game: &Game) -> Result<Option<Solution>, TableError> {
        let results = self.move_results(game)?.unwrap_or_default();
        let best = results.iter().map(|&(_, wdl)| wdl).max();
        Ok(best.map(|wdl| {
            let sound = results.iter().filter(|it| it.1 == wdl);
            Solution {
                wdl,
                sound_moves: sound.map(|&(turn, _)| turn).collect(),
                legal_moves: results.len(),
            }
        }))
    }

    fn move_results(&mut self, game: &Game) -> Result<Option<Vec<(Move, Wdl)>>, TableError> {
        let (position, board) = (game.position(), game.position().board());
        let readers = self.readers(position, game.rules());
        if let Some(prober) = readers.and_then(|it| it.prober.as_mut())
            && position.pending_captures() == 0
            && prober.covers(board)
        {
            // The distances would take most of the time, and are not wanted.
            let result = |turn: Move| {
                let wdl = prober.wdl(board.play(turn, &prober.rules))?;
                Ok(wdl.map(|wdl| (turn, Value::from(wdl).before_move().wdl())))
            };
            return game.legal_moves().into_iter().map(result).collect();
        }
        let moves = self.move_values(game)?.into_iter().flat_map(|it| it.moves);
        Ok(moves.map(|(turn, it)| Some((turn, it?.wdl()))).collect())
    }

    fn readers(&mut self, position: &Position, rules: &Rules) -> Option<&mut Readers<'a>> {
        let rules = position.classic_rules(rules)?;
        if !self.readers.iter().any(|it| it.rules == rules) {
            self.readers.push(Readers {
                rules,
                prober: self
                    .tables
                    .and_then(|tables| tables.prober(&rules))
                    .map(Prober::with_large_caches),
                built_in: BuiltIn::under(&rules),
            });
        }
        self.readers.iter_mut().find(|it| it.rules == rules)
    }
}

/// [`Prober::value`] with fewer distances, each of which takes as long to decode as ten look-ups of a
/// win. Those look-ups show most draws to be draws, which have no distance.
fn covered_value(prober: &mut Prober, board: Board) -> Result<Option<Value>, TableError> {
    if board.own_hand() + board.enemy_hand() > 0 || prober.ended(board).is_some() {
        return prober.value(board);
    } else if !prober.is_won(board)? {
        let plies = loss_plies(prober, board)?;
        return Ok(Some(plies.map_or(Value::Draw, |it| Value::Loss(Some(it)))));
    }
    let mut fewest = None;
    for turn in prober.moves(board) {
        let after = board.play(turn, &prober.rules);
        if !prober.is_won(after)?
            && let Some(plies) = loss_plies(prober, after)?
        {
            fewest = Some(fewest.unwrap_or(plies).min(plies));
            if plies == 0 {
                break;
            }
        }
    }
    let plies = fewest.ok_or_else(|| prober.contradiction(board))?;
    Ok(Some(Value::Win(Some(plies + 1))))
}

fn loss_plies(prober: &mut Prober, board: Board) -> Result<Option<u32>, TableError> {
    // A side that flies has too many moves to try.
    match board.may_fly(&prober.rules) || prober.is_lost(board)? {
        true => prober.loss_plies(board),
        false => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::built_in_tables;

    #[test]
    fn the_short_cut_gives_the_probers_values() {
        let (mut prober, mut compared) = (Prober::of(built_in_tables()), 0);
        for line in include_str!("../../fixtures/solved/samples.tsv").lines() {
            let position = line.split('\t').next().and_then(|it| it.parse().ok());
            if let Some(board) = position.map(|it: Position| it.board())
                && prober.covers(board)
            {
                let plain = prober.value(board).unwrap();
                assert_eq!(covered_value(&mut prober, board).unwrap(), plain, "{line}");
                compared += 1;
            }
        }
        assert!(compared > 100);
    }
}
