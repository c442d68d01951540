//! mylly's own text for points, moves and positions.

#![deny(missing_docs)]

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::character::complete::{char, satisfy};
use nom::combinator::{all_consuming, iterator, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::point::members;
use crate::util::text::quoted;
use crate::{Cause, Color, Extras, Move, Point, PointSet, Position, Rules};

const RANK_LENGTHS: [usize; 7] = [3, 3, 3, 6, 3, 3, 3];

/// Text that is not a point, a move or a position. The message names the offending word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

type Coordinates = (char, char);

fn coordinates(input: &str) -> IResult<&str, Coordinates> {
    let file = satisfy(|file| file.is_ascii_alphabetic());
    (file, satisfy(|rank| rank.is_ascii_digit())).parse(input)
}

fn capture(input: &str) -> IResult<&str, Coordinates> {
    preceded(satisfy(|mark| matches!(mark, 'x' | 'X')), coordinates).parse(input)
}

fn point_at((file, rank): Coordinates) -> Result<Point, String> {
    Point::at(file, rank).ok_or_else(|| format!("{file}{rank} is not a point of the board"))
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        match all_consuming(coordinates).parse(word) {
            Ok((_, found)) => point_at(found).map_err(NotationError),
            Err(_) => Err(NotationError(format!("{} is not a point", quoted(word)))),
        }
    }
}

/// Adds the step and captures written in `word` to `turn`.
fn read_move(word: &str, mut turn: Move) -> Result<Move, String> {
    let step = (coordinates, opt(preceded(char('-'), coordinates)));
    let captures = recognize(many0_count(capture));
    let parsed = all_consuming((opt(step), captures)).parse(word).ok();
    let Some((_, (step, victims))) = parsed.filter(|_| !word.is_empty()) else {
        return Err("moves are written like d6, d6-d5 or d6-d5xb4".into());
    };
    match step {
        Some((target, None)) => turn = Move::place(point_at(target)?),
        Some((source, Some(target))) => turn = Move::slide(point_at(source)?, point_at(target)?),
        None => {}
    }
    for victim in iterator(victims, capture) {
        let longer = turn.also_taking(point_at(victim)?);
        turn = longer.ok_or("no turn takes more than seven men")?;
    }
    Ok(turn)
}

fn not_a_move(word: &str, why: &str) -> NotationError {
    NotationError(format!("{} is not a move: {why}", quoted(word)))
}

/// Reads one move from each word, but joins a capture such as `xb4` to the move before it.
pub fn parse_move_words<'a>(
    words: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Move>, NotationError> {
    let mut moves = Vec::new();
    for word in words {
        let earlier = moves.pop_if(|_| word.starts_with(['x', 'X']));
        let turn = read_move(word, earlier.unwrap_or(Move::STAY));
        moves.push(turn.map_err(|why| not_a_move(word, &why))?);
    }
    Ok(moves)
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return read_move(text, Self::STAY).map_err(|why| not_a_move(text, &why));
        }
        match parse_move_words(text.split_whitespace())?[..] {
            [turn] => Ok(turn),
            _ => Err(not_a_move(text, "expected exactly one turn")),
        }
    }
}

impl Move {
    /// The pieces of its text, so that long lists are written with no allocation for each move.
    #[doc(hidden)]
    pub fn text(self) -> impl Iterator<Item = &'static str> {
        let source = self
            .source()
            .into_iter()
            .flat_map(|point| [point.name(), "-"]);
        let captures = self.captures().flat_map(|point| ["x", point.name()]);
        source.chain(self.target().map(Point::name)).chain(captures)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text().collect::<String>())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn read_board(word: &str) -> Result<[u32; 2], String> {
    let ranks = word.split('/').map(|rank| rank.chars().count());
    if !ranks.eq(RANK_LENGTHS) {
        let shape = "seven ranks of 3, 3, 3, 6, 3, 3 and 3 points, parted by /";
        return Err(format!("the board {} needs {shape}", quoted(word)));
    }
    let mut men = [0; 2];
    for (point, letter) in Point::all().zip(word.chars().filter(|&letter| letter != '/')) {
        match letter {
            'W' | 'w' => men[0] |= point.bit(),
            'B' | 'b' => men[1] |= point.bit(),
            '.' => {}
            other => {
                let (board, letter) = (quoted(word), quoted(&other.to_string()));
                return Err(format!("the board {board} has {letter}, not W, B or a dot"));
            }
        }
    }
    Ok(men)
}

pub(crate) fn read_count(word: &str, what: &str, limit: u32) -> Result<u32, String> {
    let count = word.parse().ok().filter(|&count| count <= limit);
    count.ok_or_else(|| format!("{what} must be from 0 to {limit}, not {}", quoted(word)))
}

fn read_position(text: &str) -> Result<Position, String> {
    let mut words = text.split_whitespace();
    let mut need = |what: &str| words.next().ok_or_else(|| format!("{what} is missing"));
    let men = read_board(need("the board")?)?;
    let side = match need("the side to move")? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(format!("the side must be w or b, not {}", quoted(other))),
    };
    let mut hand = |what| read_count(need(what)?, what, Rules::MAX_MEN.into());
    let hands = [hand("White's hand")? as u8, hand("Black's hand")? as u8];
    let mut words = words.peekable();
    let mut counter = |what, default| match words.next_if(|word| !Extras::is_field(word)) {
        Some(word) => read_count(word, what, u32::MAX),
        None => Ok(default),
    };
    let (quiet_plies, move_number) = (counter("quiet plies", 0)?, counter("the move number", 1)?);
    let pending = match words.next_if(|word| word.starts_with('x')) {
        Some(word) => read_count(&word[1..], "pending captures", Move::MAX_CAPTURES as u32)?,
        None => 0,
    };
    let mut position = Position::new(men, hands, side).with_counters(quiet_plies, move_number);
    (position.pending_captures, position.extras) = (pending as u8, Extras::read(words)?);
    Ok(position)
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        read_position(text).map_err(|why| NotationError(format!("bad position: {why}")))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rank = '7';
        for point in Point::all() {
            if std::mem::replace(&mut rank, point.rank()) != point.rank() {
                f.write_char('/')?;
            }
            let man = self.man_on(point);
            f.write_char(man.map_or('.', |side| ['W', 'B'][side.index()]))?;
        }
        let side = self.side_to_move().letter();
        let [white, black] = Color::BOTH.map(|side| self.in_hand(side));
        let (quiet, number) = (self.quiet_plies(), self.move_number());
        write!(f, " {side} {white} {black} {quiet} {number}")?;
        match self.pending_captures() {
            0 => write!(f, "{}", self.extras),
            pending => write!(f, " x{pending}{}", self.extras),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

const KEYS: [&str; 10] = [
    "for", "then", "one-of", "all-of", "last", "marks", "wban", "bban", "wused", "bused",
];
const CAUSES: [(&str, Cause); 3] = [
    ("board", Cause::Board),
    ("own", Cause::Own),
    ("block", Cause::Block),
];

/// These are the optional fields of a position's text, such as `marks=a1+b4`.
impl Extras {
    /// Whether `word` has the shape of one of the fields.
    pub fn is_field(word: &str) -> bool {
        word.split_once('=')
            .is_some_and(|(key, _)| KEYS.iter().any(|it| it.eq_ignore_ascii_case(key)))
    }

    /// Reads the fields, which may stand in any order.
    pub(super) fn read<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let (mut extras, mut seen) = (Self::default(), Vec::new());
        for word in words {
            let lower = word.to_ascii_lowercase();
            let Some((key, value)) = lower.split_once('=').filter(|_| Self::is_field(word)) else {
                return Err(format!("unexpected {} at its end", quoted(word)));
            };
            if seen.contains(&key.to_owned()) {
                return Err(format!("it has {key} twice"));
            }
            seen.push(key.to_owned());
            extras
                .set(key, value)
                .ok_or_else(|| format!("{} has no such value", quoted(word)))?;
        }
        Ok(extras)
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        let point = |name: &str| name.parse::<Point>().ok();
        let set = || {
            value
                .split('+')
                .try_fold(0, |set, name| Some(set | point(name)?.bit()))
        };
        let side = usize::from(key.starts_with('b'));
        match key {
            "for" => self.cause = CAUSES.iter().find(|(name, _)| *name == value)?.1,
            "then" => {
                self.owed_next = value
                    .parse()
                    .ok()
                    .filter(|&n| usize::from(n) <= Move::MAX_CAPTURES)?
            }
            "one-of" => self.one_of = set()?,
            "all-of" => self.all_of = set()?,
            "last" => self.was_placing = (value == "placed").then_some(true)?,
            "marks" => self.marks = set()?,
            "wused" | "bused" => self.used[side] = set()?,
            _ => {
                let (from, to) = value.split_once('-')?;
                self.bans[side] = Some((point(from)?, point(to)?));
            }
        }
        Some(())
    }
}

/// Each field that is not empty, after a space.
impl fmt::Display for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = |set: PointSet| {
            (set != 0).then(|| Vec::from_iter(members(set).map(Point::name)).join("+"))
        };
        let ban = |side: usize| self.bans[side].map(|(from, to)| format!("{from}-{to}"));
        let cause = CAUSES.iter().find(|(_, cause)| *cause == self.cause);
        let values = [
            cause.map(|(name, _)| (*name).to_owned()),
            (self.owed_next > 0).then(|| self.owed_next.to_string()),
            set(self.one_of),
            set(self.all_of),
            self.was_placing.then(|| "placed".to_owned()),
            set(self.marks),
            ban(0),
            ban(1),
            set(self.used[0]),
            set(self.used[1]),
        ];
        let mut fields = KEYS
            .iter()
            .zip(values)
            .filter_map(|(key, value)| Some((key, value?)));
        fields.try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}
