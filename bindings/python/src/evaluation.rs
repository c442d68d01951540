//! The state behind `mylly.evaluate`, which calls the policy itself.

use std::collections::BTreeMap;

use mylly::{Position, Rules};
use mylly_engine::{Engine, FULL_STRENGTH};
use mylly_learning::{ActionSet, Case, Evaluation, Opponent, sample_cases};
use pyo3::prelude::*;

use crate::convert::{self, Array, illegal, table_error, value_error, within};
use crate::game::Game;
use crate::oracle::{Oracle, Source};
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
        if has_whole_game(oracle, &rules) {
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
        self.0.play(&actions).map_err(illegal)
    }

    fn phases(&self) -> BTreeMap<&'static str, [usize; 2]> {
        self.0.phases.clone()
    }

    fn results(&self) -> Vec<[usize; 3]> {
        self.0.opponents.iter().map(|it| it.results).collect()
    }
}

fn has_whole_game(oracle: &Source, rules: &Rules) -> bool {
    let prober = oracle.tables().and_then(|it| it.prober(rules));
    prober.is_some_and(|it| it.covers(Position::start(rules).board()))
}

fn suite(rules: Rules) -> PyResult<Vec<Case>> {
    let entries = mylly::program::built_in_suite(rules).map_err(value_error)?;
    let cases = entries.into_iter().map(|(_, entry)| Case {
        game: entry.game,
        sound_moves: entry.sound_moves,
    });
    Ok(cases.collect())
}

fn sample(
    py: Python<'_>,
    oracle: &mut Source,
    rules: Rules,
    count: usize,
    seed: u64,
) -> PyResult<Vec<Case>> {
    let cases = long_work::run(py, |control| {
        sample_cases(oracle, rules, count, seed, control)
    })?;
    let cases = cases.map_err(table_error)?;
    if cases.len() < count {
        let found = cases.len();
        let why = format!(
            "the sampled games had no more in which the oracle knows every move under `{rules}`"
        );
        convert::warn(
            py,
            &format!("only {found} of {count} positions are judged: {why}"),
        )?;
    }
    Ok(cases)
}

fn cases(
    py: Python<'_>,
    oracle: &mut Source,
    rules: Rules,
    positions: Option<&Bound<'_, PyAny>>,
    seed: u64,
) -> PyResult<Vec<Case>> {
    let is_classic_preset = Rules::CLASSIC_PRESETS.iter().any(|it| it.1 == rules);
    let positions = match positions {
        Some(positions) => positions,
        None if is_classic_preset => return suite(rules),
        None => return sample(py, oracle, rules, DEFAULT_POSITIONS, seed),
    };
    if let Ok(count) = positions.extract() {
        let count = within("positions", count, 0..=1_000_000)?;
        return sample(py, oracle, rules, count, seed);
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
