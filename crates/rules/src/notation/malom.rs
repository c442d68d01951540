//! The position that Malom copies to the clipboard: 38 fields parted by commas.
//!
//! The first 24 are the points, clockwise from a4, b4 and c4, with -1 for empty, 0 for White and 1
//! for Black. Then come the side, two unused fields, the phase, each side's men placed, each side's
//! men on the board, whether a capture is owed, the steps and captures played, the quiet plies, the
//! kinds of the two players, and `malom2`.

use super::rings::{check_men, ring_point};
use crate::util::text::quoted;
use crate::{Color, Position, Rules, read_count};

const FIELDS: usize = 38;
const MARK: &str = "malom2";
/// No position is longer, so a long line of numbers is never searched to its end.
const MAX_BYTES: usize = 200;

pub(super) fn is_mark(word: &str) -> bool {
    word.eq_ignore_ascii_case(MARK)
}

pub(super) fn resembles(text: &str) -> bool {
    text.trim_end().rsplit(',').next().is_some_and(is_mark)
}

/// The length of the position that `text` begins with. Its commas part no columns.
pub(super) fn length(text: &str) -> Option<usize> {
    if !text.starts_with(['-', '0', '1']) || !text.get(..3)?.contains(',') {
        return None;
    }
    let head = text.get(..MAX_BYTES).unwrap_or(text);
    let mut starts = head.match_indices(',').take(FIELDS - 1).map(|it| it.0 + 1);
    let mark = starts.find(|&at| head.get(at..at + MARK.len()).is_some_and(is_mark))?;
    Some(mark + MARK.len())
}

pub(super) fn read(text: &str, rules: &Rules) -> Result<Position, String> {
    let fields = Vec::from_iter(text.split(',').map(str::trim));
    if fields.len() != FIELDS {
        return Err(format!("it needs {FIELDS} fields, parted by commas"));
    }
    let (mut men, mut hands, mut captured) = ([0u32; 2], [0; 2], 0);
    for (index, &field) in (0..24).zip(&fields) {
        match field {
            "-1" => {}
            "0" | "1" => men[usize::from(field == "1")] |= ring_point(index / 8, index + 6).bit(),
            _ => return Err(format!("a point must be -1, 0 or 1, not {}", quoted(field))),
        }
    }
    for owner in Color::BOTH {
        let (at, all) = (owner.index(), u32::from(rules.classic.men));
        let placed = read_count(
            fields[28 + at],
            &format!("the men that {owner} has placed"),
            all,
        )?;
        check_men(fields[30 + at], owner, men[at])?;
        hands[at] = (all - placed) as u8;
        captured += placed.saturating_sub(men[at].count_ones());
    }
    if fields[27] == "2" && !hands.contains(&0) {
        return Err(format!(
            "its placing is over, but under {rules} men would be left in hand"
        ));
    }
    let side = Color::BOTH[read_count(fields[24], "the side", 1)? as usize];
    let owed = fields[32].to_ascii_lowercase().parse::<bool>();
    let owed = owed.map_err(|_| format!("expected True or False, not {}", quoted(fields[32])))?;
    let actions = read_count(fields[33], "the count of moves", u32::MAX)?;
    let turns = actions.saturating_sub(captured + u32::from(owed));
    // Malom makes the count negative to switch its quiet limit off.
    let quiet_plies = match fields[34].parse::<i32>() {
        Ok(..0) => 0,
        _ => read_count(fields[34], "quiet plies", u32::MAX)?,
    };
    let position = Position::new(men, hands, side).with_counters(quiet_plies, turns / 2 + 1);
    Ok(position.with_pending_captures(owed.into()))
}
