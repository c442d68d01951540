//! The parts of the rules against each other. `tests/engine` compares them with a second referee.

use proptest::prelude::*;

use crate::testing::{random_game, seeded};
use crate::{Game, Move, Point, Position, Repetition, Rules, SwitchValues};

/// Every step, alone and with each first capture.
fn conceivable_moves() -> Vec<Move> {
    let slides = Point::all().flat_map(|from| Point::all().map(move |to| Move::slide(from, to)));
    let steps = Point::all().map(Move::place).chain(slides);
    let with_captures = |step: Move| Point::all().map(move |man| step.taking(man)).chain([step]);
    steps.flat_map(with_captures).collect()
}

#[test]
fn the_checker_accepts_exactly_what_the_generator_makes() {
    let conceivable = conceivable_moves();
    for (seed, (_, rules)) in (0..12).zip(Rules::CLASSIC_PRESETS.into_iter().cycle()) {
        for game in random_game(rules, seed).iter().rev().skip(1).step_by(3) {
            let position = game.position();
            let mut accepted = conceivable.clone();
            accepted.retain(|&turn| position.after_whole(turn, &rules).is_ok());
            accepted.sort_by_key(Move::to_string);
            assert_eq!(accepted, game.legal_moves(), "{position}");
            let board = position.board();
            assert_eq!(
                board.count_moves(&rules.classic) as usize,
                accepted.len(),
                "{position}"
            );
            accepted.retain(|&turn| board.mills_closed(turn, &rules.classic) > 0);
            let targets = accepted
                .iter()
                .fold(0, |set, turn| set | 1 << turn.target_index());
            assert_eq!(board.mill_targets(&rules.classic)[0], targets, "{position}");
            assert_eq!(
                board.flipped().mill_targets(&rules.classic)[1],
                targets,
                "{position}"
            );
        }
    }
}

#[test]
fn a_turn_played_in_parts_ends_where_the_whole_turn_does() {
    let mut rules = Rules::preset("twelve").unwrap();
    rules.classic.capture_per_mill = true;
    let mut several_captures = 0;
    for seed in 0..40 {
        let mut in_parts = Game::new(rules);
        for whole in random_game(rules, seed).iter().skip(1) {
            let turn = *whole.moves().last().unwrap();
            for part in turn.parts() {
                assert_eq!(
                    in_parts.position().to_string().parse(),
                    Ok(*in_parts.position())
                );
                assert!(in_parts.legal_parts().contains(&part));
                in_parts.play_part(part).unwrap();
            }
            assert_eq!(
                (in_parts.positions(), in_parts.moves(), in_parts.outcome()),
                (whole.positions(), whole.moves(), whole.outcome())
            );
            assert_eq!(turn.to_string().to_uppercase().parse(), Ok(turn));
            several_captures += u32::from(turn.captures().count() > 1);
        }
    }
    assert!(several_captures > 0);
}

#[test]
fn undo_restores_the_game_with_its_repetitions() {
    let state = |game: &Game| {
        let seen = game.seen_twice().collect::<Vec<_>>();
        (
            *game.position(),
            game.outcome(),
            game.occurrences(game.position()),
            seen,
        )
    };
    let mut repeated = 0;
    for seed in 0..60 {
        let repetition = [Repetition::All, Repetition::AfterQuietMoves][seed as usize % 2];
        let mut rules = Rules::STANDARD;
        (rules.classic.men, rules.classic.flying) = (4, false);
        rules.draws.repetition = repetition;
        let mut states = random_game(rules, seed);
        let mut game = states.pop().unwrap();
        while let Some(earlier) = states.pop() {
            assert!(game.undo().is_some());
            assert_eq!(state(&game), state(&earlier));
            repeated += game.seen_twice().count();
        }
        assert_eq!(game.undo(), None);
    }
    assert!(repeated > 0);
}

#[test]
fn every_value_of_every_switch_reads_back_and_changes_no_other() {
    for switch in Rules::switches() {
        let numbers = match switch.values() {
            SwitchValues::Flag => vec![0, 1],
            SwitchValues::Range(min, max) => vec![min, max],
            SwitchValues::Choice(words) => (0..words.len() as u32).collect(),
        };
        for text in numbers.into_iter().map(|number| switch.text(number)) {
            let mut rules = Rules::STANDARD;
            rules.set(&switch.name().to_uppercase(), &text).unwrap();
            assert_eq!(rules.get(switch.name()), Some(text));
            let others = Rules::switches().filter(|other| other.name() != switch.name());
            assert!(
                others
                    .into_iter()
                    .all(|it| it.number(&rules) == it.number(&Rules::STANDARD))
            );
            assert!(rules.set(switch.name(), "-1").is_err());
        }
    }
}

proptest! {
    #![proptest_config(seeded!(3000))]

    #[test]
    fn a_move_that_parses_prints_as_it_was_written(text in "([a-g][1-7])?(-[a-h][0-7])?([xX][a-g][147]){0,4}\\PC?") {
        if let Ok(turn) = text.parse::<Move>() {
            prop_assert_eq!(turn.to_string(), text.trim().to_lowercase());
        }
    }

    #[test]
    fn a_position_that_parses_can_be_played_from_or_is_refused(
        text in "([WB.]{3}/){3}[WB.]{6}(/[WB.]{3}){3} [wb] -?[0-3] [0-3]( [0-9]{1,10}){0,2}( x[0-4])?",
        preset in 0..Rules::CLASSIC_PRESETS.len(),
    ) {
        let Ok(position) = text.parse::<Position>() else { return Ok(()) };
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        if let Ok(game) = Game::from_position(position, Rules::CLASSIC_PRESETS[preset].1) {
            prop_assert_eq!(game.legal_moves().is_empty(), game.outcome().is_some());
            for turn in game.legal_moves() {
                prop_assert_eq!(game.clone().play(turn), Ok(()));
            }
        }
    }
}
