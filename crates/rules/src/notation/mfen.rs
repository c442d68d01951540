//! MFEN 1.0, the position text of the Mill Interchange Format:
//! `MFEN/1.0 mill24-state-v1 ......../.W.B..../........ w p p 8,8 - 0 2 -`.
//!
//! After the board come the side, the phase, the action, the hands, the removals owed, the quiet
//! plies, the steps played and the outcome, and then any extensions such as `pc=1,1`.

use super::rings::{read_rings, ring_point};
use crate::util::text::quoted;
use crate::{Color, Extras, Move, Point, Position, Rules, read_count};

const FIELDS: usize = 11;

pub(super) fn resembles(text: &str) -> bool {
    text.get(..5)
        .is_some_and(|it| it.eq_ignore_ascii_case("MFEN/"))
}

/// The length of the position that `text` begins with. Its commas part no columns.
pub(super) fn length(text: &str) -> Option<usize> {
    let text = resembles(text).then(|| text.split(['\t', '"']).next())??;
    let mut length = 0;
    for (index, word) in text.split_inclusive(' ').enumerate() {
        if index == FIELDS - 1
            && let Some(end) = word.find([',', ';'])
        {
            return Some(length + end);
        } else if index >= FIELDS && !word.contains('=') {
            break;
        }
        length += word.len();
    }
    Some(text[..length].trim_end().len())
}

/// The points run clockwise from a7, then from b6, and then from c5.
fn point(index: u32) -> Point {
    ring_point(index / 8, index + 7)
}

pub(super) fn read(text: &str, rules: &Rules) -> Result<Position, String> {
    let words = Vec::from_iter(text.split_whitespace());
    let Some((fields, extensions)) = words.split_first_chunk::<FIELDS>() else {
        return Err(format!("it has {} fields, not {FIELDS}", words.len()));
    };
    let [version, profile, board, side, phase, action, ..] = *fields;
    let [.., hands, owed, quiet_plies, steps, outcome] = *fields;
    if !version.eq_ignore_ascii_case("MFEN/1.0") || !profile.eq_ignore_ascii_case("mill24-state-v1")
    {
        let found = quoted(&format!("{version} {profile}"));
        return Err(format!("mylly reads MFEN/1.0 mill24-state-v1, not {found}"));
    }
    let [white, black, marks] = read_rings(board, &['W', 'B', 'w', 'b', '.'], point)?;
    let (white_hand, black_hand) = hands.split_once(',').unwrap_or((hands, ""));
    let hand = |text| read_count(text, "a hand", Rules::MAX_MEN.into()).map(|it| it as u8);
    let hands = [hand(white_hand)?, hand(black_hand)?];
    let steps = read_count(steps, "the steps played", u32::MAX)?;
    let side = match (side, outcome.split_once(':')) {
        ("w", None) => Color::White,
        ("b", None) => Color::Black,
        // A finished game names no side, and a loser who is blocked must be the one to move.
        ("-", Some(("w", reason))) if reason.starts_with("no-legal") => Color::Black,
        ("-", Some(("b", reason))) if reason.starts_with("no-legal") => Color::White,
        ("-", Some(_)) => Color::BOTH[steps as usize % 2],
        _ => {
            return Err(format!(
                "the side must be w or b, or - with an outcome, not {}",
                quoted(side)
            ));
        }
    };
    let pending = read_removals(owed, side)?;
    if !["p", "m", "o"].contains(&phase) || !["p", "m", "o", "r"].contains(&action) {
        return Err("the phase must be p, m or o, and the action p, m, o or r".into());
    } else if (action == "r") != (pending > 0) {
        return Err("the action must be r if a removal is owed, and only then".into());
    }
    let turns = steps.saturating_sub((pending > 0).into());
    let mut position = Position::new([white, black], hands, side)
        .with_counters(
            read_count(quiet_plies, "quiet plies", u32::MAX)?,
            turns / 2 + 1,
        )
        .with_pending_captures(pending);
    let has_just_placed = pending > 0 && phase == "p" && hands[side.index()] == 0;
    position.extras.was_placing = has_just_placed && rules.as_classic().is_none();
    position.extras.marks = marks;
    for extension in extensions {
        read_extension(extension, rules, &mut position.extras)
            .ok_or_else(|| format!("mylly cannot read the extension {}", quoted(extension)))?;
    }
    Ok(position)
}

/// The captures that a mill has earned, as in `w:mill:b:b:1:000a00:b`. The rules say which men may
/// be taken, so the list of them is not needed.
fn read_removals(owed: &str, side: Color) -> Result<u8, String> {
    let (mover, enemy) = (side.letter(), (!side).letter());
    let rest = owed.strip_prefix(&format!("{mover}:mill:b:{enemy}:"));
    match Vec::from_iter(rest.unwrap_or_default().split(':'))[..] {
        _ if owed == "-" => Ok(0),
        [count, _, _] => Ok(read_count(count, "the removals", Move::MAX_CAPTURES as u32)? as u8),
        _ => Err(format!(
            "mylly reads only the removals that {side} owes for a mill, not {}",
            quoted(owed)
        )),
    }
}

/// `lm` has each side's last step that closed a mill, `ul` its used lines, and `pc` its placements.
fn read_extension(word: &str, rules: &Rules, extras: &mut Extras) -> Option<()> {
    match word.split_once('=')? {
        ("lm", steps) if rules.regional.bans_return => {
            let steps = <[_; 2]>::from(steps.split_once(';')?);
            for (ban, step) in extras.bans.iter_mut().zip(steps) {
                *ban = match step.split_once(',')? {
                    ("-", _) => None,
                    (source, target) => Some((target.parse().ok()?, source.parse().ok()?)),
                };
            }
        }
        ("ul", sets) if rules.regional.one_time_mills => {
            let sets = <[_; 2]>::from(sets.split_once(',')?);
            for (used, set) in extras.used.iter_mut().zip(sets) {
                let set = u32::from_str_radix(set, 16).ok()?;
                let lines = (0..20).filter(|id| set >> id & 1 == 1);
                *used = lines.flat_map(line).fold(0, |all, it| all | it.bit());
            }
        }
        ("lm" | "ul" | "pc", _) => {}
        _ => return None,
    }
    Some(())
}

/// The lines are numbered clockwise: the sides of each ring, the four spokes, and the diagonals.
fn line(id: u32) -> [Point; 3] {
    [0, 1, 2].map(|along| match id {
        ..12 => point(id / 4 * 8 + (id % 4 * 2 + along) % 8),
        12..16 => point(along * 8 + id % 4 * 2 + 1),
        _ => point(along * 8 + id % 4 * 2),
    })
}
