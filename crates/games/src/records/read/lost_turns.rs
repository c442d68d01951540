//! Refuses a game in which a placeholder, or a short row of a table, shows that a turn is lost.

use mylly_rules::Color;
use mylly_rules::util::text::quoted;

use super::branch::WrittenMove;
use super::draft::Draft;
use super::gaps::{Filler, Gap};
use crate::records::Remark;
use crate::records::lexer::Lexeme;

impl Draft {
    /// Looks at the `gap` before `next`, a move or a number of the main line.
    pub(super) fn cross(&mut self, line: u64, gap: &Gap, next: &Lexeme) {
        let numbering = self.numbering;
        let filler = gap.filler(numbering.has_begun());
        if numbering.last().is_some() {
            // `2. -- b4` and `2. d2 -- 3.` have lost a turn, and `2. d2 -- b4` has not.
            let skips = next.label().is_some_and(|it| !it.is_blacks) && numbering.has_room();
            if let Some(Filler::Placeholder(text)) = filler
                && (skips || numbering.waiting.is_some())
            {
                self.lose_turn(line, &quoted(text));
            }
            return;
        } else if !next.is_turn() || !self.has_moves() && numbering.set_up == Some(Color::Black) {
            return;
        }
        self.cells.are_parted |= gap.parts_cells();
        if gap.is_one_tab() || filler == Some(Filler::Tabs) {
            self.cells.tabs[usize::from(!gap.is_one_tab())] = Some(line);
        }
        let doubt = match filler {
            Some(Filler::Placeholder(it) | Filler::Dots(it)) => {
                return self.lose_turn(line, &quoted(it));
            }
            Some(Filler::EmptyCell) => return self.lose_turn(line, "an empty cell"),
            _ if self.cells.tabs == [Some(line); 2] => {
                return self.lose_turn(line, "an empty cell");
            }
            Some(Filler::Tabs) => "took two tabs as one, and not as the empty cell of a lost turn",
            Some(Filler::Query) => {
                "took a lone '?' as a mark on the move before it, and not as a lost turn"
            }
            None => return,
        };
        if !std::mem::replace(&mut self.cells.has_doubt, true) {
            self.notes.push(Remark::new(line, doubt));
        }
    }

    fn lose_turn(&mut self, line: u64, what: &str) {
        // Whatever follows is refused with it, so the list need not grow further.
        if self.main.entries.last().is_none_or(|it| it.played.is_ok()) {
            let why = format!("{what} stands where a turn is missing");
            let missing = WrittenMove::new(line, Err(why), what);
            self.main.entries.push(missing);
        }
    }

    /// In a table of pairs with no numbers, a row of one turn puts the pairs below it out of step.
    pub(super) fn check_rows(&mut self) {
        if self.numbering.last().is_some() || self.numbering.is_loose {
            return;
        }
        let turns = &self.main.entries;
        let rows = || turns.chunk_by(|one, next| one.line == next.line);
        let mut ply = usize::from(self.numbering.set_up == Some(Color::Black));
        let mut short_row = None;
        let is_out_of_step = |row: &[WrittenMove]| {
            ply += row.len();
            if row.len() == 1 {
                short_row = Some(row[0].line);
            }
            row.len() == 2 && ply % 2 == 1
        };
        let is_table = rows().all(|row| row.len() <= 2 && row.iter().all(|it| it.played.is_ok()));
        let is_out_of_step = is_table && rows().any(is_out_of_step);
        match short_row.filter(|_| is_out_of_step) {
            Some(line) if self.cells.are_parted => {
                let why = "a turn is missing: this row has one, and those below it two";
                self.fail_as(line, "bad-move", why);
            }
            Some(line) => {
                let why = "took no turn as lost, though this row has one and those below it two";
                self.notes.push(Remark::new(line, why));
            }
            None => {}
        }
    }
}
