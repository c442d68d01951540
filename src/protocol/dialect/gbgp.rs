//! GBGP, as the Mühle GUI and Nine Morris 3D speak it.

use nom::Parser;
use nom::bytes::complete::take_till;
use nom::character::complete::{char, one_of, u32 as number};
use nom::combinator::all_consuming;
use nom::sequence::preceded;

use super::words::Parsed;
use super::{Assignments, Setting, Syntax, native};
use crate::engine::{OptionError, OptionInfo, OptionKind, read_check, same_name};
use crate::rules::{Color, NotationError, Point, Position, Repetition, Rules, quoted};
use crate::search::Score;

const TWELVE_MEN: &str = "TwelveMensMorris";
const MAX_MOVE_NUMBER: u32 = 999;

pub(super) const SYNTAX: Syntax = Syntax {
    name: "gbgp",
    greeting: "gbgp",
    greeted: "gbgpok",
    new_game: "newgame",
    setup: "pos",
    reads_slowly: true,
    customs: Rules {
        repetition: Repetition::AfterMoves,
        ..Rules::STANDARD
    },
    read_position,
    write_position,
    write_score,
    own_options: || {
        vec![OptionInfo {
            name: TWELVE_MEN.to_owned(),
            kind: OptionKind::Check { default: false },
        }]
    },
    read_option,
    write_rules,
    ..native::SYNTAX
};

/// The hands that the plies played imply.
fn hands(side: Color, move_number: u32, rules: &Rules) -> [u8; 2] {
    let placed = [move_number - 1 + side.index() as u32, move_number - 1];
    placed.map(|placed| u32::from(rules.men).saturating_sub(placed) as u8)
}

fn color(input: &str) -> Parsed<'_, Color> {
    let of_letter = |letter| {
        if matches!(letter, 'w' | 'W') {
            Color::White
        } else {
            Color::Black
        }
    };
    one_of("wWbB").map(of_letter).parse(input)
}

fn read_position(text: &str, rules: &Rules) -> Result<Position, NotationError> {
    if text.contains('/') {
        return native::read_any_position(text, rules);
    }
    let bad = |why: &str| NotationError::new(format!("bad position {}: {why}", quoted(text)));
    let list = || preceded(char(':'), (color, take_till(|letter| letter == ':')));
    let (_, (side, first, second, move_number)) =
        all_consuming((color, list(), list(), preceded(char(':'), number)))
            .parse(text)
            .map_err(|_| bad("expected SIDE:wPOINTS:bPOINTS:MOVE, such as b:wb4:b:1"))?;
    if first.0 == second.0 {
        return Err(bad(&format!("it has two lists for {}", first.0)));
    } else if move_number == 0 {
        return Err(bad("moves are numbered from 1"));
    }
    let mut men = [0; 2];
    for (owner, list) in [first, second] {
        for name in list.split_terminator(',') {
            let point: Point = name.parse().map_err(|error| bad(&format!("{error}")))?;
            if (men[0] | men[1]) & point.bit() != 0 {
                return Err(bad(&format!("it has two men on {point}")));
            }
            men[owner.index()] |= point.bit();
        }
    }
    let hands = hands(side, move_number, rules);
    Ok(Position::new(men, hands, side).with_counters(0, move_number))
}

/// The text has no room for the quiet plies, which start again from 0.
fn write_position(position: &Position, rules: &Rules) -> Result<String, String> {
    let (side, men) = (position.side_to_move(), u32::from(rules.men));
    let move_number = match position.in_hand(Color::Black) {
        0 => position.move_number().clamp(men + 1, MAX_MOVE_NUMBER),
        hand => men.saturating_sub(hand) + 1,
    };
    let real_hands = Color::BOTH.map(|side| position.in_hand(side) as u8);
    if hands(side, move_number, rules) != real_hands || position.pending_captures() > 0 {
        return Err(format!("GBGP cannot express the position {position}"));
    }
    let [white, black] = Color::BOTH.map(|owner| {
        let points = Point::all().filter(|&point| position.man_on(point) == Some(owner));
        points.map(Point::name).collect::<Vec<_>>().join(",")
    });
    Ok(format!("{}:w{white}:b{black}:{move_number}", side.letter()))
}

/// Turns the mover's score into White's, and back.
pub(super) fn for_white(score: Score, mover: Color) -> Score {
    match mover {
        Color::White => score,
        Color::Black => score.negated(),
    }
}

fn write_score(score: Score, mover: Color) -> String {
    match for_white(score, mover) {
        Score::Estimate(value) => format!("eval {value}"),
        Score::WinIn(plies) => format!("win {}", plies / 2),
        Score::LossIn(plies) => format!("win {}", -i64::from(plies / 2)),
    }
}

pub(super) fn read_score(kind: &str, value: &str, mover: Color) -> Option<Score> {
    let value: i32 = value.parse().ok()?;
    let plies = value.unsigned_abs().saturating_mul(2);
    match kind {
        "eval" => Some(for_white(Score::Estimate(value), mover)),
        // `win 0` has no sign, but only the mover can win in one ply.
        "win" if value == 0 || (value > 0) == (mover == Color::White) => {
            Some(Score::WinIn(plies.saturating_add(1)))
        }
        "win" => Some(Score::LossIn(plies)),
        _ => None,
    }
}

fn read_option(name: &str, value: &str) -> Option<Result<Setting, OptionError>> {
    same_name(name, TWELVE_MEN).then(|| {
        let preset = if read_check(TWELVE_MEN, value)? {
            "twelve"
        } else {
            "standard"
        };
        Ok(Setting::Native("Rules", preset.to_owned()))
    })
}

fn write_rules(rules: &Rules) -> Result<Assignments, String> {
    match rules.preset_name() {
        Some("standard") => Ok(Vec::new()),
        Some("twelve") => Ok(vec![(TWELVE_MEN.to_owned(), "true".to_owned())]),
        _ => Err("GBGP has only the rules standard and twelve".to_owned()),
    }
}
