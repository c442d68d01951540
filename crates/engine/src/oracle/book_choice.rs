//! Narrows the moves of a search by what is built in.

use itertools::Itertools;
use mylly_rules::{Game, Mix, Move, Node, Value, Wdl};

use super::book_distances::is_six_against_four;
use super::built_in::{BuiltIn, Knowledge};
use super::rule_draws::{is_drawn_by_rule, is_short_enough};
use super::standing::Standing;
use crate::tables::book::QUIET_LIMIT;

impl BuiltIn {
    /// Those of `candidates`, which are legal moves of the game, that a search should choose from.
    ///
    /// Up to five men a side these are the best moves, as the tables give them. Elsewhere
    /// they are the winning moves, or else the moves not known to lose.
    pub fn best_moves(&mut self, game: &Game, candidates: &[Move]) -> Vec<Move> {
        if let Ok(Some(advice)) = self.prober.advise(game, candidates) {
            return advice.moves;
        }
        let mut known = self.of_moves(game.position(), candidates);
        if let Some(moves) = self.nearest_captures(game, candidates, &known) {
            return moves;
        }
        // A cursed win stays a win to play for, unless another move is sure to be one.
        let valued = candidates.iter().zip(&mut known);
        let (stored, valued): (Vec<_>, Vec<_>) = valued
            .filter_map(|(&turn, known)| Some(((turn, known.value()?), known)))
            .unzip();
        let standings = self.standings(game, &stored);
        let is_won = standings
            .iter()
            .any(|it| matches!(it, Standing::Exact(Value::Win(_))));
        for (known, standing) in valued.into_iter().zip(standings) {
            if standing == Standing::Cursed && (is_won || known.is(Wdl::Loss)) {
                *known = Knowledge::Value(Value::Draw);
            }
        }
        let has_win = known.iter().any(|known| known.is(Wdl::Win));
        let mut moves: Vec<_> = candidates.iter().copied().zip(known).collect();
        let mut narrow = |wanted: &dyn Fn(Move, Knowledge) -> bool| {
            let found = moves.iter().any(|&(turn, known)| wanted(turn, known));
            moves.retain(|&(turn, known)| !found || wanted(turn, known));
            found
        };
        narrow(&|_, known| known.value() == Some(Value::Win(Some(1))));
        narrow(&|_, known| !known.is(Wdl::Loss));
        let (board, mix) = (game.position().board(), self.prober.rules);
        if self.prober.has_countdown(board) {
            // Slides that keep a win can go round in circles, and the way on may lead out of the book.
            narrow(&|turn, known| known.is(Wdl::Win) && !turn.is_quiet());
            if has_win {
                narrow(&|_, known| known != Knowledge::NotWon && !known.is(Wdl::Draw));
            }
        } else if narrow(&|_, known| known.is(Wdl::Win)) {
            narrow(&|turn, _| !allows_draw_by_rule(game, &mix, turn));
            // Of the wins whose length is known, only the fastest stay. The others are captures.
            let plies = |known: &Knowledge| known.value()?.plies();
            let fastest = moves.iter().filter_map(|(_, known)| plies(known)).min();
            moves.retain(|(_, known)| plies(known) <= fastest);
        }
        moves.into_iter().map(|(turn, _)| turn).collect()
    }

    /// With six men against four, the wins that capture soonest, unless one surely ends in time.
    fn nearest_captures(
        &mut self,
        game: &Game,
        moves: &[Move],
        known: &[Knowledge],
    ) -> Option<Vec<Move>> {
        let (position, board) = (game.position(), game.position().board());
        let valued = moves
            .iter()
            .zip(known)
            .filter_map(|(&turn, it)| Some((turn, it.value()?)));
        let wins = valued
            .filter(|(_, value)| value.wdl() == Wdl::Win)
            .collect_vec();
        let is_late = |&(turn, value): &(Move, Value)| {
            turn.is_quiet() && !is_short_enough(game, position.quiet_plies(), value)
        };
        if !is_six_against_four(board) || !wins.iter().all(is_late) {
            return None;
        }
        let mix = self.prober.rules;
        let distances = wins.into_iter().filter_map(|(turn, _)| {
            let plies = self
                .move_distance(board, turn, Wdl::Win)
                .filter(|&it| it <= QUIET_LIMIT)?;
            Some(((allows_draw_by_rule(game, &mix, turn), plies), turn))
        });
        let nearest = distances.min_set_by_key(|&(rank, _)| rank);
        (!nearest.is_empty()).then(|| nearest.into_iter().map(|(_, turn)| turn).collect())
    }
}

/// Whether `turn` ends the game by repetition or the quiet limit, or lets the reply do so.
fn allows_draw_by_rule(game: &Game, mix: &Mix, turn: Move) -> bool {
    let next = mix.play(Node::from(game.position()), turn);
    let replies = mix
        .verdict(next)
        .map_or_else(|| mix.moves(next), |_| Vec::new());
    let mut nodes = std::iter::once(next).chain(replies.iter().map(|&it| mix.play(next, it)));
    nodes.any(|node| is_drawn_by_rule(game, mix, node))
}
