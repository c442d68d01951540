//! What the quiet limit does to the wins and losses of the books.

use mylly_rules::{Board, FEWEST_MEN, Game, Move, Node, Value, Wdl};

use super::built_in::BuiltIn;
use super::rule_draws::room;
use super::standing::Standing;
use crate::tables::book::QUIET_LIMIT;

/// Where the book has six men or more against three, no win or loss takes more plies than this.
const LONGEST_AGAINST_THREE: u32 = 34;

impl BuiltIn {
    /// Like [`Prober::standings`](crate::tables::Prober::standings).
    pub fn standings(&mut self, game: &Game, moves: &[(Move, Value)]) -> Vec<Standing> {
        let standings = self.prober.standings(game, moves);
        let mut standings = standings.unwrap_or_else(|_| vec![Standing::Unproved; moves.len()]);
        for (&(turn, value), standing) in moves.iter().zip(&mut standings) {
            let next = self.prober.play(game.position().into(), turn);
            if *standing == Standing::Unproved {
                let rest = value.before_move().wdl();
                *standing = self
                    .book_standing(game, (next, turn.is_quiet()), rest)
                    .before_move();
            }
        }
        standings
    }

    /// The standing of a win or a loss that only a book has, for a `node` that goes on from the
    /// game. The game's positions `may_repeat` if no man has been taken or placed on the way.
    pub(super) fn book_standing(
        &mut self,
        game: &Game,
        (node, may_repeat): (Node, bool),
        wdl: Wdl,
    ) -> Standing {
        let (board, rules) = (node.board, game.rules());
        let left = |count| room(rules, count);
        let may_repeat = may_repeat && game.seen_twice().next().is_some();
        if self.prober.covers(node) {
            return Standing::Unproved;
        } else if board.is_placed() && board.own_men().min(board.enemy_men()) == FEWEST_MEN {
            // Only a bound is known, and it proves no draw.
            let is_sure = LONGEST_AGAINST_THREE <= left(node.quiet_plies) && !may_repeat;
            return if is_sure {
                Standing::Exact(wdl.into())
            } else {
                Standing::Unproved
            };
        }
        // After a capture, six men against four come down to the short endings.
        let later = if board.is_placed() {
            LONGEST_AGAINST_THREE
        } else {
            QUIET_LIMIT
        };
        let (limit, in_time) = (
            rules.draws.quiet_limit,
            left(node.quiet_plies).min(QUIET_LIMIT),
        );
        match self.distance(board, wdl) {
            Some(plies) if plies <= in_time && later <= left(0) && (plies <= 1 || !may_repeat) => {
                Standing::Exact(wdl.into())
            }
            Some(plies)
                if (1..=QUIET_LIMIT).contains(&limit)
                    && plies > limit.saturating_sub(node.quiet_plies) =>
            {
                Standing::Cursed
            }
            _ => Standing::Unproved,
        }
    }

    /// The distance of a board that the mover is known to win or lose with no limit. If the limit
    /// draws it at any count, it is more than the limit.
    fn distance(&mut self, board: Board, wdl: Wdl) -> Option<u32> {
        let moves = match (wdl, board.is_placed()) {
            (Wdl::Win, false) => return self.opening.as_mut()?.win_distance(board),
            (Wdl::Loss, true) => return self.endings.as_mut()?.loss_distance(board),
            _ => self.prober.moves(board.into()),
        };
        let distances = moves
            .into_iter()
            .map(|turn| self.move_distance(board, turn, wdl));
        match wdl {
            // The book has all the losses that six men can bring about against four.
            Wdl::Win => distances
                .flatten()
                .min()
                .filter(|_| is_six_against_four(board)),
            _ => distances.collect::<Option<Vec<_>>>()?.into_iter().max(),
        }
    }

    /// The distance of `turn`, if it is known to have the result `wdl` with no limit.
    pub(super) fn move_distance(&mut self, board: Board, turn: Move, wdl: Wdl) -> Option<u32> {
        let next = board.play(turn, &self.prober.rules.classic);
        let theirs = if wdl == Wdl::Win { Wdl::Loss } else { Wdl::Win };
        let is_short =
            next.is_placed() && (self.prober.covers(next) || next.own_men() == FEWEST_MEN);
        if is_short && !turn.is_quiet() {
            return self.of_board(next).is(theirs).then_some(1);
        }
        let rest = self.distance(next, theirs)?;
        Some(if turn.is_quiet() || rest > QUIET_LIMIT {
            rest + 1
        } else {
            1
        })
    }
}

pub(super) fn is_six_against_four(board: Board) -> bool {
    board.is_placed() && [board.own_men(), board.enemy_men()] == [6, 4]
}
