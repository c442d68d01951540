//! What only diagonals, twelve men, or sliding with men in hand bring.

use std::sync::Arc;

use mylly_engine::analysis::sampling::play_out;
use mylly_engine::tables::{Classes, Extent, Header, Index, Layout, Prober, TableId, TableSet};
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Game, Mix, Position, Rules, Wdl};
use mylly_solver::bits::{EMPTY_ROW, update};
use mylly_solver::changes::Cells;
use mylly_solver::geometry::CubeGeometry;
use mylly_solver::level::Level;
use mylly_solver::owner::{Moves, Steps, links};
use mylly_solver::plane::Plane;
use mylly_solver::sweeps::Sweeper;
use mylly_solver::writer::write_table;
use rayon::prelude::*;

use super::{assert_verified, preset, random_board, samples_in, solved};

fn solvable(name: &str) -> Mix {
    Mix::of(&preset(name)).unwrap()
}

/// Plays out won positions with these men on the board and in hand, with no quiet limit.
fn assert_wins_are_won(tables: &Arc<TableSet>, balances: &[([u32; 2], [u32; 2])]) {
    let (mut prober, mut random) = (Prober::of(tables), Random::new(8));
    let mut rules = prober.rules.rules();
    rules.draws.quiet_limit = 0;
    let mut played = 0;
    for &(men, hands) in balances {
        let boards: Vec<_> = (0..3000)
            .map(|_| random_board(&mut random, men, hands))
            .collect();
        // A win with a countdown of 0 leaves these hands at once.
        let is_wanted = |board: &Board| match prober.has_countdown(*board) {
            true => prober.countdown((*board).into(), 0).unwrap() > 0,
            false => prober.is_won(*board).unwrap(),
        };
        let boards: Vec<_> = boards.into_iter().filter(is_wanted).take(20).collect();
        for board in boards {
            let position = Position::from_board(board, Color::White);
            let game = Game::from_position(position, rules).unwrap();
            let result = play_out(&mut prober, game, &mut random).unwrap();
            assert_eq!(result, Wdl::Win, "{position}");
            played += 1;
        }
    }
    assert!(played >= 30, "only {played}");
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
    let tables = solved("lasker QuietLimit=0".parse().unwrap(), 4);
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
    let rules = solvable("lasker");
    let solve = |is_sparse| {
        let mut level = Level::new(TableId::wins(4, [1, 0]), 5, rules);
        level.is_sparse = is_sparse;
        let mut random = Random::new(9);
        // Noise in the first cubes, which most moves from the first cubes lead to.
        let planes = [3, 4, 5].map(|men| {
            let mut plane = Plane::empty(men).unwrap();
            for cube in plane.cubes_mut().take(150).collect::<Vec<_>>() {
                cube.as_flattened_mut()
                    .fill_with(|| random.next_u64() & random.next_u64() & random.next_u64());
            }
            Arc::new(plane)
        });
        let (mut sweeper, mut found) = (Sweeper::new(&level), Vec::new());
        for &owner in &Classes::of(4).sets()[..12] {
            let geometry = &CubeGeometry::around(owner, &rules.classic);
            let mut cubes = [(); 3].map(|()| level.playable.to_vec());
            sweeper.find_wins_after_captures(geometry, &planes[..1], &mut cubes[0]);
            for (place, steps) in [(1, Steps::Slides), (2, Steps::Placements)] {
                let moves = (&links(&level, geometry, steps)[..], Moves::All);
                let lost = |class| Cells::Marked(planes[place].cube(class));
                cubes[place] = sweeper.reach(geometry, moves, lost).to_vec();
            }
            (cubes.iter_mut()).for_each(|cube| update(cube, &level.playable, |a, b| a & b));
            assert!(cubes[1] != *level.playable && cubes[1].iter().any(|row| *row != EMPTY_ROW));
            found.push(cubes);
        }
        found
    };
    assert!(solve(true) == solve(false));
}

#[test]
fn rules_share_just_the_files_that_cannot_differ() {
    let share = |names: [&str; 2], id| {
        let [first, second] = names.map(|name| Layout::of_file(&solvable(name), id, 12));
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
        let (mut rules, solved) = (preset(solved), solvable(solved));
        change(&mut rules);
        let extent = Extent::whole(&solved).valid_under(&solved, &Mix::of(&rules).unwrap());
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
    let layout = Layout::of_file(&preset, id, 12);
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
        extent: Extent::whole(&preset),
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
