//! Sanmill's position text, in each layout that it has had.

use super::rings::{check_men, read_rings};
use super::sanmill_extras;
use super::sanmill_extras::RegionalFields;
use crate::util::text::quoted;
use crate::{Cause, Color, Move, NotationError, Point, Position, Rules, read_count};

/// The counts of fields: v3.0, v3.4, v4.13, and v4.14 onward.
const LAYOUTS: [usize; 4] = [11, 12, 16, 17];

pub(super) fn resembles(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    board.contains(['*', '@', 'O']) && board.matches('/').count() < 6
}

pub fn read(text: &str, rules: &Rules) -> Result<Position, NotationError> {
    read_fields(text, rules)
        .map_err(|why| NotationError::new(format!("bad Sanmill position: {why}")))
}

fn read_fields(text: &str, rules: &Rules) -> Result<Position, String> {
    let (extensions, fields): (Vec<_>, Vec<_>) =
        text.split_whitespace().partition(|word| word.contains(':'));
    if !LAYOUTS.contains(&fields.len()) {
        return Err(format!(
            "it has {} fields, not 11, 12, 16 or 17",
            fields.len()
        ));
    }
    let number = |index: usize, what: &str, limit| read_count(fields[index], what, limit);
    let letter = |index: usize, what: &str, choices: &[&str]| {
        let found = choices
            .iter()
            .position(|choice| choice.eq_ignore_ascii_case(fields[index]));
        let listed = choices.join(" ");
        found.ok_or_else(|| {
            format!(
                "{what} must be one of {listed}, not {}",
                quoted(fields[index])
            )
        })
    };

    // Sanmill's points are in the order of our bits.
    let [white, black, marks] = read_rings(fields[0], &['O', '@', 'X', '*'], Point::new)?;
    let men = [white, black];
    let side = Color::BOTH[letter(1, "the side", &["w", "b"])?];
    let phase = letter(2, "the phase", &["o", "m", "p", "r", "n"])?;
    let is_over = phase == 0;
    let is_removing = letter(3, "the action", &["r", "p", "s", "?"])? == 0;
    let mut hands = [0; 2];
    for owner in Color::BOTH {
        let index = 4 + 2 * owner.index();
        check_men(fields[index], owner, men[owner.index()])?;
        hands[owner.index()] =
            number(index + 1, &format!("{owner}'s hand"), Rules::MAX_MEN.into())? as u8;
    }
    // The oldest layout has one count of removals, which is the mover's.
    let removals = |owner: Color| {
        let text = match fields.len() {
            11 if owner != side => "0",
            11 => fields[8],
            _ => fields[8 + owner.index()],
        };
        let count = text
            .parse::<i8>()
            .ok()
            .filter(|it| usize::from(it.unsigned_abs()) <= Move::MAX_CAPTURES);
        count.ok_or_else(|| format!("the removals must be from 0 to 7, not {}", quoted(text)))
    };
    let removals = match [removals(side)?, removals(!side)?] {
        _ if is_over => [0, 0],
        [0, next] => [is_removing.into(), next],
        both => both,
    };
    let quiet_plies = number(fields.len() - 2, "quiet plies", u32::MAX)?;
    let move_number = number(fields.len() - 1, "the move number", u32::MAX)?;

    let position = |side| Position::new(men, hands, side).with_counters(quiet_plies, move_number);
    let board = position(side).board();
    // In a finished game the side to move is not reliable, and a blocked loser must be to move.
    let other_is_blocked =
        is_over && !board.is_blocked(&rules.classic) && board.flipped().is_blocked(&rules.classic);
    let fields = RegionalFields {
        marks,
        removals,
        is_over,
        is_placing: phase > 1,
        last_mills: fields.get(10..14).filter(|_| fields.len() >= 16),
        used: (fields.len() == 17).then(|| fields[14]),
        extensions: &extensions,
    };
    sanmill_extras::read(
        position(if other_is_blocked { !side } else { side }),
        &fields,
        rules,
    )
}

/// Writes the layout of Sanmill's current version.
pub fn write(position: &Position) -> String {
    let [white, black] = Color::BOTH.map(|side| position.men(side));
    let extras = &position.extras;
    let point = |index: u32| match (white >> index & 1, black >> index & 1) {
        (1, _) => 'O',
        (_, 1) => '@',
        _ if extras.marks >> index & 1 != 0 => 'X',
        _ => '*',
    };
    let rings = [0, 8, 16].map(|first| (first..first + 8).map(point).collect::<String>());
    let (side, pending) = (position.side_to_move(), position.pending_captures());
    let (phase, step) = if position.in_hand(side) > 0 || extras.was_placing {
        ('p', 'p')
    } else {
        ('m', 's')
    };
    let sign = if extras.cause == Cause::Own { -1 } else { 1 };
    let removals = Color::BOTH.map(|owner| {
        sign * i32::from(if owner == side {
            pending
        } else {
            extras.owed_next
        })
    });
    format!(
        "{} {} {phase} {} {} {} {} {} {} {} {} {} {} ids:nodes{}",
        rings.join("/"),
        side.letter(),
        if pending > 0 { 'r' } else { step },
        white.count_ones(),
        position.in_hand(Color::White),
        black.count_ones(),
        position.in_hand(Color::Black),
        removals[0],
        removals[1],
        sanmill_extras::write_mills(extras),
        position.quiet_plies(),
        position.move_number(),
        sanmill_extras::write_extensions(position),
    )
}
