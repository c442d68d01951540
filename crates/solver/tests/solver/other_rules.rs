//! What only diagonals, twelve men, or sliding with men in hand bring.

use std::sync::Arc;

use mylly_engine::analysis::sampling::convert;
use mylly_engine::tables::{Classes, Extent, Header, Index, Layout, Prober, TableId, TableSet};
use mylly_rules::geometry::ALL;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Position, Preset, Rules};
use mylly_solver::bits::{EMPTY_ROW, has, update};
use mylly_solver::geometry::CubeGeometry;
use mylly_solver::guest::Guest;
use mylly_solver::level::Level;
use mylly_solver::owner::Steps;
use mylly_solver::plane::Plane;
use mylly_solver::sweeps::Sweeper;
use mylly_solver::writer::write_table;
use mylly_solver::{Coverage, verify};
use rayon::prelude::*;

use super::{preset, random_board, samples_in, solved};

fn solvable(name: &str) -> Preset {
    Preset::of(&preset(name)).unwrap()
}

/// Plays out won positions with these men on the board and in hand, with no quiet limit.
fn assert_wins_are_won(tables: &Arc<TableSet>, balances: &[([u32; 2], [u32; 2])]) {
    let (mut prober, mut random) = (Prober::of(tables), Random::new(8));
    let mut rules = Rules::of(prober.rules);
    rules.draws.quiet_limit = 0;
    let mut played = 0;
    for &(men, hands) in balances {
        let boards: Vec<_> = (0..3000)
            .map(|_| random_board(&mut random, men, hands))
            .collect();
        // A win with a countdown of 0 leaves these hands at once.
        let is_wanted = |board: &Board| match prober.has_countdown(*board) {
            true => prober.countdown(*board).unwrap() > 0,
            false => prober.is_won(*board).unwrap(),
        };
        let boards: Vec<_> = boards.into_iter().filter(is_wanted).take(20).collect();
        for board in boards {
            let position = Position::from_board(board, Color::White);
            assert_eq!(
                convert(&mut prober, rules, position, &mut random).unwrap(),
                None
            );
            played += 1;
        }
    }
    assert!(played >= 30, "only {played}");
}

fn assert_verified(tables: &Arc<TableSet>) {
    let positions = 200 * tables.index().tables().len() as u64;
    let verdict = verify(tables, Coverage::Sample { positions, seed: 0 }, &|_| {});
    assert_eq!(verdict.unwrap(), positions);
}

#[test]
fn four_men_of_morabaraba_match_another_solver_and_win_what_is_won() {
    let tables = solved(preset("morabaraba"), 4);
    let (mut prober, mut matched) = (Prober::of(&tables), 0);
    for (position, expected) in samples_in("samples-morabaraba") {
        if let Some(value) = prober.position_value(&position).unwrap() {
            assert_eq!(value.to_string(), expected, "{position}");
            matched += 1;
        }
    }
    assert!(matched >= 50, "only {matched}");
    assert_verified(&tables);
    assert_wins_are_won(&tables, &[([3, 4], [0, 0]), ([2, 2], [2, 2])]);
}

#[test]
fn four_men_of_lasker_agree_with_their_successors_and_win_what_is_won() {
    let tables = solved(preset("lasker"), 4);
    assert_verified(&tables);
    assert_wins_are_won(
        &tables,
        &[
            ([3, 2], [0, 1]),
            ([3, 1], [0, 2]),
            ([3, 3], [1, 0]),
            ([3, 3], [0, 1]),
        ],
    );
}

#[test]
fn renaming_cells_and_renaming_words_agree() {
    let rules = solvable("lasker").rules;
    let solve = |is_sparse| {
        let mut level = Level::new(TableId::wins(4, [1, 0]), 5, rules);
        level.is_sparse = is_sparse;
        let mut random = Random::new(9);
        // Noise in the first cubes, which most moves from the first cubes lead to.
        let planes = [3, 4, 5].map(|men| {
            let mut plane = Plane::new(men).unwrap();
            for cube in plane.cubes_mut().take(150).collect::<Vec<_>>() {
                cube.as_flattened_mut()
                    .fill_with(|| random.next_u64() & random.next_u64() & random.next_u64());
            }
            plane
        });
        let (mut sweeper, mut found) = (Sweeper::new(&level), Vec::new());
        for &owner in &Classes::of(4).sets()[..12] {
            let geometry = &CubeGeometry::around(owner, &rules);
            let mut cubes = [(); 3].map(|()| level.playable.clone());
            sweeper.find_wins_after_capture(geometry, owner, Some(&planes[0]), &mut cubes[0]);
            update(&mut cubes[0], &level.playable, |a, b| a & b);
            sweeper.find_wins(geometry, owner, (Steps::Slides, &planes[1]), &mut cubes[1]);
            sweeper.find_wins(
                geometry,
                owner,
                (Steps::Placements, &planes[2]),
                &mut cubes[2],
            );
            assert!(cubes[1] != level.playable && cubes[1].iter().any(|row| *row != EMPTY_ROW));
            found.push(cubes);
        }
        found
    };
    assert!(solve(true) == solve(false));
}

#[test]
fn a_full_board_loses_in_twelve_and_not_in_morabaraba() {
    let owner = Classes::of(12).sets()[1000];
    for (name, is_lost) in [("twelve", true), ("morabaraba", false)] {
        let level = Level::new(TableId::wins(12, [0, 0]), 12, solvable(name).rules);
        let (nothing, mut losses) = ([EMPTY_ROW; 4], [EMPTY_ROW; 4]);
        let geometry = &CubeGeometry::around(owner, &level.rules);
        let guest = Guest {
            geometry,
            wins: &nothing,
            after_capture: &nothing,
        };
        Sweeper::new(&level).find_sliding_losses(&guest, owner, None, &mut losses);
        assert_eq!(has(&losses, geometry.axes.cell(ALL & !owner)), is_lost);
    }
}

#[test]
fn rules_share_just_the_files_that_cannot_differ() {
    let share = |names: [&str; 2], id| {
        let [first, second] = names.map(|name| Layout::of_file(&solvable(name).rules, id, 12));
        first == second
    };
    let (placed, behind, level) = (
        TableId::losses(12),
        TableId::wins(9, [2, 2]),
        TableId::wins(10, [2, 2]),
    );
    let twelves = ["morabaraba", "twelve"];
    assert!(share(twelves, placed) && share(twelves, behind) && !share(twelves, level));
    assert!(share(["standard", "lasker"], placed) && !share(["standard", "lasker"], behind));
    for other in ["mylly", "noflying", "twelve"] {
        assert!(!share(["standard", other], placed), "{other}");
    }

    let valid = |solved: &str, change: fn(&mut Rules)| {
        let (mut rules, solved) = (preset(solved), solvable(solved).rules);
        change(&mut rules);
        let extent = Extent::whole(&solved).valid_under(&solved, &rules.classic);
        extent.map(|extent| extent.placing)
    };
    assert_eq!(
        valid("morabaraba", |rules| *rules = preset("twelve")),
        Some(11)
    );
    assert_eq!(
        valid("twelve", |rules| rules.classic.capture_per_mill = true),
        None
    );
    assert_eq!(
        valid("standard", |rules| rules.classic.capture_per_mill = true),
        Some(0)
    );
    assert_eq!(
        valid("lasker", |rules| rules.classic.fly_while_placing = false),
        Some(0)
    );
    assert_eq!(
        valid("standard", |rules| rules.classic.fly_while_placing = false),
        Some(9)
    );
}

#[test]
fn cubes_that_are_smaller_than_a_record_are_read_as_written() {
    let (folder, preset) = (tempfile::tempdir().unwrap(), solvable("twelve"));
    let (id, last) = (TableId::wins(12, [0, 0]), Classes::count(12) - 1);
    let layout = Layout::of_file(&preset.rules, id, 12);
    let header = Header {
        layout,
        id,
        limit: 12,
        counts: Default::default(),
    };
    // Every cell of this byte has three men or more, and so is stored.
    let mark = |class: usize| {
        if class % 1000 < 10 || class == last {
            class as u8 | 1
        } else {
            0
        }
    };
    let fill = |class, cube: &mut [u8]| {
        cube.fill(0);
        cube[0b1_1100_0000] = mark(class);
    };
    write_table(folder.path(), &header, &fill, &|_| {}).unwrap();
    let index = Index {
        extent: Extent::whole(&preset.rules),
        ..Index::empty(preset)
    };
    let (table, mut cube) = (
        mylly_host::tables::open_table(folder.path(), id, &index).unwrap(),
        [0; 512],
    );
    for class in (0..20).chain(2995..3020).chain(last - 20..=last) {
        table.read_cube(class, &mut cube).unwrap();
        assert_eq!(cube[0b1_1100_0000], mark(class), "{class}");
    }
}
