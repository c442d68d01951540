//! A review as a table for the terminal. Its styles need a stream that can strip them.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use mylly_engine::analysis::{Review, Step};
use mylly_rules::Color;

use super::wording;
use crate::records::{Record, move_label};

const BOLD: Style = Style::new().bold();
const MARKED: Style = AnsiColor::Red.on_default().bold();

/// `origin` says where the game was found.
pub fn write_text(
    record: &Record,
    review: &Review,
    origin: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", wording::title(record))?;
    writeln!(out, "{}", wording::subtitle(record, origin))?;
    writeln!(out, "{}\n", wording::certainty_with_advice(record, review))?;
    if !review.steps.is_empty() {
        let heads = format!("{:6}{:11}{:12}{:12}", "", "move", "before", "after");
        writeln!(out, "{heads}best line (values are the mover's)")?;
        for step in &review.steps {
            write_step(step, out)?;
        }
        writeln!(out, "\n{BOLD}{}{BOLD:#}", wording::decision(review))?;
    }
    writeln!(out, "{}", wording::ending(record, review))?;
    if let Some(best) = review.end.line.first() {
        let side = review.end.position.side_to_move();
        let value = wording::value_text(review.end.assessment, review.end.curse());
        writeln!(out, "{side}'s best move there is {best} ({value}).")?;
    }
    for side in Color::BOTH.into_iter().filter(|_| !review.steps.is_empty()) {
        writeln!(out, "{}", wording::player_summary(record, review, side))?;
    }
    writeln!(out)
}

fn write_step(step: &Step, out: &mut impl Write) -> io::Result<()> {
    let style = step.thrown.map_or(Style::new(), |_| MARKED);
    let label = move_label(&step.before.position);
    let played = format!("{}{}", step.played, wording::sign(step));
    let before = wording::value_text(step.before.assessment, step.before.curse());
    let after = wording::value_text(step.after, step.before.curse_of(step.played));
    let line = wording::short_line(&step.before.line);
    writeln!(
        out,
        "{style}{label:5} {played:10} {before:11} {after:11}{style:#} {line}"
    )?;
    match wording::blame(step) {
        Some(blame) => writeln!(out, "      {style}^ {} {blame}{style:#}", step.mover()),
        None => Ok(()),
    }
}
