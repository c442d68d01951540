//! Which positions the book holds, in what order, and how they are predicted.
//!
//! A *section* is one balance of men and hands. Within it, each class of the mover's men has its
//! enemy sets in the order of their cells, cut into pages. A position costs a fraction of a bit.

use mylly_rules::geometry::{ALL, MIDPOINTS, Pairs, neighbours};
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, Classic, PointSet, Preset};

use crate::tables::axes::{Axes, subsets};
use crate::tables::classes::Classes;

/// A book holds the positions after up to this many placements. Each more makes it three or four
/// times as large. `lasker` stops sooner, since its uneven hands multiply the positions.
fn last_ply(preset: Preset) -> u32 {
    match preset.rules.classic.slide_while_placing {
        true => 7,
        false => 9,
    }
}

const PAGE_CELLS: u64 = 1024;

const GROUPS: usize = 8;
/// The group whose bytes are the plies of losses, and that of their leads.
const PLIES: usize = 6;
const LEADS: usize = 7;
const FEATURES: usize = 3 * 3 * 4 * 3 * 5;
const HISTORIES: usize = 4;
pub const CONTEXTS: usize = GROUPS * FEATURES * HISTORIES;

/// What a byte says of the side to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    /// It is 1 if he wins.
    Win,
    /// It is 1 plus half the plies in which he loses, and 0 if he does not.
    Loss,
    /// By how many plies the distance of that loss is shorter, or [`CURSED`](super::CURSED).
    Lead,
}

#[derive(Clone, Copy)]
pub struct Section {
    /// The men on the board, then in hand, the mover's first.
    balance: [u32; 4],
    rules: Classic,
    /// Sections of one group share their contexts.
    group: usize,
    pages_per_class: usize,
    pub(crate) first_page: usize,
}

/// The opening, with at most one man of each side taken. `standard` has many men against three
/// too, and last four to move against six, whose long blockades the search cannot see through.
pub fn sections(preset: Preset) -> Vec<Section> {
    let (rules, men, last_ply) = (
        preset.rules.classic,
        u32::from(preset.rules.classic.men),
        last_ply(preset),
    );
    let mut placed = Vec::from_iter((0..=last_ply).map(|ply| (ply / 2, ply.div_ceil(2))));
    if rules.slide_while_placing {
        let most = last_ply.div_ceil(2);
        let uneven = itertools::iproduct!(1..=most, 1..=most);
        placed.extend(
            uneven.filter(|&(own, enemy)| own + enemy <= last_ply && enemy.wrapping_sub(own) > 1),
        );
    }
    let mut balances = Vec::new();
    for (own, enemy) in placed {
        for [own_lost, enemy_lost] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            // A capture takes three placements.
            if 3 * own_lost <= enemy && 3 * enemy_lost <= own {
                let group = match (own_lost, enemy_lost) {
                    (0, 0) => (last_ply - own - enemy).min(2) as usize,
                    (0, _) => 3,
                    _ => 4,
                };
                balances.push((
                    [own - own_lost, enemy - enemy_lost, men - own, men - enemy],
                    group,
                ));
            }
        }
    }
    if preset == Preset::STANDARD {
        balances.extend((6..=men).map(|men| ([men, 3, 0, 0], 5)));
        balances.push(([4, 6, 0, 0], PLIES));
    }
    let mut next_page = 0;
    let section = |(balance, group): ([u32; 4], usize)| {
        let pages_per_class = subsets(24 - balance[0], balance[1]).div_ceil(PAGE_CELLS) as usize;
        let section = Section {
            balance,
            rules,
            group,
            pages_per_class,
            first_page: next_page,
        };
        next_page += section.pages();
        section
    };
    balances.into_iter().map(section).collect()
}

impl Section {
    pub fn pages(&self) -> usize {
        Classes::count(self.balance[0]) * self.pages_per_class
    }

    /// Whether it has losses and their leads, and not wins.
    pub fn has_plies(&self) -> bool {
        self.group == PLIES
    }

    pub fn holds(&self, board: Board) -> bool {
        let men = [board.own().count_ones(), board.enemy().count_ones()];
        self.balance == [men[0], men[1], board.own_hand(), board.enemy_hand()]
            && self.is_stored(board)
    }

    /// In the opening, a side has a mill just if it has taken a man. The rare exceptions, after a
    /// capture from a mill, are not stored.
    #[inline(always)]
    fn is_stored(&self, board: Board) -> bool {
        let [own, enemy, own_hand, enemy_hand] = self.balance;
        let men = self.rules.men.into();
        let mills = Pairs::of(board.both(), self.rules.spokes()).any() & board.both();
        own_hand == 0
            || [mills as u32 != 0, mills >> 32 != 0]
                == [enemy + enemy_hand < men, own + own_hand < men]
    }

    /// The page of a board that the section holds, and its place there.
    pub fn locate(&self, board: Board) -> (usize, usize) {
        let (class, least, symmetry) = Classes::locate(board.own());
        let cell = Axes::around(least, self.rules.spokes()).cell(symmetry.apply(board.enemy()));
        let rank = rank_of_cell(cell);
        (
            class * self.pages_per_class + (rank / PAGE_CELLS) as usize,
            (rank % PAGE_CELLS) as usize,
        )
    }

    /// Asks `byte_of` about each stored board of a page, with its context. Returns the answers,
    /// with 0 in the places of the other boards. Any leads follow them, in the same order.
    #[inline(always)]
    pub fn walk(&self, page: usize, mut byte_of: impl FnMut(Board, Fact, usize) -> u8) -> Vec<u8> {
        let [own, enemy, own_hand, enemy_hand] = self.balance;
        let owner = Classes::of(own).sets()[page / self.pages_per_class];
        let axes = Axes::around(owner, self.rules.spokes());
        let first = (page % self.pages_per_class) as u64 * PAGE_CELLS;
        let len = PAGE_CELLS.min(subsets(24 - own, enemy) - first);
        let (mut cell, len) = (cell_of_rank(first, enemy), len as usize);
        let mut answers = vec![0; len << u32::from(self.has_plies())];
        let (mut history, mut last_loss, mut last_lead) = (0, 0, 0);
        for place in 0..len {
            let board = Board::new(owner, axes.set(cell), own_hand, enemy_hand);
            if self.is_stored(board) {
                let (fact, features) = match self.has_plies() {
                    true => (Fact::Loss, blockade_features(board, last_loss)),
                    false => (Fact::Win, features(board, self.rules.spokes())),
                };
                let context = (self.group * FEATURES + features) * HISTORIES + history;
                let answer = byte_of(board, fact, context);
                (answers[place], history) =
                    (answer, (2 * history + usize::from(answer != 0)) % HISTORIES);
                if fact == Fact::Loss && answer != 0 {
                    let context = usize::from(answer.min(53)) * 40 + usize::from(last_lead).min(39);
                    (last_loss, last_lead) = (
                        answer,
                        byte_of(board, Fact::Lead, LEADS * FEATURES * HISTORIES + context),
                    );
                    answers[len + place] = last_lead;
                }
            }
            // The next greater number with as many set bits.
            let carried = cell + (cell & cell.wrapping_neg());
            cell = carried | ((cell ^ carried) >> 2).unbounded_shr(cell.trailing_zeros());
        }
        answers
    }
}

/// How many lesser numbers have as many set bits.
pub(crate) fn rank_of_cell(cell: u32) -> u64 {
    let men = (1..).zip(ones(cell));
    men.map(|(men, axis)| subsets(axis as u32, men)).sum()
}

fn cell_of_rank(mut rank: u64, men: u32) -> u32 {
    let mut cell = 0;
    for men in (1..=men).rev() {
        let axis = (0..24)
            .rfind(|&axis| subsets(axis, men) <= rank)
            .unwrap_or(0);
        rank -= subsets(axis, men);
        cell |= 1 << axis;
    }
    cell
}

/// The mover's room, both sides' pairs and the last loss, as a number below [`FEATURES`].
#[inline(always)]
fn blockade_features(board: Board, last_loss: u8) -> usize {
    let count = |set: u32, most: u32| (set & board.empty()).count_ones().min(most) as usize;
    let pairs = Pairs::of(board.both(), MIDPOINTS).any();
    let room = count(neighbours(board.own(), MIDPOINTS), 8);
    let threats = count(pairs as u32, 1) * 3 + count((pairs >> 32) as u32, 2);
    (room * 6 + threats) * 10 + usize::from(last_loss / 6).min(9)
}

/// The threats, the forks and the room of both sides, as a number below [`FEATURES`].
#[inline(always)]
fn features(board: Board, spokes: PointSet) -> usize {
    let men = board.both();
    let empty = u64::from(board.empty()) * (1 << 32 | 1);
    let lines = |set| {
        let pairs = Pairs::of(set, spokes);
        [pairs.around | pairs.ahead, pairs.behind | pairs.across]
    };
    let (full, open, bare) = (lines(men), lines(men | empty), lines(empty));
    let begun = |line: usize| empty & open[line] & !full[line] & !bare[line];
    let mut threats = empty & (full[0] | full[1]);
    if board.own_hand() == 0 {
        // The mover slides, so what counts for him is a mill at once.
        threats &= !u64::from(ALL) | Pairs::of(men, spokes).closed_by_slide(men, spokes);
    }
    let count = |sets: u64| [sets as u32, (sets >> 32) as u32].map(|set| set.count_ones() as usize);
    let (threats, forks) = (count(threats), count(begun(0) & begun(1)));
    let room = count(neighbours(men, spokes) & empty);
    let lead = if board.own_hand() == 0 {
        count(empty & (full[0] | full[1]))[0]
    } else {
        (room[0] + 5).saturating_sub(room[1]) / 2
    };
    let digits = [
        (threats[0], 3),
        (threats[1], 3),
        (forks[0], 4),
        (forks[1], 3),
        (lead, 5),
    ];
    digits.iter().fold(0, |number, &(digit, base)| {
        number * base + digit.min(base - 1)
    })
}
