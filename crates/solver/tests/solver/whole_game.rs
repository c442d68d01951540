//! Checks of whole solved games against another solver's figures. They run only on request:
//! `MYLLY_TABLES=DIR cargo test --test solver whole_game -- --ignored`.

use mylly_engine::oracle::Oracle;
use mylly_engine::tables::Tables;
use mylly_host::folders::place_of;
use mylly_rules::{Game, Mix, Preset, Rules, Value};
use mylly_solver::book::extract_book;
use mylly_solver::stats;

use super::{critical_in, preset, samples_in};

fn tables() -> Tables {
    let folder = std::env::var_os("MYLLY_TABLES");
    mylly_host::tables::open(folder.expect("MYLLY_TABLES names the tables")).unwrap()
}

/// Every sample matches, and no critical position is misplayed.
fn check(rules: Rules, start: Option<Value>, samples: &str, critical: &str) {
    let tables = tables();
    let mut prober = tables.prober(&rules).unwrap();
    let found = prober.position_value(Game::new(rules).position()).unwrap();
    assert!(
        found.is_some() && (start.is_none() || found == start),
        "{found:?}"
    );
    for (position, expected) in samples_in(samples) {
        let value = prober.position_value(&position).unwrap();
        assert_eq!(value.map(|it| it.to_string()), Some(expected), "{position}");
    }
    let mut oracle = Oracle::new(None, Some(tables.clone()));
    for (position, value, expected) in critical_in(critical) {
        let game = Game::from_position(position, rules).unwrap();
        let values = oracle.move_values(&game).unwrap();
        let wdl = values.value.unwrap().wdl();
        let mut keeping = values.moves;
        keeping.retain(|(_, value)| value.unwrap().wdl() == wdl);
        let names: Vec<_> = keeping.iter().map(|(turn, _)| turn.to_string()).collect();
        assert_eq!(Value::from(wdl).to_string(), value, "{position}");
        assert_eq!(names, expected, "{position}");

        let advice = prober.advise(&game, &game.legal_moves()).unwrap().unwrap();
        let mut advised = advice.moves.iter().map(ToString::to_string);
        assert!(advised.all(|turn| names.contains(&turn)), "{position}");
    }
}

#[test]
#[ignore = "needs the whole game solved"]
fn standard_is_a_draw() {
    check(Rules::STANDARD, Some(Value::Draw), "samples", "standard");
}

#[test]
#[ignore = "needs the whole game solved"]
fn mylly_matches() {
    check(preset("mylly"), None, "samples-mylly", "mylly");
}

#[test]
#[ignore = "needs the whole game solved"]
fn morabaraba_is_a_win() {
    check(
        preset("morabaraba"),
        Some(Value::Win(None)),
        "samples-morabaraba",
        "morabaraba",
    );
}

#[test]
#[ignore = "needs the whole game solved"]
fn the_counts_match() {
    let row = |row: &mylly_solver::stats::Balance| {
        // The other solver knows no quiet limit.
        let [cursed, blessed] =
            [row.cursed_wins, row.blessed_losses].map(Option::unwrap_or_default);
        let counts = [
            row.wins + cursed,
            row.draws - cursed - blessed,
            row.losses + blessed,
        ]
        .map(|count| count.to_string())
        .join("\t");
        format!(
            "{}\t{}\t{counts}\t{}\t{}",
            row.mover, row.opponent, row.longest_win, row.longest_loss
        )
    };
    let place = place_of(Mix::STANDARD, &tables().folder);
    let found: Vec<_> = stats(&mylly_host::tables::open_set(place).unwrap())
        .unwrap()
        .balances
        .iter()
        .map(row)
        .collect();
    let expected: Vec<_> = include_str!("../../../../fixtures/solved/counts.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(found, expected);
}

#[test]
#[ignore = "needs the whole game solved"]
fn the_built_in_books_are_what_the_tables_give() {
    for preset in Preset::classic() {
        let book = extract_book(&tables(), preset).unwrap().expect(preset.name);
        let shipped = mylly_host::assets::read(&format!("books/{}.bin", preset.name)).unwrap();
        assert!(book == *shipped, "{}", preset.name);
    }
}
