//! Checks the files, and their values against the ordinary move generator. It shares no code with
//! the solver's passes. If every value follows from those of its successors, all are right.

use std::path::PathBuf;
use std::sync::Arc;

use mylly_engine::tables::{
    Axes, Classes, Prober, Table, TableError, TableId, TableKind, TableSet,
};
use mylly_rules::geometry::ALL;
use mylly_rules::util::bits::ones;
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Mix, Move, Node, PointSet, Position, Value};
use rayon::prelude::*;

use crate::census::Census;
use crate::costs::cells;

/// Which values to check.
#[derive(Clone, Copy, Debug)]
pub enum Coverage {
    /// So many random positions, shared evenly among the files.
    Sample {
        positions: u64,
        seed: u64,
    },
    All,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    File(#[from] TableError),
    #[error("{}: `{position}` is stored as {stored}, but its moves give {derived}", path.display())]
    Value {
        path: PathBuf,
        position: Box<Position>,
        stored: String,
        derived: String,
    },
    #[error("{}: the counts in its header are not those of its values", .0.display())]
    Counts(PathBuf),
}

/// Returns how many values were checked, or the first fault of each faulty file. `report` hears
/// what share is done.
pub fn verify(
    tables: &Arc<TableSet>,
    coverage: Coverage,
    report: &dyn Fn(f64),
) -> Result<u64, Vec<Fault>> {
    let (index, ids) = (tables.index(), tables.index().tables());
    let damage = |&id: &TableId| tables.table(id).and_then(check_sums).err();
    let mut faults: Vec<Fault> = ids.iter().filter_map(damage).map(Fault::from).collect();
    if !faults.is_empty() {
        return Err(faults);
    }
    let size = |id: TableId| match coverage {
        Coverage::Sample { positions, .. } => positions.div_ceil(ids.len() as u64),
        Coverage::All => cells(id, index.limit(id)),
    };
    let (total, mut done) = (ids.iter().map(|&id| size(id) as f64).sum::<f64>(), 0u64);
    for &id in &ids {
        let file = Checker {
            tables,
            rules: index.rules,
            id,
            limit: index.limit(id),
        };
        let report = |share: f64| report((done as f64 + share * size(id) as f64) / total.max(1.0));
        let checked = match coverage {
            Coverage::Sample { seed, .. } => file.check_sample(size(id), seed),
            Coverage::All => file.check_all(&report),
        };
        report(1.0);
        faults.extend(checked.err());
        done = done.saturating_add(size(id));
    }
    if faults.is_empty() {
        Ok(done)
    } else {
        Err(faults)
    }
}

/// Checks the values of one file.
struct Checker<'a> {
    tables: &'a Arc<TableSet>,
    rules: Mix,
    id: TableId,
    limit: u32,
}

impl Checker<'_> {
    fn check_sample(&self, positions: u64, seed: u64) -> Result<(), Fault> {
        let guests: Vec<_> = self.id.guests(self.limit).collect();
        let check = |prober: &mut Prober, number: u64| {
            let mut random = Random::new(Random::new(seed).next_u64() ^ number);
            let owner = random_men(&mut random, ALL, self.id.men);
            let guest = random_men(
                &mut random,
                ALL & !owner,
                guests[number as usize % guests.len()],
            );
            self.check(prober, owner, guest).err()
        };
        let faults = (0..positions)
            .into_par_iter()
            .map_init(|| Prober::of(self.tables), check);
        faults.find_map_first(|fault| fault).map_or(Ok(()), Err)
    }

    fn check_all(&self, report: &dyn Fn(f64)) -> Result<(), Fault> {
        let guests = self.id.guests(self.limit);
        let is_stored = |cell: &u32| guests.contains(&cell.count_ones());
        let stored: Vec<_> = (0..1 << (24 - self.id.men)).filter(is_stored).collect();
        let owners = Classes::of(self.id.men).sets();
        let threads = rayon::current_num_threads();
        let mut probers: Vec<_> = (0..threads)
            .map(|_| Prober::of(self.tables).with_large_caches())
            .collect();
        let (mut census, mut done) = (Census::default(), 0);
        for batch in owners.chunks(16 * threads) {
            let parts = probers
                .par_iter_mut()
                .zip(batch.par_chunks(batch.len().div_ceil(threads)));
            let parts = parts.map(|(prober, owners)| self.check_cubes(prober, owners, &stored));
            for part in parts.collect::<Vec<_>>() {
                census = census.plus(part?);
            }
            done += batch.len();
            report(done as f64 / owners.len() as f64);
        }
        let table = self.tables.table(self.id)?;
        let counted = ..=self.limit as usize;
        if table.header().counts[counted] != census.0[counted] {
            return Err(Fault::Counts(table.path().to_owned()));
        }
        Ok(())
    }

    fn check_cubes(
        &self,
        prober: &mut Prober,
        owners: &[PointSet],
        stored: &[u32],
    ) -> Result<Census, Fault> {
        let mut census = Census::default();
        for &owner in owners {
            let (axes, members) = (
                Axes::around(owner, self.rules.classic.spokes()),
                Classes::members(owner),
            );
            for &cell in stored {
                if let Some(plies) = self.check(prober, owner, axes.set(cell))? {
                    let count = &mut census.0[cell.count_ones() as usize];
                    (count.positions, count.longest) =
                        (count.positions + members, count.longest.max(plies));
                }
            }
        }
        Ok(census)
    }

    /// Checks one stored value. Returns the plies if it is a win or a loss that the file counts.
    fn check(
        &self,
        prober: &mut Prober,
        owner: PointSet,
        guest: PointSet,
    ) -> Result<Option<u32>, Fault> {
        let board = Board::new(owner, guest, self.id.owner_hand, self.id.guest_hand);
        let side = self.id.side.unwrap_or(Node::from(board).side);
        let (node, flipped) = (
            Node::new(board, side),
            Node::new(board.flipped(), Color::White),
        );
        let shown =
            |value: Option<Value>, none: &str| value.map_or(none.to_owned(), |it| it.to_string());
        let (node, stored, derived) = match self.id.kind {
            _ if prober.ended(node).is_some() => return Ok(None),
            TableKind::Wins => {
                let (is_won, derived) = (prober.is_won(node)?, self.derive_win(prober, node)?);
                if is_won == derived.is_some() {
                    return Ok(derived.and_then(Value::plies));
                }
                (
                    node,
                    shown(is_won.then_some(Value::Win(None)), "no win"),
                    shown(derived, "no win"),
                )
            }
            TableKind::Losses => {
                let node = flipped;
                let stored = prober.loss_plies(node)?.map(|it| Value::Loss(Some(it)));
                let derived = self.derive_loss(prober, node)?;
                if stored == derived {
                    return Ok(derived.and_then(Value::plies));
                }
                (node, shown(stored, "no loss"), shown(derived, "no loss"))
            }
            TableKind::Cursed => {
                let (is_cursed, plies) = (prober.is_cursed(node)?, prober.win_distance(node)?);
                if is_cursed == (prober.is_won(node)? && plies.is_none()) {
                    return Ok(plies.filter(|_| self.id.is_placed()));
                }
                let shown = |is_cursed| {
                    if is_cursed {
                        "a cursed win"
                    } else {
                        "no cursed win"
                    }
                };
                (node, shown(is_cursed).into(), shown(!is_cursed).into())
            }
            TableKind::Distances => {
                let node = flipped;
                let (stored, derived) = (
                    prober.loss_distance(node)?,
                    self.derive_distance(prober, node)?,
                );
                if stored == derived {
                    return Ok(derived);
                }
                let shown = |plies: Option<u32>| {
                    plies.map_or("no loss".into(), |it| format!("distance {it}"))
                };
                (node, shown(stored), shown(derived))
            }
            TableKind::Countdown if self.id.quiet_limit > 0 => {
                let stored = prober.countdown(node, self.id.quiet_limit)?;
                let derived = prober.win_distance(node)?.map_or(0, |plies| plies - 1);
                if stored == derived {
                    return Ok(None);
                }
                (node, format!("countdown {stored}"), derived.to_string())
            }
            TableKind::Countdown => {
                let (stored, least) = (
                    prober.countdown(node, 0)?,
                    self.least_countdown(prober, node)?,
                );
                if stored >= least && (stored == 0) == (least == 0) {
                    return Ok(None);
                }
                (node, format!("countdown {stored}"), least.to_string())
            }
        };
        Err(Fault::Value {
            path: self.tables.table(self.id)?.path().to_owned(),
            position: Position::from_board(node.board, node.side).into(),
            stored,
            derived,
        })
    }

    /// The least countdown that the winner can be sure to lower. Where play can go round in circles,
    /// wins could bear each other out and all be false; with falling countdowns they cannot.
    fn least_countdown(&self, prober: &mut Prober, node: Node) -> Result<u32, TableError> {
        let mut least = None;
        for turn in prober.moves(node) {
            let after = self.rules.play(node, turn);
            if !prober.is_lost(after)? {
                continue;
            } else if !turn.is_quiet() {
                return Ok(0);
            }
            let needed = prober.longest_countdown(after)? + 1;
            least = Some(least.map_or(needed, |least| needed.min(least)));
        }
        Ok(least.unwrap_or(0))
    }

    /// The fastest move to a loss, if there is one.
    fn derive_win(&self, prober: &mut Prober, node: Node) -> Result<Option<Value>, TableError> {
        let mut best = None;
        for after in self.successors(node) {
            if self.id.is_placed() {
                best = best.max(
                    prober
                        .loss_plies(after)?
                        .map(|plies| Value::Win(Some(plies + 1))),
                );
            } else if prober.is_lost(after)? {
                return Ok(Some(Value::Win(None)));
            }
        }
        Ok(best)
    }

    /// The slowest move to a win, if every move leads to one.
    fn derive_loss(&self, prober: &mut Prober, node: Node) -> Result<Option<Value>, TableError> {
        if !prober.is_lost(node)? {
            return Ok(None);
        }
        let mut best = Value::Loss(Some(0));
        for after in self.successors(node) {
            // A win that no move bears out is the fault of the file of wins, and is told there.
            best = best.max(
                self.derive_win(prober, after)?
                    .map_or(Value::Draw, Value::before_move),
            );
        }
        Ok(Some(best))
    }

    /// The plies to the next capture, if every move loses within the quiet limit.
    fn derive_distance(&self, prober: &mut Prober, node: Node) -> Result<Option<u32>, TableError> {
        if !prober.is_lost(node)? {
            return Ok(None);
        }
        let mut longest = 0;
        for turn in prober.moves(node) {
            let Some(rest) = prober.win_distance(self.rules.play(node, turn))? else {
                return Ok(None);
            };
            longest = longest.max(match turn {
                Move::PASS => rest,
                _ if turn.is_quiet() => rest + 1,
                _ => 1,
            });
        }
        Ok((longest <= self.id.quiet_limit).then_some(longest))
    }

    fn successors(&self, node: Node) -> Vec<Node> {
        let moves = self.rules.moves(node).into_iter();
        moves.map(|turn| self.rules.play(node, turn)).collect()
    }
}

pub fn random_men(random: &mut Random, free: PointSet, men: u32) -> PointSet {
    let mut points: Vec<_> = ones(free).collect();
    random.shuffle(&mut points);
    points
        .iter()
        .take(men as usize)
        .map(|point| 1 << point)
        .sum()
}

/// Checks every checksum of a file.
pub(super) fn check_sums(table: &Table) -> Result<(), TableError> {
    let records = (0..table.header().id.records()).into_par_iter();
    records.try_for_each(|number| table.record(number).map(drop))
}
