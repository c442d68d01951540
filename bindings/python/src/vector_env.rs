//! `mylly.VectorEnv`.

use mylly_learning::{Batch, observation};
use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;

use crate::convert::{self, Array, illegal, value_error, within};
use crate::game::Game;
use crate::long_work;

const MOST_GAMES: i128 = 1 << 24;
/// What a game comes to take with its history.
const BYTES_PER_GAME: u64 = 1500;

/// Many games that are stepped together. A game that ends begins again at once.
///
/// Each begins on the empty board or in `position`, and then gets up to `opening` random actions.
/// `seed` decides those, and `random_actions`.
#[pyclass(module = "mylly")]
pub struct VectorEnv(pub Batch);

#[pymethods]
impl VectorEnv {
    #[new]
    #[pyo3(signature = (num_envs, rules = "standard", *, seed = 0, position = None, opening = 0))]
    fn new(
        py: Python<'_>,
        num_envs: i128,
        rules: &str,
        seed: i128,
        position: Option<&str>,
        opening: i128,
    ) -> PyResult<Self> {
        let count: usize = within("num_envs", num_envs, 1..=MOST_GAMES)?;
        let (opening, seed) = (within("opening", opening, 0..=100)?, convert::seed(seed)?);
        let start = convert::new_game(convert::rules(rules)?, position)?;
        if let Some(outcome) = start.outcome() {
            return Err(value_error(format!(
                "the game is over in that position: {outcome}"
            )));
        }
        let needed = count as u64 * BYTES_PER_GAME;
        if mylly_host::memory::free_bytes().is_some_and(|free| free < needed) {
            let why = format!("{count} games need {} MB, which is not free", needed >> 20);
            return Err(PyMemoryError::new_err(why));
        }
        long_work::run(py, |control| {
            Self(Batch::new(count, &start, opening, seed, control))
        })
    }

    /// Plays one action in each game. Returns the rewards of the sides that acted (1, 0 or -1),
    /// and which games ended. If any action is illegal, it raises IllegalMove and changes nothing.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let (py, count) = (actions.py(), self.__len__());
        let (actions, mut ends) = (convert::actions(actions, count)?, Vec::new());
        let step = || {
            self.0
                .step(&actions, |index, reward| ends.push((index, reward)))
        };
        py.detach(step).map_err(illegal)?;
        let rewards = convert::array(py, &[count], |out| {
            ends.iter().for_each(|&(index, reward)| out[index] = reward);
            Ok(())
        })?;
        let dones = convert::array(py, &[count], |out| {
            ends.iter().for_each(|&(index, _)| out[index] = true);
            Ok(())
        })?;
        Ok((rewards, dones))
    }

    /// Begins all games again.
    #[pyo3(signature = (seed = None))]
    fn reset(&mut self, py: Python<'_>, seed: Option<i128>) -> PyResult<()> {
        let seed = seed.map(convert::seed).transpose()?;
        self.0 = long_work::run(py, |control| self.0.restarted(seed, control))?;
        Ok(())
    }

    /// A legal action for each game, each as likely as any other.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        convert::array(py, &[self.__len__()], |out| {
            py.detach(|| self.0.write_random_actions(out));
            Ok(())
        })
    }

    /// A new array with a row for each game, seen from its side to move.
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let shape = [self.__len__(), observation::size(self.0.rules())];
        convert::array(py, &shape, |out| {
            py.detach(|| self.0.write_observations(out));
            Ok(())
        })
    }

    /// A new array that says for each game whether each of the 600 actions is legal.
    #[getter]
    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        convert::masks(py, &[self.__len__()], self.0.legal_actions())
    }

    /// Who is on turn in each game: 0 for White and 1 for Black.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        convert::array(py, &[self.__len__()], |out| {
            for (cell, episode) in out.iter_mut().zip(self.0.episodes()) {
                *cell = episode.position().side_to_move().index() as i8;
            }
            Ok(())
        })
    }

    #[getter]
    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// A copy of one game, with its history.
    fn game(&self, index: i64) -> PyResult<Game> {
        let count = self.__len__();
        let place = usize::try_from(if index < 0 {
            index + count as i64
        } else {
            index
        });
        let game = place.ok().and_then(|it| self.0.game(it)).map(Game);
        game.ok_or_else(|| PyIndexError::new_err(format!("there is no game {index} among {count}")))
    }

    fn __len__(&self) -> usize {
        self.0.episodes().len()
    }

    fn __repr__(&self) -> String {
        format!(
            "<mylly.VectorEnv {}: {} games>",
            self.rules(),
            self.__len__()
        )
    }
}
