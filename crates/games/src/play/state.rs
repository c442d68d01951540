//! The answer to `state`: all that a GUI needs in order to draw a game without knowing its rules.

use std::collections::BTreeMap;

use mylly_rules::{Cause, Color, Game, Move, Point, Rules};
use serde::Serialize;

const VERSION: u32 = 1;

type Name = &'static str;

/// `protocol.md` describes each field.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    version: u32,
    position: String,
    status: String,
    #[cfg_attr(test, ts(type = r#""white" | "black""#))]
    turn: Name,
    removals: Option<Removals>,
    moves: Vec<Turn>,
    parts: Vec<String>,
    start: String,
    history: Vec<Played>,
    white: Side,
    black: Side,
    marks: Vec<Name>,
    draws: Draws,
    rules: RulesInForce,
    board: Geometry,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Removals {
    count: u8,
    #[cfg_attr(test, ts(type = r#""step" | "board" | "own" | "block""#))]
    cause: Name,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Turn {
    r#move: String,
    source: Option<Name>,
    target: Option<Name>,
    captures: Vec<Name>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Played {
    #[serde(flatten)]
    turn: Turn,
    #[cfg_attr(test, ts(type = r#""white" | "black""#))]
    side: Name,
    call: Option<Name>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Side {
    men: Vec<Name>,
    hand: u32,
    phase: Name,
    mills: Vec<[Name; 3]>,
    double_mills: Vec<DoubleMill>,
}

/// A man that can slide out of one mill into another.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DoubleMill {
    source: Option<Name>,
    target: Option<Name>,
    /// These are the points of the mills that it opens and closes.
    points: Vec<Name>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Draws {
    repetitions: u32,
    repetition_limit: Option<u32>,
    quiet_plies: u32,
    quiet_limit: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RulesInForce {
    preset: Option<Name>,
    text: String,
    switches: BTreeMap<Name, Option<String>>,
    sentences: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Geometry {
    points: Vec<DrawnPoint>,
    lines: Vec<[Name; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DrawnPoint {
    name: Name,
    x: u8,
    y: u8,
}

impl State {
    pub fn of(game: &Game) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let owed = position.pending_captures();
        let played = game.moves().iter().zip(game.positions());
        Self {
            version: VERSION,
            position: position.to_string(),
            status: game
                .outcome()
                .map_or("ongoing".to_owned(), |it| it.to_string()),
            turn: position.side_to_move().word(),
            removals: (owed > 0 && game.outcome().is_none()).then_some(Removals {
                count: owed,
                cause: match position.extras.cause {
                    Cause::Step => "step",
                    Cause::Board => "board",
                    Cause::Own => "own",
                    Cause::Block => "block",
                },
            }),
            moves: game.legal_moves().into_iter().map(Turn::of).collect(),
            parts: game.legal_parts().iter().map(Move::to_string).collect(),
            start: game.start().to_string(),
            history: Vec::from_iter(played.map(|(&turn, before)| Played {
                turn: Turn::of(turn),
                side: before.side_to_move().word(),
                call: before.call(turn, rules),
            })),
            white: Side::of(game, Color::White),
            black: Side::of(game, Color::Black),
            marks: names(|point| position.is_marked(point)),
            draws: Draws {
                repetitions: game.repetitions(),
                repetition_limit: rules.draws.repetition_draws.then_some(3),
                quiet_plies: position.quiet_plies(),
                quiet_limit: game.quiet_limit(),
            },
            rules: RulesInForce::of(rules),
            board: Geometry::of(rules),
        }
    }
}

/// Names the points that `fit`, in reading order.
fn names(fit: impl Fn(Point) -> bool) -> Vec<Name> {
    Point::all()
        .filter(|&point| fit(point))
        .map(Point::name)
        .collect()
}

impl Turn {
    fn of(turn: Move) -> Self {
        Self {
            r#move: turn.to_string(),
            source: turn.source().map(Point::name),
            target: turn.target().map(Point::name),
            captures: turn.captures().map(Point::name).collect(),
        }
    }
}

impl Side {
    fn of(game: &Game, side: Color) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let (mills, is_own) = (position.mills(side, rules), |it| {
            position.man_on(it) == Some(side)
        });
        let double_mill = |swing: Move| {
            let [from, to] = [swing.source(), swing.target()];
            let is_held_after = |it: &Point| Some(*it) == to || Some(*it) != from && is_own(*it);
            let has =
                |line: &[Point; 3], end: Option<Point>| end.is_some_and(|it| line.contains(&it));
            let opened = mills.iter().copied().filter(|line| has(line, from));
            let closed = rules
                .lines()
                .filter(|line| has(line, to) && line.iter().all(is_held_after));
            let points = Vec::from_iter(opened.chain(closed).flatten());
            DoubleMill {
                source: from.map(Point::name),
                target: to.map(Point::name),
                points: names(|point| points.contains(&point)),
            }
        };
        Self {
            men: names(is_own),
            hand: position.in_hand(side),
            phase: position.phase(side, rules),
            double_mills: position
                .double_mills(side, rules)
                .into_iter()
                .map(double_mill)
                .collect(),
            mills: mills.iter().map(|mill| mill.map(Point::name)).collect(),
        }
    }
}

impl RulesInForce {
    fn of(rules: &Rules) -> Self {
        let switches = Rules::switches().map(|it| (it.name(), rules.get(it.name())));
        Self {
            preset: rules.with_fine_points_of(&Rules::STANDARD).preset_name(),
            text: rules.to_string(),
            switches: switches.collect(),
            sentences: rules.explain(),
        }
    }
}

impl Geometry {
    fn of(rules: &Rules) -> Self {
        let place = |point: Point| {
            let ((x, y), name) = (point.coordinates(), point.name());
            DrawnPoint { name, x, y }
        };
        Self {
            points: Point::all().map(place).collect(),
            lines: rules.lines().map(|line| line.map(Point::name)).collect(),
        }
    }
}
