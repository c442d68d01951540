//! Labels many boards at once, in the order in which they lie in the files.

use mylly_engine::tables::{Prober, TableError, TableSet};
use mylly_rules::{Board, Wdl};
use rayon::prelude::*;

/// A thread takes this many boards at a time.
const CHUNK: usize = 1 << 13;

/// A board's place in the files, its place in the batch, and the board.
type Sorted = (u64, usize, Board);

/// [`Prober::wdl`] for each board, on all of rayon's threads. The larger the batch, the more
/// boards share a block. It takes about 50 bytes of memory a board.
pub fn label(prober: &Prober, boards: &[Board]) -> Result<Vec<Option<Wdl>>, TableError> {
    let mut labels: Vec<_> = boards
        .iter()
        .map(|&board| prober.covers(board).then_some(Wdl::Draw))
        .collect();
    // A win is read from the mover's cube, and a loss mostly from his enemy's.
    for verdict in [Wdl::Win, Wdl::Loss] {
        let open = (0..boards.len()).filter(|&place| labels[place] == Some(Wdl::Draw));
        let mut sorted: Vec<Sorted> = open.map(|place| (0, place, boards[place])).collect();
        let new_prober = || prober.with_new_caches();
        sorted
            .par_chunks_mut(CHUNK)
            .for_each_init(new_prober, |prober, chunk| {
                for (key, _, board) in chunk {
                    *key = sort_key(prober, *board, verdict);
                }
            });
        sorted.par_sort_unstable_by_key(|&(key, ..)| key);
        let chunks = sorted
            .par_chunks(CHUNK)
            .map_init(new_prober, |prober, chunk| select(prober, chunk, verdict));
        for place in chunks.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            labels[place] = Some(verdict);
        }
    }
    Ok(labels)
}

fn sort_key(prober: &mut Prober, board: Board, verdict: Wdl) -> u64 {
    let seen = if verdict == Wdl::Win {
        board
    } else {
        board.flipped()
    };
    if prober.ended(board).is_some() {
        return 0;
    }
    (TableSet::slot(prober.wins_id(seen.into())) as u64) << 48 | prober.cell(seen)
}

/// The places of the boards that have this value, which is a win or a loss.
fn select(prober: &mut Prober, boards: &[Sorted], verdict: Wdl) -> Result<Vec<usize>, TableError> {
    let test = |prober: &mut Prober, board| match verdict {
        Wdl::Win => prober.is_won(board),
        _ => prober.is_lost(board),
    };
    let mut places = Vec::new();
    for &(_, place, board) in boards {
        if test(prober, board)? {
            places.push(place);
        }
    }
    Ok(places)
}
