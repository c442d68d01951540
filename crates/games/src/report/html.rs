//! Reviews as one web page that needs no network.
//!
//! Each game goes in as JSON, which `report.js` shows through text nodes alone, and again as
//! escaped text for viewers that run no scripts.

use std::io::{self, Write};

use anstream::StripStream;
use mylly_engine::analysis::{Analysis, Review, Step};
use mylly_rules::{Color, Point};
use serde::Serialize;

use super::{ShownValue, wording, write_text};
use crate::records::{Record, move_label};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewView {
    title: String,
    subtitle: String,
    names: [String; 2],
    comment: String,
    decision: String,
    decisive: Option<usize>,
    summary: Vec<String>,
    lines: Vec<[&'static str; 3]>,
    frames: Vec<Frame>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Frame {
    label: String,
    side: usize,
    men: [Vec<&'static str>; 2],
    /// These points are barred until placing ends.
    marks: Vec<&'static str>,
    hands: [u32; 2],
    standing: String,
    /// This runs from -1 to 1, seen from White.
    height: f64,
    line: String,
    /// The best comes first.
    options: Vec<ValuedMove>,
    played: Option<PlayedMove>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ValuedMove {
    r#move: String,
    #[serde(flatten)]
    value: ShownValue,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayedMove {
    r#move: String,
    #[serde(flatten)]
    value: ShownValue,
    sign: &'static str,
    blame: Option<String>,
    comment: String,
}

impl Frame {
    fn new(analysis: &Analysis, played: Option<PlayedMove>) -> Self {
        let (position, height) = (&analysis.position, analysis.assessment.height());
        let men = |side| Point::all().filter(move |&point| position.man_on(point) == Some(side));
        let options = analysis.moves.iter().map(|(turn, assessment)| ValuedMove {
            r#move: turn.to_string(),
            value: ShownValue::new(*assessment, analysis.curse_of(*turn)),
        });
        let side = position.side_to_move();
        let for_white = [height, -height][side.index()];
        Self {
            label: move_label(position),
            side: side.index(),
            men: Color::BOTH.map(|side| men(side).map(Point::name).collect()),
            marks: Point::all()
                .filter(|&it| position.is_marked(it))
                .map(Point::name)
                .collect(),
            hands: Color::BOTH.map(|side| position.in_hand(side)),
            standing: wording::standing(analysis).to_string(),
            height: (for_white * 1000.0).round() / 1000.0,
            line: wording::short_line(&analysis.line),
            options: options.collect(),
            played,
        }
    }

    fn of_step(step: &Step, comment: &str) -> Self {
        let played = PlayedMove {
            r#move: step.played.to_string(),
            value: ShownValue::new(step.after, step.before.curse_of(step.played)),
            sign: wording::sign(step),
            blame: wording::blame(step).map(|it| it.to_string()),
            comment: comment.to_owned(),
        };
        Self::new(&step.before, Some(played))
    }
}

impl ReviewView {
    pub(crate) fn of(record: &Record, review: &Review, origin: &str) -> Self {
        let steps = review.steps.iter().zip(&record.turns);
        let frames = steps.map(|(step, turn)| Frame::of_step(step, &turn.comment));
        let mut summary = vec![wording::ending(record, review).to_string()];
        let players = Color::BOTH.map(|side| wording::player_summary(record, review, side));
        summary.extend(players.map(|it| it.to_string()));
        summary.push(wording::certainty_with_advice(record, review));
        Self {
            title: wording::title(record),
            subtitle: wording::subtitle(record, origin),
            names: Color::BOTH.map(|side| wording::name(record, side)),
            comment: record.comment.clone(),
            decision: wording::decision(review).to_string(),
            decisive: (review.decisive).or(review.decisive_span().map(|span| span.likeliest)),
            summary,
            lines: Vec::from_iter(record.game.rules().lines().map(|it| it.map(Point::name))),
            frames: frames.chain([Frame::new(&review.end, None)]).collect(),
        }
    }
}

/// Writes a page game by game, so that memory does not grow with their number.
pub struct HtmlReport<W> {
    out: W,
}

impl<W: Write> HtmlReport<W> {
    /// `page` is the start of the page, with its style and its scripts.
    pub fn begin(mut out: W, page: &str) -> io::Result<Self> {
        out.write_all(page.as_bytes())?;
        Ok(Self { out })
    }

    /// `origin` says where the game was found.
    pub fn add(&mut self, record: &Record, review: &Review, origin: &str) -> io::Result<()> {
        let view = ReviewView::of(record, review, origin);
        // With no `<` in it, nothing can end the element early.
        let json = serde_json::to_string(&view)?.replace('<', "\\u003c");
        writeln!(
            self.out,
            "<script type=\"application/json\">{json}</script>"
        )?;

        let mut text = StripStream::new(Vec::new());
        write_text(record, review, origin, &mut text)?;
        let text = String::from_utf8_lossy(&text.into_inner()).replace('&', "&amp;");
        writeln!(
            self.out,
            "<noscript><pre>{}</pre></noscript>",
            text.replace('<', "&lt;")
        )
    }

    pub fn end(mut self) -> io::Result<W> {
        writeln!(self.out, "</body>\n</html>")?;
        Ok(self.out)
    }
}
