//! A range coder. Each byte narrows a range by its share of 65,536 in its context.

/// A range below this gives up its top 32 bits.
const NARROW: u64 = 1 << 32;

/// Appends one block's bytes to a buffer.
pub struct Encoder<'a> {
    low: u64,
    range: u64,
    /// What has overflowed from `low` since the last bytes were written. It is 0 or 1.
    carry: u32,
    shares: &'a [[u32; 2]],
    out: &'a mut Vec<u8>,
    start: usize,
}

impl<'a> Encoder<'a> {
    #[inline(always)]
    pub fn new(Shares(shares): &'a Shares, out: &'a mut Vec<u8>) -> Self {
        let start = out.len();
        Self {
            low: 0,
            range: u64::MAX,
            carry: 0,
            shares,
            out,
            start,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, context: usize, byte: u8) {
        let [below, share] = self.shares[context * SYMBOLS + usize::from(byte)];
        if share != 0 {
            self.narrow(below, share, SHARE_BITS);
        } else {
            let [below, share] = self.shares[context * SYMBOLS + ESCAPE as usize];
            self.narrow(below, share, SHARE_BITS);
            self.narrow(byte.into(), 1, 8);
        }
    }

    #[inline(always)]
    fn narrow(&mut self, below: u32, share: u32, bits: u32) {
        let unit = self.range >> bits;
        self.raise(unit * u64::from(below));
        self.range = unit * u64::from(share);
        if self.range < NARROW {
            self.write((self.low >> 32) as u32);
            self.low <<= 32;
            self.range <<= 32;
        }
    }

    #[inline(always)]
    fn raise(&mut self, amount: u64) {
        let carried;
        (self.low, carried) = self.low.overflowing_add(amount);
        self.carry += u32::from(carried);
    }

    /// The carry is added whether it is 0 or 1, since a branch on it would often be wrong.
    #[inline(always)]
    fn write(&mut self, word: u32) {
        let mut carry = std::mem::take(&mut self.carry);
        for written in self.out[self.start..].as_chunks_mut().0.iter_mut().rev() {
            let (sum, carried) = u32::from_be_bytes(*written).overflowing_add(carry);
            (*written, carry) = (sum.to_be_bytes(), 1);
            if !carried {
                break;
            }
        }
        self.out.extend_from_slice(&word.to_be_bytes());
    }

    /// Ends on the shortest number in the range. A decoder reads zeros past the end.
    #[inline(always)]
    pub fn finish(mut self) {
        let mut to_round = (0..8).map(|bytes| self.low.wrapping_neg() & u64::MAX >> (8 * bytes));
        let amount = to_round.find(|&amount| amount < self.range).unwrap_or(0);
        self.raise(amount);
        self.write((self.low >> 32) as u32);
        self.write(self.low as u32);
        while self.out.len() > self.start && self.out.last() == Some(&0) {
            self.out.pop();
        }
    }
}

/// Reads one block's bytes. Any input decodes to something, so checksums must come first.
#[derive(Clone, Copy)]
pub(crate) struct Decoder<'a> {
    code: u64,
    range: u64,
    rest: &'a [u8],
}

/// A [`Decoder`] without its bytes.
#[derive(Clone, Copy)]
pub(crate) struct PausedDecoder {
    code: u64,
    range: u64,
    bytes_left: usize,
}

impl PausedDecoder {
    /// `bytes` must end as those did that the decoder was made from.
    #[inline(always)]
    pub(crate) fn resume(self, bytes: &[u8]) -> Decoder<'_> {
        let (code, range, rest) = (
            self.code,
            self.range,
            &bytes[bytes.len() - self.bytes_left..],
        );
        Decoder { code, range, rest }
    }
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    pub(crate) fn pause(self) -> PausedDecoder {
        let (code, range, bytes_left) = (self.code, self.range, self.rest.len());
        PausedDecoder {
            code,
            range,
            bytes_left,
        }
    }

    #[inline(always)]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self {
            code: 0,
            range: u64::MAX,
            rest: bytes,
        };
        decoder.refill();
        decoder.refill();
        decoder
    }

    #[inline(always)]
    pub(crate) fn get(&mut self, model: &Model, context: usize) -> u8 {
        let unit = self.range >> SHARE_BITS;
        let (mut below, mut place) = (0, model.first_entry(context));
        loop {
            let (symbol, upper) = model.entry(place);
            let bound = unit * u64::from(upper);
            if self.code < bound || symbol == ESCAPE {
                self.narrow(below, bound - below);
                return if symbol == ESCAPE {
                    self.get_raw()
                } else {
                    symbol as u8
                };
            }
            (below, place) = (bound, place + 1);
        }
    }

    #[inline(always)]
    fn get_raw(&mut self) -> u8 {
        let unit = self.range >> 8;
        let byte = (self.code / unit).min(255);
        self.narrow(unit * byte, unit);
        byte as u8
    }

    #[inline(always)]
    fn narrow(&mut self, below: u64, range: u64) {
        self.code -= below;
        self.range = range;
        if range < NARROW {
            self.range <<= 32;
            self.refill();
        }
    }

    #[inline(always)]
    fn refill(&mut self) {
        let word = if let Some((word, rest)) = self.rest.split_first_chunk() {
            self.rest = rest;
            u32::from_be_bytes(*word)
        } else {
            let last = std::mem::take(&mut self.rest).iter().enumerate();
            last.fold(0, |word, (i, &byte)| word | u32::from(byte) << (24 - 8 * i))
        };
        self.code = self.code << 32 | u64::from(word);
    }
}

/// Shares are parts of `1 << SHARE_BITS`.
const SHARE_BITS: u32 = 16;
const WHOLE: u32 = 1 << SHARE_BITS;

/// The symbol that ends each context's list, and stands for any byte that is not in it.
const ESCAPE: u32 = 256;
const SYMBOL_BITS: u32 = 9;

/// How likely each byte is in each context. A file carries the model that was fitted to it.
/// It lists the symbols of each context in turn, likeliest first.
pub struct Model {
    /// A symbol, and above it the sum of the shares so far.
    entries: Vec<u32>,
    starts: Vec<u32>,
}

impl Model {
    /// The model for bytes that were counted so often in each context.
    pub fn fit(counts: &[[u32; 256]]) -> Self {
        let (mut entries, mut starts) = (Vec::new(), Vec::new());
        for counts in counts {
            starts.push(entries.len() as u32);
            // One more than was seen, and every share rounded down, leaves room for the escape.
            let total = counts.iter().map(|&count| u64::from(count)).sum::<u64>() + 1;
            let share = |count: u32| ((u64::from(count) << SHARE_BITS) / total) as u32;
            let seen = (0..).zip(counts).filter(|&(_, &count)| count > 0);
            let mut shares: Vec<(u32, u32)> =
                seen.map(|(byte, &count)| (byte, share(count))).collect();
            shares.sort_by_key(|&(_, share)| std::cmp::Reverse(share));
            let mut upper = 0;
            for (byte, share) in shares.into_iter().filter(|&(_, share)| share > 0) {
                upper += share;
                entries.push(upper << SYMBOL_BITS | byte);
            }
            entries.push(WHOLE << SYMBOL_BITS | ESCAPE);
        }
        Self { entries, starts }
    }

    /// Reads what [`Model::to_bytes`] wrote, or gives `None` if a decoder could not rely on it.
    pub fn parse(bytes: &[u8], contexts: usize) -> Option<Self> {
        let words = bytes.as_chunks().0.iter();
        let entries = words.map(|&word| u32::from_le_bytes(word)).collect();
        let mut model = Self {
            entries,
            starts: Vec::with_capacity(contexts),
        };
        let mut below = 0;
        for place in 0..model.entries.len() {
            let (symbol, upper) = model.entry(place);
            if upper <= below || upper > WHOLE || symbol > ESCAPE {
                return None;
            }
            if below == 0 {
                model.starts.push(place as u32);
            }
            below = if symbol == ESCAPE { 0 } else { upper };
        }
        (below == 0 && model.starts.len() == contexts).then_some(model)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.entries
            .iter()
            .flat_map(|entry| entry.to_le_bytes())
            .collect()
    }

    #[inline(always)]
    fn first_entry(&self, context: usize) -> usize {
        self.starts[context] as usize
    }

    /// A symbol, and the sum of the shares up to and including its own.
    #[inline(always)]
    pub fn entry(&self, place: usize) -> (u32, u32) {
        let entry = self.entries[place];
        (entry % (1 << SYMBOL_BITS), entry >> SYMBOL_BITS)
    }

    pub fn shares(&self) -> Shares {
        let mut shares = vec![[0; 2]; self.starts.len() * SYMBOLS];
        let (mut context, mut below) = (0, 0);
        for (symbol, upper) in (0..self.entries.len()).map(|place| self.entry(place)) {
            shares[context * SYMBOLS + symbol as usize] = [below, upper - below];
            (context, below) = if symbol == ESCAPE {
                (context + 1, 0)
            } else {
                (context, upper)
            };
        }
        Shares(shares)
    }
}

const SYMBOLS: usize = ESCAPE as usize + 1;

/// A model laid out for the encoder. For each context and symbol it has the sum of the shares before
/// it, and its own, which is 0 if it is not listed.
pub struct Shares(Vec<[u32; 2]>);

#[cfg(test)]
mod tests {
    use mylly_rules::testing::seeded;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn skewed_bytes() -> impl Strategy<Value = Vec<(usize, u8)>> {
        vec(
            (
                0..3usize,
                prop_oneof![20 => Just(255), 4 => 0..3u8, 1 => any::<u8>()],
            ),
            0..600,
        )
    }

    fn model_of(sample: &[(usize, u8)]) -> Model {
        let mut counts = [[0; 256]; 3];
        for &(context, byte) in sample {
            counts[context][usize::from(byte)] += 1;
        }
        Model::fit(&counts)
    }

    proptest! {
        #![proptest_config(seeded!(256))]

        #[test]
        fn any_bytes_come_back_under_any_model(sample in skewed_bytes(), text in skewed_bytes()) {
            let model = model_of(&sample);
            let (shares, mut out) = (model.shares(), vec![0xff, 0]);
            let mut encoder = Encoder::new(&shares, &mut out);
            text.iter().for_each(|&(context, byte)| encoder.put(context, byte));
            encoder.finish();
            prop_assert_eq!(&out[..2], [0xff, 0]);

            let stored = Model::parse(&model.to_bytes(), 3).expect("a fitted model is sound");
            let mut decoder = Decoder::new(&out[2..]);
            for (context, byte) in text {
                prop_assert_eq!(decoder.get(&stored, context), byte);
            }
        }

        #[test]
        fn noise_keeps_the_decoder_sound(sample in skewed_bytes(), noise in vec(250..=255u8, 0..40)) {
            let (model, mut decoder) = (model_of(&sample), Decoder::new(&noise));
            for step in 0..200 {
                decoder.get(&model, step % 3);
                prop_assert!(decoder.range >= NARROW);
            }
        }
    }
}
