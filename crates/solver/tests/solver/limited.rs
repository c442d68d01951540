//! Values under the quiet limit, and what they make exact in a game.

use std::sync::{Arc, LazyLock};

use mylly_engine::oracle::{BuiltIn, Oracle, Standing};
use mylly_engine::tables::{Prober, TableSet};
use mylly_host::ASSETS;
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Game, Position, Rules, Value, Wdl};
use mylly_solver::stats;

use super::plain::compare_with_plain;
use super::play::about_to_repeat;
use super::{
    FOUR_MEN, SAMPLE_3_FOLDER, assert_verified, preset, random_board, rows, solved, table_in,
};

static UNDER_TWENTY: LazyLock<Arc<TableSet>> = LazyLock::new(|| solved(limited("standard", 20), 4));
pub(super) static UNDER_SIX: LazyLock<Arc<TableSet>> =
    LazyLock::new(|| solved(limited("standard", 6), 4));

fn limited(name: &str, quiet_limit: u32) -> Rules {
    let mut rules = preset(name);
    rules.draws.quiet_limit = quiet_limit;
    rules
}

#[test]
fn four_men_a_side_equal_the_plain_solver_with_no_limit_and_under_6_and_20() {
    let sets = [&*UNDER_SIX, &*UNDER_TWENTY];
    assert!(compare_with_plain(Rules::STANDARD, &sets) > 7_000_000);
    for tables in sets {
        let balances = stats(tables).unwrap().balances;
        assert!(balances.iter().any(|it| it.cursed_wins > Some(0)));
        assert_verified(tables);
    }
}

#[test]
fn the_sample_of_version_3_equals_the_plain_solver() {
    let sample = mylly_host::tables::open_set(SAMPLE_3_FOLDER).unwrap();
    assert_eq!(sample.index().quiet_limit, 7);
    assert!(compare_with_plain(Rules::STANDARD, &[&sample]) > 250_000);
}

/// Games with all men placed and at any count, whose positions are won or lost with no limit.
fn decided_games(rules: Rules) -> impl Iterator<Item = (Game, Value)> {
    let (mut random, mut prober) = (Random::new(6), Prober::of(&FOUR_MEN));
    let games = std::iter::repeat_with(move || {
        let men = [[3, 3], [3, 4], [4, 3]][random.below(3)];
        let board = random_board(&mut random, men, [0, 0]);
        let count = random.below(rules.draws.quiet_limit as usize) as u32;
        let position = Position::from_board(board, Color::White).with_counters(count, 60);
        let game = Game::from_position(position, rules).ok()?;
        let value = prober.value(board).unwrap()?;
        (value.plies() >= Some(3) && game.outcome().is_none()).then_some((game, value))
    });
    games.flatten()
}

#[test]
fn best_play_on_both_sides_gives_the_exact_value_at_any_count() {
    let (mut prober, mut random, mut seen) = (Prober::of(&UNDER_SIX), Random::new(7), [0; 3]);
    for (mut game, stored) in decided_games(limited("standard", 6)).take(1500) {
        let start = *game.position();
        let value = prober.standing(&game, stored).unwrap().value().unwrap();
        while game.outcome().is_none() {
            let advice = prober.advise(&game, &game.legal_moves()).unwrap().unwrap();
            game.play(random.pick(&advice.moves).unwrap()).unwrap();
        }
        let winner = [Some(Color::Black), None, Some(Color::White)][value.wdl() as usize];
        assert_eq!(game.outcome().unwrap().winner(), winner, "{start}");
        assert!(
            value
                .plies()
                .is_none_or(|it| it as usize == game.moves().len()),
            "{start}"
        );
        seen[value.wdl() as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}

#[test]
fn tables_for_another_limit_or_for_none_call_nothing_false_exact() {
    let [six, twenty] = [6, 20].map(|it| limited("standard", it));
    let (under_twenty, unlimited) = (&*UNDER_TWENTY, solved(limited("standard", 0), 4));
    for (rules, truth, others) in [
        (six, &*UNDER_SIX, [under_twenty, &unlimited]),
        (twenty, under_twenty, [&*UNDER_SIX, &unlimited]),
    ] {
        for other in others {
            let (mut truth, mut other, mut seen) = (Prober::of(truth), Prober::of(other), [0; 2]);
            for (game, stored) in decided_games(rules).take(300) {
                let wdl = |prober: &mut Prober| {
                    prober
                        .standing(&game, stored)
                        .unwrap()
                        .value()
                        .map(Value::wdl)
                };
                let (claimed, truth) = (wdl(&mut other), wdl(&mut truth));
                assert!(claimed.is_none() || claimed == truth, "{}", game.position());
                seen[usize::from(claimed.is_some())] += 1;
            }
            assert!(
                seen[1] > 0 && (seen[0] > 0 || other.quiet_limit() > 0),
                "{seen:?}"
            );
        }
    }
}

#[test]
fn a_move_that_repeats_a_third_time_is_a_draw() {
    let (mut prober, mut tried) = (Prober::of(&FOUR_MEN), 0);
    for (game, _) in decided_games(Rules::STANDARD).take(40) {
        let (turn, value) = prober.move_values(game.position()).unwrap().moves[0];
        let value = value.filter(|&it| it != Value::Draw);
        if let Some((game, value)) = about_to_repeat(*game.position(), turn).zip(value) {
            assert_eq!(
                prober.standings(&game, &[(turn, value)]).unwrap(),
                [Standing::Cursed]
            );
            tried += 1;
        }
    }
    assert!(tried >= 10, "only {tried}");
}

#[test]
fn the_built_in_endings_are_exact_near_the_limit() {
    let (mut oracle, mut covered) = (Oracle::new(Some(&ASSETS), None), 0);
    let tables = ["quiet-limit", "long-limit"].map(|name| table_in("fixtures", name));
    for (position, columns) in tables.into_iter().flat_map(rows) {
        let game = Game::from_position(position, Rules::STANDARD).unwrap();
        let wdl = oracle.value(&game).unwrap().map(Value::wdl);
        let expected = [Wdl::Loss, Wdl::Draw, Wdl::Win]
            .into_iter()
            .find(|&it| Value::from(it).to_string() == columns[0]);
        let men = [position.board().own_men(), position.board().enemy_men()];
        // Four men may have a win of their own that the book does not know.
        let is_covered = men[0].max(men[1]) <= 5
            || men == [6, 4]
            || men == [4, 6] && columns[2].starts_with("loss");
        assert!(
            wdl == expected || wdl.is_none() && !is_covered,
            "{position}: {wdl:?}"
        );
        if is_covered && columns[1] != "-" {
            let mut built_in = BuiltIn::under(&ASSETS, &Rules::STANDARD, 512).unwrap();
            for turn in built_in.best_moves(&game, &game.legal_moves()) {
                assert!(
                    columns[1].split(' ').any(|it| it == turn.to_string()),
                    "{position}: {turn}"
                );
            }
        }
        covered += u32::from(is_covered);
    }
    assert!(covered >= 40, "only {covered}");
}

#[test]
fn the_book_knows_which_of_its_openings_the_limit_draws() {
    let value = |quiet_limit, moves: &str| {
        let mut game = Game::new(limited("standard", quiet_limit));
        moves
            .split(' ')
            .for_each(|turn| game.play(turn.parse().unwrap()).unwrap());
        Oracle::new(Some(&ASSETS), None).result(&game).unwrap()
    };
    for (moves, plain) in [
        ("a1 a4 a7 d1 c3 g7", Wdl::Loss),
        ("a1 a4 b2 a7 d7 g1", Wdl::Win),
    ] {
        let values = [0, 100, 60, 150].map(|limit| value(limit, moves));
        assert_eq!(
            values,
            [Some(plain), Some(Wdl::Draw), Some(Wdl::Draw), None],
            "{moves}"
        );
    }
    let values = [0, 100, 60, 150].map(|limit| value(limit, "a1 a4 b2 a7 b4 g4"));
    assert_eq!(
        values,
        [Some(Wdl::Win), Some(Wdl::Win), None, Some(Wdl::Win)]
    );
}
