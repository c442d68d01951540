//! What a position can show of an engine's rules.
//!
//! The check sees only the moves that an engine plays, so a wrong rule has three ways to show. A
//! move that it lacks is *forced*, or is *told* to it as part of the game. A move that it should not
//! have is *tempting*: it would close a mill, where no legal move does, or be the only escape.

use std::collections::HashSet;

use itertools::Itertools;
use mylly_rules::geometry::{completions, in_mills, lines, neighbours};
use mylly_rules::{Color, Move, Point, PointSet, points};

use super::cases::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// From one point to another.
    ForcedSlide(Point, Point),
    ToldSlide(Point, Point),
    /// A step between points that no road joins.
    TemptingJump(Point, Point),
    TemptingStepOntoEnemy(Point),
    /// With so many men a side on the board, the mover's first.
    TemptingFlight(u32, u32),
    /// Against so many men.
    ForcedFlight(u32, Color),
    ToldFlightAgainst(u32),
    ToldFlightFrom(Point),
    ToldFlightTo(Point),
    /// Into this line at this point, by a step of this kind.
    ToldMill(PointSet, Point, Way),
    /// The only point to go to, or the one that stops the enemy's mill, closes this line.
    ForcedMill(PointSet, Point),
    /// A step may bring men onto these three points, which are no line.
    TemptingRow(PointSet),
    /// A slide along a line would be a mill if its man also stayed where he was.
    TemptingShift(Point, Point),
    /// The mover has a mill from before, and cannot close one.
    TemptingOldMill(PointSet),
    /// The mover may close two mills at once, or has done so.
    DoubleMill(Point),
    ToldDoubleMill(Point),
    /// The mover may take a man, and all but one stand in mills, of which this is one.
    TemptingMenInMill(PointSet),
    /// The same, among so many men.
    OneLooseMan(u32),
    /// The same, where each capture closes two mills at once.
    TemptingDoubleMill,
    /// The mover may take a man, and all stand in mills. With whether he has to.
    AllInMills(bool),
    /// With whether the man stood in a mill.
    ToldVictim(Point, bool),
    /// A man was taken in a step of this kind, from a side with so many on the board.
    ToldCapture(Way, u32),
    /// The mover's hand and his enemy's, the side, and whether the game was set up.
    Hands(u32, u32, Color, bool),
    /// The mover has men in hand, and so many on the board.
    MenBesideHand(u32),
    /// Each placement of the last man gets the mover blocked, where a slide would make room.
    TemptingSlideWithHand,
    /// The mover has too few men, against so many.
    TooFewMen(u32, Color),
    /// The mover is blocked, with a man on the first point, and the second is free.
    Blocked(Point, Point),
    /// He is blocked with so many men.
    BlockedWith(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Way {
    Placement,
    Slide,
    Flight,
}

impl Fact {
    /// In how many positions to try it. Where an engine has a choice, it may be legal by luck.
    pub(super) fn tries(self) -> u8 {
        match self {
            Self::TemptingMenInMill(_) | Self::OneLooseMan(_) | Self::AllInMills(_) => 6,
            Self::ForcedMill(..) | Self::TemptingStepOntoEnemy(_) | Self::DoubleMill(_) => 2,
            Self::TemptingDoubleMill | Self::TemptingSlideWithHand => 12,
            _ => 1,
        }
    }
}

fn spokes(case: &Case) -> PointSet {
    case.rules().classic.spokes()
}

fn way(case: &Case, turn: Move) -> Option<Way> {
    let near = neighbours(turn.target()?.bit(), spokes(case));
    Some(match turn.source() {
        None => Way::Placement,
        Some(source) if near & source.bit() != 0 => Way::Slide,
        Some(_) => Way::Flight,
    })
}

/// The lines that `men` fill, of those through `point`.
fn mills_at(case: &Case, point: Point, men: PointSet) -> impl Iterator<Item = PointSet> + use<> {
    lines(spokes(case)).filter(move |line| line & point.bit() != 0 && line & !men == 0)
}

/// The mover's men after `turn`, where they were `own` before it.
fn men_after(own: PointSet, turn: Move) -> PointSet {
    own & !turn.source().map_or(0, Point::bit) | turn.target().map_or(0, Point::bit)
}

fn can_take(case: &Case) -> bool {
    case.moves.iter().any(|turn| turn.is_capture())
}

/// The steps that would close a mill if the mover could fly, where he can only slide and closes none.
fn tempting_jumps(case: &Case) -> Vec<(Point, Point)> {
    let board = case.board();
    if board.own_hand() > 0 || case.rules().lets_fly(board) || can_take(case) {
        return Vec::new();
    }
    let closing = |men| points(completions(men, spokes(case)) & board.empty());
    let from = |source: Point| closing(board.own() ^ source.bit()).map(move |it| (source, it));
    points(board.own()).flat_map(from).collect()
}

pub(super) fn of_roads(case: &Case) -> Vec<Fact> {
    let (board, mut facts) = (case.board(), Vec::new());
    let slide = |turn: Move| {
        let ends = turn.source().zip(turn.target());
        ends.filter(|_| way(case, turn) == Some(Way::Slide))
    };
    if let Ok(only) = case.moves.iter().map(|it| it.step()).all_equal_value() {
        facts.extend(slide(only).map(|(from, to)| Fact::ForcedSlide(from, to)));
    }
    if let Some((before, turn)) = case.last_move()
        && !case.rules().lets_fly(before.board())
    {
        facts.extend(slide(turn).map(|(from, to)| Fact::ToldSlide(from, to)));
    }
    // A threat of the enemy's could make a legal move as good as the jump.
    if completions(board.enemy(), spokes(case)) & board.empty() == 0 {
        let jumps = tempting_jumps(case).into_iter();
        facts.extend(jumps.map(|(from, to)| Fact::TemptingJump(from, to)));
    }
    if !can_take(case) {
        let reached = |men| match board.own_hand() > 0 || case.rules().lets_fly(board) {
            true => board.enemy(),
            false => board.enemy() & neighbours(men, spokes(case)),
        };
        let closing =
            |it: Point| completions(board.own() ^ it.bit(), spokes(case)) & reached(it.bit());
        let held = points(board.own()).fold(0, |held, source| held | closing(source));
        facts.extend(points(held).map(Fact::TemptingStepOntoEnemy));
    }
    facts
}

pub(super) fn of_flights(case: &Case) -> Vec<Fact> {
    let (board, mut facts) = (case.board(), Vec::new());
    let is_flight = |turn: Move| way(case, turn) == Some(Way::Flight);
    if case.moves.iter().all(|&turn| is_flight(turn)) {
        let side = case.position().side_to_move();
        facts.push(Fact::ForcedFlight(board.enemy_men(), side));
    }
    if !tempting_jumps(case).is_empty() {
        facts.push(Fact::TemptingFlight(board.own_men(), board.enemy_men()));
    }
    if let Some((before, turn)) = case.last_move().filter(|it| is_flight(it.1)) {
        facts.push(Fact::ToldFlightAgainst(before.board().enemy_men()));
        facts.extend(turn.source().map(Fact::ToldFlightFrom));
        facts.extend(turn.target().map(Fact::ToldFlightTo));
    }
    facts
}

pub(super) fn of_mills(case: &Case) -> Vec<Fact> {
    let (board, mut facts) = (case.board(), Vec::new());
    if let Some((before, turn)) = case.last_move()
        && let Some((target, way)) = turn.target().zip(way(case, turn))
    {
        let men = men_after(before.board().own(), turn);
        let mills = Vec::from_iter(mills_at(case, target, men));
        facts.extend(mills.iter().map(|&line| Fact::ToldMill(line, target, way)));
        facts.extend((mills.len() > 1).then_some(Fact::ToldDoubleMill(target)));
    }
    let targets = case.moves.iter().filter_map(|turn| turn.target());
    let targets = targets.fold(0, |set, point| set | point.bit());
    let threat = completions(board.enemy(), spokes(case)) & board.empty();
    let due = [targets, threat]
        .into_iter()
        .find(|it| it.count_ones() == 1);
    let captures = case.moves.iter().filter(|turn| turn.is_capture());
    for step in captures.map(|turn| turn.step()).dedup() {
        if let Some(target) = step.target() {
            let mills = Vec::from_iter(mills_at(case, target, men_after(board.own(), step)));
            let forced = mills.iter().filter(|_| due == Some(target.bit()));
            facts.extend(forced.map(|&line| Fact::ForcedMill(line, target)));
            facts.extend((mills.len() > 1).then_some(Fact::DoubleMill(target)));
        }
    }
    if !can_take(case) {
        add_false_mills(case, &mut facts);
    }
    Vec::from_iter(HashSet::<Fact>::from_iter(facts))
}

fn add_false_mills(case: &Case, facts: &mut Vec<Fact>) {
    let own = case.board().own();
    let old_mills = lines(spokes(case)).filter(|line| line & !own == 0);
    facts.extend(old_mills.map(Fact::TemptingOldMill));
    for turn in &case.moves {
        if let Some((source, target)) = turn.source().zip(turn.target())
            && way(case, *turn) == Some(Way::Slide)
            && completions(own, spokes(case)) & target.bit() != 0
        {
            facts.push(Fact::TemptingShift(source, target));
        }
    }
    // Long lists of rows are costly, and positions early in a game have enough of them.
    if case.board().own_hand() > 0 {
        for [first, second] in points(own).array_combinations() {
            let row = |third: Point| Fact::TemptingRow(first.bit() | second.bit() | third.bit());
            facts.extend(points(case.position().free()).map(row));
        }
    }
}

pub(super) fn of_victims(case: &Case) -> Vec<Fact> {
    let (enemy, mut facts) = (case.board().enemy(), Vec::new());
    match (enemy & !in_mills(enemy, spokes(case))).count_ones() {
        _ if !can_take(case) => {}
        0 => facts.push(Fact::AllInMills(
            case.moves.iter().all(|it| it.is_capture()),
        )),
        1 => {
            let mills = lines(spokes(case)).filter(|line| line & !enemy == 0);
            facts.extend(mills.map(Fact::TemptingMenInMill));
            facts.push(Fact::OneLooseMan(enemy.count_ones()));
            let is_double = |turn: &Move| {
                let men = men_after(case.board().own(), *turn);
                turn.target()
                    .is_some_and(|it| mills_at(case, it, men).count() > 1)
            };
            let mut captures = case.moves.iter().filter(|it| it.is_capture());
            facts.extend(captures.all(is_double).then_some(Fact::TemptingDoubleMill));
        }
        _ => {}
    }
    if let Some((before, turn)) = case.last_move().filter(|it| it.1.is_capture()) {
        let men = before.board().enemy();
        let told = |it: Point| Fact::ToldVictim(it, in_mills(men, spokes(case)) & it.bit() != 0);
        facts.extend(turn.captures().map(told));
        facts.extend(way(case, turn).map(|way| Fact::ToldCapture(way, men.count_ones())));
    }
    facts
}

pub(super) fn of_hands(case: &Case) -> Vec<Fact> {
    let (board, side) = (case.board(), case.position().side_to_move());
    let hands = Fact::Hands(board.own_hand(), board.enemy_hand(), side, case.is_set_up());
    let men = Fact::MenBesideHand(board.own().count_ones());
    let men = Some(men).filter(|_| board.own_hand() > 0);
    let room = neighbours(board.own(), spokes(case)) & board.empty();
    let is_trapped = board.own_hand() == 1
        && room.count_ones() == 1
        && (case.moves.iter()).all(|&it| it.source().is_none() && case.loses_by(it));
    let slide = is_trapped.then_some(Fact::TemptingSlideWithHand);
    men.into_iter().chain([hands]).chain(slide).collect()
}

/// For a game that is over.
pub(super) fn of_ends(case: &Case) -> Vec<Fact> {
    let (board, side) = (case.board(), case.position().side_to_move());
    if board.own_men() < case.rules().regional.fewest_men.into() {
        // An engine may well refuse to set up a side that has lost.
        let told = case.last_move();
        return Vec::from_iter(told.map(|_| Fact::TooFewMen(board.enemy_men(), side)));
    }
    let from = |source| points(board.empty()).map(move |target| Fact::Blocked(source, target));
    let pairs = points(board.own()).flat_map(from);
    pairs.chain([Fact::BlockedWith(board.own_men())]).collect()
}
