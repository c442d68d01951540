//! The engine beside plain references. These tests stand outside the crate, so that the search is
//! compiled only once.

mod analyst;
mod network;
mod network_version_one;
mod search;
