//! GBGP's position text, such as `b:wb4:b:1`.

use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{char, one_of, u32 as number};
use nom::combinator::{all_consuming, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::util::text::quoted;
use crate::{Color, Extras, NotationError, Point, Position, Rules};

const MAX_MOVE_NUMBER: u32 = 999;

pub(super) fn resembles(text: &str) -> bool {
    text.contains(':') && !text.contains('/')
}

/// The hands that the plies played imply.
fn hands(side: Color, move_number: u32, rules: &Rules) -> [u8; 2] {
    let placed = [move_number - 1 + side.index() as u32, move_number - 1];
    placed.map(|placed| u32::from(rules.classic.men).saturating_sub(placed) as u8)
}

fn color(input: &str) -> IResult<&str, Color> {
    alt((
        value(Color::White, one_of("wW")),
        value(Color::Black, one_of("bB")),
    ))
    .parse(input)
}

pub fn read(text: &str, rules: &Rules) -> Result<Position, NotationError> {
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
pub fn write(position: &Position, rules: &Rules) -> Result<String, String> {
    let (side, men) = (position.side_to_move(), u32::from(rules.classic.men));
    let move_number = match position.in_hand(Color::Black) {
        0 => position.move_number().clamp(men + 1, MAX_MOVE_NUMBER),
        hand => men.saturating_sub(hand) + 1,
    };
    let real_hands = Color::BOTH.map(|side| position.in_hand(side) as u8);
    if hands(side, move_number, rules) != real_hands
        || position.pending_captures() > 0
        || position.extras != Extras::default()
    {
        return Err(format!("GBGP cannot express the position {position}"));
    }
    let [white, black] = Color::BOTH.map(|owner| {
        let points = Point::all().filter(|&point| position.man_on(point) == Some(owner));
        points.map(Point::name).collect::<Vec<_>>().join(",")
    });
    Ok(format!("{}:w{white}:b{black}:{move_number}", side.letter()))
}
