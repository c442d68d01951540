//! Adjudication by solved values.
//!
//! It waits until all men are placed. Whole tables know the result of the opening itself, and
//! would otherwise end every game before the engines had played.

use mylly_engine::oracle::Oracle;
use mylly_engine::tables::{TableError, Tables};
use mylly_games::records::GameResult;
use mylly_rules::{Color, Game, Mix, Rules, Wdl};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TableResults {
    WinLoss,
    Draw,
    #[default]
    Both,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TableRule {
    pub(crate) folder: String,
    /// The most men, of both sides together, with which a game is judged.
    pub(crate) pieces: Option<u32>,
    pub(crate) adjudicate: TableResults,
}

impl TableRule {
    pub(super) fn open(&self, rules: Rules) -> Result<Tables, String> {
        let tables = mylly_host::tables::open(&self.folder).map_err(|error| error.to_string())?;
        match Mix::after_placing(&rules) {
            Some(mix) if tables.prober(&mix.rules()).is_some() => Ok(tables),
            _ => Err(format!(
                "the tables in {} do not hold under the rules {rules}",
                self.folder
            )),
        }
    }

    /// The result with best play under the draw rules too, if that is certain.
    pub(super) fn result(
        &self,
        tables: &Tables,
        game: &Game,
    ) -> Result<Option<GameResult>, TableError> {
        let game = &*game.simplified();
        let position = game.position();
        let in_hand: u32 = Color::BOTH.map(|it| position.in_hand(it)).iter().sum();
        let men = position.board().own_men() + position.board().enemy_men();
        let is_due = in_hand == 0
            && position.pending_captures() == 0
            && self.pieces.is_none_or(|most| men <= most);
        if !is_due {
            return Ok(None);
        }
        let mover = position.side_to_move();
        let known = Oracle::new(None, Some(tables.clone())).certain_result(game)?;
        Ok(match (known, self.adjudicate) {
            (None, _) | (Some(Wdl::Draw), TableResults::WinLoss) => None,
            (Some(Wdl::Draw), _) => Some(GameResult::Draw),
            (_, TableResults::Draw) => None,
            (Some(Wdl::Win), _) => Some(GameResult::Win(mover)),
            (Some(Wdl::Loss), _) => Some(GameResult::Win(!mover)),
        })
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::Random;
    use mylly_rules::{Move, Position, Value};

    use super::*;

    const FOLDER: &str = "fixtures/tables/v1";

    fn judge(tables: &Tables, game: &Game) -> Option<GameResult> {
        let rule = TableRule {
            folder: FOLDER.to_owned(),
            pieces: None,
            adjudicate: TableResults::Both,
        };
        rule.result(tables, game).unwrap()
    }

    /// Three men a side, with White to move.
    fn ending(random: &mut Random) -> Position {
        let mut points = Vec::from_iter((0..24).map(|index| 1 << index));
        random.shuffle(&mut points);
        let men = [&points[..3], &points[3..6]].map(|men| men.iter().sum());
        Position::new(men, [0, 0], Color::White)
    }

    fn game(start: Position) -> Game {
        Game::from_position(start, Rules::STANDARD).unwrap()
    }

    /// With three men a side only the last ply takes a man, so the count of plies tells exactly.
    #[test]
    fn a_win_is_given_just_when_it_comes_before_the_quiet_limit() {
        let (tables, mut random) = (mylly_host::tables::open(FOLDER).unwrap(), Random::new(1));
        let mut winners = Vec::new();
        for start in (0..150).map(|_| ending(&mut random)) {
            let value = tables.probe(&start, &Rules::STANDARD).unwrap().unwrap();
            let with_quiet_plies = |plies| judge(&tables, &game(start.with_counters(plies, 60)));
            let (winner, plies) = match value {
                Value::Win(Some(plies)) => (Color::White, plies),
                Value::Loss(Some(plies)) => (Color::Black, plies),
                _ => {
                    assert_eq!(with_quiet_plies(0), Some(GameResult::Draw));
                    continue;
                }
            };
            assert_eq!(with_quiet_plies(100 - plies), Some(GameResult::Win(winner)));
            if plies > 1 {
                // These tables have no distances, so only a short search can show the draw.
                let late = with_quiet_plies(101 - plies);
                assert!(matches!(late, None | Some(GameResult::Draw)), "{start}");
                winners.push(winner);
            }
        }
        assert!(Color::BOTH.iter().all(|side| winners.contains(side)));
    }

    #[test]
    fn a_loser_who_can_repeat_is_given_a_draw() {
        let (tables, mut random, mut cases) =
            (mylly_host::tables::open(FOLDER).unwrap(), Random::new(2), 0);
        for _ in 0..300 {
            let mut played = game(ending(&mut random));
            let back = |turn: Move| {
                let text = turn.to_string();
                format!("{}-{}", &text[3..5], &text[..2]).parse().unwrap()
            };
            // There and back twice, but for Black's last step, which would draw.
            let shuffled = (0..7).try_for_each(|ply| {
                let turn = match ply {
                    0 | 1 => random.pick(&played.legal_moves())?,
                    _ => back(played.moves()[ply - 2]),
                };
                played.play(turn).ok()
            });
            let without_history = || judge(&tables, &game(*played.position()));
            if shuffled.is_some()
                && played.outcome().is_none()
                && without_history() == Some(GameResult::Win(Color::White))
            {
                assert_eq!(
                    judge(&tables, &played),
                    Some(GameResult::Draw),
                    "{}",
                    played.start()
                );
                cases += 1;
            }
        }
        assert!(cases >= 5, "{cases}");
    }
}
