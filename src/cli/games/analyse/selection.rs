//! `--game` and `--player`.

use std::collections::BTreeSet;

use anyhow::ensure;
use itertools::Itertools;
use mylly_games::records::Record;
use mylly_rules::Color;
use mylly_rules::util::text::quoted;

use crate::cli::games::sources::Found;

/// How many players an error names.
const NAMED_PLAYERS: usize = 20;

#[derive(clap::Args)]
pub(super) struct SelectionFlags {
    /// Only this game, by its number in its match or its file; may be given several times
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    game: Vec<u64>,
    /// Only this player's games, and only this player in --summary and --mistakes
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

/// Remembers what it was offered, to tell what was asked for in vain.
pub(super) struct Selection<'a> {
    flags: &'a SelectionFlags,
    missing_games: BTreeSet<u64>,
    other_players: BTreeSet<String>,
    pub(super) selected: u64,
}

/// A player with no name is `White` or `Black`.
pub(super) fn player(record: &Record, side: Color) -> String {
    record.player(side).map_or(side.to_string(), str::to_owned)
}

impl<'a> Selection<'a> {
    pub(super) fn new(flags: &'a SelectionFlags) -> Self {
        Self {
            flags,
            missing_games: flags.game.iter().copied().collect(),
            other_players: BTreeSet::new(),
            selected: 0,
        }
    }

    /// The sides whose play is wanted. None, if the game is not.
    pub(super) fn sides(&mut self, found: &Found) -> Vec<Color> {
        if !self.flags.game.is_empty() && !self.flags.game.contains(&found.number) {
            return Vec::new();
        }
        self.missing_games.remove(&found.number);
        let mut sides = Vec::new();
        for side in Color::BOTH {
            let name = player(&found.record, side);
            if self.flags.player.as_ref().is_none_or(|it| *it == name) {
                sides.push(side);
            } else if self.other_players.len() < NAMED_PLAYERS {
                self.other_players.insert(name);
            }
        }
        self.selected += u64::from(!sides.is_empty());
        sides
    }

    /// Fails if a game or the player never came.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let missing = self.missing_games.iter().join(" or ");
        ensure!(missing.is_empty(), "there is no game {missing}");
        if let Some(wanted) = &self.flags.player {
            let others = self.other_players.iter().map(|it| quoted(it)).join(", ");
            ensure!(
                self.selected > 0 || others.is_empty(),
                "no game has the player {}; there are {others}",
                quoted(wanted)
            );
        }
        Ok(())
    }
}
