use proptest::prelude::*;

use super::read_position;
use crate::testing::{random_game, seeded};
use crate::{Color, Point, Position, Rules};

/// The points in the order that each format's own description lists them.
const MFEN_POINTS: &str = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
const MALOM_POINTS: &str =
    "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3";

fn board(position: &Position, order: &str, signs: [&'static str; 3]) -> Vec<&'static str> {
    let men = order
        .split(' ')
        .map(|it| position.man_on(it.parse::<Point>().unwrap()));
    men.map(|man| signs[man.map_or(2, Color::index)]).collect()
}

fn read(text: &str, rules: &str) -> String {
    let position = read_position(text, &rules.parse().unwrap());
    position.map_or_else(|why| why.to_string(), |it| it.to_string())
}

proptest! {
    #![proptest_config(seeded!(20))]

    #[test]
    fn every_position_of_a_game_reads_from_mfen_and_malom(seed: u64) {
        for game in random_game(Rules::STANDARD, seed) {
            let it = game.position();
            let (side, owes, quiet) = (it.side_to_move(), it.pending_captures() > 0, it.quiet_plies());
            let steps = 2 * (it.move_number() - 1) + side.index() as u32 + u32::from(owes);
            let [white, black] = Color::BOTH.map(|side| it.in_hand(side));
            let rings = Vec::from_iter(board(it, MFEN_POINTS, ["W", "B", "."]).chunks(8).map(<[_]>::concat));
            let (mover, enemy) = (side.letter(), (!side).letter());
            let (action, owed) = match owes {
                true => ('r', format!("{mover}:mill:b:{enemy}:1:000001:{enemy}")),
                false => ('p', "-".into()),
            };
            let mfen = format!("MFEN/1.0 mill24-state-v1 {} {mover} p {action} {white},{black} {owed} {quiet} {steps} -", rings.join("/"));
            prop_assert_eq!(read(&mfen, "standard"), it.to_string());

            let men = Color::BOTH.map(|side| it.men(side).count_ones());
            let actions = steps + 18 - white - black - men[0] - men[1];
            let points = board(it, MALOM_POINTS, ["0", "1", "-1"]).join(",");
            let malom = format!("{points},{},0,0,1,{},{},{},{},{owes},{actions},{quiet},0,3,malom2", side.index(), 9 - white, 9 - black, men[0], men[1]);
            prop_assert_eq!(read(&malom, "standard"), it.to_string());
        }
    }
}

#[test]
fn mfen_has_regional_state_and_refuses_what_it_cannot_hold() {
    let head = "MFEN/1.0 mill24-state-v1 WWW...../.B.B..../........";
    for (rest, rules, wanted) in [
        (
            "b p p 6,6 - 0 7 - ul=0001,0000",
            "one-time-mill",
            "a7+d7+g7",
        ),
        (
            "b m m 0,0 - 0 7 - lm=g4,g7;-,-",
            "standard BanReturn=true",
            "g7-g4",
        ),
        (
            "- o o 0,0 - 0 31 w:fewer-than-minimum",
            "standard",
            " b 0 0 0 16",
        ),
        (
            "b p p 6,6 - 0 7 - x-mine=1",
            "standard",
            "the extension 'x-mine=1'",
        ),
        (
            "w p r 6,6 w:mill:h:b:1:-:b 0 7 -",
            "dooz",
            "only the removals",
        ),
        ("w p r 6,6 - 0 7 -", "standard", "the action must be r"),
        ("w p p 6,6", "standard", "it has 7 fields"),
    ] {
        let found = read(&format!("{head} {rest}"), rules);
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn malom_is_checked_against_itself_and_the_rules() {
    let text = format!(
        "1,1,1,0,0,0,{}0,0,0,2,9,9,3,3,False,60,-1000,0,3,malom2",
        "-1,".repeat(18)
    );
    assert_eq!(
        read(&text, "standard"),
        "BBW/.../.../B....W/.../.../..W w 0 0 0 25"
    );
    assert!(read(&text, "twelve").contains("its placing is over"));
    assert!(read(&text.replace(",3,3,", ",4,3,"), "standard").contains("its board has 3"));
    assert!(read(&text[2..], "standard").contains("38 fields"));
}
