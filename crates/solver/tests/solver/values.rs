//! The values that are solved, stored and probed.

use std::sync::Arc;

use mylly_engine::tables::format::block::Shape;
use mylly_engine::tables::format::codings::{Losses, Wins};
use mylly_engine::tables::format::countdown::Countdown;
use mylly_engine::tables::{Header, Layout, NOT_LOST, Prober, TableId, TableKind, TableSet};
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Mix, Position, Rules, Value, Wdl};
use mylly_solver::level::Level;
use mylly_solver::sliding;
use mylly_solver::symbols::Symbols;

use super::plain::compare_with_plain;
use super::{FOUR_MEN, SAMPLE_2_FOLDER, SAMPLE_FOLDER, preset, random_board, samples, solved};

fn probe(tables: &Arc<TableSet>, position: &Position, rules: &Rules) -> Option<Value> {
    Prober::under(std::slice::from_ref(tables), rules)?
        .position_value(position)
        .unwrap()
}

#[test]
#[ignore = "takes minutes"]
fn every_preset_with_four_men_a_side_equals_the_plain_solver() {
    for name in ["lasker", "morabaraba", "twelve", "mylly", "noflying"] {
        assert!(compare_with_plain(preset(name), &[&solved(preset(name), 4)]) > 7_000_000);
    }
}

/// `tests/solver.rs` shows that these are what the solver writes.
#[test]
fn the_samples_of_version_2_equal_the_plain_solver() {
    for name in ["lasker", "morabaraba"] {
        let tables = mylly_host::tables::open_set(format!("{SAMPLE_2_FOLDER}/{name}")).unwrap();
        assert!(compare_with_plain(preset(name), &[&tables]) > 250_000);
    }
}

#[test]
fn sweeping_and_following_agree() {
    for rules in [
        "standard",
        "mylly",
        "morabaraba Flying=false Blocked=passes",
    ] {
        let solve = |sweep_from| {
            let mix = Mix::of(&rules.parse().unwrap()).unwrap();
            let mut level = Level::new(TableId::wins(3, [0, 0]), 4, mix);
            level.sweep_from = sweep_from;
            let (solved, _) = sliding::solve(&level, Default::default(), |_| {}).unwrap();
            let mut cube = vec![0; 1 << 21];
            let sums = solved.chronicles.iter().map(|losses| {
                losses.fill(&mut cube, NOT_LOST, None);
                crc32fast::hash(&cube)
            });
            (sums.collect::<Vec<_>>(), solved.counts)
        };
        let followed = solve(1 << 24);
        assert!(followed.1[1] != Default::default());
        assert!(solve(1) == followed, "{rules}");
    }
}

#[test]
fn the_encoder_finds_the_contexts_that_the_decoder_does() {
    fn compare<C: Symbols>(id: TableId, random: &mut Random) -> usize {
        let (layout, counts) = (Layout::of_file(&Mix::STANDARD, id, 9), Default::default());
        let header = Header {
            layout,
            id,
            limit: 9,
            counts,
        };
        let (mut block, shape) = (C::ZEROS, Shape::of(&header, random.below(256)));
        let spread = 1 + random.below(255);
        (block.as_mut()).fill_with(|| [0, NOT_LOST, random.below(spread) as u8][random.below(3)]);
        if shape.men().is_empty() || C::tidy(&mut block, shape).is_some() {
            return 0;
        }
        let (mut quick, mut plain) = (Vec::new(), Vec::new());
        C::for_each_symbol(&block, shape, |context, byte| quick.push((context, byte)));
        C::scan(&mut block, shape, C::turns(shape), |context, byte| {
            plain.push((context, byte));
            byte
        });
        assert_eq!(quick, plain);
        plain.len()
    }
    let (random, wins) = (&mut Random::new(4), TableId::wins(6, [1, 1]));
    let countdowns = wins.with_kind(TableKind::Countdown);
    let symbols = (0..200).map(|_| {
        compare::<Wins>(wins, random)
            .min(compare::<Losses>(TableId::losses(6), random))
            .min(compare::<Countdown>(countdowns, random))
    });
    assert!(symbols.sum::<usize>() > 10_000);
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
