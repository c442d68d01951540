//! Checks of the whole solved game against another solver's figures. They run only on request:
//! `MYLLY_TABLES=DIR cargo test --lib whole_game -- --ignored`.

use super::{critical, samples};
use crate::rules::{Game, Rules};
use crate::solver::stats;
use crate::tables::{TableSet, Tablebase, extract_book};
use crate::value::Value;

fn tables() -> Tablebase {
    Tablebase::open(std::env::var_os("MYLLY_TABLES").expect("MYLLY_TABLES names the tables"))
        .unwrap()
}

#[test]
#[ignore = "needs the whole game solved"]
fn the_start_is_a_draw_and_every_sample_matches() {
    let (tables, rules) = (tables(), Rules::STANDARD);
    assert_eq!(
        tables.probe(Game::new(rules).position(), &rules).unwrap(),
        Some(Value::Draw)
    );
    for (position, expected) in samples() {
        let value = tables.probe(&position, &rules).unwrap();
        assert_eq!(
            value.map(|value| value.to_string()),
            Some(expected),
            "{position}"
        );
    }
}

#[test]
#[ignore = "needs the whole game solved"]
fn the_counts_match() {
    let row = |row: &crate::solver::stats::Balance| {
        let counts = [row.wins, row.draws, row.losses]
            .map(|count| count.to_string())
            .join("\t");
        format!(
            "{}\t{}\t{counts}\t{}\t{}",
            row.mover, row.opponent, row.longest_win, row.longest_loss
        )
    };
    let found: Vec<_> = stats(&TableSet::open(tables().folder()).unwrap())
        .unwrap()
        .balances
        .iter()
        .map(row)
        .collect();
    let expected: Vec<_> = include_str!("../../../fixtures/solved/counts.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(found, expected);
}

#[test]
#[ignore = "needs the whole game solved"]
fn no_critical_position_is_misplayed() {
    let tables = tables();
    let mut prober = tables.prober(&Rules::STANDARD).unwrap();
    for (position, value, expected) in critical() {
        let values = prober.move_values(&position).unwrap();
        let wdl = values.value.unwrap().wdl();
        let mut keeping = values.moves;
        keeping.retain(|(_, value)| value.unwrap().wdl() == wdl);
        let names: Vec<_> = keeping.iter().map(|(turn, _)| turn.to_string()).collect();
        assert_eq!(Value::from(wdl).to_string(), value, "{position}");
        assert_eq!(names, expected, "{position}");

        let game = Game::from_position(position, Rules::STANDARD).unwrap();
        let advice = prober.advise(&game, &game.legal_moves()).unwrap().unwrap();
        assert!(
            advice
                .moves
                .iter()
                .all(|turn| names.contains(&turn.to_string())),
            "{position}"
        );
    }
}

#[test]
#[ignore = "needs the whole game solved"]
fn the_built_in_book_is_what_the_tables_give() {
    let book = extract_book(&tables()).unwrap().unwrap();
    assert!(book == include_bytes!("../../../assets/tables/book.bin"));
}
