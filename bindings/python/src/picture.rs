//! A game as SVG, which notebooks show.

use mylly_rules::{Color, Game, Point, explain_outcome};

/// The distance between two files, and the room round the board.
const UNIT: u32 = 40;

fn centre(point: Point) -> (u32, u32) {
    let (file, rank) = point.coordinates();
    (UNIT * (u32::from(file) + 1), UNIT * (7 - u32::from(rank)))
}

pub fn svg(game: &Game) -> String {
    let (position, rules) = (game.position(), game.rules());
    let label = |x, y, text: &str| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
    let mut shapes = Vec::new();
    for [first, _, last] in rules.lines() {
        let ((x1, y1), (x2, y2)) = (centre(first), centre(last));
        shapes.push(format!(
            r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="black"/>"#
        ));
    }
    let arrival = game.moves().last().and_then(|it| it.target());
    for point in Point::all() {
        let (x, y) = centre(point);
        let (radius, fill) = match position.man_on(point) {
            Some(side) => (14, side.word()),
            None if position.is_marked(point) => (7, "firebrick"),
            None => (3, "black"),
        };
        let (edge, width) = if arrival == Some(point) {
            ("royalblue", 3)
        } else {
            ("black", 1)
        };
        shapes.push(format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>"#
        ));
    }
    for (step, file) in (1..).zip('a'..='g') {
        shapes.push(label(UNIT * step, 310, &file.to_string()));
        shapes.push(label(14, UNIT * (8 - step) + 4, &step.to_string()));
    }
    let [white, black] = Color::BOTH.map(|side| position.in_hand(side));
    let state = match (game.outcome(), position.pending_captures()) {
        (Some(outcome), _) => explain_outcome(outcome, rules),
        (None, 0) => format!("{} to move", position.side_to_move()),
        (None, _) => format!("{} to remove a man", position.side_to_move()),
    };
    shapes.push(label(160, 332, &state));
    shapes.push(label(
        160,
        350,
        &format!("In hand: White {white}, Black {black}"),
    ));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="320" height="360" font-family="sans-serif" font-size="12" text-anchor="middle"><title>{position}</title><rect width="320" height="360" rx="8" fill="burlywood"/>{}</svg>"#,
        shapes.concat()
    )
}
