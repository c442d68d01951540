//! Adjudication by what the engines say of the game. A turn with no score breaks every run.

use std::num::NonZero;

use mylly_rules::{Color, Game, Score};
use serde::{Deserialize, Serialize};

use crate::arena::Conventions;
use crate::arena::keys::read_keys;

const WHOLE: &str = "a whole number from 0 to 4294967295";
const POSITIVE: &str = "a whole number from 1 to 4294967295";

/// The side that made a turn after the opening, and the score that its engine gave.
pub(in crate::arena) type ReportedScore = (Color, Option<Score>);

/// A side loses when it has put itself `score` or more behind for `movecount` turns in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ResignRule {
    movecount: NonZero<u32>,
    score: NonZero<u32>,
    /// Whether its opponent must have agreed for as long.
    twosided: bool,
}

impl ResignRule {
    pub(crate) fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let [movecount, score, twosided] = read_keys(words, ["movecount", "score", "twosided"])?;
        Ok(Self {
            movecount: movecount.read(POSITIVE)?.unwrap_or(NonZero::<u32>::MIN),
            score: score.read(POSITIVE)?.ok_or("score is needed")?,
            twosided: twosided.read("true or false")?.unwrap_or(false),
        })
    }

    pub(super) fn winner(self, reported: &[ReportedScore]) -> Option<Color> {
        let is_ahead = |score| match score {
            Score::Estimate(lead) => i64::from(lead) >= i64::from(self.score.get()),
            proved => matches!(proved, Score::WinIn(_)),
        };
        Color::BOTH.into_iter().find(|&side| {
            has_run(reported, !side, self.movecount, |it| is_ahead(it.negated()))
                && (!self.twosided || has_run(reported, side, self.movecount, is_ahead))
        })
    }
}

/// A game is drawn when move `movenumber` has been played, and both sides have kept within `score`
/// of zero for `movecount` turns each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DrawRule {
    /// Without it, the rule waits until all men are placed.
    movenumber: Option<u32>,
    movecount: NonZero<u32>,
    score: u32,
}

impl DrawRule {
    pub(crate) fn parse<'a>(
        words: impl IntoIterator<Item = &'a str>,
        conventions: Conventions,
    ) -> Result<Self, String> {
        let [number, count, score] = read_keys(words, ["movenumber", "movecount", "score"])?;
        Ok(Self {
            movenumber: number
                .read(WHOLE)?
                .or((!conventions.quiet_draws).then_some(0)),
            movecount: count.read(POSITIVE)?.unwrap_or(NonZero::<u32>::MIN),
            score: score.read(WHOLE)?.unwrap_or(0),
        })
    }

    pub(super) fn holds(self, game: &Game, reported: &[ReportedScore]) -> bool {
        let is_level =
            |it| matches!(it, Score::Estimate(lead) if lead.unsigned_abs() <= self.score);
        let agrees = |side| has_run(reported, side, self.movecount, is_level);
        let is_due = match self.movenumber {
            Some(number) => game.position().move_number() > number,
            None => Color::BOTH.map(|side| game.position().in_hand(side)) == [0, 0],
        };
        is_due && Color::BOTH.into_iter().all(agrees)
    }
}

/// Whether each of the last `length` turns of `side` had a score that `fits`.
fn has_run(
    reported: &[ReportedScore],
    side: Color,
    length: NonZero<u32>,
    fits: impl Fn(Score) -> bool,
) -> bool {
    let own = reported.iter().rev().filter(|&&(mover, _)| mover == side);
    let mut run = own.take_while(|(_, score)| score.is_some_and(&fits));
    run.nth(length.get() as usize - 1).is_some()
}

#[cfg(test)]
mod tests {
    use mylly_rules::Color::{Black, White};
    use mylly_rules::Rules;

    use super::*;

    /// Such as `w-300 bM b?`: a side, and its estimate, `M` for a win, `m` for a loss or `?` for none.
    fn reported(text: &str) -> Vec<ReportedScore> {
        let claim = |word: &str| {
            let score = match &word[1..] {
                "M" => Some(Score::WinIn(3)),
                "m" => Some(Score::LossIn(4)),
                number => number.parse().ok().map(Score::Estimate),
            };
            (if word.starts_with('w') { White } else { Black }, score)
        };
        text.split(' ').map(claim).collect()
    }

    #[test]
    fn a_side_resigns_after_an_unbroken_run_of_its_own_turns() {
        for (scores, one_sided, two_sided) in [
            ("w-300 b0 w-300", Some(Black), None),
            ("b300 w-300 bM wm", Some(Black), Some(Black)),
            ("w300 w300 b-2147483648 b-300", Some(White), Some(White)),
            ("w-300 b300 w-299 b300", None, None),
            ("w-300 b300 w? b300 w-300", None, None),
            ("w-300 b-300", None, None),
            ("wM b0 wM b0", None, None),
        ] {
            let winners = ["", "twosided=TRUE"].map(|word| {
                let rule = ResignRule::parse(["movecount=2 score=300", word]).unwrap();
                rule.winner(&reported(scores))
            });
            assert_eq!(winners, [one_sided, two_sided], "{scores}");
        }
    }

    #[test]
    fn a_draw_needs_both_sides_and_its_move_number() {
        let rule =
            DrawRule::parse(["movenumber=30 movecount=2 score=10"], Conventions::CURRENT).unwrap();
        for (scores, number, is_drawn) in [
            ("w500 b0 w10 b-10 w0", 31, true),
            ("w500 b0 w10 b-10 w0", 30, false),
            ("w0 b0 w0 b11", 31, false),
            ("w0 b? w0 b0", 31, false),
            ("w0 bM w0 b0", 31, false),
            ("w0 w0 w0 b0", 31, false),
        ] {
            let position = format!("WW./.../.../.....W/.../.../BBB w 0 0 0 {number}");
            let game = Game::from_position(position.parse().unwrap(), Rules::STANDARD).unwrap();
            assert_eq!(rule.holds(&game, &reported(scores)), is_drawn, "{scores}");
        }
    }
}
