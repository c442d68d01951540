//! The rules in words for a newcomer, and the ends that they bring.

use mylly_rules::{Blocked, PlacingMill, Rules};

const PLACING: &str = "White starts, and you take turns to place a man on a free point.";
const SLIDING: &str = "With all your men placed, slide one along a line to the next free point.";
const MILLS: &str = "Three of your men in a row on a drawn line are a mill.";
const REOPENING: &str = "A mill may be opened and closed again.";
const DOUBLE_MILLS: &str =
    "A man that closes one at each step back and forth makes a double mill, which usually wins.";

/// Gives the aim of the game, and then one paragraph for each rule.
pub fn explain_rules(rules: &Rules) -> (String, Vec<String>) {
    let regional = &rules.regional;
    let left = ["two", "three", "four"][usize::from(regional.fewest_men) - 3];
    let blocked = match regional.blocked {
        Blocked::Loses => ", or cannot move",
        _ => "",
    };
    let aim = format!(
        "Make mills to take your opponent's men. You win when he is down to {left} men{blocked}."
    );
    let taking = match regional.placing_mill {
        PlacingMill::Takes | PlacingMill::Marks => {
            "Each time you close one, you take an enemy man off the board, even while placing."
        }
        _ => "When you close one by moving a man, you take an enemy man off the board.",
    };
    let mut paragraphs = vec![
        PLACING.to_owned(),
        SLIDING.to_owned(),
        format!("{MILLS} {taking}"),
    ];
    match (regional.one_time_mills, regional.bans_return) {
        (true, _) => {}
        (false, true) => paragraphs.push(REOPENING.to_owned()),
        (false, false) => paragraphs.push(format!("{REOPENING} {DOUBLE_MILLS}")),
    }
    paragraphs.extend(rules.explain());
    (aim, paragraphs)
}
