//! What the built-in tables and the book know together.

use mylly_rules::{Board, Mix, Move, Position, Preset, Rules, Value, Wdl};

use crate::assets::Assets;
use crate::tables::book::BookReader;
use crate::tables::{Extent, MoveValues, Prober, shown};

/// The book stores only whether the mover wins, so at its edge it knows half of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Knowledge {
    Value(Value),
    NotLost,
    NotWon,
    Nothing,
}

impl Knowledge {
    pub(crate) fn value(self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    pub(super) fn is(self, wdl: Wdl) -> bool {
        self.value().is_some_and(|value| value.wdl() == wdl)
    }

    fn before_move(self) -> Self {
        match self {
            Self::Value(value) => Self::Value(value.before_move()),
            Self::NotLost => Self::NotWon,
            Self::NotWon => Self::NotLost,
            Self::Nothing => Self::Nothing,
        }
    }

    /// With the news that it is no win.
    fn and_not_won(self) -> Self {
        match self {
            Self::NotLost => Self::Value(Value::Draw),
            Self::Nothing => Self::NotWon,
            known => known,
        }
    }
}

/// Reads the books and the small endings that ship with mylly, so no look-up can fail.
pub struct BuiltIn {
    pub(super) prober: Prober,
    /// The books that hold under the rules with men in hand, and with none.
    pub(super) opening: Option<BookReader>,
    pub(super) endings: Option<BookReader>,
}

impl BuiltIn {
    /// `None` if nothing in `assets` holds under `rules`. It keeps up to `pages` of each book.
    pub fn under(assets: &'static Assets, rules: &Rules, pages: usize) -> Option<Self> {
        let (mix, standard) = (Mix::of(rules).filter(Mix::is_classic)?, &Mix::STANDARD);
        let like_standard = Extent::whole(standard).valid_under(standard, &mix);
        let endings = like_standard.and_then(|_| assets.book(Preset::STANDARD));
        let opening = Preset::of(rules)
            .and_then(|preset| assets.book(preset))
            .or_else(|| endings.filter(|_| like_standard.is_some_and(|valid| valid.placing > 0)));
        let sets = assets.endings().map(std::slice::from_ref);
        let prober = Prober::under(sets.unwrap_or_default(), rules);
        Some(Self {
            prober: prober.or_else(|| opening.map(|_| Prober::of_nothing(mix)))?,
            opening: opening.map(|book| BookReader::new(book, pages)),
            endings: endings.map(|book| BookReader::new(book, pages)),
        })
    }

    /// Like [`Prober::has_distances`].
    pub(crate) fn has_distances(&self, board: Board) -> bool {
        self.prober.has_distances(board.into())
    }

    /// Whether the mover wins, if that is stored.
    pub fn is_won(&mut self, board: Board) -> Option<bool> {
        match self.prober.ended(board) {
            Some(value) => Some(value.wdl() == Wdl::Win),
            None if self.prober.covers(board) => self.prober.is_won(board).ok(),
            None if board.is_placed() => self.endings.as_mut()?.is_won(board),
            None => self.opening.as_mut()?.is_won(board),
        }
    }

    pub(crate) fn of_board(&mut self, board: Board) -> Knowledge {
        if let Ok(Some(value)) = self.prober.value(board) {
            return Knowledge::Value(value);
        } else if let Some(plies) = self.endings.as_mut().and_then(|it| it.loss_plies(board)) {
            return Knowledge::Value(Value::Loss(Some(plies)));
        }
        let won = self.is_won(board);
        if won == Some(true) {
            return Knowledge::Value(Value::Win(None));
        }
        // The mover loses if every move leaves a win.
        let (rules, moves) = (self.prober.rules.classic, self.prober.moves(board.into()));
        let mut known = Knowledge::Value(Value::Loss(moves.is_empty().then_some(0)));
        for turn in moves {
            match self.is_won(board.play(turn, &rules)) {
                Some(true) => {}
                Some(false) => {
                    known = Knowledge::NotLost;
                    break;
                }
                None => known = Knowledge::Nothing,
            }
        }
        if self
            .endings
            .as_mut()
            .is_some_and(|it| it.is_not_lost(board))
        {
            known = Knowledge::NotLost;
        }
        won.map_or(known, |_| known.and_not_won())
    }

    /// What is known of each of `moves`, ignoring repetition and the quiet limit.
    pub(crate) fn of_moves(&mut self, position: &Position, moves: &[Move]) -> Vec<Knowledge> {
        let (board, rules) = (position.board(), self.prober.rules.classic);
        let cannot_win = position.pending_captures() == 0 && self.is_won(board) == Some(false);
        let is_lost = position.pending_captures() == 0
            && (self.endings.as_mut()).is_some_and(|it| it.loss_plies(board).is_some());
        let of_move = |&turn: &Move| {
            let known = self.of_board(board.play(turn, &rules)).before_move();
            if is_lost && known.value().is_none() {
                Knowledge::Value(Value::Loss(None))
            } else if cannot_win {
                known.and_not_won()
            } else {
                known
            }
        };
        moves.iter().map(of_move).collect()
    }

    /// Like [`Prober::move_values`], for a position in which the game goes on.
    pub fn move_values(&mut self, position: &Position) -> MoveValues {
        let board = position.board();
        let moves = position.sorted_moves(&self.prober.rules.rules());
        let known = self.of_moves(position, &moves);
        let best = known.iter().filter_map(|known| known.value()).max();
        // A move of which less is known may win, or win sooner.
        let may_be_better = |known: &Knowledge| match (known, best.map(Value::wdl)) {
            (Knowledge::Value(value), _) => *value == Value::Win(None),
            (Knowledge::NotWon, Some(Wdl::Win | Wdl::Draw)) => false,
            _ => true,
        };
        let is_best = best == Some(Value::Win(Some(1))) || !known.iter().any(may_be_better);
        let own = (position.pending_captures() == 0).then(|| self.of_board(board).value());
        let value = match (best, own.flatten()) {
            (_, Some(own)) if own.plies().is_some() => Some(own),
            (Some(best), _) if is_best => Some(best),
            (Some(Value::Win(_)), None) => Some(Value::Win(None)),
            (_, own) => own,
        };
        let values = known.iter().map(|it| Some(shown(board, it.value()?)));
        let value = value.map(|value| shown(board, value));
        MoveValues::new(value, moves.into_iter().zip(values).collect())
    }

    /// Like [`Prober::fastest_line`], and empty beyond the tables.
    pub fn fastest_line(&mut self, board: Board, value: Value) -> Vec<Move> {
        let line = self
            .prober
            .covers(board)
            .then(|| self.prober.fastest_line(board.into(), value));
        line.and_then(Result::ok).unwrap_or_default()
    }
}
