//! A quicker way to a win, draw or loss without its plies, for labelling positions by the million.

use mylly_rules::{Board, Game, Wdl};

use crate::oracle::Oracle;
use crate::tables::{Prober, TableError, is_placed};

impl Oracle {
    /// [`Oracle::result`], with far fewer distances decoded if the tables are solved under the game's
    /// own quiet limit. The tests compare it with [`Oracle::value`].
    pub fn quick_result(&mut self, game: &Game) -> Result<Option<Wdl>, TableError> {
        let (position, draws) = (game.position(), game.rules().draws);
        let is_plain = game.rules().as_classic().is_some()
            && is_placed(position.board())
            && position.pending_captures() == 0
            && game.outcome().is_none()
            && game.seen_twice().next().is_none()
            && draws.lowest_quiet_limit() == draws.quiet_limit
            && !draws.quiet_limit_first;
        if is_plain
            && let Some(prober) = self.readers(game).and_then(|it| it.prober.as_mut())
            && prober.quiet_limit() == draws.quiet_limit
            && prober.has_distances(position.board())
        {
            let plies_left = draws.quiet_limit - position.quiet_plies();
            return result_within(prober, position.board(), plies_left).map(Some);
        }
        self.result(game)
    }
}

/// The result of a board with all men placed, when the quiet limit is `plies` away.
fn result_within(prober: &mut Prober, board: Board, plies: u32) -> Result<Wdl, TableError> {
    if !prober.is_won(board)? {
        let is_lost = is_lost_within(prober, board, plies)?;
        return Ok(if is_lost { Wdl::Loss } else { Wdl::Draw });
    } else if prober.is_cursed(board)? {
        return Ok(Wdl::Draw);
    } else if prober.longest_win_distance(board)? <= plies {
        return Ok(Wdl::Win);
    }
    // Any move that is in time will do, and nearly always the first that wins is.
    for turn in prober.moves(board) {
        let next = board.play(turn, &prober.rules);
        let left = if turn.is_quiet() {
            plies - 1
        } else {
            prober.quiet_limit()
        };
        if !prober.is_won(next)? && is_lost_within(prober, next, left)? {
            return Ok(Wdl::Win);
        }
    }
    Ok(Wdl::Draw)
}

fn is_lost_within(prober: &mut Prober, board: Board, plies: u32) -> Result<bool, TableError> {
    // A few look-ups of wins show most draws, which saves their distance. A side that flies has too
    // many moves to try.
    let may_be_lost = board.may_fly(&prober.rules) || prober.is_lost(board)?;
    Ok(may_be_lost && prober.loss_distance(board)?.is_some_and(|it| it <= plies))
}
