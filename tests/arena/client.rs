//! The library's client, and the example that is built on it.

#[path = "../../examples/match_runner.rs"]
#[allow(dead_code, reason = "its main is not run")]
mod match_runner;

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use mylly::Dialect::{self, Gbgp, Sanmill, Uci, Ugi};
use mylly::{
    Client, ClientConfig, ClientError, Control, FaultKind, Game, Info, Limits, Move, Rules, Score,
};

use crate::common::{MYLLY, Scratch};

const MINUTE: Duration = Duration::from_secs(60);
/// White closes a mill with g7.
const BEFORE_A_MILL: &str = "a7 b6 d7 d6";

fn mylly(dialect: Dialect) -> ClientConfig {
    let config = ClientConfig::new(MYLLY).dialect(dialect).timeout(MINUTE);
    config.option("Hash", "1").option("TablePath", "<empty>")
}

fn fake(traits: &str) -> ClientConfig {
    let command = crate::fake::command(&format!("on {traits}"));
    ClientConfig::new(&command[0])
        .args(&command[1..])
        .timeout(MINUTE)
}

fn start(config: &ClientConfig) -> Client {
    Client::start(config, Rules::default()).unwrap()
}

fn after(moves: &str) -> Game {
    let mut game = Game::new(Rules::default());
    (moves.split_whitespace()).for_each(|turn| game.play(turn.parse().unwrap()).unwrap());
    game
}

fn text(line: &[Move]) -> String {
    Vec::from_iter(line.iter().map(Move::to_string)).join(" ")
}

fn depth(plies: u32) -> Limits {
    Limits::default().depth(plies)
}

#[test]
fn each_line_of_a_multipv_search_is_streamed() {
    let (mut client, mut infos) = (start(&mylly(Uci)), Vec::new());
    assert!(client.name().unwrap().starts_with("mylly") && client.has_option("multipv"));
    client.set_option("MultiPV", "3").unwrap();
    let keep = |info: &Info| infos.push(info.clone());
    let answer = client.search_with(&after("d6 f4"), &depth(5), &Control::default(), keep);
    let (answer, last) = (answer.unwrap(), &infos[infos.len() - 3..]);
    assert!(last.iter().map(Info::rank).eq(1..=3));
    assert!(
        last.iter()
            .all(|info| info.depth() == Some(5) && info.pv().len() > 1)
    );
    assert_ne!(last[0].pv()[0], last[1].pv()[0]);
    assert_eq!(
        (answer.pv(), answer.score(), answer.depth()),
        (last[0].pv(), last[0].score(), Some(5))
    );
}

#[test]
fn an_endless_search_is_stopped_from_another_thread_in_every_dialect() {
    for dialect in [Uci, Ugi, Gbgp, Sanmill] {
        let mut client = start(&mylly(dialect));
        for mut game in [after(BEFORE_A_MILL), after("d6")] {
            let (control, (heard, hearing)) = (&Control::default(), mpsc::channel());
            let answer = thread::scope(|scope| {
                scope.spawn(move || hearing.recv().map(|()| control.stop()));
                let tell = move |_: &Info| heard.send(()).unwrap_or_default();
                client.search_with(&game, &Limits::default(), control, tell)
            });
            for &turn in answer.unwrap().pv() {
                game.play(turn).unwrap();
            }
        }
    }
}

#[test]
fn a_split_turn_comes_back_whole_and_a_line_ends_where_it_is_illegal() {
    let says = "says=info_depth_2_score_cp_9_pv_g7_xb6_f6_f6|info_depth_2_pv_xb6_f6_a7|";
    let (mut client, mut lines) = (
        start(&fake(&format!("split {says}")).dialect(Sanmill)),
        Vec::new(),
    );
    let keep = |info: &Info| lines.push(text(info.pv()));
    let answer = client.search_with(&after(BEFORE_A_MILL), &depth(2), &Control::default(), keep);
    let answer = answer.unwrap();
    assert_eq!(text(answer.pv()), "g7xb6 f6");
    assert_eq!(answer.score(), Some(Score::Estimate(9)));
    assert_eq!(lines, ["g7xb6 f6", "", "", "g7xb6 f6"]);
}

#[test]
fn a_stopped_engine_takes_the_man_that_it_has_named_or_thinks_briefly() {
    for (pv, turn, last_go) in [
        ("g7_xd6", "g7xd6", "go depth 9"),
        ("a1", "g7xb6", "go depth 4"),
    ] {
        let (scratch, control) = (Scratch::new(), Control::default());
        let config = fake(&format!("split log=log says=info_pv_{pv}|")).dialect(Sanmill);
        let mut client = start(&config.current_dir(scratch.path("")));
        control.stop();
        let answer = client.search_with(&after(BEFORE_A_MILL), &depth(9), &control, |_| {});
        assert_eq!(answer.unwrap().best_move().to_string(), turn);
        assert_eq!(
            scratch
                .read("log")
                .lines()
                .rfind(|line| line.starts_with("go")),
            Some(last_go)
        );
    }
}

#[test]
fn a_refusal_leaves_the_engine_usable() {
    let mut client = start(&mylly(Uci));
    for (name, value) in [("Hush", "1"), ("MultiPV", "-4")] {
        let refused = client.set_option(name, value);
        assert!(matches!(refused, Err(ClientError::OptionRefused(why)) if why.contains(name)));
    }
    let twelve = Game::new(Rules::preset("twelve").unwrap());
    for (game, limits) in [(&twelve, depth(1)), (&after(""), Limits::default())] {
        assert!(matches!(
            client.search(game, &limits),
            Err(ClientError::Unsupported(_))
        ));
    }
    let blocked = "WBW/.B./.../B....B/.../.../WBW w 0 0".parse().unwrap();
    let over = Game::from_position(blocked, Rules::default()).unwrap();
    assert_eq!(client.search(&over, &depth(1)), Err(ClientError::GameOver));
    let answer = client.search(&after(""), &depth(2).time(Duration::from_secs(1 << 31)));
    assert_eq!(answer.unwrap().depth(), Some(2));
}

#[test]
fn a_fault_is_typed_and_lasts() {
    let mut client = start(&fake("answer=a7-d7 at=1"));
    let error = client.search(&after(""), &depth(1)).unwrap_err();
    let ClientError::Fault(fault) = &error else {
        panic!("{error}");
    };
    assert_eq!(fault.kind(), FaultKind::IllegalMove);
    assert_eq!(fault.last_lines().last().unwrap(), "< bestmove a7-d7");
    assert_eq!(client.search(&after(""), &depth(1)), Err(error));
}

#[test]
fn an_engine_that_ignores_stop_stalls() {
    crate::setup::with_growing_timeout(|seconds| {
        let config = fake("ignore-go").timeout(Duration::from_secs(seconds));
        let (mut client, control) = (
            Client::start(&config, Rules::default()).ok()?,
            Control::default(),
        );
        control.stop();
        let answer = client.search_with(&after(""), &Limits::default(), &control, |_| {});
        assert!(
            matches!(answer, Err(ClientError::Fault(fault)) if fault.kind() == FaultKind::Stall)
        );
        Some(())
    });
}

#[test]
fn an_interrupt_ends_the_wait_for_a_mute_engine() {
    let interrupt = Arc::new(Control::default());
    let config = fake("mute").interrupt(interrupt.clone());
    let starting = thread::spawn(move || Client::start(&config, Rules::default()).err());
    interrupt.stop();
    assert_eq!(starting.join().unwrap(), Some(ClientError::Interrupted));
}

#[test]
fn the_example_plays_a_match_and_goes_on_after_a_crash() {
    let play = |engines| {
        let mut out = Vec::new();
        match_runner::play_match(&engines, 2, &depth(4), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    };
    let won = play([mylly(Sanmill), fake("")]);
    assert!(
        won.starts_with("game 1: first wins (white ") && won.ends_with("+2 =0 -0\n"),
        "{won}"
    );
    let lost = play([fake("crash at=2"), mylly(Gbgp)]);
    assert!(
        lost.contains("game 2: second wins (crash: ") && lost.ends_with("+0 =0 -2\n"),
        "{lost}"
    );
    let args = ["2", "9", "xboard", "a", "uci", "b"].map(str::to_owned);
    let error = match_runner::run(&args, &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("xboard"));
}
