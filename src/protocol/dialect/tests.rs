//! Each dialect's printer against its parser.

use std::time::Duration;

use mylly_engine::search::Limits;
use mylly_engine::{ENGINE_OPTIONS, Options};
use mylly_rules::testing::{random_game, seeded};
use mylly_rules::{Color, Game, Position, Rules, Score};
use proptest::prelude::*;

use crate::protocol::move_list::play_all;
use crate::protocol::{Command, Query, Reply};
use crate::{Dialect, Info};

fn round_trip(dialect: Dialect, command: &Command, rules: &Rules) -> Command {
    let line = dialect.print_command(command, rules).unwrap();
    dialect
        .parse_command(&line, rules)
        .unwrap_or_else(|refusal| panic!("{line}: {refusal:?}"))
}

#[test]
fn positions_and_histories_survive_each_dialects_text() {
    for dialect in Dialect::ALL {
        for (seed, (_, rules)) in (0..24).zip(Rules::PRESETS.into_iter().cycle()) {
            if dialect.options_for(&rules).is_err() {
                continue;
            }
            for game in random_game(rules, seed) {
                let history = Command::Position {
                    start: None,
                    moves: game.moves().to_vec(),
                };
                let Command::Position { start: None, moves } =
                    round_trip(dialect, &history, &rules)
                else {
                    panic!("{history:?} became another command");
                };
                let mut told = Game::new(rules);
                play_all(&mut told, &moves, false).unwrap();
                assert_eq!(told.moves(), game.moves());
                let now = *game.position();
                let quiet_plies = if dialect == Dialect::Gbgp {
                    0
                } else {
                    now.quiet_plies()
                };
                let set_up = |start| Command::Position {
                    start: Some(start),
                    moves: Vec::new(),
                };
                let expected = now.with_counters(quiet_plies, now.move_number());
                assert_eq!(round_trip(dialect, &set_up(now), &rules), set_up(expected));
            }
        }
    }
}

#[test]
fn a_pending_capture_survives_wherever_it_can_be_written() {
    let mut game = Game::new(Rules::STANDARD);
    for part in ["a7", "b6", "d7", "d6", "g7"] {
        game.play_part(part.parse().unwrap()).unwrap();
    }
    let command = Command::Position {
        start: Some(*game.position()),
        moves: Vec::new(),
    };
    for dialect in [Dialect::Uci, Dialect::Ugi, Dialect::Sanmill] {
        assert_eq!(round_trip(dialect, &command, game.rules()), command);
    }
    assert!(Dialect::Gbgp.print_command(&command, game.rules()).is_err());
}

#[test]
fn gbgp_refuses_hands_that_its_move_number_cannot_imply() {
    let start: Position = "W../.../.../....../.../.../... w 3 7".parse().unwrap();
    let command = Command::Position {
        start: Some(start),
        moves: Vec::new(),
    };
    assert!(
        Dialect::Gbgp
            .print_command(&command, &Rules::STANDARD)
            .is_err()
    );
}

#[test]
fn other_commands_survive_each_dialects_text() {
    let time = |ms| Some(Duration::from_millis(ms));
    let limits = Limits {
        clocks: [time(1), time(2)],
        increments: [time(3), time(4)],
        moves_to_go: Some(5),
        mate: Some(6),
        search_moves: vec!["d6".parse().unwrap(), "a7-d7xb4".parse().unwrap()],
        ponder: true,
        ..Limits::default()
            .depth(7)
            .nodes(8)
            .time(Duration::from_millis(9))
    };
    let option = Command::SetOption {
        name: "Log File".into(),
        value: "a  value b".into(),
    };
    let (rules, go) = (Rules::STANDARD, Command::Go(limits));
    for dialect in Dialect::ALL {
        for command in [
            &go,
            &option,
            &Command::NewGame,
            &Command::Stop,
            &Command::Debug(true),
        ] {
            assert_eq!(round_trip(dialect, command, &rules), *command);
        }
        let smuggled = Command::SetOption {
            name: "Hash".into(),
            value: "1\nquit".into(),
        };
        assert!(dialect.print_command(&smuggled, &rules).is_err());
    }
    for query in [Query::WhiteToMove, Query::GameOver, Query::Result].map(Command::Query) {
        assert_eq!(round_trip(Dialect::Ugi, &query, &rules), query);
    }
}

#[test]
fn replies_survive_each_dialects_text() {
    let mut replies = vec![
        Reply::Name("an engine 1.0".into()),
        Reply::Greeted,
        Reply::Ready,
        Reply::Error("a cause".into()),
        Reply::BestMove {
            best: None,
            ponder: None,
        },
        Reply::BestMove {
            best: "d6".parse().ok(),
            ponder: None,
        },
    ];
    replies.extend(
        ENGINE_OPTIONS
            .describe(&Options::default())
            .map(Reply::Option),
    );
    replies.extend(Rules::switches().map(|switch| Reply::Option(switch.option(&Rules::STANDARD))));
    for score in [
        Score::Estimate(-21),
        Score::WinIn(1),
        Score::WinIn(7),
        Score::LossIn(4),
    ] {
        replies.push(Reply::Info(Info {
            depth: Some(3),
            nodes: Some(520),
            score: Some(score),
            pv: vec!["g7xd6".parse().unwrap(), "f4".parse().unwrap()],
            ..Info::default()
        }));
    }
    for (dialect, mover) in Dialect::ALL
        .into_iter()
        .flat_map(|d| Color::BOTH.map(|c| (d, c)))
    {
        for reply in &replies {
            let line = dialect.print_reply(reply, mover).unwrap();
            assert_eq!(
                dialect.parse_reply(&line, mover),
                std::slice::from_ref(reply),
                "{line}"
            );
        }
    }
}

#[test]
fn sanmills_one_line_answer_is_scored_from_whites_side() {
    let line = "info depth 3 score cp 6 nodes 293 bestmove xd6";
    let info = Info {
        depth: Some(3),
        score: Some(Score::Estimate(-120)),
        nodes: Some(293),
        ..Info::default()
    };
    let answer = Reply::BestMove {
        best: "xd6".parse().ok(),
        ponder: None,
    };
    assert_eq!(
        Dialect::Sanmill.parse_reply(line, Color::Black),
        [Reply::Info(info), answer]
    );
}

const LINES: [&str; 9] = [
    "position fen ********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes moves xb6",
    "position fen .../.W./.../....B./.../.../... w 8 8 0 2 x1 moves d2 b4 xa1",
    "position pos b:wa7,d7,g7:bd6:3 moves g4-g7xb2",
    "go wtime 10 btime -5 searchmoves d6 a1-a4 depth 3 ponder",
    "setoption name Move Overhead value 30",
    "info depth 3 score mate -2147483648 nodes 293 pv d6 xb4 bestmove xd6",
    "info score win 2147483647 string pv",
    "option name A type combo default b var b var c",
    "bestmove d6 xb4 ponder f4",
];

proptest! {
    #![proptest_config(seeded!(4000))]

    #[test]
    fn mangled_lines_are_read_or_refused_on_one_line(
        line in prop::sample::select(&LINES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[ -~]?|.{0,3}"), 0..4),
    ) {
        let mut letters: Vec<char> = line.chars().collect();
        for (at, cut, text) in edits {
            let at = at.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + cut), text.chars());
        }
        let line = String::from_iter(letters);
        for dialect in Dialect::ALL {
            prop_assert!(dialect.parse_reply(&line, Color::Black).len() <= 2);
            if let Err(refusal) = dialect.parse_command(&line, &Rules::STANDARD) {
                prop_assert!(!refusal.cause.is_empty() && !refusal.cause.contains(char::is_control));
            }
        }
    }
}
