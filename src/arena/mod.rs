//! Play between engines.
//!
//! [`MatchSettings`] and the openings fix a schedule. A [`Match`] plays it with our rules as the
//! referee, and appends each game to a journal. A [`MatchReport`] sums up any number of journals.

mod adjudication;
mod build;
pub(crate) mod conformance;
mod conventions;
mod entrant;
mod error;
mod game_records;
mod journal;
mod keys;
mod openings;
mod pgn;
mod programs;
mod record;
mod referee;
mod report;
mod runner;
mod schedule;
mod settings;
mod shard;
mod spec;
mod stats;
mod stored;
mod totals;

pub(crate) use adjudication::{Adjudication, DrawRule, ResignRule, TableResults, TableRule};
pub(crate) use conventions::Conventions;
pub(crate) use error::ArenaError;
pub(crate) use game_records::read_records;
pub(crate) use journal::{FILE_NAME as JOURNAL_NAME, conventions_in};
pub(crate) use mylly_games::play::time_control::{
    ClockSetting, MAX_MILLISECONDS, TimeControl, read_seconds,
};
pub(crate) use openings::Book;
pub(crate) use record::PlayedGame;
pub(crate) use report::{Figures, MatchReport};
pub(crate) use runner::{Match, MatchProgress};
pub(crate) use settings::MatchSettings;
pub(crate) use shard::{MAX_GAMES, Shard};
pub(crate) use spec::EngineSpec;
pub(crate) use stats::{EloModel, Sprt, Verdict};
