//! The owner's moves, which lead to other cubes, and the captures that follow them.

use mylly_engine::tables::Axes;
use mylly_rules::geometry::{ALL, neighbours};
use mylly_rules::util::bits::ones;
use mylly_rules::{Blocked, Board, Classic, MillCapture, Move, PointSet, points};

use crate::bits::{PaddedCube, ROW_WORDS, Row, has, put};
use crate::geometry::{CubeGeometry, removable};
use crate::kernel::kernel;
use crate::level::Level;
use crate::link::Link;
use crate::stencil::Stencil;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    Placements,
    /// Flights too.
    Slides,
}

/// Which of the owner's moves count. A mill that finds no man to take is a quiet move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    All,
    Captures,
    Quiet,
    /// The same as `Quiet` where every mill takes a man, and quicker.
    NoMills,
}

fn owner_flies(level: &Level, owner: PointSet) -> bool {
    (level.rules).lets_fly(Board::new(owner, 0, level.id.owner_hand, 0))
}

/// A link for each of these steps, as if the guest had no men in the way.
pub fn links(level: &Level, geometry: &CubeGeometry, steps: Steps) -> Vec<Link> {
    let (owner, rules, mut links) = (geometry.owner, &level.rules.classic, Vec::with_capacity(24));
    let most = level.most_taken(true) as u32;
    // A placement comes from no point.
    let sources = ones(if steps == Steps::Placements {
        1 << 24
    } else {
        owner
    });
    let lands_anywhere = steps == Steps::Placements || owner_flies(level, owner);
    kernel!(for source in sources {
        let (rest, near) = (
            owner & !(1 << source),
            neighbours(1 << source, rules.spokes()),
        );
        for target in points(if lands_anywhere { ALL } else { near } & !owner) {
            let mills = Board::new(rest, 0, 0, 0).mills_closed(Move::place(target), rules);
            let men = [owner, rest | target.bit()];
            links.push(Link::new(&geometry.axes, men, mills.min(most) as u8));
        }
    });
    links
}

/// A link for each man of the owner's that a mill may take.
pub(super) fn capture_links(axes: &Axes, owner: PointSet, rules: &Classic) -> Vec<Link> {
    let mut links = Vec::with_capacity(12);
    kernel!(for victim in ones(removable(owner, rules)) {
        links.push(Link::new(axes, [owner, owner ^ 1 << victim], 0));
    });
    links
}

/// If a blocked owner passes: the axes on which the guest must stand to block him.
pub(super) fn blockade(level: &Level, geometry: &CubeGeometry) -> Option<u32> {
    let (owner, spokes) = (geometry.owner, level.rules.classic.spokes());
    let may_pass = level.rules.blocked == Blocked::Passes
        && level.id.owner_hand == 0
        && !owner_flies(level, owner);
    may_pass.then(|| geometry.axes.cell(neighbours(owner, spokes) & !owner))
}

/// The captures of the owner's mills in one cube.
pub(super) struct Captures<'a> {
    level: &'a Level,
    all_protected: Vec<u32>,
    stencil: &'a Stencil,
}

impl<'a> Captures<'a> {
    /// `stencil` is room to work in.
    pub(super) fn new(level: &'a Level, geometry: &CubeGeometry, stencil: &'a mut Stencil) -> Self {
        let rules = &level.rules.classic;
        let starts = match rules.mill_capture {
            MillCapture::Always => &[Some(ROW_WORDS)][..],
            _ => &[Some(ROW_WORDS), None],
        };
        stencil.clear();
        kernel!(for victim in 0..geometry.axes.count() {
            stencil.add([1 << victim, 0], geometry.pairs(victim, 0), starts);
        });
        Self {
            level,
            all_protected: geometry.all_protected(level.most, rules),
            stencil,
        }
    }

    fn protection(&self) -> MillCapture {
        self.level.rules.classic.mill_capture
    }

    /// Copies the cells in which a mill finds no man to take.
    pub(super) fn mark_idle(&self, after: &[Row], before: &mut [Row]) {
        let is_idle = |&&cell: &&u32| cell == 0 || self.protection() == MillCapture::Never;
        for &cell in self.all_protected.iter().take_while(is_idle) {
            if has(after, cell) {
                put(before, cell);
            }
        }
    }

    /// Marks the cells from which taking one man leads into `after`. No victim can have stood on
    /// the axis `entered`.
    pub(super) fn mark(&self, after: &mut PaddedCube, entered: u8, before: &mut [Row]) {
        (self.stencil).mark(after.words(), (self.level.most, entered), before);
        if self.protection() == MillCapture::WhenAllInMills {
            for &cell in self
                .all_protected
                .iter()
                .filter(|&&cell| cell >> entered & 1 == 0)
            {
                if ones(cell).any(|victim| has(after.rows(), cell ^ 1 << victim)) {
                    put(before, cell);
                }
            }
        }
    }
}

/// [`Captures::mark_idle`] and [`Captures::mark`] from one list to another, as far as `moves` has
/// them, for a `link` that takes one man.
pub(super) fn list_mills_into(
    (level, geometry): (&Level, &CubeGeometry),
    (link, moves): (&Link, Moves),
    after: &[u32],
    before: &mut Vec<u32>,
) {
    let (rules, everywhere) = (&level.rules.classic, geometry.everywhere());
    let may_take = |cell: u32| removable(geometry.axes.set(cell), rules);
    kernel!(
        for &cell in after.iter().filter(|&&cell| cell <= everywhere) {
            // The men that stand in mills, and the free axes on which one more would.
            let (mut milled, mut completing) = (0, 0);
            if rules.mill_capture != MillCapture::Always {
                for line in geometry.lines {
                    let missing = line & !cell;
                    milled |= if missing == 0 { line } else { 0 };
                    completing |= if missing & missing.wrapping_sub(1) == 0 {
                        missing
                    } else {
                        0
                    };
                }
            }
            if moves != Moves::Captures && cell == milled && may_take(cell) == 0 {
                before.push(cell);
            }
            if moves != Moves::Quiet && cell.count_ones() < level.most {
                let free = everywhere & !cell & !(1 << link.entered);
                before.extend(ones(free & !completing).map(|victim| cell | 1 << victim));
                // A man in a mill is taken only if all are, and each of his mills brings in two others.
                let loose = (cell & !milled).count_ones() as usize;
                for victim in ones(free & completing) {
                    if loose <= 2 * geometry.mills_with(victim, cell)
                        && may_take(cell | 1 << victim) & geometry.axes.point(victim) != 0
                    {
                        before.push(cell | 1 << victim);
                    }
                }
            }
        }
    )
}
