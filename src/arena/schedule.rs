//! Which engines play which game.
//!
//! Games 1 and 2 are pair 0, and so on. A pair is one opening with both colours. Every pairing of
//! engines plays an opening before the next opening begins.

use mylly_engine::search::Control;

use super::openings::Opening;
use super::{Book, MatchSettings};

pub(super) struct ScheduledGame {
    pub(super) game: u32,
    /// White's index among the engines, and Black's.
    pub(super) players: [usize; 2],
    pub(super) opening: Opening,
}

/// Makes the games whose numbers are `due`, which must rise. Each is made when it is asked for, and
/// none is made once `stop` is signalled.
pub(super) fn scheduled_games<'a>(
    settings: &MatchSettings,
    due: Vec<u32>,
    book: &'a Book,
    stop: &'a Control,
) -> impl Iterator<Item = ScheduledGame> + Send + use<'a> {
    let pairings = settings.pairings().into_iter();
    let seatings: Vec<_> = pairings.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    let wanted = (settings.games as usize).div_ceil(seatings.len());
    let openings = book.openings(wanted, settings.conventions).enumerate();
    let mut openings = openings.take_while(|_| !stop.is_stopped()).peekable();
    due.into_iter().map_while(move |game| {
        let index = game as usize - 1;
        // A random opening depends on all before it, so even those of other shards are made.
        let round = index / seatings.len();
        while openings.next_if(|it| it.0 < round).is_some() {}
        Some(ScheduledGame {
            game,
            players: seatings[index % seatings.len()],
            opening: openings.peek()?.1.clone(),
        })
    })
}
