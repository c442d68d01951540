//! What stands between two moves. It may hold the place of a turn that is lost, as in `d6 -- d2`,
//! and to pass over that would give every later move to the wrong side.

use mylly_rules::notation::moves::plain;

/// Longer text between two moves is prose, which `prose` checks.
const MAX_BYTES: usize = 200;
const CELL_ENDS: [char; 4] = [',', ';', '|', '\t'];

/// The text after a move or a number, without comments and variations.
#[derive(Debug, Default)]
pub(super) struct Gap(String);

/// What a gap holds that could stand for a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filler<'a> {
    /// `--` or `???`, or `-` or `?` as a whole cell.
    Placeholder(&'a str),
    /// `...`, which beside numbers only leads up to Black's move.
    Dots(&'a str),
    EmptyCell,
    /// Several tabs, which may only line up columns.
    Tabs,
    /// A `?` that may be about the move before it.
    Query,
}

/// What the gaps of a list with no numbers have shown so far.
#[derive(Debug, Default)]
pub(super) struct TableSigns {
    /// Whether moves on a line are parted as the cells of a table are.
    pub(super) are_parted: bool,
    /// The last lines on which one tab parted two moves, and on which several did.
    pub(super) tabs: [Option<u64>; 2],
    pub(super) has_doubt: bool,
}

impl Gap {
    pub(super) fn begin(&mut self, text: &str) {
        self.0.clear();
        self.push(text);
    }

    pub(super) fn push(&mut self, text: &str) {
        if text == "\n" && self.0.len() > MAX_BYTES {
            self.0.clear();
        }
        if self.0.len() <= MAX_BYTES {
            self.0.extend(text.split('"'));
        }
    }

    /// Whether it is the end of a cell in a row.
    pub(super) fn parts_cells(&self) -> bool {
        self.0.contains(CELL_ENDS) && !self.0.contains('\n')
    }

    pub(super) fn is_one_tab(&self) -> bool {
        self.0 == "\t"
    }

    /// Finds what could stand for a turn. `follows` says that the gap begins at a move or a number
    /// of the same game, and not above the game.
    pub(super) fn filler(&self, follows: bool) -> Option<Filler<'_>> {
        let last = self.0.matches('\n').count();
        let lines = self.0.split('\n').enumerate();
        let mut lines = lines.filter(|&(index, _)| follows || index == last && last > 0);
        lines.find_map(|(index, line)| filler_in(line, index == 0, index == last, follows))
    }
}

pub(super) fn is_dash(letter: char) -> bool {
    plain(letter) == '-' || letter == '_'
}

/// Finds a stand-in for a turn in `line`, which is one line of a gap. `after` says that a move
/// comes just before this text, and `before` that one comes just after it. `follows` is as in
/// [`Gap::filler`].
fn filler_in(line: &str, after: bool, before: bool, follows: bool) -> Option<Filler<'_>> {
    if line.contains(char::is_alphanumeric) {
        return None;
    }
    let is_space = |letter: char| letter.is_whitespace() || CELL_ENDS.contains(&letter);
    // Signs that touch a move belong to it, as in `d6?? ...f4`.
    let mut inner = line;
    if after {
        inner = inner.trim_start_matches(|it| !is_space(it));
    }
    if before {
        inner = inner.trim_end_matches(|it| !is_space(it));
    }
    let cells = Vec::from_iter(inner.split(CELL_ENDS).map(str::trim));
    let whole_cells = cells.get(usize::from(after)..cells.len() - usize::from(before && after));
    // `--` and `???` stand for a turn, and so does one `-` or `?` that fills a cell. Three or more
    // dashes on a line with no moves are only a ruled line.
    let placeholder = |word: &&str| {
        let length = word.chars().count();
        let fills_cell = whole_cells.unwrap_or_default().contains(word);
        let is_ruler = !after && !before && length > 2;
        word.chars().all(is_dash) && !is_ruler && (length > 1 || fills_cell && follows)
            || word.chars().all(|it| it == '?') && (length > 2 || fills_cell)
    };
    let words = || inner.split(is_space).filter(|word| !word.is_empty());
    let is_dots = |word: &&str| *word != "." && word.chars().all(|it| ".…".contains(it));
    let doubled = |end: char| {
        let cells = Vec::from_iter(line.split(end).map(str::trim));
        cells.len() > 2 && cells[1..cells.len() - 1].contains(&"")
    };
    if let Some(word) = words().find(placeholder) {
        Some(Filler::Placeholder(word))
    } else if let Some(word) = words().find(is_dots) {
        Some(Filler::Dots(word))
    } else if before && (doubled(',') || doubled(';') || doubled('|') || !after && line == ",") {
        Some(Filler::EmptyCell)
    } else if before && doubled('\t') {
        Some(Filler::Tabs)
    } else {
        words().any(|it| it == "?").then_some(Filler::Query)
    }
}
