//! How likely each byte is in each context. A file carries the model that was fitted to it.

/// Shares are parts of `1 << SHARE_BITS`.
pub(crate) const SHARE_BITS: u32 = 16;
const WHOLE: u32 = 1 << SHARE_BITS;

/// The symbol that ends each context's list, and stands for any byte that is not in it.
pub(crate) const ESCAPE: u32 = 256;
const SYMBOL_BITS: u32 = 9;

/// For each context in turn, its symbols, likeliest first.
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
    pub(crate) fn first_entry(&self, context: usize) -> usize {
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

/// A model laid out for the encoder.
pub struct Shares(Vec<[u32; 2]>);

impl Shares {
    /// The sum of the shares before a symbol, and its own, which is 0 if it is not listed.
    #[inline(always)]
    pub fn of(&self, context: usize, symbol: u32) -> [u32; 2] {
        self.0[context * SYMBOLS + symbol as usize]
    }
}
