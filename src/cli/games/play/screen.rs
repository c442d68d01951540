//! The board and the events of the game, as the player sees them. They read the same where the
//! colours are stripped.

use anstyle::{AnsiColor, Color as Ink, Style};
use mylly_games::play::{Seats, Session, explain_rules};
use mylly_games::records::{Record, move_label};
use mylly_rules::{Cause, Color, Game, Move, PlacingMill, Point, Position, Rules, draw_board};

pub(super) const LOUD: Style = Style::new().bold();
const ROADS: Style = Style::new().dimmed();
const LAST_MOVE: Style = AnsiColor::Red.on_default().bold();
const MEN: [Style; 2] = [
    AnsiColor::Black
        .on_default()
        .bg_color(Some(Ink::Ansi(AnsiColor::BrightWhite))),
    AnsiColor::BrightWhite
        .on_default()
        .bg_color(Some(Ink::Ansi(AnsiColor::Blue))),
];

/// Stands for a point until the point is drawn, which may take the columns beside it too.
const POINT: char = '@';
const BOARD_WIDTH: usize = 34;
const TEXT_WIDTH: usize = 76;
const RECENT_TURNS: usize = 4;

pub(super) fn draw(session: &Session) -> String {
    let (record, seats) = (session.record(), session.seats());
    let rows = draw_board(record.game.rules(), |_| POINT.into());
    let mut beside = panel(record, seats).into_iter();
    let (mut points, mut text) = (Point::all(), String::new());
    for row in rows {
        let style = |symbol| match symbol {
            '-' | '|' | '/' | '\\' => ROADS,
            _ => Style::new(),
        };
        let padded = format!("{row:BOARD_WIDTH$}");
        let mut cells = Vec::from_iter(padded.chars().map(|symbol| (symbol, style(symbol))));
        for ((column, _), point) in row.match_indices(POINT).zip(&mut points) {
            draw_point(record, point, &mut cells[column - 1..=column + 1]);
        }
        let mut line = String::from("  ");
        for run in cells.chunk_by(|left, right| left.1 == right.1) {
            let (style, symbols) = (run[0].1, String::from_iter(run.iter().map(|cell| cell.0)));
            line += &format!("{style}{symbols}{style:#}");
        }
        line += &beside.next().unwrap_or_default();
        text += &format!("\n{}", line.trim_end());
    }
    text + "\n"
}

/// `cells` are the point's column and its two neighbours.
fn draw_point(record: &Record, point: Point, cells: &mut [(char, Style)]) {
    let last = record.game.moves().last();
    let Some(side) = record.game.position().man_on(point) else {
        cells[1] = match last {
            _ if record.game.position().is_marked(point) => ('#', LOUD),
            Some(turn) if turn.source() == Some(point) => ('*', LAST_MOVE),
            Some(turn) if turn.captured() & point.bit() != 0 => ('x', LAST_MOVE),
            _ => ('+', Style::new()),
        };
        return;
    };
    let has_moved = last.is_some_and(|turn| turn.target() == Some(point));
    let (left, right) = if has_moved { ('[', ']') } else { (' ', ' ') };
    let letter = side.letter().to_ascii_uppercase();
    cells.copy_from_slice(&[left, letter, right].map(|symbol| (symbol, MEN[side.index()])));
}

/// The lines to the right of the board.
fn panel(record: &Record, seats: Seats) -> Vec<String> {
    let (position, mut lines) = (record.game.position(), Vec::new());
    let rules = record.rules();
    for side in Color::BOTH {
        let (style, letter) = (MEN[side.index()], side.letter().to_ascii_uppercase());
        let board = position.seen_by(side);
        let (men, hand) = (board.own().count_ones(), board.own_hand());
        lines.push(format!("{style} {letter} {style:#} {}", seats.name(side)));
        lines.push(
            match rules.lets_fly(board) && hand == 0 && men >= rules.regional.fewest_men.into() {
                true => format!("    {men} on the board, and may fly"),
                false => format!("    {men} on the board, {hand} in hand"),
            },
        );
        lines.push(String::new());
    }
    let turns = record.game.positions().iter().zip(record.game.moves());
    let first = turns.len().saturating_sub(RECENT_TURNS);
    for (before, turn) in turns.skip(first) {
        lines.push(format!("    {:5} {turn}", move_label(before)));
    }
    if position.extras.marks != 0 {
        lines.extend([
            String::new(),
            "    # is barred until placing ends".to_owned(),
        ]);
    }
    lines
}

/// Words in lines that fit a terminal.
pub(super) fn wrapped(words: &[String]) -> String {
    let widest = words.iter().map(String::len).max().unwrap_or(0);
    let lines = words
        .chunks(TEXT_WIDTH / (widest + 1))
        .map(|line| line.join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn rules(rules: &Rules) -> String {
    let (aim, paragraphs) = explain_rules(rules);
    let items = paragraphs
        .iter()
        .map(|it| format!("\n- {}", fill(&it.to_string(), "  ")));
    fill(&aim.to_string(), "") + "\n" + &String::from_iter(items)
}

/// Breaks a paragraph into lines, of which all but the first get `indent`.
fn fill(paragraph: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < TEXT_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join(&format!("\n{indent}"))
}

/// Sentences on `part`, which is the last turn of `game` or the end of it.
pub(super) fn after(game: &Game, part: Move) -> Vec<String> {
    let (rules, now, last) = (game.rules(), game.position(), game.moves().len() - 1);
    let (before, turn) = (game.positions()[last], game.moves()[last]);
    let (side, mut sentences) = (before.side_to_move(), Vec::new());
    let placing_mill = part.is_placement().then_some(rules.regional.placing_mill);
    let is_from_hand = matches!(
        placing_mill,
        Some(PlacingMill::FromHand | PlacingMill::FromHandAndAgain)
    );
    if let Some(call) = before.call(part, rules).filter(|_| !game.is_turn_open()) {
        sentences.push(format!("{LOUD}Mill!{LOUD:#}"));
        sentences.extend((call != "mill").then(|| "A double mill, too.".to_owned()));
        if is_from_hand && before.in_hand(!side) > 0 {
            sentences.push(format!("It takes from {}'s hand.", !side));
        } else if placing_mill == Some(PlacingMill::Settlement) {
            sentences.push("It counts when placing ends.".to_owned());
        } else if !part.is_capture() {
            sentences.push("But no man can be taken.".to_owned());
        }
    }
    sentences.extend(part.captures().map(|man| match before.extras.cause {
        Cause::Step => format!("{side} takes {man}."),
        Cause::Own => format!("{side} removes his own {man}."),
        Cause::Board | Cause::Block => format!("{side} removes {man}."),
    }));
    if game.is_turn_open() || game.outcome().is_some() {
        return sentences;
    }
    let has_hands = |it: &Position| Color::BOTH.iter().any(|&side| it.in_hand(side) > 0);
    if rules.as_classic().is_none() && has_hands(&before) && !has_hands(now) {
        sentences.push("Placing is over.".to_owned());
    }
    if let Some(passer) = before.passer_after(turn, rules) {
        sentences.push(format!("{passer} cannot move, and passes."));
    } else if now.side_to_move() == side {
        sentences.push(format!("It is {side}'s turn again."));
    }
    sentences
}

/// Why the side to move must remove a man, and the question.
pub(super) fn removal(game: &Game) -> String {
    let position = game.position();
    let settles = game.rules().regional.placing_mill == PlacingMill::Settlement;
    let (why, verb) = match position.extras.cause {
        Cause::Step if position.is_owed_for_mill() => ("Mill!", "take"),
        Cause::Step => ("Caught!", "take"),
        Cause::Board if settles => ("The mills are counted.", "remove"),
        Cause::Board => ("The board was filled.", "remove"),
        Cause::Own => ("Nobody has a mill.", "remove of your own"),
        Cause::Block => ("A side could not move.", "remove"),
    };
    let count = match position.pending_captures() {
        // Where a custodian capture is open too, the first removal decides how many follow.
        owed @ 2.. if position.extras.one_of == 0 => format!(" {owed} to go."),
        _ => String::new(),
    };
    format!("{LOUD}{why}{LOUD:#}{count} Which man do you {verb}?")
}
