//! What is known exactly: by the user's tables, and then by what ships with mylly.
//!
//! A value is *exact* if it is true in the game at hand, with its count of quiet plies and its
//! repetitions. `standing` tells which stored values are, and `choice` picks the moves to play.

mod book_choice;
mod book_distances;
mod built_in;
mod choice;
mod descent;
mod rule_draws;
mod short_cut;
mod standing;

pub use built_in::BuiltIn;
pub(crate) use built_in::Knowledge;
pub use choice::Advice;
use mylly_rules::{Game, Move, Node, Rules, Value, Wdl};
pub(crate) use rule_draws::is_plainly_in_time;
pub use short_cut::covered_value;
use short_cut::result_under_limit;
pub use standing::Standing;
use standing::{exact_values, holds_plainly, known_moves};

use crate::assets::Assets;
use crate::tables::{MoveValues, Prober, TableError, Tables};

/// With small caches, this many decoded pages of a book are kept.
const BOOK_PAGES: usize = 512;
/// A regional game may come down to two mixes. A client that tries many more
/// does not get caches for each.
const KEPT_READERS: usize = 4;

/// Gives exact values. It owns what it reads, and keeps its caches from one position to the next.
#[derive(Default)]
pub struct Oracle {
    assets: Option<&'static Assets>,
    tables: Option<Tables>,
    has_large_caches: bool,
    readers: Vec<Readers>,
    /// So many files had arrived when the readers were made.
    arrivals: u32,
}

/// What can be read under one mix.
pub(crate) struct Readers {
    rules: Rules,
    pub(crate) prober: Option<Prober>,
    pub(crate) built_in: Option<BuiltIn>,
}

/// A position's result with best play, and the moves that keep it.
pub struct Solution {
    pub wdl: Wdl,
    /// In ASCII order.
    pub sound_moves: Vec<Move>,
    pub legal_moves: usize,
}

impl Solution {
    /// Whether most moves throw the value away.
    pub(crate) fn is_critical(&self) -> bool {
        2 * self.sound_moves.len() < self.legal_moves
    }
}

impl Oracle {
    pub fn new(assets: Option<&'static Assets>, tables: Option<Tables>) -> Self {
        Self {
            assets,
            tables,
            ..Self::default()
        }
    }

    /// Takes about 30 MB more, which pays over thousands of positions.
    pub fn with_large_caches(self) -> Self {
        Self {
            has_large_caches: true,
            ..Self::new(self.assets, self.tables)
        }
    }

    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    pub fn set_tables(&mut self, tables: Option<Tables>) {
        self.tables = tables;
        self.readers.clear();
    }

    pub(crate) fn set_assets(&mut self, assets: Option<&'static Assets>) {
        self.assets = assets;
        self.readers.clear();
    }

    /// The value for the side to move, if it is exact.
    pub fn value(&mut self, game: &Game) -> Result<Option<Value>, TableError> {
        if let Some(value) = Value::at_end_of(game) {
            return Ok(Some(value));
        }
        let (game, node) = (&*game.simplified(), Node::from(game.position()));
        if let Some(prober) = self.covering(game)
            && let Some(value) = covered_value(prober, node)?
        {
            if holds_plainly(game, value) {
                return Ok(Some(value));
            } else if !node.is_placed()
                && let Some(value) = prober.standing(game, value)?.value()
            {
                return Ok(Some(value));
            }
        }
        Ok(self.move_values(game)?.value)
    }

    /// Like [`Self::value`] without the plies to the end, which take most of its time.
    pub fn result(&mut self, game: &Game) -> Result<Option<Wdl>, TableError> {
        let (game, node) = (&*game.simplified(), Node::from(game.position()));
        let is_plain = game.outcome().is_none() && game.seen_twice().next().is_none();
        if let Some(prober) = self.covering(game).filter(|_| is_plain) {
            let draws = game.rules().draws;
            let is_solved = prober.quiet_limit() == draws.quiet_limit
                && draws.lowest_quiet_limit() == draws.quiet_limit
                && !draws.quiet_limit_first;
            if is_solved && node.is_placed() && prober.has_distances(node) {
                return result_under_limit(prober, node).map(Some);
            } else if let Some(value) = prober.value_by_count(game.rules(), node)? {
                return Ok(Some(value.wdl()));
            }
        }
        Ok(self.value(game)?.map(Value::wdl))
    }

    /// The result with no draws by rule, as far as the book and the small endings have it. This is
    /// not exact, and does not change with the quiet limit.
    pub fn stored_wdl(&mut self, game: &Game) -> Option<Wdl> {
        let position = game.position();
        let value = Value::at_end_of(game).or_else(|| {
            let built_in = self.readers(game)?.built_in.as_mut()?;
            let own =
                (position.pending_captures() == 0).then(|| built_in.of_board(position.board()));
            own.and_then(Knowledge::value)
                .or_else(|| built_in.move_values(position).value)
        });
        value.map(Value::wdl)
    }

    /// As much as is exact of a position and of its moves.
    pub fn move_values(&mut self, game: &Game) -> Result<MoveValues, TableError> {
        let (game, position) = (&*game.simplified(), game.position());
        let mut values = MoveValues::unknown(position.sorted_moves(game.rules()));
        let Some(readers) = self.readers(game) else {
            return Ok(values);
        };
        if let Some(value) = Value::at_end_of(game) {
            return Ok(MoveValues::new(Some(value), Vec::new()));
        }
        if let Some(prober) = &mut readers.prober {
            let stored = prober.move_values(position)?;
            let standings = prober.standings(game, &known_moves(&stored))?;
            values = exact_values(game, stored, standings);
        }
        let has_gaps = values.value.is_none() || values.moves.iter().any(|it| it.1.is_none());
        if let Some(built_in) = readers.built_in.as_mut().filter(|_| has_gaps) {
            let stored = built_in.move_values(position);
            let standings = built_in.standings(game, &known_moves(&stored));
            // At the edge of a book, a position may be known and its moves not.
            let own = stored.value.filter(|_| position.pending_captures() == 0);
            values = values.or(exact_values(game, stored, standings));
            if let (None, Some(own)) = (values.value, own) {
                let standing = built_in.book_standing(game, (position.into(), true), own.wdl());
                values.value = standing.value();
                values.own_curse = (standing == Standing::Cursed).then_some(own.wdl());
            }
        }
        Ok(values)
    }

    /// The mover's result, if the tables hold the position and make it exact.
    pub fn certain_result(&mut self, game: &Game) -> Result<Option<Wdl>, TableError> {
        Ok(match self.covering(game) {
            Some(_) => self.value(game)?.map(Value::wdl),
            None => None,
        })
    }

    /// For a game that goes on, if the value of every move is known.
    pub(crate) fn solution(&mut self, game: &Game) -> Result<Option<Solution>, TableError> {
        let results = self.move_results(game)?.unwrap_or_default();
        let best = results.iter().map(|&(_, wdl)| wdl).max();
        Ok(best.map(|wdl| {
            let sound = results.iter().filter(|it| it.1 == wdl);
            Solution {
                wdl,
                sound_moves: sound.map(|&(turn, _)| turn).collect(),
                legal_moves: results.len(),
            }
        }))
    }

    fn move_results(&mut self, game: &Game) -> Result<Option<Vec<(Move, Wdl)>>, TableError> {
        let (game, position) = (&*game.simplified(), game.position());
        if let Some(prober) = self
            .covering(game)
            .filter(|_| game.seen_twice().next().is_none())
        {
            // The plies to the end would take most of the time, and are not wanted.
            let result = |turn: Move| {
                let next = prober.play(position.into(), turn);
                let value = prober.value_by_count(game.rules(), next)?;
                Ok(value.map(|value| (turn, value.before_move().wdl())))
            };
            let results: Result<Option<_>, _> =
                game.legal_moves().into_iter().map(result).collect();
            if !matches!(results, Ok(None)) {
                return results;
            }
        }
        let moves = self.move_values(game)?.moves.into_iter();
        Ok(moves.map(|(turn, it)| Some((turn, it?.wdl()))).collect())
    }

    /// The reader of the tables, if they hold the position itself.
    fn covering(&mut self, game: &Game) -> Option<&mut Prober> {
        let (position, prober) = (game.position(), self.readers(game)?.prober.as_mut()?);
        (position.pending_captures() == 0 && prober.covers(position)).then_some(prober)
    }

    /// `None` unless all that can still happen in `game` is a mix.
    pub(crate) fn readers(&mut self, game: &Game) -> Option<&mut Readers> {
        let (position, draws) = (game.position(), game.rules().draws);
        let mix = || Some(position.mix(game.rules())?.rules());
        let rules = position.classic_rules(game.rules());
        let rules = rules.or_else(|| Some(Rules { draws, ..mix()? }))?;
        let arrivals = self.assets.map_or(0, Assets::arrivals);
        if std::mem::replace(&mut self.arrivals, arrivals) != arrivals {
            self.readers.clear();
        }
        if !self.readers.iter().any(|it| it.rules == rules) {
            let (prober, pages) = match self.tables.as_ref().and_then(|it| it.prober(&rules)) {
                prober if self.has_large_caches => {
                    (prober.map(Prober::with_large_caches), usize::MAX)
                }
                prober => (prober, BOOK_PAGES),
            };
            let built_in = self.assets.and_then(|it| BuiltIn::under(it, &rules, pages));
            self.readers.truncate(KEPT_READERS - 1);
            self.readers.insert(
                0,
                Readers {
                    rules,
                    prober,
                    built_in,
                },
            );
        }
        self.readers.iter_mut().find(|it| it.rules == rules)
    }
}
