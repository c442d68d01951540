//! The knowledge inside the program, against another solver's values.

use mylly_engine::oracle::{BuiltIn, Oracle, covered_value};
use mylly_engine::tables::Prober;
use mylly_engine::tables::book::BookReader;
use mylly_host::ASSETS;
use mylly_rules::{Board, Classic, Game, Move, Position, Preset, Rules};
use mylly_solver::{Coverage, verify};

use super::play::{about_to_repeat, game};
use super::{critical, critical_in, preset, samples, samples_in};

/// The advice, if it rules out any move.
fn best_moves(game: &Game) -> Option<Vec<Move>> {
    let moves = game.legal_moves();
    let best = BuiltIn::under(&ASSETS, game.rules(), usize::MAX)?.best_moves(game, &moves);
    Some(best).filter(|best| best.len() < moves.len())
}

fn advised(game: &Game) -> Option<Vec<String>> {
    let moves = best_moves(game)?;
    Some(moves.iter().map(ToString::to_string).collect())
}

#[test]
fn the_tables_agree_with_their_successors() {
    let sample = Coverage::Sample {
        positions: 3000,
        seed: 0,
    };
    assert_eq!(
        verify(ASSETS.endings().unwrap(), sample, &|_| {}).unwrap(),
        3000
    );
}

#[test]
fn the_book_has_the_samples_right() {
    let mut seen = [[0; 2]; 2];
    for (position, value) in samples() {
        if let Some(won) = book_says_won(&Rules::STANDARD, position.board()) {
            assert_eq!(won, value.starts_with("win"), "{position}");
            seen[usize::from(position.board().own_hand() > 0)][usize::from(won)] += 1;
        }
    }
    assert!(
        seen.as_flattened().iter().all(|&count| count >= 20),
        "{seen:?}"
    );
}

#[test]
fn advice_keeps_the_value_of_critical_positions() {
    let mut exact = 0;
    for (position, value, keeping) in critical() {
        let Some(moves) = advised(&game(position, 0)) else {
            continue;
        };
        let keeps = |turn: &String| keeping.contains(&turn.as_str());
        if moves.iter().all(keeps) {
            exact += 1;
        } else {
            // Where the book ends it cannot tell a win from a draw, but must not hide every win.
            assert!(moves.iter().any(keeps), "{position}: {value}");
        }
    }
    assert!(exact >= 200, "only {exact}");
}

#[test]
fn a_win_without_distances_is_not_repeated_away() {
    let against_three =
        |position: &Position| position.board().enemy_men() == 3 && position.board().own_men() > 5;
    let mut tried = 0;
    for (position, _) in
        samples().filter(|(position, value)| against_three(position) && value.starts_with("win"))
    {
        let start = game(position, 0);
        let winning = best_moves(&start).unwrap_or(start.legal_moves());
        if let Some(game) = about_to_repeat(position, winning[0]).filter(|_| winning.len() > 2) {
            assert!(
                !advised(&game).unwrap().contains(&winning[0].to_string()),
                "{position}"
            );
            tried += 1;
        }
    }
    assert!(tried >= 10, "only {tried}");
}

#[test]
fn six_men_beat_four_as_fast_as_the_samples_say() {
    let mut seen = 0;
    for (position, value) in samples() {
        let board = position.board();
        if [board.own_men(), board.enemy_men(), board.own_hand()] == [4, 6, 0] {
            let stored = book_loss_plies(board).map(|plies| format!("loss {plies}"));
            assert_eq!(
                stored,
                value.starts_with("loss").then_some(value),
                "{position}"
            );
            seen += u32::from(stored.is_some());
        }
    }
    assert!(seen >= 10, "only {seen}");
    // Won in 35 plies, by a blockade that the search alone has wandered past.
    let start = game("WW./.B./..B/BB..../.W./B.W/..B b 0 0".parse().unwrap(), 0);
    for turn in best_moves(&start).unwrap() {
        assert_eq!(
            book_loss_plies(start.position().after(turn, start.rules()).board()),
            Some(34)
        );
    }
}

#[test]
fn the_other_books_have_their_samples_right() {
    for name in ["mylly", "morabaraba"] {
        let (rules, mut seen) = (preset(name), [0; 2]);
        for (position, value) in samples_in(&format!("samples-{name}")) {
            if let Some(won) = book_says_won(&rules, position.board()) {
                assert_eq!(won, value.starts_with("win"), "{name}: {position}");
                seen[usize::from(won)] += 1;
            }
        }
        assert!(seen.iter().all(|&count| count >= 20), "{name}: {seen:?}");
    }
}

#[test]
fn what_is_known_of_a_move_holds_under_each_set() {
    for (name, rules) in Rules::CLASSIC_PRESETS {
        let (mut oracle, mut known) = (Oracle::new(Some(&ASSETS), None).with_large_caches(), 0);
        for (position, value, keeping) in critical_in(name) {
            let game = Game::from_position(position, rules).unwrap();
            for (turn, shown) in oracle.move_values(&game).unwrap().moves {
                let keeps = keeping.contains(&turn.to_string().as_str());
                let same = shown.map(|shown| shown.to_string()[..3] == value[..3]);
                assert!(
                    same.is_none_or(|same| same == keeps),
                    "{name}: {position}: {turn}"
                );
                known += u32::from(same.is_some() && position.board().own_hand() > 0);
            }
        }
        assert!(known >= 100, "{name}: only {known}");
    }
}

#[test]
fn rules_that_were_not_solved_get_no_advice() {
    let threat: Position = "WW./.../.../....../.../.../..B b 7 8".parse().unwrap();
    let diagonals = Rules::of(Classic {
        diagonals: true,
        ..Classic::STANDARD
    });
    for (rules, is_advised) in [(Rules::STANDARD, true), (diagonals, false)] {
        let advice = advised(&Game::from_position(threat, rules).unwrap());
        assert_eq!(advice.is_some(), is_advised, "{rules}");
    }
}

#[test]
fn every_value_that_is_shown_agrees_with_the_samples() {
    let (mut built_in, mut known) = (
        BuiltIn::under(&ASSETS, &Rules::STANDARD, usize::MAX).unwrap(),
        0,
    );
    for (position, value) in samples() {
        if game(position, 0).outcome().is_some() {
            continue;
        }
        if let Some(shown) = built_in.move_values(&position).value {
            let shown = shown.to_string();
            let lacks_plies = value.split(' ').next() == Some(&shown);
            assert!(
                shown == value || lacks_plies,
                "{position}: {shown}, not {value}"
            );
            known += 1;
        }
    }
    assert!(known >= 200, "only {known}");
}

fn book_says_won(rules: &Rules, board: Board) -> Option<bool> {
    BookReader::new(ASSETS.book(Preset::of(rules)?)?, 1).is_won(board)
}

fn book_loss_plies(board: Board) -> Option<u32> {
    BookReader::new(ASSETS.book(Preset::STANDARD)?, 1).loss_plies(board)
}

#[test]
fn the_oracles_short_cut_gives_the_probers_values() {
    let (mut prober, mut compared) = (Prober::of(ASSETS.endings().unwrap()), 0);
    for (position, _) in samples() {
        let board = position.board();
        if prober.covers(board) {
            let plain = prober.value(board).unwrap();
            assert_eq!(
                covered_value(&mut prober, board.into()).unwrap(),
                plain,
                "{position}"
            );
            compared += 1;
        }
    }
    assert!(compared > 100);
}
