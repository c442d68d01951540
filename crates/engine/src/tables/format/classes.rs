//! One side's men up to symmetry: the classes, and the way from any set to its class.

use std::sync::{LazyLock, OnceLock};

use mylly_rules::{PointSet, Symmetry};

/// The most men that a side has in any table.
pub const MAX_MEN: u32 = 12;

/// For each ring and each pattern on it, the 16 images, shifted to make room for the
/// symmetry's number. An OR of three rows and a minimum then give the class and the way there.
struct Images {
    rings: Vec<[[u32; 16]; 256]>,
    symmetries: Vec<Symmetry>,
}

static IMAGES: LazyLock<Images> = LazyLock::new(|| {
    let symmetries: Vec<_> = Symmetry::all().collect();
    let row = |set| std::array::from_fn(|i| symmetries[i].apply(set) << 4 | i as u32);
    let ring = |ring| std::array::from_fn(|pattern| row((pattern as u32) << (8 * ring)));
    let rings = (0..3).map(ring).collect();
    Images { rings, symmetries }
});

impl Images {
    #[inline(always)]
    fn of(&self, set: PointSet) -> [u32; 16] {
        let row = |ring: usize| &self.rings[ring][usize::from((set >> (8 * ring)) as u8)];
        let (inner, middle, outer) = (row(0), row(1), row(2));
        let mut images = [0; 16];
        for i in 0..16 {
            images[i] = inner[i] | middle[i] | outer[i];
        }
        images
    }

    #[inline(always)]
    fn least(&self, set: PointSet) -> (PointSet, Symmetry) {
        let least = self.of(set).into_iter().fold(u32::MAX, u32::min);
        (least >> 4, self.symmetries[least as usize % 16])
    }
}

/// The classes of the sets of one size. Each is known by its least member, in ascending order.
pub struct Classes {
    sets: Vec<PointSet>,
    /// Where the sets with each pattern on the outer two rings begin.
    starts: Vec<u32>,
}

impl Classes {
    /// The classes of `men` men, listed on first use.
    #[inline]
    pub fn of(men: u32) -> &'static Self {
        static LISTS: [OnceLock<Classes>; MAX_MEN as usize + 1] = [const { OnceLock::new() }; _];
        LISTS[men as usize].get_or_init(|| Self::list(men))
    }

    /// How many classes `men` men have, without listing them.
    pub const fn count(men: u32) -> usize {
        [
            1, 4, 30, 158, 757, 2830, 8774, 22_188, 46_879, 82_880, 124_124, 157_668, 170_854,
        ][men as usize]
    }

    fn list(men: u32) -> Self {
        let images = &*IMAGES;
        let mut patterns = vec![Vec::new(); 9];
        for pattern in 0..256u32 {
            patterns[pattern.count_ones() as usize].push(pattern);
        }
        let (mut sets, mut starts) = (Vec::new(), Vec::with_capacity(1 << 16));
        for outer in 0..256 {
            // A least member's outer ring cannot be lowered by turning or mirroring it.
            let possible = images.least(outer).0 == outer;
            for rest in (0..256).map(|middle| outer << 16 | middle << 8) {
                starts.push(sets.len() as u32);
                let missing = men.checked_sub(rest.count_ones()).filter(|_| possible);
                let inner = missing.and_then(|missing| patterns.get(missing as usize));
                let candidates = inner.into_iter().flatten().map(|inner| rest | inner);
                sets.extend(candidates.filter(|&set| images.least(set).0 == set));
            }
        }
        Self { sets, starts }
    }

    pub fn sets(&self) -> &[PointSet] {
        &self.sets
    }

    /// The number of the class of `set`, its least member, and a symmetry that leads there.
    #[inline(always)]
    pub fn locate(set: PointSet) -> (usize, PointSet, Symmetry) {
        let (least, symmetry) = IMAGES.least(set);
        let classes = Self::of(set.count_ones());
        let mut class = classes.starts[least as usize >> 8] as usize;
        while classes.sets[class] != least {
            class += 1;
        }
        (class, least, symmetry)
    }

    /// How many different sets the class of `set` has.
    pub fn members(set: PointSet) -> u64 {
        let unmoved = IMAGES.of(set).into_iter().filter(|image| image >> 4 == set);
        16 / unmoved.count() as u64
    }
}

#[cfg(test)]
mod tests {
    use mylly_rules::util::random::Random;

    use super::*;

    #[test]
    fn the_classes_of_each_size_hold_every_set_once() {
        let mut sets = 1;
        for men in 0..=MAX_MEN {
            let classes = Classes::of(men).sets();
            assert_eq!(classes.len(), Classes::count(men));
            assert_eq!(
                classes
                    .iter()
                    .map(|&set| Classes::members(set))
                    .sum::<u64>(),
                sets
            );
            sets = sets * u64::from(24 - men) / u64::from(men + 1);
        }
    }

    #[test]
    fn a_set_is_led_to_the_least_of_its_images() {
        let mut random = Random::new(1);
        let sets = (0..5000).map(|_| (random.next_u64() & random.next_u64()) as u32 >> 8);
        for set in sets.filter(|set| set.count_ones() <= MAX_MEN) {
            let (class, least, symmetry) = Classes::locate(set);
            assert_eq!(
                Some(least),
                Symmetry::all().map(|each| each.apply(set)).min()
            );
            assert_eq!(symmetry.apply(set), least);
            assert_eq!(Classes::of(set.count_ones()).sets()[class], least);
        }
    }
}
