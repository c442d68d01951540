//! The regional rules under random mixes of all switches. `tests/engine` has Sanmill's games.

use crate::notation::{read_position, sanmill_fen};
use crate::testing::{random_game, random_mix, random_rules};
use crate::{Game, Mix, Move, Node, Rules, Symmetry, Value, Wdl};

#[test]
fn under_classic_switches_tokens_give_the_game_of_the_bare_board() {
    for seed in 0..60 {
        let rules = Rules::of(random_rules(seed).classic);
        let states = random_game(rules, seed);
        for (game, next) in states.iter().zip(&states[1..]) {
            let (position, turn) = (game.position(), next.moves()[game.moves().len()]);
            let mut moves = position.regional_moves(&rules);
            moves.sort_by_key(ToString::to_string);
            assert_eq!(moves, game.legal_moves(), "{rules}: {position}");
            let (after, _) = position.after_regional_part(turn, &rules).unwrap();
            assert_eq!(&after, next.position(), "{rules}: {position} {turn}");
            assert_eq!(
                after.regional_outcome(&rules, next.repetitions() >= 3),
                next.outcome()
            );
        }
    }
}

#[test]
fn the_short_way_gives_what_playing_the_token_does() {
    let mut taken = 0;
    for rules in (0..150)
        .map(random_rules)
        .filter(|it| !it.regional.leap.enabled)
    {
        for game in random_game(rules, 1)
            .iter()
            .filter(|it| it.outcome().is_none())
        {
            let position = game.position();
            for step in position.tokens(&rules) {
                let is_plain = step
                    .target()
                    .is_some_and(|it| position.capture_points(&rules)[0] & it.bit() == 0);
                if is_plain && let Some(short) = position.after_plain_step(step, &rules) {
                    let mut long = *position;
                    assert!(!long.play_token(step, &rules));
                    assert_eq!(short, long, "{rules}: {position} {step}");
                    let outcome = long.regional_outcome(&rules, false).map(|it| it.reason());
                    assert!(matches!(outcome, None | Some("quiet-limit")));
                    taken += 1;
                }
            }
        }
    }
    assert!(taken > 10_000, "only {taken}");
}

#[test]
fn positions_survive_both_texts_and_undo_restores_them() {
    for seed in 0..200 {
        let rules = random_rules(seed);
        assert_eq!(rules.to_string().parse(), Ok(rules));
        let (states, mut game) = (random_game(rules, seed), Game::new(rules));
        let whole = states.last().unwrap();
        for part in whole.moves().iter().flat_map(|turn| turn.parts()) {
            let position = *game.position();
            for text in [position.to_string(), sanmill_fen::write(&position)] {
                assert_eq!(
                    read_position(&text, &rules),
                    Ok(position),
                    "{rules}: {text}"
                );
            }
            assert_eq!(
                Game::from_position(position, rules).unwrap().position(),
                &position
            );
            assert!(game.legal_parts().contains(&part));
            game.play_part(part).unwrap();
        }
        assert_eq!(
            (game.moves(), game.outcome()),
            (whole.moves(), whole.outcome()),
            "{rules}"
        );
        assert!(game.outcome().is_some());
        for earlier in states.iter().rev().skip(1) {
            game.undo();
            assert_eq!(
                (game.position(), game.repetitions()),
                (earlier.position(), earlier.repetitions())
            );
        }
    }
}

#[test]
fn a_game_that_is_called_classic_has_the_same_moves_and_end() {
    let mut simplified = 0;
    for (seed, (_, preset)) in (0..200).zip(Rules::PRESETS.into_iter().cycle()) {
        let rules = if seed < 64 {
            preset
        } else {
            random_rules(seed)
        };
        let states = random_game(rules, seed);
        let Some(first) = states
            .iter()
            .position(|game| *game.simplified().rules() != rules)
        else {
            continue;
        };
        let mut classic = states[first].simplified().into_owned();
        for (game, next) in states[first..].iter().zip(&states[first + 1..]) {
            assert_eq!(classic.legal_moves(), game.legal_moves(), "{rules}");
            classic.play(next.moves()[game.moves().len()]).unwrap();
            assert_eq!(classic.outcome(), next.outcome(), "{rules}");
        }
        simplified += 1;
    }
    assert!(simplified >= 20, "only {simplified}");
}

#[test]
fn nodes_play_the_game_of_a_mix_by_strict_turns() {
    let mut passes = 0;
    for seed in 0..300 {
        let rules = [random_mix, random_mix, random_rules][seed as usize % 3](seed);
        let states = random_game(rules, seed);
        for (game, next) in states.iter().zip(&states[1..]) {
            let Some(mix) = game.position().mix(&rules) else {
                assert!(seed % 3 == 2, "{rules}");
                continue;
            };
            let (node, turn) = (game.position().into(), next.moves()[game.moves().len()]);
            let mut moves = mix.moves(node);
            moves.sort_by_key(ToString::to_string);
            assert_eq!(moves, game.legal_moves(), "{rules}: {}", game.position());
            let mut node = mix.play(node, turn);
            while mix.must_pass(node) && (node.is_passed_over || mix.verdict(node).is_none()) {
                (node, passes) = (mix.play(node, Move::PASS), passes + 1);
            }
            let end = Value::at_end_of(next).map(Value::wdl);
            let expected = Node::from(next.position());
            if mix.verdict(node).is_none() {
                assert_eq!(node, expected, "{rules}: {} {turn}", game.position());
            }
            assert!(mix.verdict(expected).is_none_or(|it| Some(it) == end));
            assert_eq!(mix.has_lost(expected), end == Some(Wdl::Loss), "{rules}");
        }
    }
    assert!(passes >= 50, "only {passes}");
}

#[test]
fn a_mix_comes_back_from_its_text() {
    for mix in (0..200).map(|seed| Mix::of(&random_mix(seed)).unwrap()) {
        assert_eq!(Mix::of(&mix.to_string().parse().unwrap()), Some(mix));
    }
    assert_eq!(Mix::presets().last().unwrap().to_string(), "nerenchi");
}

#[test]
fn every_image_of_a_position_has_its_key_and_as_many_moves() {
    for seed in 0..30 {
        let rules = random_rules(seed);
        for (game, symmetry) in random_game(rules, seed).iter().zip(Symmetry::all().cycle()) {
            let (position, mut image) = (game.position(), *game.position());
            (image.board, image.extras) = (
                symmetry.apply_to_board(image.board),
                image.extras.image(symmetry),
            );
            assert_eq!(image.canonical(), position.canonical());
            assert_eq!(
                image.moves(&rules).len(),
                position.moves(&rules).len(),
                "{rules}: {position}"
            );
        }
    }
}

#[test]
fn fields_that_do_not_fit_are_refused_by_name() {
    let board = "WW./BB./.../....../.../.../... w 7 7 0 3";
    for (rules, fields, cause) in [
        ("standard", "marks=g1", "has marks"),
        ("cheng-san-qi", "marks=a7", "marked point"),
        ("cheng-san-qi", "marks=g1 marks=a1", "twice"),
        ("cheng-san-qi", "marks=h1", "'marks=h1'"),
        ("dooz", "wban=a7-a4", "a ban"),
        ("mul-mulan", "x1 all-of=a7", "no enemy"),
        (
            "mul-mulan",
            "x1 all-of=b6+d6",
            "not those of the men caught",
        ),
        ("el-filja", "for=board", "none are owed"),
        ("el-filja", "x1 then=1", "no cause"),
        ("nerenchi", "x1 for=board", "removals of that kind"),
        ("standard", "x1 for=own", "removals of that kind"),
    ] {
        let position = format!("{board} {fields}")
            .parse()
            .map_err(|error| format!("{error}"));
        let game = position.and_then(|it| {
            Game::from_position(it, rules.parse().unwrap()).map_err(|error| error.to_string())
        });
        assert!(
            game.as_ref().is_err_and(|error| error.contains(cause)),
            "{fields}: {game:?}"
        );
    }
}
