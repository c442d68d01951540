//! Puts what is built in into the reports of a search.

use std::collections::HashMap;

use crate::oracle::{BuiltIn, Knowledge, is_plainly_in_time};
use crate::search::{Line, Report};
use mylly_rules::value::{Assessment, Value, Wdl};
use mylly_rules::{Game, Move};

pub(super) struct KnownValues<'a> {
    game: &'a Game,
    built_in: &'a mut BuiltIn,
    /// By first move, since every iteration asks again. The line is empty unless the tables have it.
    found: HashMap<Move, (Knowledge, Vec<Move>)>,
}

impl<'a> KnownValues<'a> {
    pub(super) fn new(game: &'a Game, built_in: &'a mut BuiltIn) -> Self {
        let found = HashMap::new();
        Self {
            game,
            built_in,
            found,
        }
    }

    /// At least `count` of `moves` if there are so many, each with its tier, from the best tier down.
    pub(super) fn tiers(&mut self, moves: &[Move], count: usize) -> (Vec<Move>, Vec<usize>) {
        let (mut rest, mut kept, mut tiers) = (moves.to_vec(), Vec::new(), Vec::new());
        while kept.len() < count && !rest.is_empty() {
            let best = self.built_in.best_moves(self.game, &rest);
            rest.retain(|turn| !best.contains(turn));
            tiers.resize(kept.len() + best.len(), kept.len());
            kept.extend(best);
        }
        (kept, tiers)
    }

    /// The value of `turn`, if it is known to hold with the draw rules too.
    pub(super) fn value(&mut self, turn: Move) -> Option<Value> {
        self.look_up(turn).0.value()
    }

    pub(super) fn corrected(&mut self, report: &Report) -> Report {
        let mut report = report.clone();
        report.lines.iter_mut().for_each(|line| self.correct(line));
        report
    }

    fn correct(&mut self, line: &mut Line) {
        let (known, fastest) = self.look_up(line.moves[0]).clone();
        match (known, line.assessment) {
            (Knowledge::Value(value), searched) => {
                if !fastest.is_empty() {
                    line.moves = fastest;
                } else if searched.plies().is_some() && value.plies().is_none() {
                    // The search has found the distance that the book lacks.
                    return;
                } else {
                    line.moves
                        .truncate(self.sound_plies(&line.moves, value.wdl()));
                }
                line.assessment = Assessment::Exact(value);
            }
            (Knowledge::NotLost, Assessment::Estimate(..0))
            | (Knowledge::NotWon, Assessment::Estimate(0..)) => {
                line.assessment = Assessment::Estimate(0);
            }
            _ => {}
        }
    }

    fn look_up(&mut self, turn: Move) -> &(Knowledge, Vec<Move>) {
        let (game, built_in) = (self.game, &mut self.built_in);
        self.found.entry(turn).or_insert_with(|| {
            let known = built_in.of_moves(game.position(), &[turn])[0];
            let Some(value) = known.value() else {
                return (known, Vec::new());
            };
            if !built_in.is_in_time(game, turn, value) {
                // A draw by rule may save the loser, but cannot make him the winner.
                let half = match value.wdl() {
                    Wdl::Win => Knowledge::NotLost,
                    _ => Knowledge::NotWon,
                };
                return (half, Vec::new());
            }
            let next = game.position().board().play(turn, &game.rules().classic);
            let plain = value
                .after_move()
                .filter(|_| is_plainly_in_time(game, turn, value));
            let rest = plain.map(|value| built_in.fastest_line(next, value));
            let line = rest.map(|rest| [vec![turn], rest].concat());
            (known, line.unwrap_or_default())
        })
    }

    /// How much of `line`, whose first move has the value `wdl`, is not known to throw it away.
    fn sound_plies(&mut self, line: &[Move], wdl: Wdl) -> usize {
        let mut board = self.game.position().board();
        for (index, &turn) in line.iter().enumerate() {
            board = board.play(turn, &self.game.rules().classic);
            let should_win = wdl == [Wdl::Loss, Wdl::Win][index % 2];
            match self.built_in.is_won(board) {
                // This move hands over a win.
                Some(true) if !should_win => return index.max(1),
                // The move before it let one slip.
                Some(false) if should_win => return index.saturating_sub(1).max(1),
                _ => {}
            }
        }
        line.len()
    }
}
