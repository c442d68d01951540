//! The ways in which records spell a result.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::combinator::{not, value};
use nom::sequence::{separated_pair, terminated};

use crate::notation::moves::{Parsed, boundary, sign, spaces};
use crate::records::GameResult;
use crate::rules::Color;

/// One side's score, in half points.
fn half_points(input: &str) -> Parsed<'_, u8> {
    let half = alt((tag_no_case("1/2"), tag_no_case("½"), tag_no_case("0.5")));
    alt((value(1, half), value(2, sign('1')), value(0, sign('0')))).parse(input)
}

pub(super) fn result(input: &str) -> Parsed<'_, GameResult> {
    let dash = (spaces, alt((sign('-'), sign(':'))), spaces);
    let score = separated_pair(half_points, dash, half_points).map_opt(|score| match score {
        (2, 0) => Some(GameResult::Win(Color::White)),
        (1, 1) => Some(GameResult::Draw),
        (0, 2) => Some(GameResult::Win(Color::Black)),
        _ => None,
    });
    let unfinished = terminated(value(GameResult::Unfinished, sign('*')), not(sign('*')));
    terminated(alt((score, unfinished)), boundary).parse(input)
}
