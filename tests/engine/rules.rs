//! The rules against recorded counts and against the naive referee.

use std::collections::BTreeSet;

use crate::common::engine::{Dice, PRESETS, run, starting};
use crate::naive::{Referee, Switches, Turn};

#[test]
fn every_recorded_perft_count_matches() {
    let rows = include_str!("../../fixtures/perft.tsv").lines().skip(1);
    let (mut script, mut expected) = (String::new(), Vec::new());
    for row in rows {
        let [rules, position, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad row {row}");
        };
        script += &format!(
            "setoption name Rules value {rules}; position fen {position}; perft {depth}; "
        );
        expected.push(format!("nodes {nodes}"));
    }
    assert_eq!(expected.len(), 78);
    assert_eq!(starting(&run(&script), "nodes"), expected);
}

/// Plays random games, and compares the moves, the status and the position after every ply.
/// Returns the ways in which they ended.
fn compare(setup: &str, rules: &Switches, games: usize, dice: &mut Dice) -> BTreeSet<String> {
    let (mut script, mut expected, mut endings) =
        (format!("{setup}; isready"), Vec::new(), BTreeSet::new());
    let splits_turns = setup.contains("DeveloperMode");
    for _ in 0..games {
        let (mut referee, mut played) = (Referee::new(rules.clone()), Vec::<Turn>::new());
        // Some games shuffle back and forth, and some avoid mills, to reach every ending.
        let (shuffles, peaceful) = (dice.pick(&[0, 6, 9]), dice.below(3) == 0);
        script += "; position startpos";
        for ply in 0..300 {
            if ply == 2 * rules.men && dice.below(2) == 0 {
                script += &format!("; position fen {}", referee.fen());
                referee.set_up_afresh();
            }
            let status = referee.status();
            let mut turns = if status == "ongoing" {
                referee.turns()
            } else {
                Vec::new()
            };
            script += "; status; moves";
            expected.push(format!("status {status}"));
            let text = |turn: &Turn| match splits_turns {
                true => Turn {
                    takes: Vec::new(),
                    ..turn.clone()
                }
                .text(),
                false => turn.text(),
            };
            let listed = BTreeSet::from_iter(turns.iter().map(text));
            expected.push(
                listed
                    .iter()
                    .fold("moves".to_owned(), |line, turn| line + " " + turn),
            );
            if !splits_turns {
                script += "; fen";
                expected.push(format!("fen {}", referee.fen()));
            }
            if turns.is_empty() {
                endings.insert(status.split(' ').nth(1).unwrap().to_owned());
                break;
            }
            if peaceful && turns.iter().any(|turn| turn.takes.is_empty()) {
                turns.retain(|turn| turn.takes.is_empty());
            }
            let earlier = played
                .iter()
                .rev()
                .nth(1)
                .filter(|_| dice.below(10) < shuffles);
            let undoes = |turn: &&Turn| {
                earlier.is_some_and(|e| (turn.from, Some(turn.to)) == (Some(e.to), e.from))
            };
            let turn = turns
                .iter()
                .find(undoes)
                .cloned()
                .unwrap_or_else(|| dice.pick(&turns));
            script += &format!("; moves {}", turn.text());
            referee.play(&turn);
            played.push(turn);
        }
    }
    let output = run(&script);
    let answers = &output[output.iter().position(|line| line == "readyok").unwrap() + 1..];
    for (index, (answer, wanted)) in answers.iter().zip(&expected).enumerate() {
        assert_eq!(
            answer,
            wanted,
            "{rules:?}, near {:?}",
            &expected[index.saturating_sub(3)..index]
        );
    }
    assert_eq!(answers.len(), expected.len());
    endings
}

#[test]
fn the_naive_referee_agrees_under_each_preset() {
    let (mut dice, mut endings) = (Dice(1), BTreeSet::new());
    for name in PRESETS {
        let setup = format!("setoption name Rules value {name}");
        endings.extend(compare(&setup, &Switches::preset(name), 20, &mut dice));
    }
    assert_eq!(
        Vec::from_iter(endings),
        [
            "blocked",
            "full-board",
            "quiet-limit",
            "repetition",
            "two-men"
        ]
    );
}

#[test]
fn the_naive_referee_agrees_under_random_mixes_of_switches() {
    let mut dice = Dice(2);
    for _ in 0..60 {
        let mut flag = || dice.below(2) == 0;
        let rules = Switches {
            diagonals: flag(),
            flying: flag(),
            fly_while_placing: flag(),
            slide_while_placing: flag(),
            capture_per_mill: flag(),
            quiet_limit_first: flag(),
            repetition: flag(),
            men: dice.pick(&[3, 4, 6, 9, 10, 11, 12, 12]),
            take_from_mills: dice.pick(&["never", "when-all", "always"]),
            full_board: dice.pick(&["loss", "draw"]),
            quiet_limit: dice.pick(&[0, 3, 20, 100]),
            endgame_quiet_limit: dice.pick(&[0, 0, 10]),
            repetition_counts: dice.pick(&["all", "after-moves", "after-quiet-moves"]),
        };
        let options: [(&str, &dyn ToString); 13] = [
            ("Men", &rules.men),
            ("Diagonals", &rules.diagonals),
            ("Flying", &rules.flying),
            ("FlyWhilePlacing", &rules.fly_while_placing),
            ("SlideWhilePlacing", &rules.slide_while_placing),
            ("TakeFromMills", &rules.take_from_mills),
            ("CapturePerMill", &rules.capture_per_mill),
            ("FullBoard", &rules.full_board),
            ("QuietLimit", &rules.quiet_limit),
            ("EndgameQuietLimit", &rules.endgame_quiet_limit),
            ("QuietLimitFirst", &rules.quiet_limit_first),
            ("Repetition", &rules.repetition),
            ("RepetitionCounts", &rules.repetition_counts),
        ];
        let setup = options
            .map(|(name, value)| format!("setoption name {name} value {}", value.to_string()));
        compare(&setup.join("; "), &rules, 3, &mut dice);
    }
}

#[test]
fn each_dialect_ends_games_on_the_ply_that_its_client_does() {
    let (standard, twelve) = (Switches::preset("standard"), Switches::preset("twelve"));
    let gbgp = |rules| Switches {
        repetition_counts: "after-moves",
        ..rules
    };
    let sanmill = Switches {
        repetition_counts: "after-quiet-moves",
        quiet_limit_first: true,
        ..standard
    };
    let clients = [
        ("ugi", standard.clone()),
        ("gbgp", gbgp(standard)),
        (
            "gbgp; setoption name TwelveMensMorris value true",
            gbgp(twelve),
        ),
        ("uci; setoption name DeveloperMode value false", sanmill),
    ];
    for (setup, rules) in clients {
        let endings = compare(setup, &rules, 40, &mut Dice(3));
        assert!(
            endings.contains("repetition") && endings.len() >= 3,
            "{setup}: {endings:?}"
        );
    }
}
