//! What is known exactly: by the user's tables, and then by what ships with mylly.
//!
//! Stored values ignore repetition and the quiet limit. `in_time` tells whether a win comes before
//! those, and `choice` picks the moves that heed them.

mod built_in;
mod choice;
mod rule_draws;
mod short_cut;

pub use built_in::BuiltIn;
pub(crate) use built_in::Knowledge;
pub use choice::Advice;
use mylly_rules::{Game, Move, Rules, Value, Wdl};
pub(crate) use rule_draws::is_plainly_in_time;
pub use short_cut::covered_value;

use crate::assets::Assets;
use crate::tables::{MoveValues, Prober, TableError, Tables};

/// With small caches, this many decoded pages of a book are kept.
const BOOK_PAGES: usize = 512;
/// A regional game may come down to two sets of classic rules. A client that tries many more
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

/// What can be read under one set of classic rules.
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

    /// The value for the side to move. It ignores draws by rule, unless one has ended the game.
    pub fn value(&mut self, game: &Game) -> Result<Option<Value>, TableError> {
        if let Some(value) = Value::at_end_of(game) {
            return Ok(Some(value));
        }
        match self.covering(game) {
            Some(prober) => covered_value(prober, game.position().board()),
            None => Ok(self.move_values(game)?.value),
        }
    }

    /// Like [`Self::value`] with no distance, which the book gives without valuing every move.
    pub fn wdl(&mut self, game: &Game) -> Result<Option<Wdl>, TableError> {
        let position = game.position();
        let value = (self.readers(game).and_then(|it| it.built_in.as_mut()))
            .filter(|_| game.outcome().is_none() && position.pending_captures() == 0)
            .and_then(|built_in| built_in.of_board(position.board()).value());
        let value = value.map_or_else(|| self.value(game), |known| Ok(Some(known)))?;
        Ok(value.map(Value::wdl))
    }

    /// As much as is known of a position and of its moves, ignoring draws by rule.
    pub fn move_values(&mut self, game: &Game) -> Result<MoveValues, TableError> {
        let position = game.position();
        let readers = self.readers(game);
        let (prober, built_in) = readers.map_or((None, None), |it| {
            (it.prober.as_mut(), it.built_in.as_mut())
        });
        let values = match prober {
            Some(prober) => prober.move_values(position)?,
            None => MoveValues::unknown(position.sorted_moves(game.rules())),
        };
        Ok(match built_in {
            Some(built_in) if values.value.is_none() && game.outcome().is_none() => {
                values.or(built_in.move_values(position))
            }
            _ => values,
        })
    }

    /// The mover's result under the draw rules too, if the tables make it certain.
    pub fn certain_result(&mut self, game: &Game) -> Result<Option<Wdl>, TableError> {
        let game = &*game.simplified();
        let Some(prober) = self.covering(game) else {
            return Ok(None);
        };
        Ok(match prober.wdl(game.position().board())? {
            // The draw rules only ever add draws.
            known @ (None | Some(Wdl::Draw)) => known,
            Some(wdl) => prober.is_won_in_time(game, wdl == Wdl::Win)?.then_some(wdl),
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
        if let Some(prober) = self.covering(game) {
            // The distances would take most of the time, and are not wanted.
            let result = |turn: Move| {
                let wdl = prober.wdl(game.position().board().play(turn, &prober.rules))?;
                Ok(wdl.map(|wdl| (turn, Value::from(wdl).before_move().wdl())))
            };
            return game.legal_moves().into_iter().map(result).collect();
        }
        let moves = self.move_values(game)?.moves.into_iter();
        Ok(moves.map(|(turn, it)| Some((turn, it?.wdl()))).collect())
    }

    /// The reader of the tables, if they hold the position itself.
    fn covering(&mut self, game: &Game) -> Option<&mut Prober> {
        let (position, prober) = (game.position(), self.readers(game)?.prober.as_mut()?);
        (position.pending_captures() == 0 && prober.covers(position.board())).then_some(prober)
    }

    /// `None` unless all that can still happen in `game` is classic.
    pub(crate) fn readers(&mut self, game: &Game) -> Option<&mut Readers> {
        let rules = game.position().classic_rules(game.rules())?;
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
