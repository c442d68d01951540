//! A second referee, written from the rule sheet with names and lists. It shares nothing with the crate.

use std::collections::BTreeSet;
use std::sync::LazyLock;

/// A place in [`RANKS`]. Comparing names would take most of the tests' time.
type Point = usize;

const RANKS: &str = "a7 d7 g7/b6 d6 f6/c5 d5 e5/a4 b4 c4 e4 f4 g4/c3 d3 e3/b2 d2 f2/a1 d1 g1";
#[rustfmt::skip]
const NAMED_LINES: [[&str; 3]; 20] = [
    ["a7", "d7", "g7"], ["b6", "d6", "f6"], ["c5", "d5", "e5"], ["a4", "b4", "c4"],
    ["e4", "f4", "g4"], ["c3", "d3", "e3"], ["b2", "d2", "f2"], ["a1", "d1", "g1"],
    ["a7", "a4", "a1"], ["b6", "b4", "b2"], ["c5", "c4", "c3"], ["d7", "d6", "d5"],
    ["d3", "d2", "d1"], ["e5", "e4", "e3"], ["f6", "f4", "f2"], ["g7", "g4", "g1"],
    ["a7", "b6", "c5"], ["g7", "f6", "e5"], ["a1", "b2", "c3"], ["g1", "f2", "e3"],
];

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| RANKS.split([' ', '/']).collect());
static LINES: LazyLock<[[Point; 3]; 20]> = LazyLock::new(|| NAMED_LINES.map(|it| it.map(point)));

fn point(name: &str) -> Point {
    NAMES.iter().position(|&it| it == name).unwrap()
}

/// Each field is the value of the option of that name.
#[derive(Clone, Debug)]
pub struct Switches {
    pub men: usize,
    pub diagonals: bool,
    pub flying: bool,
    pub fly_while_placing: bool,
    pub slide_while_placing: bool,
    pub take_from_mills: &'static str,
    pub capture_per_mill: bool,
    pub full_board: &'static str,
    pub quiet_limit: usize,
    pub endgame_quiet_limit: usize,
    pub quiet_limit_first: bool,
    pub repetition: bool,
    pub repetition_counts: &'static str,
}

impl Switches {
    pub fn preset(name: &str) -> Self {
        let twelve = ["morabaraba", "twelve"].contains(&name);
        Self {
            men: if twelve {
                12
            } else {
                9 + usize::from(name == "lasker")
            },
            diagonals: twelve,
            flying: name != "noflying",
            fly_while_placing: true,
            slide_while_placing: name == "lasker",
            take_from_mills: if name == "mylly" { "never" } else { "when-all" },
            capture_per_mill: false,
            full_board: if name == "morabaraba" { "draw" } else { "loss" },
            quiet_limit: 100,
            endgame_quiet_limit: 0,
            quiet_limit_first: false,
            repetition: true,
            repetition_counts: "all",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub from: Option<Point>,
    pub to: Point,
    pub takes: Vec<Point>,
}

impl Turn {
    pub fn text(&self) -> String {
        let from = self.from.map(|from| format!("{}-", NAMES[from]));
        let step = from.unwrap_or_default() + NAMES[self.to];
        self.takes
            .iter()
            .fold(step, |it, &man| it + "x" + NAMES[man])
    }
}

/// The owner of each man: 0 for White, 1 for Black.
type Men = [Option<usize>; 24];

pub struct Referee {
    rules: Switches,
    men: Men,
    hands: [usize; 2],
    plies: usize,
    quiet: usize,
    counted: Vec<(Men, [usize; 2], usize)>,
}

impl Referee {
    pub fn new(rules: Switches) -> Self {
        let hands = [rules.men; 2];
        let mut referee = Self {
            rules,
            men: [None; 24],
            hands,
            plies: 0,
            quiet: 0,
            counted: Vec::new(),
        };
        referee.set_up_afresh();
        referee
    }

    /// Forgets the history, as if the position had just been set up.
    pub fn set_up_afresh(&mut self) {
        self.counted.clear();
        if self.rules.repetition_counts == "all" {
            self.counted.push(self.state());
        }
    }

    fn state(&self) -> (Men, [usize; 2], usize) {
        (self.men, self.hands, self.plies % 2)
    }

    fn lines(&self) -> &[[Point; 3]] {
        &LINES[..if self.rules.diagonals { 20 } else { 16 }]
    }

    fn are_neighbours(&self, one: Point, other: Point) -> bool {
        self.lines().iter().any(|&[a, middle, b]| {
            middle == one && (a == other || b == other) || middle == other && (a == one || b == one)
        })
    }

    fn mills(&self, men: &Men, point: Point) -> usize {
        let is_mill = |line: &&[Point; 3]| {
            let [a, b, c] = **line;
            (a == point || b == point || c == point) && men[a] == men[b] && men[b] == men[c]
        };
        self.lines().iter().filter(is_mill).count()
    }

    fn men_of(men: &Men, side: usize) -> Vec<Point> {
        (0..24).filter(|&point| men[point] == Some(side)).collect()
    }

    fn total(&self, men: &Men, side: usize) -> usize {
        Self::men_of(men, side).len() + self.hands[side]
    }

    /// Adds every way to take `owed` more men, each set once and in its first order.
    fn take(&self, men: &Men, turn: Turn, owed: usize, turns: &mut Vec<Turn>) {
        if owed == 0 && turn.takes.len() < 2 {
            return turns.push(turn);
        }
        let enemy = 1 - self.plies % 2;
        let all = Self::men_of(men, enemy);
        let loose: Vec<_> = all
            .iter()
            .copied()
            .filter(|&man| self.mills(men, man) == 0)
            .collect();
        let victims = match self.rules.take_from_mills {
            "always" => all,
            "when-all" if loose.is_empty() => all,
            _ => loose,
        };
        if owed == 0 || victims.is_empty() || self.total(men, enemy) < 3 {
            let key = |turn: &Turn| (turn.from, turn.to, BTreeSet::from_iter(turn.takes.clone()));
            if turn.takes.len() < 2 || turns.iter().all(|known| key(known) != key(&turn)) {
                turns.push(turn);
            }
            return;
        }
        for victim in victims {
            let (mut men, mut turn) = (*men, turn.clone());
            men[victim] = None;
            turn.takes.push(victim);
            self.take(&men, turn, owed - 1, turns);
        }
    }

    /// The moves that the men allow, whether or not the game is over.
    pub fn turns(&self) -> Vec<Turn> {
        let (side, rules) = (self.plies % 2, &self.rules);
        let placing = self.hands[side] > 0;
        let flies = rules.flying
            && self.total(&self.men, side) == 3
            && (!placing || rules.fly_while_placing);
        let mut sources = if placing { vec![None] } else { Vec::new() };
        if !placing || rules.slide_while_placing {
            sources.extend(Self::men_of(&self.men, side).into_iter().map(Some));
        }
        let mut turns = Vec::new();
        for from in sources {
            for to in (0..24).filter(|&point| self.men[point].is_none()) {
                if from.is_none_or(|from| flies || self.are_neighbours(from, to)) {
                    let mut men = self.men;
                    men[from.unwrap_or(to)] = None;
                    men[to] = Some(side);
                    let owed = self
                        .mills(&men, to)
                        .min(if rules.capture_per_mill { 3 } else { 1 });
                    self.take(
                        &men,
                        Turn {
                            from,
                            to,
                            takes: Vec::new(),
                        },
                        owed,
                        &mut turns,
                    );
                }
            }
        }
        turns
    }

    pub fn play(&mut self, turn: &Turn) {
        let side = self.plies % 2;
        self.hands[side] -= usize::from(turn.from.is_none());
        for &point in turn.from.iter().chain(&turn.takes) {
            self.men[point] = None;
        }
        self.men[turn.to] = Some(side);
        self.plies += 1;
        self.quiet = if turn.from.is_some() && turn.takes.is_empty() {
            self.quiet + 1
        } else {
            0
        };
        if self.quiet > 0 || self.rules.repetition_counts != "after-quiet-moves" {
            self.counted.push(self.state());
        }
    }

    pub fn status(&self) -> String {
        let (side, rules, now) = (self.plies % 2, &self.rules, self.state());
        let other = ["black", "white"][side];
        let reached = |limit| limit > 0 && self.quiet >= limit;
        let is_endgame = (0..2).any(|side| Self::men_of(&self.men, side).len() == 3);
        let quiet = reached(rules.quiet_limit) || is_endgame && reached(rules.endgame_quiet_limit);
        if self.total(&self.men, side) < 3 {
            format!("{other} two-men")
        } else if !self.men.contains(&None) && rules.full_board == "draw" {
            "draw full-board".into()
        } else if self.turns().is_empty() && !(quiet && rules.quiet_limit_first) {
            format!("{other} blocked")
        } else if rules.repetition
            && self.counted.iter().filter(|&state| *state == now).count() >= 3
        {
            "draw repetition".into()
        } else if quiet {
            "draw quiet-limit".into()
        } else {
            "ongoing".into()
        }
    }

    pub fn fen(&self) -> String {
        let letter = |name| self.men[point(name)].map_or('.', |side| ['W', 'B'][side]);
        let ranks: Vec<String> = RANKS
            .split('/')
            .map(|rank| rank.split(' ').map(letter).collect())
            .collect();
        let (side, [white, black]) = (["w", "b"][self.plies % 2], self.hands);
        format!(
            "{} {side} {white} {black} {} {}",
            ranks.join("/"),
            self.quiet,
            self.plies / 2 + 1
        )
    }
}
