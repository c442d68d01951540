//! The suite of `--mistakes`: each position in which a win or a draw was thrown away.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use mylly_engine::analysis::{Review, SeenPositions, Step, phase};
use mylly_games::positions::{Cell, Column, RowFormat, write_header};
use mylly_rules::{Color, Game, Rules};

use super::files::{Draft, Target};
use super::selection::player;
use crate::cli::games::sources::Found;
use crate::cli::streams::tell;

const TITLE: &str = "# Mistakes that mylly analyse found, under the rules";

pub(super) struct Mistakes<'a> {
    target: Target<'a>,
    draft: Draft,
    /// Those of the first game, since a suite is read under one set of rules.
    rules: Option<Rules>,
    seen: SeenPositions,
    rows: u64,
    estimated_rows: u64,
    games_left_out: u64,
}

impl<'a> Mistakes<'a> {
    pub(super) fn begin(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        let target = Target {
            path,
            what: "the mistakes to",
            comment: ["# ", ""],
            force,
        };
        Ok(Self {
            draft: target.begin("--mistakes")?,
            target,
            rules: None,
            seen: SeenPositions::default(),
            rows: 0,
            estimated_rows: 0,
            games_left_out: 0,
        })
    }

    /// Adds the mistakes of `sides`.
    pub(super) fn add(
        &mut self,
        found: &Found,
        review: &Review,
        sides: &[Color],
    ) -> anyhow::Result<()> {
        let added = self.add_rows(found, review, sides);
        added.with_context(|| self.target.failure())
    }

    fn add_rows(&mut self, found: &Found, review: &Review, sides: &[Color]) -> io::Result<()> {
        let rules = found.record.rules();
        if self.rules.is_none() {
            writeln!(self.draft, "{TITLE} {rules}")?;
        }
        if !self.rules.get_or_insert(*rules).plays_like(rules) {
            self.games_left_out += 1;
            return Ok(());
        }
        for (ply, step) in review.steps.iter().enumerate() {
            if step.thrown.is_some() && sides.contains(&step.mover()) {
                self.add_row(found, ply, step)?;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, found: &Found, ply: usize, step: &Step) -> io::Result<()> {
        let ((better, is_exact), position) = (step.better_moves(), &step.before.position);
        if better.is_empty() || !self.seen.insert(position) {
            return Ok(());
        }
        let (game, player) = (&found.record.game, player(&found.record, step.mover()));
        let row: [Column; _] = [
            ("position", Cell::Game(&as_much_as_matters(game, ply))),
            ("phase", Cell::Text(phase(position, game.rules()))),
            ("value", Cell::Wdl(step.before.assessment.verdict())),
            ("best", Cell::Moves(&better)),
            ("played", Cell::Moves(&[step.played])),
            ("exact", Cell::Exact(is_exact)),
            ("game", Cell::Number(found.number)),
            ("player name", Cell::Text(&player)),
        ];
        if self.rows == 0 {
            write_header(&row, &mut self.draft)?;
        }
        self.rows += 1;
        self.estimated_rows += u64::from(!is_exact);
        RowFormat::Tabs.write(&row, &mut self.draft)
    }

    pub(super) fn end(self, has_games: bool) -> anyhow::Result<()> {
        ensure!(has_games, "{}: there is no game", self.target.failure());
        self.target.end(self.draft)?;
        let (path, rows, estimated) = (self.target.path.display(), self.rows, self.estimated_rows);
        if rows == 0 {
            tell(&format!(
                "note: {path} holds no position, since no mistake was found in any one move"
            ));
        } else if estimated > 0 {
            tell(&format!(
                "note: {estimated} of the {rows} rows of {path} rest on estimates; with the tables \
                 of `mylly solve` they are exact"
            ));
        }
        if let (count @ 1.., Some(rules)) = (self.games_left_out, self.rules) {
            tell(&format!(
                "note: {path} is for the rules {rules}; games under others were left out: {count}"
            ));
        }
        Ok(())
    }
}

/// The position after `plies` of `game`. If a repetition is near, the moves that lead to it stay,
/// since they decide which moves are sound.
fn as_much_as_matters(game: &Game, plies: usize) -> Game {
    let mut before = game.clone();
    while before.moves().len() > plies {
        before.undo();
    }
    let first = match before.seen_twice().next() {
        // From before the last placement or capture, since some rules do not count a game's start.
        Some(_) => plies.saturating_sub(before.position().quiet_plies() as usize + 1),
        None => plies,
    };
    let mut start = before.positions()[first];
    if before.quiet_limit().is_none() {
        // The game may have gone on past the limit that the suite's reader will apply.
        start = start.with_counters(0, start.move_number());
    }
    let mut short = Game::from_position(start, *game.rules()).ok();
    for &turn in &before.moves()[first..] {
        short = short.and_then(|mut short| short.play(turn).ok().map(|()| short));
    }
    short.unwrap_or(before)
}
