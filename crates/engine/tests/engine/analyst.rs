//! The value of every move.

use mylly_engine::Engine;
use mylly_engine::analysis::Analyst;
use mylly_engine::search::{Control, Limits};
use mylly_host::native;
use mylly_rules::{Color, Game, Move, Rules, Value};

fn game(position: &str) -> Game {
    Game::from_position(position.parse().unwrap(), Rules::STANDARD).unwrap()
}

#[test]
fn a_weak_engine_and_limits_that_hold_the_answer_change_no_value() {
    let game = game("WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0");
    let limits = Limits::default().depth(5);
    let mut weak = Engine::new(native());
    weak.set_option("Skill Level", "0").unwrap();
    let held = limits.clone().infinite().ponder();
    assert_eq!(
        Analyst::new(weak).analyse(&game, &held).moves(),
        Analyst::new(Engine::new(native()))
            .analyse(&game, &limits)
            .moves()
    );
}

#[test]
fn sound_moves_need_exact_values_and_heed_the_quiet_limit() {
    let mut engine = Engine::new(native());
    engine.set_tables(mylly_host::tables::open("../../fixtures/tables/v1").ok());
    let mut analyst = Analyst::new(engine);
    let mut sound = |position| analyst.sound_moves(&game(position)).unwrap();
    let late = sound("WW./.../.../.....W/.../.../BBB w 0 0 99 60");
    let late = Vec::from_iter(late.unwrap().iter().map(Move::to_string));
    assert_eq!(late, ["g4-g7xa1", "g4-g7xd1", "g4-g7xg1"]);
    assert_eq!(sound("WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0"), None);
}

#[test]
fn a_value_keeps_its_side_when_that_side_moves_again() {
    let game = game("WW./.../.../.....W/.../.../BBB w 0 0");
    let next = Analyst::new(Engine::new(native())).analyse(&game, &Limits::default().depth(2));
    let values = Color::BOTH.map(|mover| next.for_mover(mover).value());
    assert_eq!(
        values,
        [Value::Win(Some(3)), Value::Loss(Some(2))].map(Some)
    );
}

#[test]
fn an_analysis_streams_every_move_s_value_until_it_is_stopped() {
    let game = game("WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0");
    let (control, mut depths) = (Control::default(), Vec::new());
    let last = Analyst::new(Engine::new(native())).analyse_with(
        &game,
        &Limits::default(),
        &control,
        |it| {
            assert_eq!(it.search.lines.len(), game.legal_moves().len());
            depths.push(it.search.depth);
            if it.search.depth == 3 {
                control.stop();
            }
        },
    );
    assert_eq!((&depths[..3], last.search.depth), (&[1, 2, 3][..], 3));
    assert_eq!(last.moves().len(), game.legal_moves().len());
}
