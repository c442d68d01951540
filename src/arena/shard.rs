//! The numbers of a match's games, and how they are dealt to its shards.

use std::fmt;
use std::str::FromStr;

use mylly_rules::util::text::quoted;
use serde::{Deserialize, Serialize};

pub(crate) const MAX_GAMES: u32 = 10_000_000;

/// One of `count` parts of a match. `index` begins at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    index: u32,
    pub(super) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Returns the shard that plays `game`. Pairs go to the `count` shards in turn.
    pub(super) fn of(game: u32, count: u32) -> Self {
        let index = pair_of(game) % count + 1;
        Self { index, count }
    }

    /// Lists this shard's games among those from 1 to `last`, in order.
    pub(super) fn games(self, last: u32) -> impl Iterator<Item = u32> + Clone {
        let pairs = (self.index - 1..last.div_ceil(2)).step_by(self.count as usize);
        let games = pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2]);
        games.filter(move |&game| game <= last)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.parse(), count.parse()) {
            (Ok(index @ 1..), Ok(count)) if index <= count => Ok(Self { index, count }),
            _ => Err(format!(
                "expected I/N with I from 1 to N, not {}",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

pub(super) fn pair_of(game: u32) -> u32 {
    (game - 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_lists_the_games_that_are_dealt_to_it() {
        for (last, count) in [(0, 1), (1, 1), (7, 2), (20, 3), (5, 9)] {
            for shard in (1..=count).map(|index| Shard { index, count }) {
                let dealt = (1..=last).filter(|&game| Shard::of(game, count) == shard);
                assert!(shard.games(last).eq(dealt));
            }
        }
    }
}
