//! The legal actions of a position, as one bit each.

use mylly_rules::geometry::ALL;
use mylly_rules::util::bits::ones;
use mylly_rules::util::random::Random;
use mylly_rules::{Classic, Game, Position, Rules};

use crate::action::Action;
use crate::places::{PlaceSet, places_of, roads, spread};

const BYTES: usize = Action::COUNT / 8;
const WORDS: usize = Action::COUNT.div_ceil(64);

/// Action `n` is bit `n % 8` of byte `n / 8`, so each row of 24 actions has three bytes to itself.
/// The last five bytes stay zero, and only round the set up to whole words.
#[derive(Clone, Copy)]
pub struct ActionSet([u8; 8 * WORDS]);

impl ActionSet {
    pub(crate) const EMPTY: Self = Self([0; _]);

    /// A finished game has none.
    pub fn legal_in(game: &Game) -> Self {
        let mut set = Self::EMPTY;
        if game.outcome().is_none() {
            set.set_to_legal(game.position(), game.rules());
        }
        set
    }

    /// For a game that goes on. It works in place, since a copy would wait for each row's write.
    #[inline(always)]
    pub(crate) fn set_to_legal(&mut self, position: &Position, rules: &Rules) {
        *self = Self::EMPTY;
        match rules.as_classic() {
            Some(classic) => self.add_classic(position, classic),
            None => position.for_each_token(rules, |token| {
                let index = Action::of(token).index();
                self.0[index / 8] |= 1 << (index % 8);
            }),
        }
    }

    /// Sets a whole row at a time: the placements or removals, and then each man's steps.
    #[inline(always)]
    fn add_classic(&mut self, position: &Position, rules: &Classic) {
        let board = position.board();
        if position.pending_captures() > 0 {
            return self.set_row(0, places_of(board.removable(rules)));
        }
        let free = places_of(board.empty());
        if board.own_hand() > 0 {
            self.set_row(0, free);
            if !rules.slide_while_placing {
                return;
            }
        }
        let roads = roads(rules.diagonals);
        let flights = if board.may_fly(rules) { ALL } else { 0 };
        for source in ones(places_of(board.own())) {
            self.set_row(1 + source, (roads[source] | flights) & free);
        }
    }

    #[inline(always)]
    fn set_row(&mut self, row: usize, targets: PlaceSet) {
        self.0[3 * row..][..3].copy_from_slice(&targets.to_le_bytes()[..3]);
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[index])
    }

    #[inline(always)]
    pub(crate) fn contains(&self, action: Action) -> bool {
        self.0[action.index() / 8] >> (action.index() % 8) & 1 == 1
    }

    /// From the lowest.
    pub fn to_vec(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(32);
        for index in 0..WORDS {
            let mut word = self.word(index);
            while word != 0 {
                actions.push(Action::at(64 * index + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
        actions
    }

    /// Each is as likely as any other. The set must not be empty.
    #[inline(always)]
    pub(crate) fn pick(&self, random: &mut Random) -> Action {
        let mut before = [0; WORDS + 1];
        for index in 0..WORDS {
            before[index + 1] = before[index] + self.word(index).count_ones();
        }
        let rank = random.below(before[WORDS] as usize) as u32;
        let index = before[1..].iter().filter(|&&count| count <= rank).count();
        let rest = (before[index]..rank).fold(self.word(index), |word, _| word & (word - 1));
        Action::at(64 * index + rest.trailing_zeros() as usize)
    }

    /// For each of `sets` in turn, whether it has each action. `None` if the memory is not there.
    pub fn masks(sets: &[Self]) -> Option<Vec<bool>> {
        static CELLS: [[bool; 8]; 256] = spread(false, true);
        // To fill an array with zeros first would take almost as long again.
        let mut cells = Vec::new();
        cells.try_reserve_exact(sets.len() * BYTES).ok()?;
        for set in sets {
            cells.extend(set.0[..BYTES].iter().map(|&byte| CELLS[usize::from(byte)]));
        }
        Some(cells.into_flattened())
    }
}
