//! Tells from its first lines whether a file is one of games or one of positions.

use mylly_rules::Move;
use mylly_rules::notation::moves::paired_move;

use super::cells::{
    MAX_CELL_LINES, Role, ends_in_cell, has_odd_quotes, without_comment, without_header,
};
use super::header::Header;
use super::json;
use super::words::{
    begins_with_board, ends_with_result, first_word, is_data, is_keyword, move_number,
};
use crate::records::{Lookahead, begins_with_tag, line_below, stated_rules};

/// How much of a file is looked at.
const HEAD_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    /// PGN, JSON, GoldToken's or old Sanmill's.
    Records,
    /// It names its rules or its columns, or has columns beside a position.
    Table,
    /// Plain lines, which are one game to `convert` and a position each to `label`.
    Either,
}

pub(super) fn kind_of(lines: &mut Lookahead) -> FileKind {
    let (mut index, mut bytes, mut kind) = (0, 0, FileKind::Either);
    let mut header: Option<Header> = None;
    while let Some(whole) = line_below(lines, index).filter(|_| bytes < HEAD_BYTES) {
        let line = without_comment(whole);
        if json::is_row(line) {
            return FileKind::Table;
        } else if begins_records(line) {
            return FileKind::Records;
        } else if stated_rules(whole).is_some() {
            kind = FileKind::Table;
        } else if is_data(line) {
            let fits_header =
                header.is_some_and(|it| it.names_positions() && it.cells(line).is_some());
            let is_row = fits_header && move_number(line).is_none() || has_columns(line);
            return if is_row { FileKind::Table } else { kind };
        }
        header = Header::read(whole.trim_start_matches('#'), false, false).or(header);
        (index, bytes) = (index + 1, bytes + whole.len() + 1);
    }
    kind
}

/// Is shown each line in turn, and says whether the reader can heed a pause after it. The reader of
/// records looks ahead, so it must meet no pause within a game. Nor may a pause cut a quoted
/// cell, or come before the kind of the file is known.
pub(super) fn may_pause() -> impl FnMut(&str) -> bool {
    let (mut is_records, mut cell_lines_left) = (None, 0);
    move |whole| {
        cell_lines_left = match cell_lines_left {
            0 if ends_in_cell(whole) => MAX_CELL_LINES,
            left @ 1.. if !has_odd_quotes(whole) => left - 1,
            _ => 0,
        };
        let line = without_comment(whole);
        is_records = is_records.or_else(|| match json::is_row(line) {
            false if begins_records(line) => Some(true),
            is_row => (is_row || is_data(line)).then_some(false),
        });
        match is_records {
            Some(true) => {
                ends_with_result(line) || whole.starts_with("{\"") && whole.ends_with('}')
            }
            Some(false) => cell_lines_left == 0,
            None => begins_with_board(line),
        }
    }
}

fn begins_records(line: &str) -> bool {
    let is_json = ["{", "["].contains(&line) || line.starts_with("{\"") || line.starts_with("[{");
    let is_goldtoken = line.contains("Place to ") && line.starts_with(char::is_numeric);
    let is_old_sanmill = matches!(line.as_bytes(), [b'r', b'0'..=b'9', b' ', b's', ..])
        || paired_move(line).is_ok_and(|(rest, _)| first_word(rest).contains(':'));
    let has_tag = begins_with_tag(line) && !line.starts_with("[FEN") && !line.starts_with("[Rules");
    has_tag || is_json || is_goldtoken || is_old_sanmill
}

/// Whether a position is followed by a column that does not go on with its game.
fn has_columns(line: &str) -> bool {
    let cells = without_header(line);
    let mut from_board = cells.iter().skip_while(|it| it.role != Role::Position);
    let (Some(board), Some(next)) = (from_board.next(), from_board.next()) else {
        return false;
    };
    let is_list = board.text.contains(" moves ") && next.text.parse::<Move>().is_ok();
    let goes_on = is_keyword(first_word(next.text)) || move_number(next.text).is_some();
    !goes_on && (!is_list || line.contains('\t'))
}
