//! Ends a game before the rules do: by tables, by the engines' scores, or by its length.

mod scores;
mod tables;

use mylly_engine::tables::{TableError, Tables};
use mylly_games::records::GameResult;
use mylly_rules::{Game, Rules};
use scores::ReportedScore;
pub(crate) use scores::{DrawRule, ResignRule};
use serde::{Deserialize, Serialize};
pub(crate) use tables::{TableResults, TableRule};

use super::Conventions;

/// By default no game is ended early.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    pub(crate) tb: Option<TableRule>,
    pub(crate) resign: Option<ResignRule>,
    pub(crate) draw: Option<DrawRule>,
    /// The moves of each side, after the opening, that draw the game.
    pub(crate) maxmoves: Option<u32>,
}

/// The result of an adjudicated game, and the `reason` that is stored with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ruling {
    pub(super) result: GameResult,
    pub(super) reason: &'static str,
}

/// An [`Adjudication`] with its tables open.
pub(super) struct Adjudicator<'a> {
    settings: &'a Adjudication,
    tables: Option<Tables>,
    quiet_draws: bool,
}

impl<'a> Adjudicator<'a> {
    pub(super) fn new(
        settings: &'a Adjudication,
        rules: Rules,
        conventions: Conventions,
    ) -> Result<Self, String> {
        let tables = settings.tb.as_ref().map(|rule| rule.open(rules));
        Ok(Self {
            settings,
            tables: tables.transpose()?,
            quiet_draws: conventions.quiet_draws,
        })
    }

    /// Judges a game that is not over. `reported` has a score for each turn since the opening.
    pub(super) fn judge(
        &self,
        game: &Game,
        reported: &[ReportedScore],
    ) -> Result<Option<Ruling>, TableError> {
        let settings = self.settings;
        let by_tables = match settings.tb.as_ref().zip(self.tables.as_ref()) {
            Some((rule, tables)) => rule.result(tables, game)?,
            None => None,
        };
        let winner = settings.resign.and_then(|rule| rule.winner(reported));
        // A placement or a capture is the first turn of a new run.
        let run = match self.quiet_draws {
            true => reported
                .len()
                .min(game.position().quiet_plies() as usize + 1),
            false => reported.len(),
        };
        let run = &reported[reported.len() - run..];
        let is_level = settings.draw.is_some_and(|rule| rule.holds(game, run));
        let is_long = (settings.maxmoves).is_some_and(|moves| reported.len() / 2 >= moves as usize);
        let rulings = [
            (by_tables, "adjudicated-tables"),
            (winner.map(GameResult::Win), "adjudicated-score"),
            (is_level.then_some(GameResult::Draw), "adjudicated-score"),
            (is_long.then_some(GameResult::Draw), "adjudicated-length"),
        ];
        let mut rulings = rulings.into_iter();
        Ok(rulings.find_map(|(result, reason)| result.map(|result| Ruling { result, reason })))
    }
}
