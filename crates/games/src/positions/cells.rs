//! Cuts a line into cells, and tells what each is for by its EPD opcode.

use mylly_rules::notation::moves::paired_move;
use mylly_rules::notation::{begins_gbgp, is_board, marked_length};

use super::words::{begins_with_board, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Position,
    Best,
    Avoid,
    QuietPlies,
    MoveNumber,
    Rules,
    /// The column is named `moves`. It has the sound moves, or the opening if no column holds a
    /// position.
    Moves,
    /// The column has a known name of something else, such as an id.
    Ignored,
    /// The column's name is not known, and another column lists the sound moves.
    Spare,
    /// The column at this index has a name that we do not know, so it must not hold moves.
    Unrecognised(usize),
    /// The column has no name, so its content decides what it is.
    Unknown,
}

impl Role {
    /// Whether no name says what the cell is for, so that it may hold the game.
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Unknown | Self::Unrecognised(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct InputCell<'a> {
    pub(super) role: Role,
    pub(super) text: &'a str,
}

impl<'a> InputCell<'a> {
    pub(super) fn new(role: Role, text: &'a str) -> Self {
        let text = text.split('#').next().unwrap_or_default();
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '"');
        Self { role, text }
    }
}

pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// How far below a quote its partner is looked for.
pub(super) const MAX_CELL_LINES: usize = 20;

/// `line` up to its first `#` outside quotes and braces.
pub(super) fn without_comment(line: &str) -> &str {
    let (mut at, mut marks) = (0, vec!['#', '"', '{']);
    while let Some(found) = line[at..].find(&marks[..]) {
        let mark = char::from(line.as_bytes()[at + found]);
        at += found + 1;
        match (mark, line[at..].find(if mark == '{' { '}' } else { mark })) {
            ('#', _) => return line[..at - 1].trim_end(),
            (_, Some(length)) => at += length + 1,
            (_, None) => marks.retain(|&other| other != mark),
        }
    }
    line
}

pub(super) fn has_odd_quotes(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

/// Whether `row` ends within a quoted cell, as a spreadsheet writes one that has line breaks.
pub(super) fn ends_in_cell(row: &str) -> bool {
    let opens_cell = |(at, _)| at == 0 || row[..at].ends_with(DELIMITERS);
    has_odd_quotes(row)
        && has_odd_quotes(without_comment(row))
        && row.match_indices('"').any(opens_cell)
}

/// Cuts at the `delimiters`, but not in a position, in `(2,1)` or in quotes. With no header to
/// say which delimiter is meant, quotes round a cell do not count: some programs quote whole lines.
pub(super) fn split<'a>(line: &'a str, delimiters: &[char]) -> Vec<&'a str> {
    let (mut cells, mut start, mut quoted_until) = (Vec::new(), 0, 0);
    let (mut colons_due, mut before) = (0u8, ' ');
    for (at, letter) in line.char_indices() {
        let starts_word = before == ' ' || DELIMITERS.contains(&before);
        if at < quoted_until {
            // Nothing parts cells here.
        } else if letter == '"' {
            let is_operand =
                before == ' ' && line[start..at].trim_end().ends_with(char::is_alphanumeric);
            if is_operand || delimiters.len() == 1 {
                quoted_until = line[at + 1..].find('"').map_or(0, |length| at + length + 2);
            }
        } else if (starts_word || before == '"')
            && let Some(length) = marked_length(&line[at..])
        {
            quoted_until = at + length;
        } else if letter == '(' && paired_move(&line[at..]).is_ok() {
            quoted_until = at + 5;
        } else if delimiters.contains(&letter) && (letter != ',' || colons_due == 0) {
            cells.push(&line[start..at]);
            (start, colons_due) = (at + 1, 0);
        } else if (starts_word || before == '"') && begins_gbgp(&line[at..]) {
            colons_due = 3;
        } else if letter == ':' {
            colons_due = colons_due.saturating_sub(1);
        }
        before = letter;
    }
    cells.push(&line[start..]);
    cells
}

/// The role of the EPD operation that `text` begins with, and its operands.
fn operation(text: &str) -> Option<(Role, &str)> {
    const OTHERS: &str = "id acd acn acs ce dm eco noop pm pv rc sm sv c0 c9";
    let text = text.trim();
    let (opcode, operands) = text.split_once(' ').unwrap_or((text, ""));
    let operands = operands.trim_start();
    // The comments `c0` to `c9`, and perft's `D1 24`, look like moves but for their operands.
    let is_name = opcode.len() > 1 && opcode.starts_with(|it: char| it.is_ascii_alphabetic());
    let is_count = opcode.starts_with('D') && operands.parse::<u64>().is_ok();
    let role = match opcode.to_ascii_lowercase().as_str() {
        "bm" => Role::Best,
        "am" => Role::Avoid,
        "hmvc" => Role::QuietPlies,
        "fmvn" => Role::MoveNumber,
        "moves" => return None,
        name if OTHERS.split(' ').any(|other| other == name) => Role::Ignored,
        _ if is_name && (operands.starts_with('"') || is_count) && !is_board(opcode) => {
            Role::Ignored
        }
        _ => return None,
    };
    (!operands.is_empty() || role == Role::Ignored).then_some((role, operands))
}

/// The cells of a line that has no header. Empty ones are left out.
pub(super) fn without_header(line: &str) -> Vec<InputCell<'_>> {
    let (mut cells, mut has_board) = (Vec::new(), false);
    for mut text in split(line, &DELIMITERS) {
        if !has_board && begins_with_board(text) {
            // EPD's first operation follows the position after no more than a space.
            let board_end = text.find(['/', ':']).unwrap_or(0);
            let is_operation = |&at: &usize| {
                at > board_end
                    && !text[at + 1..].starts_with(' ')
                    && operation(&text[at..]).is_some()
            };
            let mut spaces = text.match_indices(' ').map(|(at, _)| at);
            let end = spaces.find(is_operation).unwrap_or(text.len());
            cells.push(InputCell::new(Role::Position, &text[..end]));
            (text, has_board) = (&text[end..], true);
        }
        let found = operation(text).filter(|_| has_board);
        let (role, text) = found.unwrap_or((Role::Unknown, text));
        cells.push(InputCell::new(role, text));
    }
    cells.retain(|cell| words(cell.text).next().is_some());
    cells
}
