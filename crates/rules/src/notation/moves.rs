//! The ways in which people and other programs spell a move.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{anychar, satisfy};
use nom::combinator::{all_consuming, not, opt, value};
use nom::multi::{fold_many_m_n, many0_count, many1_count};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::{Move, NotationError, Point, Position};

pub type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The plain lower-case letter for what word processors and East Asian keyboards make of it.
pub fn plain(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter,
        '\u{ff01}'..='\u{ff5e}' => char::from((letter as u32 - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' => 'x',
        '\u{200b}'..='\u{200f}' | '\u{feff}' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
    .to_ascii_lowercase()
}

pub fn sign<'a>(wanted: char) -> impl Parser<&'a str, Output = char, Error = ()> {
    satisfy(move |letter| plain(letter) == wanted)
}

pub fn spaces(input: &str) -> Parsed<'_, usize> {
    many0_count(alt((sign(' '), sign('\t')))).parse(input)
}

pub fn number(input: &str) -> Parsed<'_, u32> {
    let digit = anychar.map_opt(|letter| plain(letter).to_digit(10));
    let append = |sum: u32, digit| sum.saturating_mul(10).saturating_add(digit);
    fold_many_m_n(1, 10, digit, || 0, append).parse(input)
}

/// Succeeds where a word may end.
pub fn boundary(input: &str) -> Parsed<'_, ()> {
    let goes_on = satisfy(|c| c.is_alphanumeric() || matches!(plain(c), '-' | 'x'));
    not(goes_on).parse(input)
}

/// `d6`, or `6d`.
fn lettered_point(input: &str) -> Parsed<'_, Point> {
    let point = |(first, second)| match (plain(first), plain(second)) {
        (file @ 'a'..='g', rank @ '1'..='7') | (rank @ '1'..='7', file @ 'a'..='g') => {
            Point::at(file, rank)
        }
        _ => None,
    };
    (anychar, anychar).map_opt(point).parse(input)
}

/// PlayOK counts the points in reading order, from 1.
pub fn numbered_point(number: u32) -> Option<Point> {
    Point::all().nth(number.checked_sub(1)? as usize)
}

/// Old Sanmill's `(ring,place)`, which is the order of our bits.
fn paired_point(input: &str) -> Parsed<'_, Point> {
    let pair = separated_pair(number, (sign(','), spaces), number);
    let point = |(ring, place)| match (ring, place) {
        (1..=3, 1..=8) => Some(Point::new((ring - 1) * 8 + place - 1)),
        _ => None,
    };
    delimited(sign('('), pair, sign(')'))
        .map_opt(point)
        .parse(input)
}

fn arrow(input: &str) -> Parsed<'_, char> {
    alt((preceded(sign('-'), sign('>')), sign('→'))).parse(input)
}

fn step((first, second): (Point, Option<Point>)) -> Move {
    second.map_or(Move::place(first), |target| Move::slide(first, target))
}

/// A step with its captures, or captures alone.
fn turn<'a>(
    step: impl Parser<&'a str, Output = Move, Error = ()>,
    capture: impl Parser<&'a str, Output = Point, Error = ()>,
) -> impl Parser<&'a str, Output = Move, Error = ()> {
    let taken = |turn: Move, victim| turn.also_taking(victim).unwrap_or(turn);
    let captures = fold_many_m_n(0, Move::MAX_CAPTURES, capture, || Move::STAY, taken);
    let whole = move |(step, captures): (Option<Move>, Move)| {
        let turn = captures.captures().fold(step.unwrap_or(Move::STAY), taken);
        (turn != Move::STAY).then_some(turn)
    };
    (opt(step), captures).map_opt(whole)
}

/// Our own notation as people vary it, GoldToken's `Place to d6` and `take c4`, and `g4g7b6` for
/// `g4-g7xb6`.
pub fn lettered_move(input: &str) -> Parsed<'_, Move> {
    let place_to = (tag_no_case("place"), spaces, tag_no_case("to"), spaces);
    let link = opt((spaces, alt((arrow, sign('-'))), spaces));
    let points = (lettered_point, opt(preceded(link, lettered_point)));
    let cross = value((), (opt((opt(sign('-')), sign('/'))), sign('x')));
    let takes = (alt((cross, value((), tag_no_case("take")))), spaces);
    let joined = (lettered_point, lettered_point, lettered_point);
    let joined = joined.map(|(source, target, victim)| Move::slide(source, target).taking(victim));
    let step = alt((joined, preceded(opt(place_to), points).map(step)));
    terminated(turn(step, preceded(takes, lettered_point)), boundary).parse(input)
}

/// What `turn`, which is spelt `written`, means in `position`. With no sign between its points,
/// `g7b6` is `g7xb6` if g7 is empty and b6 has an enemy man, and otherwise a slide.
pub fn meant_in(position: &Position, written: &str, turn: Move) -> Move {
    match turn.source().zip(turn.target()) {
        Some((first, second))
            if written.chars().count() == 4
                && position.man_on(first).is_none()
                && position.man_on(second) == Some(!position.side_to_move()) =>
        {
            Move::place(first).taking(second)
        }
        _ => turn,
    }
}

pub fn paired_move(input: &str) -> Parsed<'_, Move> {
    let target = preceded((spaces, arrow, spaces), paired_point);
    let step = (paired_point, opt(target)).map(step);
    turn(step, preceded(sign('-'), paired_point)).parse(input)
}

pub fn numbered_move(input: &str) -> Parsed<'_, Move> {
    let point = || number.map_opt(numbered_point);
    let step = (point(), opt(preceded(sign('-'), point()))).map(step);
    terminated(turn(step, preceded(sign('x'), point())), boundary).parse(input)
}

/// Anything with the shape of a numbered move that slides or takes, whatever its numbers.
pub fn numbered_shape(input: &str) -> Parsed<'_, ()> {
    let slide = value(0, (sign('-'), number));
    let captures = || (sign('x'), opt(number));
    let rest = alt((
        terminated(slide, many0_count(captures())),
        many1_count(captures()),
    ));
    preceded((number.map_opt(|n| (n < 100).then_some(n)), rest), boundary).parse(input)
}

/// A move as someone types it at a prompt, where `d6 d5` and `d6d5` are slides too.
pub fn read_typed_move(text: &str) -> Result<Move, NotationError> {
    let joined: String = text.split_whitespace().collect();
    let lenient = all_consuming(lettered_move).parse(&joined);
    lenient.map(|(_, turn)| turn).or_else(|_| text.parse())
}
