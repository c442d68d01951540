//! Puzzles and endings.

use std::collections::BTreeSet;

use mylly::{Analyst, Assessment, Engine, Game, Limits, Rules};
use mylly_games::puzzles::SHIPPED;
use serde_json::{Value, json};

use crate::common::{Scratch, TABLES};
use crate::page::{Page, open, serve};

fn game(puzzle: &Value) -> Game {
    let position = puzzle["position"].as_str().unwrap().parse().unwrap();
    Game::from_position(position, Rules::default()).unwrap()
}

fn clicks(turn: &str) -> String {
    turn.replace(['-', 'x'], " ")
}

/// Chooses a topic at its easy level, and returns the puzzle that the page was given.
fn choose(page: &mut Page, topic: &str) -> Value {
    page.click(&format!("[name=topic][value='{topic}'] + span"));
    let kept = "JSON.parse(sessionStorage.getItem(location.pathname + 'puzzle'))?.puzzle";
    page.wait_until(kept, |puzzle| puzzle["topic"] == topic)
}

#[test]
fn with_no_tables_a_puzzle_is_failed_and_solved_and_an_ending_is_won() {
    let Some((_scratch, _served, mut page)) = open("", "#train") else {
        return;
    };
    page.has("[name=topic]:disabled", "value", "6-4 7-4");
    let puzzle = choose(&mut page, "sliding");
    let mut moves = game(&puzzle)
        .legal_moves()
        .into_iter()
        .map(|it| it.to_string());
    let wrong = moves
        .find(|it| puzzle["solution"].get(it).is_none())
        .unwrap();
    page.play(&clicks(&wrong));
    page.says("Try again");
    page.reload();
    let mut solution = &puzzle["solution"];
    // The last of the right moves, where a hint would show the first.
    while let Some((turn, sequel)) = solution.as_object().and_then(|it| it.iter().next_back()) {
        page.play(&clicks(turn));
        solution = &sequel["then"];
    }
    page.says("Solved");
    page.see("#train-score", "0 of 1");

    let moves = choose(&mut page, "3-3")["moves"].as_u64().unwrap();
    for left in (0..moves).rev() {
        page.click("#train-hint:enabled");
        page.see(".move.best", "");
        let best = page.attributes(".move.best", "data-move");
        page.play(&clicks(&best));
        page.says(&match left {
            0 => "You have won".to_owned(),
            _ => format!("You win in {left}. The defence is perfect."),
        });
    }
}

/// Every way through `solution` wins on its last move.
fn check_finish(game: &mut Game, solution: &Value, moves: u64) {
    let mover = game.position().side_to_move();
    for (turn, sequel) in solution.as_object().unwrap() {
        game.play(turn.parse().unwrap()).unwrap();
        assert_eq!(
            game.outcome().and_then(|it| it.winner()),
            (moves == 1).then_some(mover)
        );
        if moves > 1 {
            game.play(sequel["reply"].as_str().unwrap().parse().unwrap())
                .unwrap();
            check_finish(game, &sequel["then"], moves - 1);
            game.undo();
        }
        game.undo();
    }
}

#[test]
fn the_shipped_puzzles_cover_every_choice_and_agree_with_the_engine() {
    let (mut analyst, mut kinds, mut checked) = (Analyst::new(Engine::new()), BTreeSet::new(), 0);
    for puzzle in SHIPPED.lines().map(|line| line.parse::<Value>().unwrap()) {
        kinds.insert(format!("{} {}", puzzle["topic"], puzzle["level"]));
        let (mut game, goal) = (game(&puzzle), puzzle["goal"].as_str().unwrap());
        if goal == "finish" {
            check_finish(
                &mut game,
                &puzzle["solution"],
                puzzle["moves"].as_u64().unwrap(),
            );
        }
        let analysis = analyst.analyse(&game, &Limits::default().depth(3));
        let wanted = match puzzle["moves"].as_u64() {
            Some(moves) => format!("win in {moves}"),
            None => goal.replace("hold", "draw"),
        };
        // Some of the built-in wins have no distance.
        let tells =
            |it: &Assessment| it.is_exact() && (goal != "finish" || it.to_string() != "win");
        let exact = analysis.moves().iter().filter(|(_, it)| tells(it));
        for (turn, value) in exact.filter(|_| goal != "ending") {
            let is_right = value.to_string() == wanted
                || goal == "win" && value.to_string().starts_with("win");
            assert_eq!(
                puzzle["solution"].get(turn.to_string()).is_some(),
                is_right,
                "{turn} in {puzzle}"
            );
            checked += 1;
        }
    }
    assert_eq!(kinds.len(), 7 * 3);
    assert!(checked > 100, "{checked}");
}

#[test]
fn with_no_tables_four_men_defend_perfectly_against_six() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let start = ".W./.B./.BW/.W.W../BB./.W./..W w 0 0";
    let line = json!({"rules": "standard", "start": start, "moves": ["b4-c4"]});
    let advice = served.ask("advise", json!({"line": line, "brief": true}));
    assert_eq!(advice["solved"], true);
    assert_eq!(advice["moves"][0]["text"], "loss in 26");
}

#[test]
fn tables_give_new_puzzles_where_they_reach() {
    let scratch = Scratch::new();
    let served = serve(
        &scratch,
        &format!("--tables {}", shlex::try_quote(TABLES).unwrap()),
    );
    let is_shipped = |topic, number| {
        let puzzle = served.ask(
            "puzzle",
            json!({"topic": topic, "level": "medium", "number": number}),
        );
        SHIPPED.contains(puzzle["position"].as_str().unwrap())
    };
    assert!((1..20).any(|number| !is_shipped("3-3", number)));
    assert!(is_shipped("7-4", 1) && is_shipped("placing", 1));
}

#[test]
fn with_no_tables_every_ending_that_is_offered_is_won_by_its_hints_in_the_stated_moves() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let topics = served.ask("hello", json!(null))["topics"].take();
    assert_eq!(
        topics,
        json!(["placing", "sliding", "flying", "3-3", "4-3"])
    );
    let puzzles = SHIPPED.lines().map(|line| line.parse::<Value>().unwrap());
    let is_offered =
        |it: &Value| it["goal"] == "ending" && topics.as_array().unwrap().contains(&it["topic"]);
    let endings = Vec::from_iter(puzzles.filter(is_offered));
    assert!(endings.len() >= 72);
    for puzzle in endings {
        let (mut game, count) = (game(&puzzle), puzzle["moves"].as_u64().unwrap());
        let winner = game.position().side_to_move();
        for plies in (1..2 * count).rev() {
            let moves = Vec::from_iter(game.moves().iter().map(ToString::to_string));
            let line = json!({"rules": "standard", "start": puzzle["position"], "moves": moves});
            let advice = served.ask("advise", json!({"line": line, "brief": true}));
            let best = &advice["moves"][0];
            assert!(
                advice["solved"] == true && best["plies"] == plies,
                "{line}: {best}"
            );
            game.play(best["move"].as_str().unwrap().parse().unwrap())
                .unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(winner));
    }
}
