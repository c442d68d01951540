//! `mylly gui`: the real server, and its page in a real Chromium.

#[path = "../common/mod.rs"]
mod common;

mod analyse;
mod engines;
mod guards;
mod layout;
mod learn;
mod page;
mod play;
mod review;
mod saving;
mod served;
mod solve;
mod train;
mod words;
