//! Labels positions for test suites and for training: exactly where that can be done, and otherwise
//! by a search.

use std::sync::Arc;

use super::exact::ExactValues;
use crate::engine::{ALL_LINES, Engine};
use crate::rules::{Game, Move};
use crate::search::{Limits, Line};
use crate::tables::{TableError, Tablebase};
use crate::value::{Assessment, Value, Wdl};

/// A position's worth for the side to move.
pub(crate) struct Label {
    /// An estimate has plies only if the search has found the end. A shorter way may exist.
    pub(crate) value: Value,
    /// The moves that keep the win, draw or loss, in ASCII order. Empty unless they were asked for.
    pub(crate) sound_moves: Vec<Move>,
    /// Whether both the value and the moves are exact.
    pub(crate) is_exact: bool,
}

/// One thread's labeller. A label does not depend on the positions that came before it.
pub(crate) struct Labeller<'a> {
    exact: ExactValues<'a>,
    engine: Engine,
    limits: Limits,
}

impl<'a> Labeller<'a> {
    pub(crate) fn new(tables: Option<&'a Arc<Tablebase>>, limits: Limits) -> Self {
        let mut engine = Engine::new();
        // The scores must not be bent away from repetition. A small table is quick to clear.
        for (name, value) in [("Contempt", "0"), ("Hash", "4")] {
            if let Err(refusal) = engine.set_option(name, value) {
                log::warn!("{refusal}");
            }
        }
        if let Some(tables) = tables {
            engine.set_tables(Arc::clone(tables));
        }
        Self {
            exact: ExactValues::new(tables.map(Arc::as_ref)),
            engine,
            limits,
        }
    }

    pub(crate) fn label(&mut self, game: &Game, with_moves: bool) -> Result<Label, TableError> {
        let known = self.exact.value(game)?;
        let mut label = Label {
            value: known.unwrap_or(Value::Draw),
            sound_moves: Vec::new(),
            is_exact: known.is_some(),
        };
        let mut best = None;
        if known.is_none() {
            let line = self.search(game, 1).remove(0);
            let verdict = line.assessment.verdict().into();
            label.value = line.assessment.value().unwrap_or(verdict);
            best = Some(line.moves[0]);
        }
        if with_moves && game.outcome().is_none() {
            self.add_moves(&mut label, game, best)?;
        }
        Ok(label)
    }

    /// `best` is the move on which an estimated value rests.
    fn add_moves(
        &mut self,
        label: &mut Label,
        game: &Game,
        best: Option<Move>,
    ) -> Result<(), TableError> {
        let wdl = label.value.wdl();
        if wdl == Wdl::Loss {
            label.sound_moves = game.legal_moves();
            return Ok(());
        } else if let Some(solution) = self.exact.solution(game)? {
            label.sound_moves = solution.sound_moves;
            return Ok(());
        }
        let known = self.exact.move_values(game)?;
        let known = known.map_or(Vec::new(), |it| it.moves);
        let lines = self.search(game, ALL_LINES);
        let keeps = |turn: &Move| {
            let exact = known.iter().find_map(|it| it.1.filter(|_| it.0 == *turn));
            let searched = lines.iter().find(|line| line.moves[0] == *turn);
            let assessment = exact.map(Assessment::Exact);
            let assessment = assessment.or(searched.map(|line| line.assessment));
            assessment.is_some_and(|it| it.verdict() >= wdl) || best == Some(*turn)
        };
        label.sound_moves = game.legal_moves().into_iter().filter(keeps).collect();
        if label.sound_moves.is_empty() {
            label.sound_moves.push(lines[0].moves[0]);
        }
        label.is_exact = false;
        Ok(())
    }

    fn search(&mut self, game: &Game, line_count: usize) -> Vec<Line> {
        self.engine.set_line_count(line_count);
        self.engine.forget();
        let report = self.engine.search(game, &self.limits);
        report.faults.iter().for_each(|it| log::warn!("{it}"));
        report.lines
    }
}
