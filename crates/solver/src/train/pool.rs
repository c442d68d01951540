//! The samples of all rounds so far.

use mylly_engine::eval::network::NetworkEval;
use mylly_engine::eval::network::layout::Sight;
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::util::random::mix;
use mylly_rules::{Board, Position, Rules, Value, Wdl};
use rayon::prelude::*;

use super::samples::{Sample, Samples};
use super::sampling::sample_game;
use super::self_play::{Harvest, play_game};

/// One symmetry class in this many is held out for testing.
const TEST_RARITY: u64 = 64;
/// An estimate is only as good as the network that played, so it is kept for about so many rounds.
const ROUNDS_OF_AN_ESTIMATE: usize = 3;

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

/// The games to learn from.
pub(super) struct Source {
    pub(super) rules: Rules,
    pub(super) start: Position,
    /// For the whole game or for what follows placing. Classic rules always have one.
    pub(super) prober: Option<Prober>,
}

impl Source {
    /// Plays the games with these seeds. Only classic rules can do without a network.
    fn harvest(&self, seeds: &[u64], network: Option<NetworkEval>) -> Result<Harvest, TableError> {
        let mut prober = self.prober.as_ref().map(Prober::with_new_caches);
        let mut harvest = Harvest::default();
        for &seed in seeds {
            match (&mut prober, network) {
                (Some(prober), _) if self.rules.as_classic().is_some() => {
                    let found = sample_game(self.start.board(), seed, network, prober)?;
                    harvest.boards.extend(found);
                }
                (prober, Some(network)) => {
                    play_game(
                        self.rules,
                        self.start,
                        seed,
                        network,
                        prober.as_mut(),
                        &mut harvest,
                    )?;
                }
                (_, None) => unreachable!("a regional game is played by a network"),
            }
        }
        harvest
            .boards
            .iter_mut()
            .for_each(|it| *it = it.canonical());
        Ok(harvest)
    }
}

/// Samples for each phase.
#[derive(Default)]
pub(super) struct Pool {
    pub(super) training: [Samples; 2],
    pub(super) test: [Samples; 2],
}

impl Pool {
    /// Plays the games with these seeds, and adds their positions whose canonical boards are wanted.
    pub(super) fn grow(
        &mut self,
        source: &Source,
        seeds: &[u64],
        network: Option<NetworkEval>,
        is_wanted: impl Fn(Board) -> bool,
    ) -> Result<(), TableError> {
        let games = seeds.par_chunks(64).map(|it| source.harvest(it, network));
        let harvests = games.collect::<Result<Vec<_>, _>>()?;
        for Samples { estimated, .. } in self.training.iter_mut().chain(&mut self.test) {
            estimated.drain(..estimated.len() / ROUNDS_OF_AN_ESTIMATE);
        }
        let mut boards = Vec::new();
        for harvest in harvests {
            boards.extend(harvest.boards);
            for example in harvest.estimates {
                let class = example.sight.board.canonical();
                if is_wanted(class) {
                    self.place(class, &example.sight).estimated.push(example);
                }
            }
        }
        boards.par_sort_unstable();
        boards.dedup();
        boards.retain(|&board| is_wanted(board));
        log::debug!("sampled {} boards", boards.len());
        if let Some(prober) = &source.prober {
            for sample in label(prober, &boards)? {
                self.place(sample.board, &sample.board.into())
                    .exact
                    .push(sample);
            }
        }
        Ok(())
    }

    fn place(&mut self, class: Board, sight: &Sight) -> &mut Samples {
        match is_held_out(class) {
            true => &mut self.test[sight.phase()],
            false => &mut self.training[sight.phase()],
        }
    }
}

/// Those of `boards` that the tables hold, with their values.
fn label(prober: &Prober, boards: &[Board]) -> Result<Vec<Sample>, TableError> {
    let labelled = boards.iter().zip(crate::bulk::label(prober, boards)?);
    let mut samples = Vec::from_iter(labelled.filter_map(|(&board, wdl)| {
        Some(Sample {
            board,
            wdl: wdl?,
            plies: None,
        })
    }));
    log::debug!("labelled them");
    samples.par_chunks_mut(1 << 14).try_for_each(|samples| {
        let mut prober = prober.with_new_caches();
        for Sample { board, wdl, plies } in samples {
            if board.is_placed()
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
    Ok(samples)
}
