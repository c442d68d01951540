//! The values that are solved, stored and probed.

use std::sync::Arc;

use mylly_engine::tables::{Prober, TableId, TableSet};
use mylly_rules::util::cpu;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Position, Rules, Value, Wdl};
use mylly_solver::level::Level;
use mylly_solver::sliding::{self, LevelInput};
use mylly_solver::timeline::Timeline;
use rayon::prelude::*;

use super::plain::Plain;
use super::{FOUR_MEN, SAMPLE_2_FOLDER, SAMPLE_FOLDER, preset, random_board, samples, solved};

fn probe(tables: &Arc<TableSet>, position: &Position, rules: &Rules) -> Option<Value> {
    Prober::under(std::slice::from_ref(tables), rules)?
        .position_value(position)
        .unwrap()
}

/// Compares every position. Returns how many there were.
fn compare_with_plain(tables: &Arc<TableSet>) -> usize {
    let (rules, extent) = (tables.index().preset.rules, tables.index().extent);
    let plain = Plain::solve(rules, extent.sliding, extent.placing > 0, 0);
    let compare = |values: Vec<(Board, Value)>| {
        values
            .par_chunks(values.len().div_ceil(2))
            .for_each(|values| {
                let mut prober = Prober::of(tables).with_large_caches();
                for &(board, value) in values {
                    let position = Position::from_board(board, Color::White);
                    assert_eq!(prober.value(board).unwrap(), Some(value), "{position}");
                }
            });
        values.len()
    };
    plain.values().map(compare).sum()
}

#[test]
fn four_men_a_side_equal_the_plain_solver() {
    assert!(compare_with_plain(&FOUR_MEN) > 7_000_000);
}

#[test]
fn the_other_presets_equal_the_plain_solver() {
    for name in ["mylly", "noflying", "twelve"] {
        assert!(compare_with_plain(&solved(preset(name), 3)) > 250_000);
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_preset_with_four_men_a_side_equals_the_plain_solver() {
    for name in ["lasker", "morabaraba", "twelve", "mylly", "noflying"] {
        assert!(compare_with_plain(&solved(preset(name), 4)) > 7_000_000);
    }
}

/// `tests/solver.rs` shows that these are what the solver writes.
#[test]
fn the_samples_of_version_2_equal_the_plain_solver() {
    for name in ["lasker", "morabaraba"] {
        let tables = mylly_host::tables::open_set(format!("{SAMPLE_2_FOLDER}/{name}")).unwrap();
        assert!(compare_with_plain(&tables) > 250_000);
    }
}

#[test]
fn sweeping_and_following_agree() {
    let listed = |timelines: &[Timeline]| {
        let mut events = Vec::new();
        for (class, timeline) in timelines.iter().enumerate() {
            timeline.for_each(|round, cell| events.push((class, round, cell)));
        }
        events
    };
    for rules in ["standard", "mylly", "morabaraba"].map(preset) {
        let solve = |sweep_from, cpu| {
            let mut level = Level::new(TableId::wins(3, [0, 0]), 4, *rules.as_classic().unwrap());
            level.sweep_from = sweep_from;
            let solved =
                sliding::solve(&level, LevelInput::Below(Vec::new()), cpu, |_| {}).unwrap();
            (
                listed(&solved.losses),
                listed(&solved.mill_wins),
                solved.won,
            )
        };
        let followed = solve(1 << 24, cpu::Level::Portable);
        assert!(!followed.0.is_empty());
        assert!(solve(8, cpu::Level::best()) == followed, "{rules:?}");
    }
}

#[test]
fn values_from_another_solver_match() {
    for (tables, least) in [
        (&*FOUR_MEN, 300),
        (&mylly_host::tables::open_set(SAMPLE_FOLDER).unwrap(), 50),
    ] {
        let mut matched = 0;
        for (position, expected) in samples() {
            if let Some(value) = probe(tables, &position, &Rules::STANDARD) {
                assert_eq!(value.to_string(), expected, "{position}");
                matched += 1;
            }
        }
        assert!(matched >= least, "only {matched}");
    }
}

#[test]
fn only_what_is_stored_gets_a_value() {
    let (mut random, mut prober) = (Random::new(1), Prober::of(&FOUR_MEN));
    for _ in 0..3000 {
        let [own, enemy, own_hand, enemy_hand] =
            [7, 7, 6, 6].map(|bound| random.below(bound) as u32);
        let board = random_board(&mut random, [own, enemy], [own_hand, enemy_hand]);
        let stored = own + own_hand <= 4
            && enemy + enemy_hand <= 4
            && [enemy_hand, enemy_hand + 1].contains(&own_hand);
        assert_eq!(prober.wdl(board).unwrap().is_some(), stored, "{board:?}");
    }
}

#[test]
fn tables_are_used_only_under_rules_that_they_hold_for() {
    let sliding = "BWB/.../.../....../W../.../.WB w 0 0".parse().unwrap();
    let placing = ".WB/.../.../....../W../.../..B w 2 2".parse().unwrap();
    let known =
        |rules| [sliding, placing].map(|position| probe(&FOUR_MEN, &position, &rules).is_some());
    let mut placing_too = Rules::STANDARD;
    (placing_too.classic.men, placing_too.draws.quiet_limit) = (4, 0);
    assert_eq!(known(placing_too), [true, true]);
    assert_eq!(known(preset("lasker")), [true, false]);
    for name in ["mylly", "noflying", "morabaraba", "twelve"] {
        assert_eq!(known(preset(name)), [false, false], "{name}");
    }
}

#[test]
fn a_position_is_worth_its_best_move_also_with_a_capture_pending() {
    let (mut random, mut prober) = (Random::new(2), Prober::of(&FOUR_MEN));
    for (men, hands) in [
        ([3, 3], [0, 0]),
        ([3, 4], [0, 0]),
        ([3, 4], [1, 0]),
        ([2, 2], [2, 2]),
    ] {
        for _ in 0..50 {
            let board = random_board(&mut random, men, hands);
            let values = prober
                .move_values(&Position::from_board(board, Color::Black))
                .unwrap();
            assert_eq!(values.value, prober.value(board).unwrap());
            assert_eq!(
                values.moves.len() as u32,
                board.count_moves(&Rules::STANDARD.classic)
            );
        }
    }
    let closed: Position = "WWW/.../.../B....B/.../.../.B. w 0 0".parse().unwrap();
    let values = prober
        .move_values(&closed.with_pending_captures(1))
        .unwrap();
    assert_eq!(values.value, Some(Value::Win(Some(1))));
    assert!(
        values.moves.iter().all(|(turn, _)| turn.target().is_none()) && values.moves.len() == 3
    );
}

#[test]
fn labels_in_bulk_equal_single_probes() {
    let mut random = Random::new(3);
    let board = |_| {
        let [own, enemy, hands] = [6, 6, 5].map(|bound| random.below(bound) as u32);
        random_board(&mut random, [own, enemy], [hands.div_ceil(2), hands / 2])
    };
    let boards: Vec<_> = (0..60_000).map(board).collect();
    let mut prober = Prober::of(&FOUR_MEN);
    let labels = mylly_solver::bulk::label(&prober, &boards).unwrap();
    for (&board, &label) in boards.iter().zip(&labels) {
        assert_eq!(label, prober.wdl(board).unwrap());
    }
    assert!(
        [None, Some(Wdl::Win), Some(Wdl::Draw), Some(Wdl::Loss)]
            .iter()
            .all(|label| labels.contains(label))
    );
}
