//! Writes rows that `docs/positions.md` describes: a position and further columns, parted by tabs.
//! The same rows can be JSON instead, one object to a line.

use std::io::{self, Write};

use itertools::Itertools;
use mylly_rules::{Game, Move, Position, Rules, Wdl};

/// What stands in one column of a row.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Position(&'a Position),
    /// The position that a game has come to, written as its start and its moves if it has any.
    Game(&'a Game),
    Wdl(Wdl),
    /// `exact` or `estimate`, and in JSON `true` or `false`.
    Exact(bool),
    Number(u64),
    Moves(&'a [Move]),
    /// One line of any text, a user's too.
    Text(&'a str),
    /// `-`, and in JSON `null`.
    Empty,
}

/// A cell under its column's name.
pub type Column<'a> = (&'static str, Cell<'a>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowFormat {
    Tabs,
    Json,
}

impl RowFormat {
    pub fn json_if(json: bool) -> Self {
        if json { Self::Json } else { Self::Tabs }
    }

    /// Begins a file of tabs with a comment that names `rules`, unless they are the standard ones.
    pub fn begin_under(self, rules: &Rules, out: &mut impl Write) -> io::Result<()> {
        if self == Self::Json || *rules == Rules::STANDARD {
            return Ok(());
        }
        writeln!(out, "# rules: {rules}")
    }

    /// In JSON, each row names `rules`, unless they are the standard ones.
    pub fn write_under(
        self,
        rules: &Rules,
        row: &[Column],
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self == Self::Tabs || *rules == Rules::STANDARD {
            return self.write(row, out);
        }
        let name = rules.to_string();
        self.write(&[row, &[("rules", Cell::Text(&name))]].concat(), out)
    }

    pub fn write(self, row: &[Column], out: &mut impl Write) -> io::Result<()> {
        for (index, &(name, cell)) in row.iter().enumerate() {
            match self {
                Self::Tabs if index == 0 => write_plain(cell, out)?,
                Self::Tabs => out.write_all(b"\t").and_then(|()| write_plain(cell, out))?,
                Self::Json => {
                    write!(out, "{}\"{name}\":", if index == 0 { '{' } else { ',' })?;
                    write_json(cell, out)?;
                }
            }
        }
        out.write_all(if self == Self::Json { b"}\n" } else { b"\n" })
    }
}

/// Names the columns of rows like `row`. A file needs this if it has moves that are not sound ones.
pub fn write_header(row: &[Column], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# {}", row.iter().map(|it| it.0).format("\t"))
}

fn write_plain(cell: Cell, out: &mut impl Write) -> io::Result<()> {
    match cell {
        Cell::Empty | Cell::Moves([]) | Cell::Text("") => out.write_all(b"-"),
        Cell::Position(position) => write!(out, "{position}"),
        Cell::Game(game) if game.moves().is_empty() => write!(out, "{}", game.start()),
        Cell::Game(game) => write!(
            out,
            "{} moves {}",
            game.start(),
            game.moves().iter().format(" ")
        ),
        Cell::Wdl(wdl) => out.write_all(["loss", "draw", "win"][wdl as usize].as_bytes()),
        Cell::Exact(is_exact) => out.write_all(if is_exact { b"exact" } else { b"estimate" }),
        Cell::Number(number) => write!(out, "{number}"),
        Cell::Moves(moves) => write!(out, "{}", moves.iter().format(" ")),
        Cell::Text(text) => {
            // To a reader these would begin a comment, a quotation or another column.
            let is_markup = |letter: char| letter.is_control() || "#\"".contains(letter);
            // A spreadsheet would run a cell such as `=A1`, and it may cut cells at commas too.
            for cell in text.replace(is_markup, "_").split_inclusive([',', ';']) {
                let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
                write!(out, "{}{cell}", if is_formula { "'" } else { "" })?;
            }
            Ok(())
        }
    }
}

fn write_json(cell: Cell, out: &mut impl Write) -> io::Result<()> {
    match cell {
        Cell::Empty => out.write_all(b"null"),
        Cell::Exact(is_exact) => write!(out, "{is_exact}"),
        Cell::Number(number) => write!(out, "{number}"),
        Cell::Text(text) => Ok(serde_json::to_writer(out, text)?),
        Cell::Moves([]) => out.write_all(b"[]"),
        Cell::Moves(moves) => write!(out, "[\"{}\"]", moves.iter().format("\",\"")),
        Cell::Position(_) | Cell::Game(_) | Cell::Wdl(_) => {
            out.write_all(b"\"")?;
            write_plain(cell, out)?;
            out.write_all(b"\"")
        }
    }
}
