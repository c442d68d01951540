//! Allocates the search's memory, refusing more than the machine has.

use sysinfo::System;

use super::option_table::OptionError;
use super::options::Options;
use crate::search::Searcher;

/// Below this, asking the system costs more than it could save.
const ALWAYS_FITS_MEGABYTES: usize = 256;

/// `released` megabytes will be freed before the new ones are taken.
pub(super) fn check_fits(megabytes: usize, released: usize) -> Result<(), OptionError> {
    if megabytes <= ALWAYS_FITS_MEGABYTES {
        return Ok(());
    }
    // The system would grant the memory, and then kill the process for using it.
    let mut system = System::new();
    system.refresh_memory();
    let allowed = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory);
    let free = (system.available_memory().min(allowed) >> 20) as usize;
    if free > 0 && megabytes > free + released {
        return Err(OptionError(format!(
            "option Hash asks for {megabytes} MB, and only {} MB are free",
            free + released
        )));
    }
    Ok(())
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
