//! A match's games as records, for everything that shows, analyses or exports games.

use std::ops::ControlFlow;
use std::path::Path;

use itertools::Itertools;
use mylly_games::records::{BOOK_COMMENT, Record, termination_tags};
use mylly_rules::notation::{read_move_list, read_position};
use mylly_rules::{Game, Move, Rules};

use super::record::final_slides;
use super::{ArenaError, EngineSpec, MatchSettings, PlayedGame, TimeControl, journal};

/// Gives `visit` each game of the match in `folder`, one at a time and in the order in which they
/// ended, until it breaks off. With its number in the match comes its record, or why it has none.
///
/// The match may still be running: a last line that is half written is left out.
pub(crate) fn read_records<B>(
    folder: &Path,
    mut visit: impl FnMut(u32, Result<Record, String>) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, ArenaError> {
    // The games are worth reading even where the settings are lost, which cost only some tags.
    let engines = MatchSettings::load(folder).map_or(Vec::new(), |it| it.engines);
    let mut flow = ControlFlow::Continue(());
    let read = journal::read(folder, |played| {
        flow = visit(played.game, played.to_record(&engines));
        // Only an error stops the journal's reader. This one is never shown.
        flow.is_continue().then_some(()).ok_or_else(String::new)
    });
    if flow.is_continue() {
        read?;
    }
    Ok(flow)
}

impl PlayedGame {
    /// Gives the game from the start of its opening, whose moves have the comment `book`. Each later move
    /// has its engine's score, depth and time, as fastchess writes them: `+0.31/12 0.048s`.
    ///
    /// `Round` is the game's number. The limits are those of `engines`.
    pub(super) fn to_record(&self, engines: &[EngineSpec]) -> Result<Record, String> {
        let rules = match self.rules.as_str() {
            "" => Rules::default(),
            named => named.parse().map_err(|why| format!("{why}"))?,
        };
        let mut game = self.opening_game(rules)?;
        let book_plies = game.moves().len();
        let moves = read_moves(self.moves.iter().map(String::as_str))?;
        let shared = self.shared_plies(&game, &moves)?;
        play(&mut game, &moves[shared..])?;

        let mut record = Record::new(game);
        for ply in 0..record.moves().len() {
            match ply.checked_sub(book_plies) {
                None => record.annotate(ply, &[], BOOK_COMMENT),
                Some(later) => record.annotate(ply, &[], &self.comment_on(shared + later)),
            }
        }
        record.set_result(self.result);
        let forfeit = self.forfeit.as_ref();
        let forfeit = forfeit.map(|it| format!("{}: {}", it.engine, it.detail));
        let started = self.started.clone().unwrap_or_default();
        let date = started.split_once('T').unwrap_or_default().0;
        let mut tags = vec![
            ("Date", date.replace('-', ".")),
            ("GameStartTime", started.clone()),
            ("White", self.white.clone()),
            ("Black", self.black.clone()),
            ("Round", self.game.to_string()),
            ("Forfeit", forfeit.unwrap_or_default()),
        ];
        tags.extend(termination_tags(&self.reason));
        let engine = |name: &String| engines.iter().find(|engine| engine.name == *name);
        if let Some((white, black)) = engine(&self.white).zip(engine(&self.black)) {
            tags.extend(limit_tags(white.time_control, black.time_control));
        }
        for (name, value) in tags {
            let set = record.set_tag(name, &value);
            set.expect("the tag is one that can be set");
        }
        Ok(record)
    }

    /// Reads `startpos`, `MOVES`, `POSITION` or `POSITION moves MOVES`.
    fn opening_game(&self, rules: Rules) -> Result<Game, String> {
        let text = match self.opening.as_str() {
            "" => &self.start,
            opening => opening,
        };
        let (start, moves) = match text.split_once(" moves ") {
            Some(both) => both,
            None if text == "startpos" || text.contains('/') => (text, ""),
            None => ("startpos", text),
        };
        let mut game = match start {
            "startpos" => Game::new(rules),
            _ => {
                let start = read_position(start, &rules).map_err(|why| why.to_string())?;
                Game::from_position(start, rules).map_err(|why| why.to_string())?
            }
        };
        play(&mut game, &read_moves(moves.split_whitespace())?)?;
        Ok(game)
    }

    /// Checks that `moves` go on from the opening, and counts the plies that both have.
    fn shared_plies(&self, opening: &Game, moves: &[Move]) -> Result<usize, String> {
        let shared = final_slides(opening.moves());
        let at = opening.moves().len() - shared;
        let start = read_position(&self.start, opening.rules());
        let meets = self.start.is_empty() || start.is_ok_and(|it| it == opening.positions()[at]);
        match meets && moves.starts_with(&opening.moves()[at..]) {
            true => Ok(shared),
            false => Err("its start and its moves do not go on from its opening".to_owned()),
        }
    }

    fn comment_on(&self, index: usize) -> String {
        let score = self
            .scores
            .get(index)
            .and_then(|it| pgn_score(it.as_ref()?));
        let depth = self.depths.get(index).copied().flatten();
        let search = match (score, depth) {
            (Some(score), Some(depth)) => Some(format!("{score}/{depth}")),
            (None, Some(depth)) => Some(format!("/{depth}")),
            (score, None) => score,
        };
        let time = self.times_ms.get(index).copied().flatten();
        let time = time.map(|ms| format!("{}s", (ms * 1e3).round() / 1e6));
        search.into_iter().chain(time).join(" ")
    }
}

/// As in fastchess, sides with different times get a tag each in place of `TimeControl`.
fn limit_tags(white: TimeControl, black: TimeControl) -> Vec<(&'static str, String)> {
    let [white_time, black_time] = [white, black].map(|it| match (it.tc, it.movetime_ms) {
        (Some(clock), _) => clock.to_string().trim_end_matches("+0").to_owned(),
        (None, Some(ms)) => format!("{}/move", ms as f64 / 1000.0),
        (None, None) => "-".to_owned(),
    });
    let mut tags = match white_time == black_time {
        true => vec![("TimeControl", white_time)],
        false => vec![
            ("WhiteTimeControl", white_time),
            ("BlackTimeControl", black_time),
        ],
    };
    tags.extend([
        ("WhiteLimits", white.to_string()),
        ("BlackLimits", black.to_string()),
    ]);
    tags
}

fn read_moves<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<Move>, String> {
    read_move_list(words).map_err(|why| why.to_string())
}

fn play(game: &mut Game, moves: &[Move]) -> Result<(), String> {
    let played = moves.iter().try_for_each(|&turn| game.play(turn));
    played.map_err(|why| why.to_string())
}

/// `cp -31` is `-0.31`, and since fastchess counts plies, `mate 2` is `+M3` and `mate -2` is `-M4`.
fn pgn_score(score: &str) -> Option<String> {
    let (unit, number) = score.split_once(' ')?;
    match (unit, number.parse::<i32>().ok()?) {
        ("cp", cp) => Some(format!("{:+.2}", f64::from(cp) / 100.0)),
        ("mate", moves @ 1..) => Some(format!("+M{}", 2 * i64::from(moves) - 1)),
        ("mate", moves) => Some(format!("-M{}", -2 * i64::from(moves))),
        _ => None,
    }
}
