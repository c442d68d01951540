//! `mylly gui`: the real server, and its page in a real Chromium.

#[path = "../common/mod.rs"]
mod common;

mod analyse;
mod engines;
mod guards;
mod page;
mod play;
mod review;
mod saving;
mod served;
mod train;
