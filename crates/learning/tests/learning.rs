//! Compares the batch with `Game`, and the values and the evaluation with what the tables say.

use std::collections::{HashMap, HashSet};

use mylly_engine::Engine;
use mylly_engine::oracle::Oracle;
use mylly_engine::search::Control;
use mylly_learning::{
    Action, ActionSet, Batch, Evaluation, Opponent, image_of_game, observation, sample_cases,
    values,
};
use mylly_rules::testing::{random_game, random_rules};
use mylly_rules::{Game, Move, Rules, Symmetry, Wdl};

fn many_rules() -> impl Iterator<Item = Rules> {
    let mixes = (0..36).filter_map(|seed| random_rules(seed).playable().ok());
    // Few mixes are classic, and classic games take a path of their own.
    let with_classic_part = |rules: Rules| {
        let mut classic = Rules::of(rules.classic);
        classic.draws = rules.draws;
        [rules, classic]
    };
    let presets = Rules::PRESETS.into_iter().map(|(_, rules)| rules);
    presets.chain(mixes.flat_map(with_classic_part))
}

fn observe(game: &Game) -> Vec<f32> {
    let mut row = vec![0.0; observation::size(game.rules())];
    observation::write(game.position(), game.rules(), game.repetitions(), &mut row);
    row
}

fn numbers(actions: impl IntoIterator<Item = Action>) -> Vec<i64> {
    actions.into_iter().map(|it| it.index() as i64).collect()
}

fn new_batch(count: usize, start: &Game, opening: usize, seed: u64) -> Batch {
    Batch::new(count, start, opening, seed, &Control::default())
}

fn random_actions(batch: &mut Batch) -> Vec<i64> {
    let mut actions = vec![0; batch.episodes().len()];
    batch.write_random_actions(&mut actions);
    actions
}

/// The fixture holds the whole game of three men a side, which the first player wins.
fn three_men() -> (Rules, Oracle) {
    let tables = mylly_host::tables::open("../../fixtures/tables/v1").unwrap();
    (
        "standard Men=3".parse().unwrap(),
        Oracle::new(Some(&mylly_host::ASSETS), Some(tables)),
    )
}

#[test]
fn actions_have_openspiel_s_numbers() {
    let of = |text: &str| numbers(Action::all_of(text.parse().unwrap()));
    assert_eq!(of("a7"), [0]);
    assert_eq!(of("a7-d7xg1"), [25, 23]);
    assert_eq!(of("g1-d1"), [598]);
    assert!(Action::all().all(|action| Action::of(action.step()) == action));
    assert!(Action::new(-1).is_err() && Action::new(600).is_err());
}

#[test]
fn a_batch_plays_as_game_does_under_any_rules() {
    let mut endings = HashSet::new();
    for (seed, rules) in (0..).zip(many_rules()) {
        let mut game = Game::new(rules);
        let mut batch = new_batch(1, &game, 0, seed);
        for ply in 0..600 {
            let mut row = vec![f32::NAN; observation::size(&rules)];
            batch.write_observations(&mut row);
            let mask = ActionSet::masks(batch.legal_actions()).unwrap();
            assert_eq!(row, observe(&game), "{rules}: {:?}", game.moves());
            let legal = HashSet::<_>::from_iter(game.legal_parts());
            let masked = (0..600)
                .filter(|&it| mask[it])
                .map(|it| Action::new(it as i64).unwrap());
            assert_eq!(
                HashSet::from_iter(masked.map(|it| it.token(game.position()))),
                legal
            );
            let recent = batch.episodes()[0].recent_game(&rules);
            assert_eq!(
                (recent.position(), observe(&recent)),
                (game.position(), row),
                "{rules}"
            );

            // Every other game takes its slides back where it can, and so comes to repeat.
            let earlier = game
                .moves()
                .iter()
                .rev()
                .nth(1)
                .filter(|_| ply / 150 % 2 == 1);
            let back = earlier.and_then(|it| Some(Move::slide(it.target()?, it.source()?)));
            let action = back.filter(|it| legal.contains(it)).map(Action::of);
            let action = action.unwrap_or(Action::new(random_actions(&mut batch)[0]).unwrap());
            let (mover, mut reward) = (game.position().side_to_move(), None);
            action.play(&mut game).unwrap();
            batch
                .step(&numbers([action]), |_, it| reward = Some(it))
                .unwrap();
            let share = |winner| if winner == mover { 1.0 } else { -1.0 };
            let expected = game.outcome().map(|it| it.winner().map_or(0.0, share));
            assert_eq!(reward, expected, "{rules}: {:?}", game.moves());
            if let Some(outcome) = game.outcome() {
                endings.insert(outcome.reason());
                game = Game::new(rules);
            }
        }
        assert_eq!(batch.game(0).unwrap().moves(), game.moves());
    }
    let usual = ["two-men", "blocked", "repetition", "quiet-limit"];
    assert!(endings.is_superset(&usual.into()), "{endings:?}");
}

#[test]
fn positions_that_differ_in_more_than_their_counters_look_different() {
    for rules in many_rules() {
        let mut seen = HashMap::new();
        let mut batch = new_batch(8, &Game::new(rules), 0, 1);
        for _ in 0..80 {
            let mut rows = vec![0.0; 8 * observation::size(&rules)];
            batch.write_observations(&mut rows);
            for (episode, row) in batch
                .episodes()
                .iter()
                .zip(rows.chunks(observation::size(&rules)))
            {
                let position = episode.position().with_counters(0, 1);
                let key = Vec::from_iter(row.iter().map(|it| it.to_bits()));
                assert_eq!(*seen.entry(key).or_insert(position), position);
            }
            let actions = random_actions(&mut batch);
            batch.step(&actions, |_, _| {}).unwrap();
        }
    }
}

#[test]
fn images_of_games_have_the_images_of_their_observations_and_actions() {
    for (seed, rules) in (0..).zip(many_rules()) {
        let states = random_game(rules, seed);
        for (game, symmetry) in states.iter().rev().step_by(7).zip(Symmetry::all()) {
            let (image, row) = (image_of_game(game, symmetry), observe(game));
            let (places, seen) = (observation::image(&rules, symmetry), observe(&image));
            assert_eq!(Vec::from_iter(places.iter().map(|&it| seen[it])), row);
            let legal = |game| ActionSet::legal_in(game).to_vec();
            let mut actions = Vec::from_iter(legal(game).iter().map(|it| it.image(symmetry)));
            actions.sort();
            assert_eq!((legal(&image), image.outcome()), (actions, game.outcome()));
        }
    }
}

#[test]
fn random_actions_are_equally_likely() {
    let start = "W../.../.../....W./.B./.B./WBB w 0 0".parse().unwrap();
    let game = Game::from_position(start, Rules::STANDARD).unwrap();
    let legal = numbers(ActionSet::legal_in(&game).to_vec());
    let picks = random_actions(&mut new_batch(200 * legal.len(), &game, 0, 0));
    assert!(picks.iter().all(|it| legal.contains(it)));
    for action in legal {
        let count = picks.iter().filter(|&&it| it == action).count();
        assert!((140..260).contains(&count), "{action}: {count}");
    }
}

#[test]
fn one_illegal_action_leaves_the_whole_batch_as_it_was() {
    let mut batch = new_batch(2, &Game::new(Rules::STANDARD), 0, 0);
    batch.step(&[0, 0], |_, _| {}).unwrap();
    let error = batch.step(&[1, 0], |_, _| {}).unwrap_err().to_string();
    assert!(
        error.starts_with("game 1: illegal action 0 (a7): "),
        "{error}"
    );
    assert_eq!(batch.game(0).unwrap().moves().len(), 1);
}

#[test]
fn an_opening_never_ends_its_game() {
    let batch = new_batch(50, &Game::new(three_men().0), 100, 0);
    let games = Vec::from_iter((0..50).filter_map(|it| batch.game(it)));
    assert!(games.iter().all(|it| it.outcome().is_none()));
    assert!(games.iter().any(|it| it.moves().len() > 6));
}

#[test]
fn a_position_is_worth_its_best_action() {
    let ((rules, mut oracle), mut seen) = (three_men(), HashSet::new());
    let mut batch = new_batch(4, &Game::new(rules), 0, 0);
    for _ in 0..30 {
        for game in batch.episodes().iter().map(|it| it.recent_game(&rules)) {
            let value = oracle.result(&game).unwrap();
            let actions = values::of_actions(&mut oracle, &game).unwrap();
            assert_eq!(value, oracle.value(&game).unwrap().map(|it| it.wdl()));
            assert_eq!(actions.iter().map(|it| it.1).max(), Some(value));
            seen.insert(value);
        }
        let actions = random_actions(&mut batch);
        batch.step(&actions, |_, _| {}).unwrap();
    }
    assert!(seen.contains(&Some(Wdl::Win)) && seen.contains(&Some(Wdl::Loss)));
}

/// The fixture has three men a side, and distances under a limit of 7.
#[test]
fn quick_results_are_the_values_at_every_count_of_quiet_plies() {
    let tables = mylly_host::tables::open("../../fixtures/tables/v3").unwrap();
    let (mut oracle, mut seen) = (Oracle::new(None, Some(tables)), HashSet::new());
    let limits = [
        "7",
        "5",
        "9",
        "0",
        "7 QuietLimitFirst=true",
        "7 EndgameQuietLimit=4",
    ];
    for limit in limits {
        let rules: Rules = format!("standard Men=3 QuietLimit={limit}")
            .parse()
            .unwrap();
        for episode in new_batch(150, &Game::new(rules), 9, 0).episodes() {
            let at_count = |count| {
                let position = episode.position().with_counters(count, 9);
                let game = Game::from_position(position, rules).unwrap();
                let result = oracle.result(&game).unwrap();
                assert_eq!(
                    result,
                    oracle.value(&game).unwrap().map(|it| it.wdl()),
                    "{rules}: {position}"
                );
                result
            };
            seen.insert(Vec::from_iter((0..8).map(at_count)));
        }
    }
    // Some wins and some losses turn into draws part of the way.
    for wdl in [Wdl::Win, Wdl::Loss] {
        assert!(
            seen.iter()
                .any(|it| it[1] == Some(wdl) && it[6] == Some(Wdl::Draw))
        );
    }
}

#[test]
fn the_best_actions_keep_every_value_and_the_worst_none() {
    for is_best in [true, false] {
        let ((rules, mut oracle), control) = (three_men(), Control::default());
        let cases = sample_cases(&mut oracle, rules, 20, 0, &control).unwrap();
        let mut engine = Engine::new(mylly_host::native());
        engine.set_tables(oracle.tables().cloned());
        let mut evaluation =
            Evaluation::new(rules, cases, vec![Opponent::new(engine, 20, 100)], 2, 0);
        while evaluation.answer(&control).is_empty() && evaluation.waiting().len() > 0 {
            let actions = numbers(evaluation.waiting().map(|game| {
                let mut values = values::of_actions(&mut oracle, game).unwrap();
                values.sort_by_key(|it| it.1);
                values[if is_best { values.len() - 1 } else { 0 }].0
            }));
            evaluation.play(&actions).unwrap();
        }
        let total = |column: usize| {
            evaluation
                .phases
                .values()
                .map(|it| it[column])
                .sum::<usize>()
        };
        assert_eq!((total(0), total(1)), (if is_best { 20 } else { 0 }, 20));
        // To keep a win is not yet to reach it, so White may only draw.
        let [wins, draws, losses] = evaluation.opponents[0].results;
        assert_eq!(
            (wins + draws, losses),
            if is_best { (1, 1) } else { (0, 2) }
        );
    }
}
