//! Reviews as one web page that needs no network.
//!
//! Each game goes in as JSON, which `report.js` shows through text nodes alone, and again as
//! escaped text for viewers that run no scripts.

use std::io::{self, Write};

use anstream::StripStream;
use serde::Serialize;

use super::{wording, write_text};
use crate::analysis::{Analysis, Review, Step};
use crate::records::{Record, move_label};
use crate::rules::{Color, Point};
use crate::value::Value;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = concat!(
    include_str!("../board/board.css"),
    include_str!("report.css")
);
/// Modules in the order of their imports. Without those lines they are one script.
const MODULES: &str = concat!(
    include_str!("../board/dom.js"),
    include_str!("../board/moves.js"),
    include_str!("../board/board.js"),
    include_str!("../board/graph.js"),
    include_str!("report.js"),
);

/// The types of `report.js` describe these fields.
#[derive(Serialize)]
pub(crate) struct GameView<'a> {
    title: String,
    subtitle: String,
    names: [String; 2],
    comment: &'a str,
    decision: String,
    decisive: Option<usize>,
    summary: Vec<String>,
    lines: Vec<[&'static str; 3]>,
    frames: Vec<Frame<'a>>,
}

#[derive(Serialize)]
struct Frame<'a> {
    label: String,
    side: usize,
    men: [Vec<&'static str>; 2],
    /// The points that are barred until placing ends.
    marks: Vec<&'static str>,
    hands: [u32; 2],
    standing: String,
    height: f64,
    line: String,
    options: Vec<Choice>,
    played: Option<Played<'a>>,
}

#[derive(Serialize)]
struct Choice {
    r#move: String,
    value: String,
    verdict: String,
}

#[derive(Serialize)]
struct Played<'a> {
    r#move: String,
    value: String,
    sign: &'static str,
    blame: Option<String>,
    comment: &'a str,
}

impl<'a> Frame<'a> {
    fn new(analysis: &Analysis, played: Option<Played<'a>>) -> Self {
        let (position, height) = (&analysis.position, analysis.assessment.height());
        let men = |side| Point::all().filter(move |&point| position.man_on(point) == Some(side));
        let options = analysis.moves.iter().map(|(turn, assessment)| Choice {
            r#move: turn.to_string(),
            value: assessment.to_string(),
            verdict: Value::from(assessment.verdict()).to_string(),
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
            standing: wording::standing(analysis),
            height: (for_white * 1000.0).round() / 1000.0,
            line: wording::short_line(&analysis.line),
            options: options.collect(),
            played,
        }
    }

    fn of_step(step: &Step, comment: &'a str) -> Self {
        let played = Played {
            r#move: step.played.to_string(),
            value: step.after.to_string(),
            sign: wording::sign(step),
            blame: wording::blame(step),
            comment,
        };
        Self::new(&step.before, Some(played))
    }
}

impl<'a> GameView<'a> {
    pub(crate) fn of(record: &'a Record, review: &Review, origin: &str) -> Self {
        let steps = review.steps.iter().zip(&record.turns);
        let frames = steps.map(|(step, turn)| Frame::of_step(step, &turn.comment));
        let mut summary = vec![wording::ending(record, review)];
        summary.extend(Color::BOTH.map(|side| wording::player_summary(record, review, side)));
        summary.push(wording::certainty(record, review));
        Self {
            title: wording::title(record),
            subtitle: wording::subtitle(record, origin),
            names: Color::BOTH.map(|side| wording::name(record, side)),
            comment: &record.comment,
            decision: wording::decision(review),
            decisive: (review.decisive).or(review.decisive_span().map(|span| span.likeliest)),
            summary,
            lines: Vec::from_iter(record.game.rules().lines().map(|it| it.map(Point::name))),
            frames: frames.chain([Frame::new(&review.end, None)]).collect(),
        }
    }
}

/// Writes a page game by game, so that memory does not grow with their number.
pub(crate) struct HtmlReport<W> {
    out: W,
}

impl<W: Write> HtmlReport<W> {
    pub(crate) fn begin(mut out: W) -> io::Result<Self> {
        out.write_all(PAGE.replace("/* report.css */", STYLE).as_bytes())?;
        Ok(Self { out })
    }

    /// `origin` says where the game was found.
    pub(crate) fn add(&mut self, record: &Record, review: &Review, origin: &str) -> io::Result<()> {
        let view = GameView::of(record, review, origin);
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

    pub(crate) fn end(mut self) -> io::Result<W> {
        let script = MODULES.lines().filter(|line| !line.starts_with("import "));
        let script = Vec::from_iter(script).join("\n");
        write!(
            self.out,
            "<script type=\"module\">\n{script}\n</script>\n</body>\n</html>\n"
        )?;
        Ok(self.out)
    }
}
