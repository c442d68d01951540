//! Records as PGN, plain lists and JSON.

#![deny(missing_docs)]

use std::io::{self, Write};

use mylly_rules::notation::sanmill_fen;
use mylly_rules::{Color, Position, Rules};

use super::record::{GLYPH_SIGNS, Margins};
use super::tags::ROSTER;
use super::variant::{CUSTOM, sanmill_name, variant_named};
use super::{AnnotatedMove, GameJson, Record, move_label};

const PGN_WIDTH: usize = 79;
/// A line of PGN may have 255 characters. This leaves room for brackets that close variations.
const COMMENT_WIDTH: usize = 220;

/// A way to write a [`Record`]. [`RecordReader`](crate::records::RecordReader) reads each of them back.
///
/// ```
/// # mod mylly { pub use {mylly_games::records::*, mylly_rules::*}; }
/// let mut game = mylly::Game::new(mylly::Rules::default());
/// game.play("d6".parse()?)?;
/// let mut text = Vec::new();
/// mylly::RecordFormat::List.write(&mylly::Record::new(game), &mut text)?;
/// assert_eq!(text, b"1. d6 *\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// PGN that Sanmill imports, with tags, comments and variations.
    Pgn,
    /// The moves and the result, one game to a line.
    List,
    /// One object to a line, with all that PGN holds.
    Json,
}

impl RecordFormat {
    /// Writes one game as UTF-8, ready for the next to follow it, with every switch of its rules.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(self, record: &Record, mut out: impl Write) -> io::Result<()> {
        let out = &mut out;
        match self {
            Self::Pgn => write_pgn(record, out),
            Self::List => write_list(record, out),
            Self::Json => GameJson::extended(record, (), |_| ()).write(out),
        }
    }

    #[doc(hidden)]
    pub fn text(self, record: &Record) -> String {
        let mut text = Vec::new();
        (self.write(record, &mut text)).expect("memory takes any write");
        String::from_utf8(text).expect("records are written as UTF-8")
    }

    /// Whether the record has tags or annotations that this format has no place for.
    #[doc(hidden)]
    pub fn loses_part_of(self, record: &Record) -> bool {
        let is_annotated = |turn: &AnnotatedMove| *turn != AnnotatedMove::plain(turn.played);
        let has_text = !record.tags.is_empty() || !record.comment.is_empty();
        self == Self::List && (has_text || record.turns.iter().any(is_annotated))
    }
}

fn write_pgn(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let (rules, start) = (&record.rules, record.game.start());
    for (name, unknown) in ROSTER {
        let value = match record.tag(name).unwrap_or(unknown) {
            // Sanmill takes this exact tag as a promise that the points are numbers.
            "PlayOK" if name == "Site" => "PlayOK.com",
            value => value,
        };
        write_tag(out, name, value)?;
    }
    write_tag(out, "Result", &record.result.to_string())?;
    let variant = sanmill_name(record).unwrap_or(CUSTOM);
    write_tag(out, "Variant", variant)?;
    if variant_named(variant) != Some((*rules, None)) {
        write_tag(out, "Rules", &rules.to_string())?;
    }
    if needs_position(record) {
        write_tag(out, "FEN", &sanmill_fen::write(start))?;
        write_tag(out, "SetUp", "1")?;
    }
    for (name, value) in &record.tags {
        if !ROSTER.iter().any(|(listed, _)| listed == name) {
            write_tag(out, name, value)?;
        }
    }
    let mut text = MoveText {
        rules: *rules,
        has_comments: true,
        ..MoveText::default()
    };
    text.comment(&record.comment);
    text.annotated_line(&record.turns, *start, "");
    text.word(&record.result.to_string());
    writeln!(out, "\n{}\n", text.text)
}

fn write_list(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let (rules, positions) = (&record.rules, record.game.positions());
    if *rules != Rules::STANDARD {
        write_tag(out, "Rules", &rules.to_string())?;
    }
    if needs_position(record) {
        write_tag(out, "FEN", &positions[0].to_string())?;
    }
    let mut text = MoveText::default();
    for (index, turn) in record.turns.iter().enumerate() {
        text.turn(turn, &positions[index], "", index == 0);
    }
    text.word(&record.result.to_string());
    writeln!(out, "{}", text.text.replace('\n', " "))
}

/// A game with no moves needs its position as a tag, or a reader would not see a game at all.
fn needs_position(record: &Record) -> bool {
    record.turns.is_empty() || *record.game.start() != Position::start(record.game.rules())
}

fn write_tag(out: &mut impl Write, name: &str, value: &str) -> io::Result<()> {
    let value = value.replace('\\', r"\\").replace('"', "\\\"");
    writeln!(out, "[{name} \"{value}\"]")
}

/// Moves and annotations, wrapped between turns.
#[derive(Default)]
struct MoveText {
    rules: Rules,
    text: String,
    line_start: usize,
    last_mover: Option<Color>,
    has_comments: bool,
}

impl MoveText {
    fn word(&mut self, word: &str) {
        let used = self.text.len() - self.line_start;
        if used > 0 && used + word.len() >= PGN_WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if used > 0 {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    fn comment(&mut self, comment: &str) {
        self.comment_after("", comment);
    }

    /// A long comment is wrapped before a line passes the standard's limit. Its later lines begin
    /// with a space, so that none of them can pass for a tag or an escape.
    fn comment_after(&mut self, prefix: &str, comment: &str) {
        if comment.is_empty() {
            return;
        }
        let comment = format!("{prefix}{{ {} }}", comment.replace('}', ")"));
        let mut rest = comment.as_str();
        while rest.len() > COMMENT_WIDTH {
            let mut spaces = rest.match_indices(' ').map(|it| it.0).filter(|&at| at > 2);
            let Some(first) = spaces.next() else { break };
            let end = spaces.take_while(|&at| at <= COMMENT_WIDTH).last();
            let (line, later) = rest.split_at(end.unwrap_or(first));
            self.word(line);
            self.text.push('\n');
            (self.line_start, rest) = (self.text.len(), later);
        }
        self.word(rest);
    }

    fn turn(&mut self, turn: &AnnotatedMove, position: &Position, prefix: &str, resumes: bool) {
        let mut word = prefix.to_owned();
        let side = position.side_to_move();
        // Only Black's step in answer to White shares his number. With no number between them,
        // `g7 xb6` would look like one turn.
        let answers = self.last_mover.replace(side) == Some(Color::White) && side == Color::Black;
        if resumes || !answers || turn.played.target().is_none() {
            word += &move_label(position);
            word.push(' ');
        }
        if self.has_comments && !turn.margins.lead.is_empty() {
            self.word(word.trim_end());
            self.comment(&turn.margins.lead);
            word.clear();
        }
        word.extend(turn.played.text());
        self.word(&word);
    }

    fn annotated_line(
        &mut self,
        turns: &[AnnotatedMove],
        mut position: Position,
        mut prefix: &str,
    ) {
        let mut resumes = true;
        for turn in turns {
            let (Margins { intro, lead, outro }, begins_variation) =
                (&turn.margins, !prefix.is_empty());
            if !intro.is_empty() {
                self.comment_after(std::mem::take(&mut prefix), intro);
            }
            resumes |= !intro.is_empty() || !lead.is_empty();
            self.turn(turn, &position, std::mem::take(&mut prefix), resumes);
            for (index, &glyph) in turn.glyphs.iter().enumerate() {
                match GLYPH_SIGNS.get(usize::from(glyph).wrapping_sub(1)) {
                    Some(sign) if index == 0 => self.text.push_str(sign),
                    _ => self.word(&format!("${glyph}")),
                }
            }
            self.comment(&turn.comment);
            for variation in &turn.variations {
                self.annotated_line(variation, position, "(");
                self.text.push(')');
                self.comment(variation.first().map_or("", |it| &it.margins.outro));
            }
            // A move that has been made part of its parent line has no bracket for this to follow.
            let stray = if begins_variation { "" } else { outro };
            self.comment(stray);
            resumes = !stray.is_empty() || !turn.comment.is_empty() || !turn.variations.is_empty();
            position = position.after(turn.played, &self.rules);
        }
    }
}
