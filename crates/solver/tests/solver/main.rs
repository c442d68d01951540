//! Small parts of the game are solved, and checked against plain references.

mod built_in;
mod damage;
mod limited;
mod mixes;
mod other_rules;
mod plain;
mod play;
mod questions;
mod training;
mod values;
mod whole_game;

use std::sync::{Arc, LazyLock};

use mylly_engine::tables::{Extent, TableSet};
use mylly_rules::geometry::ALL;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Mix, Position, Rules};
use mylly_solver::verify::random_men;
use mylly_solver::{Coverage, Plan, verify};

/// Three men a side, placing included, in format version 1.
const SAMPLE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/tables/v1");

/// The same in version 2, for `lasker` and `morabaraba`.
const SAMPLE_2_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/tables/v2");

/// Three men a side of `standard` in version 3, under a quiet limit of 7.
const SAMPLE_3_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/tables/v3");

static FOUR_MEN: LazyLock<Arc<TableSet>> = LazyLock::new(|| solved(Rules::STANDARD, 4));

fn solved(rules: Rules, men: u32) -> Arc<TableSet> {
    let (sliding, placing) = (men, men);
    let extent = Extent { sliding, placing };
    let folder = tempfile::tempdir().unwrap();
    Plan::new(
        folder.path(),
        Mix::of(&rules).unwrap(),
        extent,
        rules.draws.quiet_limit,
        &[],
        false,
    )
    .unwrap()
    .run(&|_, _| {})
    .unwrap();
    let tables = mylly_host::tables::open_set(folder.path()).unwrap();
    // Mapped files outlive their folder.
    for id in tables.index().tables() {
        tables.table(id).unwrap();
    }
    tables
}

fn assert_verified(tables: &Arc<TableSet>) {
    let positions = 200 * tables.index().tables().len() as u64;
    let verdict = verify(tables, Coverage::Sample { positions, seed: 0 }, &|_| {});
    assert_eq!(verdict.unwrap(), positions);
}

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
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
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| {
            let mut columns = line.split('\t');
            (columns.next().unwrap().parse().unwrap(), columns.collect())
        })
}

fn fixture(name: &str) -> &'static str {
    table_in("fixtures/solved", name)
}

fn table_in(folder: &str, name: &str) -> &'static str {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(folder);
    std::fs::read_to_string(folder.join(format!("{name}.tsv")))
        .unwrap()
        .leak()
}

/// Values from another solver, as `Value` prints them.
fn samples_in(name: &str) -> impl Iterator<Item = (Position, String)> + use<> {
    let shown = |value: Vec<&str>| value.join(" ").trim_end_matches([' ', '-']).to_owned();
    rows(fixture(name)).map(move |(position, value)| (position, shown(value)))
}

fn samples() -> impl Iterator<Item = (Position, String)> {
    samples_in("samples")
}

/// Hard positions, each with its value and the moves that keep it.
fn critical_in(name: &str) -> Vec<(Position, &'static str, Vec<&'static str>)> {
    let rows = rows(table_in("assets/suites", name));
    rows.map(|(position, columns)| (position, columns[1], columns[2].split(' ').collect()))
        .collect()
}

fn critical() -> Vec<(Position, &'static str, Vec<&'static str>)> {
    critical_in("standard")
}
