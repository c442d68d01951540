//! A solver that takes one position at a time, with the ordinary move generator. It shares no
//! code with the real one, and manages four men a side.

use std::collections::HashMap;

use itertools::iproduct;
use mylly_engine::tables::Distance;
use mylly_rules::{Board, Classic, PointSet, Symmetry, Value};
use rayon::prelude::*;

/// The plies to the end: odd if the mover wins, even if he loses. Under a quiet limit it is twice
/// the plies to the next capture or placement, and one more if he wins.
type Plies = u8;
const UNDECIDED: Plies = u8::MAX;

/// The men on the board and in hand, the mover's first.
type Balance = [u32; 4];

fn balance(board: Board) -> Balance {
    [
        board.own().count_ones(),
        board.enemy().count_ones(),
        board.own_hand(),
        board.enemy_hand(),
    ]
}

pub(super) struct Plain {
    rules: Classic,
    /// 0 for none.
    quiet_limit: u8,
    /// All sets of each size, and those that are the least of their images.
    sets: Vec<Vec<PointSet>>,
    least_sets: Vec<Vec<PointSet>>,
    /// The place of each set in `sets`.
    ranks: Vec<u16>,
    /// By size and rank: the place of a set's least image in `least_sets`, and the way there.
    classes: Vec<Vec<(usize, Symmetry)>>,
    /// Where the positions of each balance begin. Position 0 stands for all with two men.
    starts: HashMap<Balance, usize>,
    plies: Vec<Plies>,
}

impl Plain {
    pub(super) fn solve(rules: Classic, men: u32, placing: bool, quiet_limit: u8) -> Self {
        let mut plain = Self {
            quiet_limit,
            ..Self::new(rules, men)
        };
        let hands = |total| 0..=if placing { total } else { 0 };
        let sides = (3..=men).flat_map(|total| hands(total).map(move |hand| [total - hand, hand]));
        let mut balances: Vec<Balance> = iproduct!(sides.clone(), sides)
            .map(|([own, own_hand], [enemy, enemy_hand])| [own, enemy, own_hand, enemy_hand])
            .filter(|it| rules.slide_while_placing || it[2].wrapping_sub(it[3]) <= 1)
            .collect();
        // A placement lowers the first sum, and a capture the second.
        balances.sort_by_key(|it| (it[2] + it[3], it[0] + it[1]));
        for balance @ [own, enemy, own_hand, enemy_hand] in balances {
            // Where men slide, each of these two leads to the other.
            let mut pair = vec![balance, [enemy, own, enemy_hand, own_hand]];
            pair.dedup();
            pair.truncate(if own_hand == 0 || rules.slide_while_placing {
                2
            } else {
                1
            });
            if !plain.starts.contains_key(&balance) {
                plain.solve_together(&pair);
            }
        }
        plain
    }

    fn new(rules: Classic, men: u32) -> Self {
        let (mut sets, mut ranks) = (vec![vec![0u32]], vec![0; 1 << 24]);
        for size in 0..men as usize {
            let grow =
                |&set: &PointSet| (32 - set.leading_zeros()..24).map(move |point| set | 1 << point);
            sets.push(sets[size].iter().flat_map(grow).collect());
        }
        let (mut least_sets, mut classes) = (Vec::new(), Vec::new());
        let to_least = |set| {
            Symmetry::all()
                .min_by_key(|symmetry| symmetry.apply(set))
                .unwrap()
        };
        for sets in &sets {
            (0..)
                .zip(sets)
                .for_each(|(rank, &set)| ranks[set as usize] = rank);
            let mut least: Vec<_> = sets.iter().map(|&set| to_least(set).apply(set)).collect();
            least.sort();
            least.dedup();
            let class = |&set| {
                (
                    least.binary_search(&to_least(set).apply(set)).unwrap(),
                    to_least(set),
                )
            };
            classes.push(sets.iter().map(class).collect());
            least_sets.push(least);
        }
        Self {
            rules,
            quiet_limit: 0,
            sets,
            least_sets,
            ranks,
            classes,
            starts: HashMap::new(),
            plies: vec![0],
        }
    }

    /// The board of each position of a balance, or `None` where two men would share a point.
    fn boards(&self, [own, enemy, own_hand, enemy_hand]: Balance) -> Vec<Option<Board>> {
        let against = |&own: &PointSet| {
            let board = move |&enemy: &PointSet| {
                (own & enemy == 0).then(|| Board::new(own, enemy, own_hand, enemy_hand))
            };
            self.sets[enemy as usize].iter().map(board)
        };
        self.least_sets[own as usize]
            .iter()
            .flat_map(against)
            .collect()
    }

    fn successors(&self, board: Board) -> Vec<u32> {
        let mut numbers = Vec::with_capacity(board.count_moves(&self.rules) as usize);
        let mut start = None;
        board.for_each_move(&self.rules, |turn| {
            let after = board.play(turn, &self.rules);
            if after.own_men() < 3 {
                return numbers.push(0);
            }
            let balance = balance(after);
            start.take_if(|(known, _)| *known != balance);
            let start = start
                .get_or_insert_with(|| (balance, self.starts[&balance]))
                .1;
            let rank = |set: PointSet| usize::from(self.ranks[set as usize]);
            let (class, symmetry) = self.classes[balance[0] as usize][rank(after.own())];
            let enemies = self.sets[balance[1] as usize].len();
            numbers.push((start + class * enemies + rank(symmetry.apply(after.enemy()))) as u32);
        });
        numbers
    }

    fn solve_together(&mut self, balances: &[Balance]) {
        let (first, mut boards) = (self.plies.len(), Vec::new());
        for &balance in balances {
            self.starts.insert(balance, first + boards.len());
            boards.extend(self.boards(balance));
        }
        self.plies.resize(first + boards.len(), UNDECIDED);
        let numbered = boards.par_iter().enumerate();
        let mut open: Vec<_> = numbered
            .filter_map(|(place, &board)| Some((first + place, self.successors(board?))))
            .collect();
        if self.quiet_limit > 0 {
            return self.count_to_capture(first, open);
        }
        // A position's value is what its successors say so far. It is final once nothing faster
        // can turn up, so the fastest are settled first.
        // With men in hand the plies do not matter.
        let is_placed = balances[0][2] + balances[0][3] == 0;
        loop {
            let guesses: Vec<_> = open
                .par_iter()
                .map(|(_, successors)| self.follows_from(successors))
                .collect();
            let Some(&fastest) = guesses.iter().min().filter(|&&plies| plies != UNDECIDED) else {
                return;
            };
            for ((number, _), plies) in open.iter().zip(guesses) {
                if plies == fastest || !is_placed {
                    self.plies[*number] = plies;
                }
            }
            open.retain(|(number, _)| self.plies[*number] == UNDECIDED);
        }
    }

    /// Decides the `open` positions one ply at a time. A move is quiet if it stays among the
    /// positions from `first` on.
    fn count_to_capture(&mut self, first: usize, mut open: Vec<(usize, Vec<u32>)>) {
        for plies in 0..=self.quiet_limit {
            // Whether the move's result is known within `plies`, and then whether it wins.
            let wins = |&number: &u32| {
                let code = Some(self.plies[number as usize]).filter(|&it| it != UNDECIDED)?;
                let needed = if number as usize >= first {
                    code / 2 + 1
                } else {
                    1
                };
                (needed <= plies).then_some(code.is_multiple_of(2))
            };
            let decide = |(number, successors): &(usize, Vec<u32>)| {
                let is_won = successors.iter().any(|it| wins(it) == Some(true));
                let is_lost = || successors.iter().all(|it| wins(it).is_some());
                (is_won || is_lost()).then_some((*number, 2 * plies + u8::from(is_won)))
            };
            let decided: Vec<_> = open.par_iter().filter_map(decide).collect();
            if decided.is_empty() && plies > 0 {
                return;
            }
            decided
                .into_iter()
                .for_each(|(number, code)| self.plies[number] = code);
            open.retain(|(number, _)| self.plies[*number] == UNDECIDED);
        }
    }

    /// Like [`Self::values`], under a quiet limit.
    pub(super) fn distances(&self) -> impl Iterator<Item = Vec<(Board, Option<Distance>)>> {
        let distance = |&code: &Plies| {
            (code != UNDECIDED).then_some(Distance {
                mover_wins: code % 2 == 1,
                plies: u32::from(code / 2),
            })
        };
        self.starts.iter().map(move |(&balance, &start)| {
            let pairs = self
                .boards(balance)
                .into_iter()
                .zip(self.plies[start..].iter().map(distance));
            pairs
                .filter_map(|(board, distance)| Some((board?, distance)))
                .collect()
        })
    }

    fn follows_from(&self, successors: &[u32]) -> Plies {
        let (mut fastest_loss, mut slowest) = (UNDECIDED, None);
        for &number in successors {
            let plies = self.plies[number as usize];
            if plies.is_multiple_of(2) {
                fastest_loss = fastest_loss.min(plies);
            }
            slowest = slowest.max(Some(plies));
        }
        match (fastest_loss, slowest) {
            (_, None) => 0,
            (UNDECIDED, Some(slowest)) => slowest.saturating_add(1),
            (plies, _) => plies + 1,
        }
    }

    /// Every position, one balance at a time, with its value as the tables should give it.
    pub(super) fn values(&self) -> impl Iterator<Item = Vec<(Board, Value)>> {
        self.starts.iter().map(|(&balance, &start)| {
            let shown = |plies: Plies| (balance[2] + balance[3] == 0).then_some(u32::from(plies));
            let value = |&plies| match plies {
                UNDECIDED => Value::Draw,
                _ if plies % 2 == 1 => Value::Win(shown(plies)),
                _ => Value::Loss(shown(plies)),
            };
            let pairs = self
                .boards(balance)
                .into_iter()
                .zip(self.plies[start..].iter().map(value));
            pairs
                .filter_map(|(board, value)| Some((board?, value)))
                .collect()
        })
    }
}
