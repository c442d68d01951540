//! What the tables are asked.

use mylly_rules::{Color, Game, Position, Rules};
use mylly_solver::longest::{Metric, longest_wins};
use mylly_solver::stats;

use super::limited::UNDER_SIX;

#[test]
fn the_longest_wins_have_the_lengths_that_were_counted_and_can_be_played() {
    let balances = stats(&UNDER_SIX).unwrap().balances;
    for (metric, rules) in [(Metric::End, "0"), (Metric::Capture, "6")] {
        let rules: Rules = format!("standard QuietLimit={rules}").parse().unwrap();
        let wins = longest_wins(&UNDER_SIX, metric, 99).unwrap();
        assert!(wins.len() >= 3 && wins.is_sorted_by(|a, b| a.plies >= b.plies));
        for win in wins {
            let men = [win.board.own_men(), win.board.enemy_men()];
            let row = balances
                .iter()
                .find(|it| [it.mover, it.opponent] == men)
                .unwrap();
            let position = Position::from_board(win.board, Color::White);
            let mut game = Game::from_position(position, rules).unwrap();
            win.line.iter().for_each(|&turn| game.play(turn).unwrap());
            let is_won = game.outcome().and_then(|it| it.winner()) == Some(Color::White);
            assert_eq!(win.line.len(), win.plies as usize);
            if metric == Metric::End {
                assert!(is_won && win.plies == row.longest_win, "{position}");
            } else {
                assert_eq!(Some(win.plies), row.longest_capture);
                assert!(is_won || game.position().quiet_plies() == 0, "{position}");
            }
        }
    }
}
