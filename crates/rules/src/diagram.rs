//! A position and the end of a game as text, for people.

use crate::{Cause, Color, DrawReason, Game, Move, Outcome, Point, Rules, WinReason};

/// `o` is a point, in reading order. `/` and `\` are drawn only with diagonals.
const PICTURE: &str = r"7  o-----------o-----------o
   | \         |         / |
6  |   o-------o-------o   |
   |   | \     |     / |   |
5  |   |   o---o---o   |   |
   |   |   |       |   |   |
4  o---o---o       o---o---o
   |   |   |       |   |   |
3  |   |   o---o---o   |   |
   |   | /     |     \ |   |
2  |   o-------o-------o   |
   | /         |         \ |
1  o-----------o-----------o
   a   b   c   d   e   f   g";

/// The board with coordinates. `mark` gives the text, one column wide, for each point.
pub fn draw_board(rules: &Rules, mut mark: impl FnMut(Point) -> String) -> Vec<String> {
    let mut unmarked = Point::all();
    let mut draw = |symbol| match symbol {
        'o' => unmarked.next().map(&mut mark).unwrap_or_default(),
        '/' | '\\' if !rules.classic.diagonals => " ".to_owned(),
        other => String::from(other),
    };
    let rows = PICTURE.lines();
    rows.map(|row| row.chars().map(&mut draw).collect())
        .collect()
}

/// The board, then each side's hand, phase, closed mills and double mills.
pub fn describe(game: &Game) -> Vec<String> {
    let (position, rules) = (game.position(), game.rules());
    let mut text = draw_board(rules, |point| {
        let man = position.man_on(point);
        let vacant = if position.is_marked(point) { "X" } else { "." };
        man.map_or(vacant, |side| ["W", "B"][side.index()])
            .to_owned()
    });
    for side in Color::BOTH {
        let board = position.seen_by(side);
        let phase = position.phase(side, rules);
        let (men, hand) = (board.own().count_ones(), board.own_hand());
        let (mills, swings) = (
            position.mills(side, rules),
            position.double_mills(side, rules),
        );
        text.push(format!(
            "{side}: {men} on the board, {hand} in hand, {phase}; mills: {}; double mills: {}",
            list(mills.iter().map(|mill| mill.map(Point::name).join("-"))),
            list(swings.iter().map(Move::to_string)),
        ));
    }
    text.push(match (game.outcome(), position.pending_captures()) {
        (Some(outcome), _) => format!("The game is over: {outcome}"),
        (None, 0) => format!("{} to move", position.side_to_move()),
        (None, _) if position.extras.cause == Cause::Own => {
            format!("{} to remove a man of his own", position.side_to_move())
        }
        (None, _) => format!("{} to take a man", position.side_to_move()),
    });
    text.push(format!("Position: {position}"));
    text
}

fn list(items: impl Iterator<Item = String>) -> String {
    let text = items.collect::<Vec<_>>().join(" ");
    if text.is_empty() { "none".into() } else { text }
}

/// A sentence with no full stop.
pub fn explain_outcome(outcome: Outcome, rules: &Rules) -> String {
    match outcome {
        Outcome::Win(side, WinReason::TwoMen) if rules.regional.fewest_men > 3 => {
            format!(
                "{side} wins: {} has fewer than {} men left",
                !side, rules.regional.fewest_men
            )
        }
        Outcome::Win(side, WinReason::TwoMen) => format!("{side} wins: {} has two men left", !side),
        Outcome::Win(side, WinReason::Blocked) => format!("{side} wins: {} cannot move", !side),
        Outcome::Draw(DrawReason::Repetition) => "Drawn: a position has stood three times".into(),
        Outcome::Draw(DrawReason::QuietLimit) => "Drawn: too many moves with no capture".into(),
        Outcome::Draw(DrawReason::FullBoard) => "Drawn: the board is full".into(),
        Outcome::Draw(DrawReason::Blocked) => "Drawn: a side cannot move".into(),
    }
}
