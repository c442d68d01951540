//! Allocates the search's memory, refusing more than the process may use.

use super::options::Options;
use crate::search::Searcher;
use crate::util::memory::free_bytes;
use crate::util::options::OptionError;

/// `released` megabytes will be freed before the new ones are taken.
pub(super) fn check_fits(megabytes: usize, released: usize) -> Result<(), OptionError> {
    // The system would grant the memory, and then kill the process for using it.
    match free_bytes().map(|bytes| (bytes >> 20) + released as u64) {
        Some(free) if megabytes as u64 > free => Err(OptionError(format!(
            "option Hash asks for {megabytes} MB, and only {free} MB are free"
        ))),
        _ => Ok(()),
    }
}

/// The searcher in `slot`, which is allocated if it is empty.
pub(super) fn provide<'a>(
    slot: &'a mut Option<Searcher>,
    options: &Options,
) -> Result<&'a mut Searcher, OptionError> {
    let megabytes = options.hash_megabytes;
    let searcher = slot
        .take()
        .map_or_else(|| Searcher::new(megabytes, options.threads), Ok);
    let refusal = |error| OptionError(format!("option Hash cannot get {megabytes} MB: {error}"));
    Ok(slot.insert(searcher.map_err(refusal)?))
}
