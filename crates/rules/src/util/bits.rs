//! The walk over the bits of a word.

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn ones(bits: u32) -> Ones {
    Ones(bits)
}

pub struct Ones(u32);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let place = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}
