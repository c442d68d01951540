//! Labels positions for test suites and for training: exactly where that can be done, and otherwise
//! by a search.

use mylly_rules::{Assessment, Game, Move, Value, Wdl};

use super::{Analyst, Curse};
use crate::search::{Control, Limits, Line};
use crate::tables::TableError;
use crate::{ALL_LINES, Engine};

/// A position's worth for the side to move.
pub struct Label {
    /// An estimate has plies only if the search has found the end. A shorter way may exist.
    pub value: Value,
    /// The moves that keep the win, draw or loss, in ASCII order. Empty unless they were asked for.
    pub sound_moves: Vec<Move>,
    /// Whether both the value and the moves are exact.
    pub is_exact: bool,
}

impl Analyst {
    /// An analyst for many unrelated positions. Its hash is small, since each search clears it.
    pub fn for_labels(mut engine: Engine) -> Self {
        engine.oracle = std::mem::take(&mut engine.oracle).with_large_caches();
        Self::new(engine.with(|options| options.hash_megabytes = 4))
    }

    /// A label does not depend on the positions that came before it.
    pub fn label(
        &mut self,
        game: &Game,
        limits: &Limits,
        with_moves: bool,
    ) -> Result<Label, TableError> {
        let known = self.engine.oracle.value(game)?;
        let mut label = Label {
            value: known.unwrap_or(Value::Draw),
            sound_moves: Vec::new(),
            is_exact: known.is_some(),
        };
        let mut best = None;
        if known.is_none() {
            let line = self.search_afresh(game, limits, 1).remove(0);
            let verdict = line.assessment.verdict().into();
            label.value = line.assessment.value().unwrap_or(verdict);
            best = Some(line.moves[0]);
        }
        if with_moves && game.outcome().is_none() {
            self.add_moves(&mut label, game, limits, best)?;
        }
        Ok(label)
    }

    /// Like [`Self::label`] with neither plies nor moves.
    pub fn label_without_plies(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Label, TableError> {
        let (wdl, is_exact) = match self.engine.oracle.result(game)? {
            Some(wdl) => (wdl, true),
            None => (self.label(game, limits, false)).map(|it| (it.value.wdl(), it.is_exact))?,
        };
        Ok(Label {
            value: wdl.into(),
            sound_moves: Vec::new(),
            is_exact,
        })
    }

    /// Whether a position that has this `label` is a cursed win or a blessed loss.
    pub fn curse(&mut self, game: &Game, label: &Label) -> Result<Option<Curse>, TableError> {
        if label.value != Value::Draw || game.outcome().is_some() {
            return Ok(None);
        }
        // Nearly every draw is stored as one, and then its moves need not be looked up.
        let (plain, oracle) = (&*game.simplified(), &mut self.engine.oracle);
        let stored = match oracle.readers(plain).and_then(|it| it.prober.as_mut()) {
            _ if plain.position().pending_captures() > 0 => None,
            Some(prober) => prober.wdl(plain.position())?,
            None => oracle.stored_wdl(plain),
        };
        if stored == Some(Wdl::Draw) {
            return Ok(None);
        }
        let exact = self.listed_moves(&mut game.clone());
        Ok((exact.value).and_then(|it| exact.curse(Assessment::Exact(it))))
    }

    /// `best` is the move on which an estimated value rests.
    fn add_moves(
        &mut self,
        label: &mut Label,
        game: &Game,
        limits: &Limits,
        best: Option<Move>,
    ) -> Result<(), TableError> {
        let wdl = label.value.wdl();
        if wdl == Wdl::Loss {
            label.sound_moves = game.legal_moves();
            return Ok(());
        } else if let Some(solution) = self.engine.oracle.solution(game)? {
            label.sound_moves = solution.sound_moves;
            return Ok(());
        }
        let exact = self.listed_moves(&mut game.clone());
        let lines = self.search_afresh(game, limits, ALL_LINES);
        let kept = exact.with_lines(&lines).filter(|&(turn, assessment)| {
            assessment.is_some_and(|it| it.verdict() >= wdl) || best == Some(turn)
        });
        label.sound_moves = kept.map(|(turn, _)| turn).collect();
        if label.sound_moves.is_empty() {
            label.sound_moves.push(lines[0].moves[0]);
        }
        label.is_exact = false;
        Ok(())
    }

    fn search_afresh(&mut self, game: &Game, limits: &Limits, line_count: usize) -> Vec<Line> {
        self.forget();
        self.search(
            game,
            limits,
            Vec::new(),
            line_count,
            &Control::default(),
            |_| {},
        )
        .lines
    }
}
