//! The regional fields of Sanmill's position text.

use crate::util::text::quoted;
use crate::{Cause, Color, Extras, PlacingMill, Point, PointSet, Position, Rules, points};

/// Sanmill does not say why removals are owed, and mostly that can be told from the rest. Where it
/// cannot, we add this word, which Sanmill passes over.
const FOR_THE_BOARD: &str = "for:board";

pub(super) struct RegionalFields<'a> {
    pub(super) marks: PointSet,
    /// The removals that the mover owes, and then his enemy. A negative count is of a side's own
    /// men.
    pub(super) removals: [i8; 2],
    pub(super) is_over: bool,
    pub(super) is_placing: bool,
    /// Source and target of White's last step that closed a mill, and then of Black's.
    pub(super) last_mills: Option<&'a [&'a str]>,
    pub(super) used: Option<&'a str>,
    pub(super) extensions: &'a [&'a str],
}

/// `position` with all that `fields` add to it.
pub(super) fn read(
    position: Position,
    fields: &RegionalFields,
    rules: &Rules,
) -> Result<Position, String> {
    let (regional, board) = (&rules.regional, position.board());
    // Before `ids:nodes`, points were numbered from 8.
    let offset = 8 * i32::from(!fields.extensions.contains(&"ids:nodes"));
    let no_point = |text: &str| format!("{} is not a point", quoted(text));
    let point = |text: &str| {
        let index = text.parse::<i32>().map_err(|_| no_point(text))?;
        let index = index.saturating_sub(offset);
        Ok::<_, String>((0..24).contains(&index).then(|| Point::new(index as u32)))
    };
    let mut extras = Extras {
        marks: fields.marks,
        ..Extras::default()
    };
    // Some versions fill these in under any rules.
    if let Some(steps) = fields.last_mills.filter(|_| regional.bans_return) {
        for (ban, step) in extras.bans.iter_mut().zip(steps.chunks(2)) {
            *ban = point(step[1])?.zip(point(step[0])?);
        }
    }
    if let Some(text) = fields.used.filter(|_| regional.one_time_mills) {
        let bits: u64 = text
            .parse()
            .map_err(|_| format!("{} is no set of used points", quoted(text)))?;
        extras.used = [bits >> 32, bits].map(|half| half as u32 >> offset & 0xff_ffff);
    }

    let [mut owed, next] = fields.removals.map(i8::unsigned_abs);
    let mut is_blocked = false;
    for (key, value) in fields.extensions.iter().filter_map(|it| it.split_once(':')) {
        let caught = match key {
            _ if fields.is_over => continue,
            "c" | "l" => &mut extras.one_of,
            "i" => &mut extras.all_of,
            _ => {
                is_blocked |= key == "s" && value != "0";
                continue;
            }
        };
        // Such as `w-2-15.9|b-0-`: for each side, a count and the victims.
        let own = value
            .split('|')
            .find(|it| it.starts_with(position.side_to_move().letter()));
        let victims = own
            .and_then(|it| it.splitn(3, '-').nth(2))
            .unwrap_or_default();
        for text in victims.split_terminator('.') {
            *caught |= point(text)?.ok_or_else(|| no_point(text))?.bit();
        }
    }
    let is_caught = extras.one_of | extras.all_of != 0;
    if is_caught {
        owed = extras.all_of.count_ones().max(1) as u8;
    }
    let is_placed = board.is_placed() && !fields.is_placing;
    let settles = regional.placing_mill == PlacingMill::Settlement;
    // The second side's share of a settlement looks like captures for mills, and is played like
    // them, unless it is more than one step can earn.
    let most_for_mills = if rules.classic.capture_per_mill { 3 } else { 1 };
    let is_for_board = next > 0
        || is_placed && settles && owed > most_for_mills
        || fields.extensions.contains(&FOR_THE_BOARD)
        || is_placed && board.empty() == 0 && !settles;
    extras.cause = match owed {
        0 if next > 0 => {
            return Err(format!(
                "{} is to remove a man out of turn",
                !position.side_to_move()
            ));
        }
        0 => Cause::Step,
        _ if fields.removals[0] < 0 => Cause::Own,
        _ if is_blocked => Cause::Block,
        _ if is_for_board && !is_caught && (next > 0 || rules.as_classic().is_none()) => {
            Cause::Board
        }
        _ => Cause::Step,
    };
    extras.owed_next = next;
    let is_in_step = owed > 0 && extras.cause == Cause::Step && rules.as_classic().is_none();
    let has_just_placed = fields.is_placing || fields.marks != 0 && board.enemy_hand() == 0;
    extras.was_placing = is_in_step && board.own_hand() == 0 && has_just_placed;
    if fields.is_over && board.is_placed() {
        extras.marks = 0;
    }
    let mut position = position.with_pending_captures(owed);
    position.extras = extras;
    Ok(position)
}

/// Writes fields 11 to 15: each side's last mill, and the used points.
pub(super) fn write_mills(extras: &Extras) -> String {
    let step = |ban: Option<(Point, Point)>| match ban {
        Some((from, to)) => format!("{} {}", to.index(), from.index()),
        None => "-1 -1".to_owned(),
    };
    let used = u64::from(extras.used[0]) << 32 | u64::from(extras.used[1]);
    format!("{} {} {used}", step(extras.bans[0]), step(extras.bans[1]))
}

/// The words that follow `ids:nodes`, each after a space.
pub(super) fn write_extensions(position: &Position) -> String {
    let (extras, mut text) = (&position.extras, String::new());
    for (key, set, count) in [
        ('c', extras.one_of, 1),
        ('i', extras.all_of, extras.all_of.count_ones()),
    ] {
        let victims = Vec::from_iter(points(set).map(|point| point.index().to_string())).join(".");
        let part = |side: Color| match side == position.side_to_move() {
            true => format!("{}-{count}-{victims}", side.letter()),
            false => format!("{}-0-", side.letter()),
        };
        if set != 0 {
            text += &format!(" {key}:{}", Color::BOTH.map(part).join("|"));
        }
    }
    match (extras.cause, extras.owed_next) {
        (Cause::Block, 0) => text + " s:1",
        (Cause::Block, _) => text + " s:2",
        (Cause::Board, 0) if position.board().empty() != 0 => text + " " + FOR_THE_BOARD,
        _ => text,
    }
}
