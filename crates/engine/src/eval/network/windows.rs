//! The sets of points that a network looks at, and how the board's symmetries share their rows.
//!
//! A window's contents pick a row, which has a block of numbers for each of the 16 symmetries.
//! Each image of the window is a *view*, and reads the same rows with their blocks moved by its
//! symmetry. So turning the board only moves the blocks of the sum about, and what is learned of
//! one corner holds for all. A window that is its own image needs fewer views, and fewer rows in
//! the file: the row of `W.B` is that of `B.W`, mirrored.

use itertools::Itertools;
use mylly_rules::geometry::ALL;
use mylly_rules::util::bits::ones;
use mylly_rules::{Board, PointSet, Symmetry, points};

pub const BLOCKS: usize = 16;
pub const TURNS: usize = 4;
pub(crate) const MAX_WINDOWS: usize = 8;
const MAX_WINDOW_POINTS: u32 = 9;

/// Views come in *quartets*: the quarter turns, and then one of these. They are summed in this order.
const FLIPS: [Symmetry; 4] = [
    Symmetry::new(0, true, true),
    Symmetry::new(0, true, false),
    Symmetry::new(0, false, true),
    Symmetry::new(0, false, false),
];

const fn block_of(symmetry: Symmetry) -> usize {
    4 * symmetry.turns() + 2 * symmetry.swaps() as usize + symmetry.mirrors() as usize
}

const fn symmetry_of(block: usize) -> Symmetry {
    Symmetry::new(block / 4, block & 1 != 0, block & 2 != 0)
}

fn quartet(flip: Symmetry) -> [Symmetry; TURNS] {
    std::array::from_fn(|turns| flip.after(Symmetry::new(turns, false, false)))
}

/// The numbers of the points to which `symmetry` takes those of `set`.
pub fn images(set: PointSet, symmetry: Symmetry) -> Vec<usize> {
    let image = |point: mylly_rules::Point| symmetry.apply(point.bit()).trailing_zeros() as usize;
    points(set).map(image).collect()
}

/// Whether `set` can be a window.
pub(super) fn fits(set: PointSet) -> bool {
    set & !ALL == 0 && set.count_ones() <= MAX_WINDOW_POINTS
}

#[derive(Clone)]
pub struct Windows {
    sets: Vec<PointSet>,
    views: Views,
    /// Each view's window and symmetry.
    placements: Vec<(usize, Symmetry)>,
    /// How many quartets each of [`FLIPS`] has.
    quartets: [usize; 4],
    /// For each row, the stored one that it is an image of, and under which symmetry.
    sources: Vec<(u16, Symmetry)>,
    /// The rows that are stored, in order.
    stored: Vec<u16>,
}

impl Windows {
    /// `None` if there are too many windows, views or rows.
    pub fn new(sets: &[PointSet]) -> Option<Self> {
        if sets.len() > MAX_WINDOWS || !sets.iter().copied().all(fits) {
            return None;
        }
        let (mut first_rows, mut sources, mut stored) = (Vec::new(), Vec::new(), Vec::new());
        for &set in sets {
            let first = sources.len();
            first_rows.push(first as u16);
            for (number, (least, symmetry)) in least_images(set).into_iter().enumerate() {
                if least == number {
                    sources.push((stored.len() as u16, symmetry));
                    stored.push((first + number) as u16);
                } else {
                    sources.push((sources[first + least].0, symmetry));
                }
            }
        }
        let (mut placements, mut quartets) = (Vec::new(), [0; 4]);
        for (index, &flip) in FLIPS.iter().enumerate() {
            for (window, &set) in sets.iter().enumerate() {
                let mut later = FLIPS[index + 1..].iter().flat_map(|&flip| quartet(flip));
                if !later.any(|symmetry| symmetry.apply(set) == flip.apply(set)) {
                    placements.extend(quartet(flip).map(|symmetry| (window, symmetry)));
                    quartets[index] += 1;
                }
            }
        }
        if placements.len() > MAX_VIEWS || u16::try_from(sources.len()).is_err() {
            return None;
        }
        let view = |&(window, symmetry): &(usize, Symmetry)| {
            (first_rows[window], images(sets[window], symmetry))
        };
        Some(Self {
            sets: sets.to_vec(),
            views: Views::new(placements.iter().map(view)),
            placements,
            quartets,
            sources,
            stored,
        })
    }

    pub fn sets(&self) -> &[PointSet] {
        &self.sets
    }

    pub fn placements(&self) -> &[(usize, Symmetry)] {
        &self.placements
    }

    #[inline(always)]
    pub(super) fn quartets(&self) -> [usize; 4] {
        self.quartets
    }

    pub fn sources(&self) -> &[(u16, Symmetry)] {
        &self.sources
    }

    pub fn stored(&self) -> &[u16] {
        &self.stored
    }

    #[inline(always)]
    pub fn rows(&self, board: Board) -> ViewRows {
        self.views.rows(board)
    }

    /// Where `symmetry` moves each block of a row.
    #[inline(always)]
    pub fn block_images(symmetry: Symmetry) -> &'static [u8; BLOCKS] {
        static IMAGES: [[u8; BLOCKS]; BLOCKS] = {
            let (mut images, mut index) = ([[0; BLOCKS]; BLOCKS], 0);
            while index < BLOCKS * BLOCKS {
                let (by, block) = (index / BLOCKS, index % BLOCKS);
                images[by][block] = block_of(symmetry_of(by).after(symmetry_of(block))) as u8;
                index += 1;
            }
            images
        };
        &IMAGES[block_of(symmetry)]
    }
}

/// For each number that `set` can read, the least that it reads on the same board under a symmetry
/// that maps it to itself, and the first such symmetry.
fn least_images(set: PointSet) -> Vec<(usize, Symmetry)> {
    let own_points = ones(set).collect_vec();
    let mut least = Vec::new();
    for symmetry in Symmetry::all().filter(|symmetry| symmetry.apply(set) == set) {
        let (images, mut numbers) = (images(set, symmetry), vec![0]);
        for point in &own_points {
            let place = images.iter().position(|image| image == point);
            let value = 3usize.pow(place.expect("the set is its own image") as u32);
            let with_digit = |digit| numbers.iter().map(move |rest| rest + digit * value);
            numbers = (0..3).flat_map(with_digit).collect();
        }
        least.resize(numbers.len(), (usize::MAX, symmetry));
        for (least, number) in least.iter_mut().zip(numbers) {
            if number < least.0 {
                *least = (number, symmetry);
            }
        }
    }
    least
}

pub(super) const MAX_VIEWS: usize = 32;

/// A row for each view. Those past the last view are 0.
pub(crate) type ViewRows = [u16; MAX_VIEWS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Digits(ViewRows);

/// Reads many sets of points at once, each as a number in base 3.
#[derive(Clone)]
pub(crate) struct Views {
    first_rows: ViewRows,
    /// What each ring's men add to every view's number, so that six look-ups read them all.
    digits: Box<[[Digits; 256]; 3]>,
}

impl Views {
    /// Each view is its first row, and the numbers of its points from the lowest digit up. An
    /// empty point is the digit 0, the mover's man 1 and his enemy's 2.
    pub(super) fn new(views: impl Iterator<Item = (u16, Vec<usize>)>) -> Self {
        let (mut first_rows, mut place_values) = (ViewRows::default(), [ViewRows::default(); 24]);
        for (view, (first_row, points)) in views.enumerate() {
            first_rows[view] = first_row;
            for (place, point) in (0..).zip(points) {
                place_values[point][view] = 3u16.pow(place);
            }
        }
        let mut digits = Box::new([[Digits(ViewRows::default()); 256]; 3]);
        for (ring, table) in digits.iter_mut().enumerate() {
            for men in 1..256usize {
                let (rest, lowest) = (table[men & (men - 1)].0, men.trailing_zeros() as usize);
                table[men].0 =
                    std::array::from_fn(|view| rest[view] + place_values[8 * ring + lowest][view]);
            }
        }
        Self { first_rows, digits }
    }

    #[inline(always)]
    pub(crate) fn rows(&self, board: Board) -> ViewRows {
        let mut rows = self.first_rows;
        for (ring, digits) in self.digits.iter().enumerate() {
            let own = &digits[usize::from((board.own() >> (8 * ring)) as u8)].0;
            let enemy = &digits[usize::from((board.enemy() >> (8 * ring)) as u8)].0;
            for view in 0..MAX_VIEWS {
                rows[view] += own[view] + 2 * enemy[view];
            }
        }
        rows
    }
}
