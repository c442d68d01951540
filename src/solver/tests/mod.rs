//! Small parts of the game are solved, and checked against plain references.

mod built_in;
mod damage;
mod plain;
mod play;
mod values;
mod whole_game;

use std::sync::LazyLock;

use super::Plan;
use super::verify::random_men;
use crate::rules::geometry::ALL;
use crate::rules::{Board, Position, Rules};
use crate::tables::{Extent, TableSet};
use crate::util::random::Random;

/// Three men a side, placing included, in format version 1.
const SAMPLE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tables/v1");

static FOUR_MEN: LazyLock<TableSet> = LazyLock::new(|| solved(Rules::STANDARD, 4));

fn solved(rules: Rules, men: u32) -> TableSet {
    let (sliding, placing) = (men, men);
    let extent = Extent { sliding, placing };
    let folder = tempfile::tempdir().unwrap();
    Plan::new(folder.path(), rules, extent)
        .unwrap()
        .run(&|_, _| {})
        .unwrap();
    let tables = TableSet::open(folder.path()).unwrap();
    // Mapped files outlive their folder.
    for id in extent.tables() {
        tables.table(id).unwrap();
    }
    tables
}

fn random_board(random: &mut Random, men: [u32; 2], hands: [u32; 2]) -> Board {
    let own = random_men(random, ALL, men[0]);
    Board::new(
        own,
        random_men(random, ALL & !own, men[1]),
        hands[0],
        hands[1],
    )
}

/// The rows of a table of positions: each position, and the other columns.
fn rows(table: &str) -> impl Iterator<Item = (Position, Vec<&str>)> {
    table.lines().skip(1).map(|line| {
        let mut columns = line.split('\t');
        (columns.next().unwrap().parse().unwrap(), columns.collect())
    })
}

/// Values from another solver, as `Value` prints them.
fn samples() -> impl Iterator<Item = (Position, String)> {
    let table = include_str!("../../../fixtures/solved/samples.tsv");
    rows(table).map(|(position, value)| {
        (
            position,
            value.join(" ").trim_end_matches([' ', '-']).to_owned(),
        )
    })
}

/// Hard positions, each with its value and the moves that keep it.
fn critical() -> impl Iterator<Item = (Position, &'static str, Vec<&'static str>)> {
    let table = include_str!("../../../fixtures/solved/critical.tsv");
    rows(table).map(|(position, columns)| (position, columns[1], columns[2].split(' ').collect()))
}
