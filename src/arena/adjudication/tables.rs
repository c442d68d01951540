//! Adjudication by solved values.
//!
//! It waits until all men are placed. Whole tables know the result of the opening itself, and
//! would otherwise end every game before the engines had played.

use serde::{Deserialize, Serialize};

use crate::records::GameResult;
use crate::rules::{Color, Game, Rules};
use crate::tables::{Prober, TableError, Tablebase};
use crate::value::Wdl;

/// Three men a side, which any tables hold under the rules that they are good for.
const SMALLEST_ENDING: &str = "W.W/.W./.../....../.../.B./B.B w 0 0";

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
    pub(super) fn open(&self, rules: Rules) -> Result<Tablebase, String> {
        let tables = Tablebase::open(&self.folder).map_err(|error| error.to_string())?;
        let ending = SMALLEST_ENDING
            .parse()
            .expect("the position is well formed");
        match Game::from_position(ending, rules) {
            Ok(game) if tables.prober(game.simplified().rules()).is_some() => Ok(tables),
            _ => Err(format!(
                "the tables in {} do not hold under the rules {rules}",
                self.folder
            )),
        }
    }

    /// The result with best play under the draw rules too, if that is certain.
    pub(super) fn result(
        &self,
        tables: &Tablebase,
        game: &Game,
    ) -> Result<Option<GameResult>, TableError> {
        let game = &*game.simplified();
        let position = game.position();
        let in_hand: u32 = Color::BOTH.map(|it| position.in_hand(it)).iter().sum();
        let men = position.board().own_men() + position.board().enemy_men();
        let is_due = in_hand == 0
            && position.pending_captures() == 0
            && self.pieces.is_none_or(|most| men <= most);
        let Some(mut prober) = is_due.then(|| tables.prober(game.rules())).flatten() else {
            return Ok(None);
        };
        let mover = position.side_to_move();
        let winner = match (prober.wdl(position.board())?, self.adjudicate) {
            (None, _) | (Some(Wdl::Draw), TableResults::WinLoss) => return Ok(None),
            // The draw rules only ever add draws.
            (Some(Wdl::Draw), _) => return Ok(Some(GameResult::Draw)),
            (_, TableResults::Draw) => return Ok(None),
            (Some(Wdl::Win), _) => mover,
            (Some(Wdl::Loss), _) => !mover,
        };
        let is_sure = is_won_in_time(&mut prober, game, winner == mover)?;
        Ok(is_sure.then_some(GameResult::Win(winner)))
    }
}

/// Whether the winner is sure to get there before repetition or the quiet limit. If he is to move
/// he needs one fastest move that does, and otherwise every move of the loser must let him.
fn is_won_in_time(prober: &mut Prober, game: &Game, mover_wins: bool) -> Result<bool, TableError> {
    let values = prober.move_values(game.position())?;
    for (turn, value) in values.moves {
        let holds = match value {
            Some(value) if !mover_wins || Some(value) == values.value => {
                prober.is_in_time(game, turn, value)?
            }
            _ => false,
        };
        if holds == mover_wins {
            return Ok(holds);
        }
    }
    Ok(!mover_wins)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Move, Position};
    use crate::util::random::Random;
    use crate::value::Value;

    const FOLDER: &str = "fixtures/tables/v1";

    fn judge(tables: &Tablebase, game: &Game) -> Option<GameResult> {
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
        let (tables, mut random) = (Tablebase::open(FOLDER).unwrap(), Random::new(1));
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
                assert_eq!(with_quiet_plies(101 - plies), None, "{start}");
                winners.push(winner);
            }
        }
        assert!(Color::BOTH.iter().all(|side| winners.contains(side)));
    }

    #[test]
    fn a_loser_who_can_repeat_is_not_given_a_loss() {
        let (tables, mut random, mut cases) = (Tablebase::open(FOLDER).unwrap(), Random::new(2), 0);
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
                assert_eq!(judge(&tables, &played), None, "{}", played.start());
                cases += 1;
            }
        }
        assert!(cases >= 5, "{cases}");
    }
}
