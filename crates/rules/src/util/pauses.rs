//! A pause of the input is an error of its own kind, after which reading goes on.

use std::io;

#[derive(Debug, thiserror::Error)]
#[error("the input has paused")]
pub struct Pause;

pub fn is_pause(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<Pause>())
}
