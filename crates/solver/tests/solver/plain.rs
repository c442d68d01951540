//! A solver that takes one position at a time, and knows the rules only through [`Game`]. It shares
//! no code with the real one, and manages four men a side.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::iproduct;
use mylly_engine::tables::{Distance, Prober, TableSet};
use mylly_rules::{Board, Color, Game, PointSet, Position, Rules, Symmetry, Value};
use rayon::prelude::*;

/// The plies to the end: odd if the mover wins, even if he loses. Under a quiet limit it is twice
/// the plies to the next capture or placement, and one more if he wins.
type Plies = u8;
const UNDECIDED: Plies = u8::MAX;

/// These two numbers stand for all games that are over.
const LOST: u32 = 0;
const DRAWN: u32 = 1;
/// It is set in a successor's number if the same side moves there again.
const AGAIN: u32 = 1 << 31;

/// The men on the board and in hand, the mover's first, and his colour.
type Balance = ([u32; 4], Color);

/// The positions of a balance that go on, by number, each with its successors.
type Open = Vec<(usize, Vec<u32>)>;

struct Plain {
    rules: Rules,
    /// All sets of each size, and those that are the least of their images.
    sets: Vec<Vec<PointSet>>,
    least_sets: Vec<Vec<PointSet>>,
    /// The place of each set in `sets`.
    ranks: Vec<u16>,
    /// By size and rank: the place of a set's least image in `least_sets`, and the way there.
    classes: Vec<Vec<(usize, Symmetry)>>,
    /// Where the positions of each balance begin.
    starts: HashMap<Balance, usize>,
    /// For each quiet limit, 0 being none, the plies of every position.
    plies: Vec<(u8, Vec<Plies>)>,
}

/// Compares every position of `sets`, which differ only in their quiet limits. The values without
/// one are those of the first. Returns how many positions there were.
pub(super) fn compare_with_plain(mut rules: Rules, sets: &[&Arc<TableSet>]) -> usize {
    rules.draws.quiet_limit = 0;
    let men = sets[0].index().extent.placing;
    let limited = sets.iter().map(|set| (set.index().quiet_limit as u8, set));
    let sets = Vec::from_iter(
        [(0, &sets[0])]
            .into_iter()
            .chain(limited.filter(|it| it.0 > 0)),
    );
    let (mut plain, mut count) = (Plain::new(rules, men, sets.iter().map(|it| it.0)), 0);
    for balances in plain.order(men) {
        let (first, positions) = plain.solve_together(&balances);
        let numbered = Vec::from_iter(
            (first..)
                .zip(positions)
                .filter_map(|(at, it)| Some((at, it?))),
        );
        for ((limit, plies), (_, set)) in plain.plies.iter().zip(&sets) {
            numbered
                .par_chunks(numbered.len().div_ceil(2))
                .for_each(|positions| {
                    let mut prober = Prober::of(set).with_large_caches();
                    for (number, position) in positions {
                        compare(&mut prober, position, (*limit, plies[*number]));
                    }
                });
        }
        count += numbered.len();
    }
    count
}

fn compare(prober: &mut Prober, position: &Position, (limit, code): (u8, Plies)) {
    let (rules, mover_wins) = (prober.rules, code % 2 == 1);
    if limit > 0 {
        let plies = u32::from(code / 2);
        let distance = (code != UNDECIDED).then_some(Distance { mover_wins, plies });
        let found = prober.distance(position.into()).unwrap();
        assert_eq!(found, distance, "{rules} QuietLimit={limit}: {position}");
        return;
    }
    let plies = position.is_past_placing().then_some(u32::from(code));
    let value = match code {
        UNDECIDED => Value::Draw,
        _ if mover_wins => Value::Win(plies),
        _ => Value::Loss(plies),
    };
    assert_eq!(
        prober.value(position).unwrap(),
        Some(value),
        "{rules}: {position}"
    );
}

impl Plain {
    fn new(rules: Rules, men: u32, limits: impl Iterator<Item = u8>) -> Self {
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
            sets,
            least_sets,
            ranks,
            classes,
            starts: HashMap::new(),
            plies: limits.map(|limit| (limit, vec![0, UNDECIDED])).collect(),
        }
    }

    /// Colours matter only with men in hand. Unless Black may slide first, the hands tell all of them that does.
    fn balance(&self, men @ [.., own_hand, enemy_hand]: [u32; 4], side: Color) -> Balance {
        let side = match self.rules.classic.slide_while_placing {
            _ if own_hand + enemy_hand == 0 => Color::White,
            true if self.rules.get("BlackSlidesFirst").unwrap() == "false" => Color::White,
            _ => side,
        };
        (men, side)
    }

    /// The groups of balances that lead to each other, each after all those that it leads to.
    fn order(&self, men: u32) -> Vec<Vec<Balance>> {
        let totals = self.rules.regional.fewest_men.into()..=men;
        let sides = totals.flat_map(|total| (0..=total).map(move |hand| [total - hand, hand]));
        let slides = self.rules.classic.slide_while_placing;
        let mut groups = Vec::new();
        for ([own, own_hand], [enemy, enemy_hand], side) in
            iproduct!(sides.clone(), sides, Color::BOTH)
        {
            let mut group = vec![self.balance([own, enemy, own_hand, enemy_hand], side)];
            if slides || own_hand + enemy_hand == 0 {
                group.push(self.balance([enemy, own, enemy_hand, own_hand], !side));
            } else if own_hand != enemy_hand + u32::from(side == Color::Black) {
                continue;
            }
            group.sort_by_key(|&(men, side)| (men, side == Color::Black));
            group.dedup();
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        // A placement lowers the first sum, and a capture the second.
        groups.sort_by_key(|group| {
            let [own, enemy, own_hand, enemy_hand] = group[0].0;
            (own_hand + enemy_hand, own + enemy)
        });
        groups
    }

    /// The positions of a balance, with `None` where two men would share a point.
    fn positions(
        &self,
        ([own, enemy, own_hand, enemy_hand], side): Balance,
    ) -> Vec<Option<Position>> {
        let pairs = iproduct!(&self.least_sets[own as usize], &self.sets[enemy as usize]);
        let position = |(&own, &enemy): (&PointSet, &PointSet)| {
            (own & enemy == 0)
                .then(|| Position::from_board(Board::new(own, enemy, own_hand, enemy_hand), side))
        };
        pairs.map(position).collect()
    }

    /// The number of the game's position, as a successor of one in which `mover` was to move.
    fn number(&self, game: &Game, mover: Color, start: &mut Option<(Balance, usize)>) -> u32 {
        let (board, side) = (game.position().board(), game.position().side_to_move());
        match game.outcome().map(|outcome| outcome.winner()) {
            Some(None) => return DRAWN,
            Some(Some(winner)) => return if winner == mover { LOST } else { LOST | AGAIN },
            None => {}
        }
        let [own, enemy] = [board.own(), board.enemy()].map(PointSet::count_ones);
        let balance = self.balance([own, enemy, board.own_hand(), board.enemy_hand()], side);
        start.take_if(|(known, _)| *known != balance);
        let (_, start) = *start.get_or_insert_with(|| (balance, self.starts[&balance]));
        let rank = |set: PointSet| usize::from(self.ranks[set as usize]);
        let (class, symmetry) = self.classes[own as usize][rank(board.own())];
        let place = class * self.sets[enemy as usize].len() + rank(symmetry.apply(board.enemy()));
        (start + place) as u32 | if side == mover { AGAIN } else { 0 }
    }

    /// `None` if the game passes over the position, since its mover is blocked.
    fn successors(&self, position: Position) -> Option<Vec<u32>> {
        let (mut game, mover) = (
            Game::from_position(position, self.rules).unwrap(),
            position.side_to_move(),
        );
        if game.position().side_to_move() != mover {
            return None;
        } else if game.outcome().is_some_and(|it| it.winner().is_none()) {
            return Some(vec![DRAWN]);
        }
        let (moves, mut start) = (game.legal_moves(), None);
        let successor = |turn| {
            game.play(turn).unwrap();
            let number = self.number(&game, mover, &mut start);
            game.undo();
            number
        };
        Some(moves.into_iter().map(successor).collect())
    }

    /// Returns the first number of these balances, and their positions.
    fn solve_together(&mut self, balances: &[Balance]) -> (usize, Vec<Option<Position>>) {
        let (first, mut positions) = (self.plies[0].1.len(), Vec::new());
        for &balance in balances {
            self.starts.insert(balance, first + positions.len());
            positions.extend(self.positions(balance));
        }
        let open = positions
            .par_iter_mut()
            .enumerate()
            .filter_map(|(place, position)| {
                let successors = self.successors((*position)?);
                position.take_if(|_| successors.is_none());
                Some((first + place, successors?))
            });
        let (open, [.., own_hand, enemy_hand]): (Open, _) = (open.collect(), balances[0].0);
        for (limit, plies) in &mut self.plies {
            plies.resize(first + positions.len(), UNDECIDED);
            match *limit {
                0 => count_to_end(plies, &open, own_hand + enemy_hand == 0),
                limit => count_to_capture(plies, &open, (first, limit)),
            }
        }
        (first, positions)
    }
}

/// A position's value is what its successors say so far. It is final once nothing faster can turn
/// up, so the fastest are settled first. With men in hand the plies do not matter.
fn count_to_end(plies: &mut [Plies], open: &Open, is_placed: bool) {
    let mut open = Vec::from_iter(open);
    loop {
        let guesses: Vec<_> = open
            .par_iter()
            .map(|it| follows_from(plies, &it.1))
            .collect();
        let Some(&fastest) = guesses.iter().min().filter(|&&it| it != UNDECIDED) else {
            return;
        };
        for ((number, _), guess) in open.iter().zip(guesses) {
            if guess == fastest || !is_placed {
                plies[*number] = guess;
            }
        }
        open.retain(|(number, _)| plies[*number] == UNDECIDED);
    }
}

fn follows_from(plies: &[Plies], successors: &[u32]) -> Plies {
    let (mut fastest_loss, mut slowest) = (UNDECIDED, None);
    for &number in successors {
        // The enemy's pass counts as a ply.
        let plies = plies[(number & !AGAIN) as usize].saturating_add((number >= AGAIN).into());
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

/// Decides the `open` positions one ply at a time. A move is quiet if it stays among the positions
/// from `first` on.
fn count_to_capture(codes: &mut [Plies], open: &Open, (first, limit): (usize, u8)) {
    let mut open = Vec::from_iter(open);
    for plies in 0..=limit {
        // Whether the move's result is known within `plies`, and then whether it wins.
        let wins = |&successor: &u32| {
            let number = (successor & !AGAIN) as usize;
            let code = Some(codes[number]).filter(|&it| it != UNDECIDED)?;
            let needed = if number >= first { code / 2 + 1 } else { 1 };
            (needed <= plies).then_some(code.is_multiple_of(2) != (successor >= AGAIN))
        };
        let decide = |&(number, successors): &&(usize, Vec<u32>)| {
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
            .for_each(|(number, code)| codes[number] = code);
        open.retain(|(number, _)| codes[*number] == UNDECIDED);
    }
}
