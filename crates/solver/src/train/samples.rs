//! The pool of labelled boards.

use mylly_engine::eval::network::NetworkEval;
use mylly_engine::eval::network::weights::phase;
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::util::random::mix;
use mylly_rules::{Board, Value, Wdl};
use rayon::prelude::*;

use super::sampling::sample_game;

/// One symmetry class in this many is held out for testing.
const TEST_RARITY: u64 = 64;

/// Whether no network is ever trained on this canonical board.
pub(super) fn is_held_out(board: Board) -> bool {
    mix(board.bits()).is_multiple_of(TEST_RARITY)
}

/// One won or lost board in this many gets its distance, which is slow to look up in a large table.
fn distance_rarity(board: Board) -> u64 {
    if board.both().count_ones() <= 8 {
        2
    } else {
        32
    }
}

/// A board in its canonical orientation.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub wdl: Wdl,
    pub plies: Option<u8>,
}

impl Sample {
    #[inline(always)]
    pub(super) fn value(self) -> Value {
        let plies = self.plies.map(u32::from);
        [Value::Loss(plies), Value::Draw, Value::Win(plies)][self.wdl as usize]
    }
}

/// Samples for each phase.
#[derive(Default)]
pub(super) struct Pool {
    pub(super) training: [Vec<Sample>; 2],
    pub(super) test: [Vec<Sample>; 2],
}

impl Pool {
    /// Plays the games with these seeds from `start`, and adds the wanted ones of their canonical boards.
    pub(super) fn grow(
        &mut self,
        prober: &Prober,
        start: Board,
        seeds: &[u64],
        network: Option<NetworkEval>,
        is_wanted: impl Fn(Board) -> bool,
    ) -> Result<(), TableError> {
        let games = seeds.par_chunks(64).map(|seeds| {
            let (mut prober, mut boards) = (prober.with_new_caches(), Vec::new());
            for &seed in seeds {
                let found = sample_game(start, seed, network, &mut prober)?;
                boards.extend(found.into_iter().map(Board::canonical));
            }
            Ok(boards)
        });
        let mut boards = games.collect::<Result<Vec<_>, TableError>>()?.concat();
        boards.par_sort_unstable();
        boards.dedup();
        boards.retain(|&board| is_wanted(board));
        log::debug!("sampled {} boards", boards.len());

        let labelled = boards.iter().zip(crate::bulk::label(prober, &boards)?);
        let mut samples: Vec<_> = labelled
            .filter_map(|(&board, wdl)| {
                Some(Sample {
                    board,
                    wdl: wdl?,
                    plies: None,
                })
            })
            .collect();
        log::debug!("labelled them");
        samples.par_chunks_mut(1 << 14).try_for_each(|samples| {
            let mut prober = prober.with_new_caches();
            for Sample { board, wdl, plies } in samples {
                if phase(*board) == 1
                    && *wdl != Wdl::Draw
                    && mix(!board.bits()).is_multiple_of(distance_rarity(*board))
                {
                    *plies = prober
                        .value(*board)?
                        .and_then(Value::plies)
                        .map(|plies| plies.try_into().unwrap_or(u8::MAX));
                }
            }
            Ok::<_, TableError>(())
        })?;
        log::debug!("found their distances");
        for sample in samples {
            let is_test = is_held_out(sample.board);
            let sets = [&mut self.training, &mut self.test];
            sets[usize::from(is_test)][phase(sample.board)].push(sample);
        }
        Ok(())
    }
}
