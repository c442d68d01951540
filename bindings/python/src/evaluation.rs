//! The state behind `mylly.evaluate`, which calls the policy itself.

use std::collections::BTreeMap;

use mylly::{Position, Rules};
use mylly_engine::{Engine, FULL_STRENGTH};
use mylly_learning::{ActionSet, Case, Evaluation, Opponent, sample_cases};
use pyo3::prelude::*;

use crate::convert::{self, Array, action_error, table_error, value_error, within};
use crate::game::Game;
use crate::oracle::Oracle;
use crate::{engine, long_work};

const DEFAULT_POSITIONS: usize = 1000;
/// What the engine searches for a move at full strength.
const NODES: u64 = 10_000;

#[pyclass(module = "mylly._mylly")]
pub struct Examination(Evaluation, Rules);

#[pymethods]
impl Examination {
    /// The opponents are the `levels`, and then a perfect player if the tables hold the whole game.
    #[new]
    fn new(
        py: Python<'_>,
        oracle: &mut Oracle,
        rules: &str,
        positions: Option<&Bound<'_, PyAny>>,
        levels: Vec<i128>,
        games: i128,
        seed: i128,
    ) -> PyResult<Self> {
        let (rules, seed) = (convert::rules(rules)?, convert::seed(seed)?);
        let (games, oracle) = (within("games", games, 0..=100_000)?, oracle.source()?);
        let mut opponents = Vec::new();
        let new_engine = || Engine::new(mylly_host::native());
        for level in levels {
            opponents.push(Opponent::new(new_engine(), engine::level(level)?, NODES));
        }
        let prober = oracle.tables().and_then(|it| it.prober(&rules));
        if prober.is_some_and(|it| it.covers(Position::start(&rules).board())) {
            let mut engine = new_engine();
            engine.set_tables(oracle.tables().cloned());
            opponents.push(Opponent::new(engine, FULL_STRENGTH, NODES));
        }
        let cases = cases(py, oracle, rules, positions, seed)?;
        Ok(Self(
            Evaluation::new(rules, cases, opponents, games, seed),
            rules,
        ))
    }

    /// The observations and masks of the games in which the policy is to act, until there are none.
    fn next_batch<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<Option<(Array<'py, f32>, Array<'py, bool>)>> {
        let faults = long_work::run(py, |control| self.0.answer(control))?;
        if let Some(fault) = faults.first() {
            return Err(table_error(fault));
        }
        let rows = [self.0.waiting().len()];
        let observations = convert::observations(py, &rows, &self.1, self.0.waiting())?;
        let legal = Vec::from_iter(self.0.waiting().map(ActionSet::legal_in));
        let masks = convert::masks(py, &rows, &legal)?;
        Ok((rows != [0]).then_some((observations, masks)))
    }

    fn play(&mut self, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        let actions = convert::actions(actions, self.0.waiting().len())?;
        self.0.play(&actions).map_err(action_error)
    }

    fn phases(&self) -> BTreeMap<&'static str, [usize; 2]> {
        self.0.phases.clone()
    }

    fn results(&self) -> Vec<[usize; 3]> {
        self.0.opponents.iter().map(|it| it.results).collect()
    }
}

fn cases(
    py: Python<'_>,
    oracle: &mut mylly_engine::oracle::Oracle,
    rules: Rules,
    positions: Option<&Bound<'_, PyAny>>,
    seed: u64,
) -> PyResult<Vec<Case>> {
    let mut sample = |count| {
        long_work::run(py, |control| {
            sample_cases(oracle, rules, count, seed, control)
        })?
        .map_err(table_error)
    };
    let Some(positions) = positions else {
        // The suite's values are those under the preset's own draw rules.
        if !Rules::CLASSIC_PRESETS
            .iter()
            .any(|&(_, preset)| preset == rules)
        {
            return sample(DEFAULT_POSITIONS);
        }
        let suite = mylly::program::built_in_suite(rules).map_err(value_error)?;
        let case = |(_, entry): (_, mylly_games::positions::Entry)| Case {
            game: entry.game,
            sound_moves: entry.sound_moves,
        };
        return Ok(suite.into_iter().map(case).collect());
    };
    if let Ok(count) = positions.extract() {
        return sample(within("positions", count, 0..=1_000_000)?);
    }
    let mut cases = Vec::new();
    for (index, game) in convert::items("positions", positions)?.iter().enumerate() {
        py.check_signals()?;
        let game = &game.cast::<Game>()?.try_borrow()?.0;
        let refusal = |why: &str| value_error(format!("position {index} {why}"));
        if *game.rules() != rules {
            return Err(refusal(&format!(
                "has the rules {}, not {rules}",
                game.rules()
            )));
        }
        let case = py
            .detach(|| Case::judge(oracle, game))
            .map_err(table_error)?;
        cases.push(case.ok_or_else(|| refusal("is over, or has a move of unknown value"))?);
    }
    Ok(cases)
}
