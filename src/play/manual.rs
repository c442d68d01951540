//! The rules in words, for a newcomer.

use crate::rules::Rules;

/// What every Mill has in common.
const BASICS: [&str; 4] = [
    "White starts, and you take turns to place a man on a free point.",
    "With all your men placed, slide one along a line to the next free point.",
    "Three of your men in a row on a drawn line are a mill. Each time you close one, you take an \
     enemy man off the board, even while placing.",
    "A mill may be opened and closed again. A man that closes one at each step back and forth \
     makes a double mill, which usually wins.",
];
const AIM: &str = "Make mills to take your opponent's men. You win when he is down to two men, \
    or cannot move.";

/// The aim of the game, and then one paragraph for each rule.
pub(crate) fn explain_rules(rules: &Rules) -> (&'static str, Vec<String>) {
    let basics = BASICS.into_iter().map(str::to_owned);
    (AIM, basics.chain(rules.explain()).collect())
}
