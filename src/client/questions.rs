//! Questions that only mylly's own commands can put.

use super::error::ClientError;
use super::position::position_command;
use super::setup::Client;
use crate::protocol::{Command, Reply};
use crate::rules::{Game, Move};
use crate::value::Value;

/// What `probe` knows.
#[derive(Default)]
pub(crate) struct Probed {
    pub(crate) value: Option<Value>,
    /// Only the moves whose value is known.
    pub(crate) moves: Vec<(Move, Value)>,
}

impl Client {
    pub(crate) fn probe(&mut self, game: &Game) -> Result<Probed, ClientError> {
        let (commands, mut moves) = (
            [position_command(game, self.dialect()), Command::Probe],
            Vec::new(),
        );
        let value = self.connection.ask(&commands, |reply| {
            match reply {
                Reply::MoveValue(turn, value) => moves.push((turn, value)),
                Reply::Value(value) => return Some(value),
                _ => {}
            }
            None
        })?;
        Ok(Probed { value, moves })
    }
}
