//! Reads many sets of points at once, each as a number in base 3.

use mylly_rules::Board;

pub(crate) const MAX_VIEWS: usize = 32;

/// A row for each view. Those past the last view are 0.
pub(crate) type ViewRows = [u16; MAX_VIEWS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Digits(ViewRows);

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
