//! The cells of one cube, grouped by the round in which something happened to them.

/// Costs two bytes a cell. Each group is its round and the high bits of its cells, its number of
/// cells, and their low bits.
#[derive(Clone, Default)]
pub struct Timeline(Vec<u16>);

impl Timeline {
    #[inline(always)]
    pub(super) fn push(&mut self, round: u8, cells: &[u32]) {
        let alike = cells.chunk_by(|a, b| a >> 16 == b >> 16);
        for group in alike.flat_map(|cells| cells.chunks(u16::MAX.into())) {
            // These lists are much of the solver's memory, so they may not double as they grow.
            if self.0.capacity() - self.0.len() < 2 + group.len() {
                self.0.reserve_exact(64 + group.len() + self.0.len() / 4);
            }
            let head = u16::from_le_bytes([round, (group[0] >> 16) as u8]);
            self.0.extend([head, group.len() as u16]);
            self.0.extend(group.iter().map(|&cell| cell as u16));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The round of the group that starts at `place`, or `None` at the end.
    #[inline(always)]
    fn round_at(&self, place: usize) -> Option<u8> {
        self.0.get(place).map(|&head| head as u8)
    }

    /// The high bits and the cells of the group at `place`, which moves on to the next.
    #[inline(always)]
    fn group(&self, place: &mut usize) -> (u32, &[u16]) {
        let (head, len) = (self.0[*place], usize::from(self.0[*place + 1]));
        *place += 2 + len;
        (u32::from(head >> 8) << 16, &self.0[*place - len..*place])
    }

    /// Visits every round and cell, in the order in which they were added.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u8, u32)) {
        let mut place = 0;
        while let Some(round) = self.round_at(place) {
            let (high, cells) = self.group(&mut place);
            for &low in cells {
                visit(round, high | u32::from(low));
            }
        }
    }
}

/// A timeline with rising rounds, which is read one round at a time.
#[derive(Default)]
pub struct Schedule {
    pub(super) timeline: Timeline,
    place: usize,
    /// That of the group at `place`. It is kept here to spare a cache miss in each round.
    next_round: Option<u8>,
}

impl Schedule {
    pub(super) fn new(timeline: Timeline) -> Self {
        Self {
            next_round: timeline.round_at(0),
            timeline,
            place: 0,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.next_round.is_none()
    }

    #[inline(always)]
    pub(super) fn is_due(&self, round: u8) -> bool {
        self.next_round == Some(round)
    }

    #[inline(always)]
    pub(super) fn for_each_due(&mut self, round: u8, mut visit: impl FnMut(u32)) {
        while self.is_due(round) {
            let (high, cells) = self.timeline.group(&mut self.place);
            for &low in cells {
                visit(high | u32::from(low));
            }
            self.next_round = self.timeline.round_at(self.place);
        }
    }
}
