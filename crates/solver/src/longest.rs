//! Finds the longest wins, of which the headers have only the lengths.
//!
//! The files hold the plies of losses alone. So a win in 41 plies is looked for one move before
//! each loss in 40.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use mylly_engine::tables::{Axes, Classes, NOT_LOST, Prober, TableError, TableId, TableSet};
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, Move, Node, Value};
use rayon::prelude::*;

use crate::stats::stats;
use crate::store::read_cube;

/// What the plies of a win count up to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// The end of the game, with no draws by rule.
    End,
    /// The next capture, or the end, under the quiet limit of the tables.
    Capture,
}

/// The longest win of one material balance, with all men placed.
pub struct LongWin {
    /// The winner is to move.
    pub board: Board,
    pub plies: u32,
    /// The winner hurries, and the loser delays. Passes are left out.
    pub line: Vec<Move>,
}

/// The longest win of each of the `count` balances that have the longest ones, in that order.
pub fn longest_wins(
    tables: &Arc<TableSet>,
    metric: Metric,
    count: usize,
) -> Result<Vec<LongWin>, TableError> {
    let lengths = stats(tables)?.balances.into_iter().map(|it| {
        let plies = match metric {
            Metric::End => it.longest_win,
            Metric::Capture => it.longest_capture.unwrap_or(0),
        };
        (plies, [it.mover, it.opponent])
    });
    let longest = (lengths.filter(|&(plies, _)| plies > 0)).sorted_by_key(|it| Reverse(it.0));
    let win = |(plies, men)| {
        let hunt = Hunt {
            tables,
            metric,
            men,
            plies,
        };
        let board = hunt.find()?;
        let line = metric.line(&mut Prober::of(tables), board.into())?;
        Ok(LongWin { board, plies, line })
    };
    longest.take(count).map(win).collect()
}

impl Metric {
    fn plies_of_win(self, prober: &mut Prober, node: Node) -> Result<Option<u32>, TableError> {
        Ok(match self {
            _ if !prober.is_won(node)? => None,
            Self::End => prober.value(node)?.and_then(Value::plies),
            Self::Capture => prober.win_distance(node)?,
        })
    }

    /// The greater, the better `turn` is for the mover.
    fn rank(
        self,
        prober: &mut Prober,
        node: Node,
        turn: Move,
    ) -> Result<Option<Value>, TableError> {
        Ok(match self {
            Self::End => prober.move_value(node, turn)?,
            Self::Capture => Some(match prober.move_distance(node, turn)? {
                Some(it) if it.mover_wins => Value::Win(Some(it.plies)),
                Some(it) => Value::Loss(Some(it.plies)),
                None => Value::Draw,
            }),
        })
    }

    fn line(self, prober: &mut Prober, mut node: Node) -> Result<Vec<Move>, TableError> {
        let mut line: Vec<Move> = Vec::new();
        while !prober.rules.has_lost(node) {
            let moves = prober.moves(node).into_iter();
            let ranked = moves.map(|turn| Ok((self.rank(prober, node, turn)?, turn)));
            let best = ranked.process_results(|moves| moves.max_by_key(|it| it.0))?;
            // Damaged values could lead round in circles.
            let best = best.filter(|_| line.len() < 2 * usize::from(NOT_LOST));
            let (_, turn) = best.ok_or_else(|| prober.contradiction(node))?;
            line.push(turn);
            node = prober.play(node, turn);
            if self == Self::Capture && turn.is_capture() {
                break;
            }
        }
        line.retain(|&turn| turn != Move::PASS);
        Ok(line)
    }
}

/// The search for a win of so many plies, with so many men of the winner and of the loser.
struct Hunt<'a> {
    tables: &'a Arc<TableSet>,
    metric: Metric,
    men: [u32; 2],
    plies: u32,
}

impl Hunt<'_> {
    /// The first such board in the order of the files, so that threads do not matter.
    fn find(&self) -> Result<Board, TableError> {
        let ([winners, losers], index) = (self.men, self.tables.index());
        let (id, byte) = match self.metric {
            Metric::End => (TableId::losses(winners), self.plies / 2),
            Metric::Capture => (
                TableId::losses(winners).under(index.quiet_limit),
                self.plies - 1,
            ),
        };
        // A slide takes two men at most, and a capture restarts the distance.
        let taken = if self.metric == Metric::End { 2 } else { 0 };
        let left = (losers - taken).max(index.rules.fewest_men.into())..=losers;
        let sized = |cell: &u32| match self.plies {
            1 => cell.count_ones() == losers,
            _ => left.contains(&cell.count_ones()),
        };
        let cells = Vec::from_iter((0..1 << (24 - winners)).filter(sized));
        let table = self.tables.table(id)?;
        let room = || (Prober::of(self.tables), vec![0; 1 << (24 - winners)]);
        let owners = Classes::of(winners).sets().par_iter().enumerate();
        let found =
            owners
                .by_exponential_blocks()
                .map_init(room, |(prober, cube), (class, &owner)| {
                    let axes = Axes::around(owner, index.rules.classic.spokes());
                    let board = |&cell: &u32| Board::new(owner, axes.set(cell), 0, 0);
                    // The loss after a win in one ply may have too few men to be stored.
                    if self.plies == 1 {
                        return self.first_win(prober, cells.iter().map(board));
                    }
                    read_cube(table, class, cube)?;
                    let lost = cells
                        .iter()
                        .filter(|&&cell| u32::from(cube[cell as usize]) == byte);
                    self.first_win(prober, lost.map(board).flat_map(|it| before(it, losers)))
                });
        let found = found.find_map_first(Result::transpose);
        found.unwrap_or_else(|| Err(table.damaged("it contradicts the other files")))
    }

    fn first_win(
        &self,
        prober: &mut Prober,
        boards: impl Iterator<Item = Board>,
    ) -> Result<Option<Board>, TableError> {
        for board in boards {
            if self.metric.plies_of_win(prober, board.into())? == Some(self.plies) {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }
}

/// Every board with so many `enemies` from which a move or a pass might leave the men of `after`.
fn before(after: Board, enemies: u32) -> impl Iterator<Item = Board> {
    let (own, empty) = (after.own(), after.empty());
    let taken = (enemies - after.enemy().count_ones()) as usize;
    let victims = ones(empty).map(|point| 1 << point).combinations(taken);
    victims.flat_map(move |victims| {
        let enemy = after.enemy() | victims.iter().sum::<u32>();
        let steps = iproduct!(ones(own), ones(empty & !enemy).collect_vec());
        let owns = steps.map(move |(to, from)| own ^ 1 << to ^ 1 << from);
        owns.chain([own])
            .map(move |own| Board::new(own, enemy, 0, 0))
    })
}
