//! What the built-in tables and the book know together.

use mylly_rules::{Board, FEWEST_MEN, Game, Mix, Move, Node, Position, Preset, Rules, Value, Wdl};

use super::rule_draws::{is_drawn_by_rule, is_plainly_in_time};
use super::standing::Standing;
use crate::assets::Assets;
use crate::tables::book::BookReader;
use crate::tables::{Extent, MoveValues, Prober, is_placed, shown};

/// Where the book has six men or more against three, no win or loss takes more plies than this.
const LONGEST_AGAINST_THREE: u32 = 34;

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

    fn is(self, wdl: Wdl) -> bool {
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
    prober: Prober,
    /// The books that hold under the rules with men in hand, and with none.
    opening: Option<BookReader>,
    endings: Option<BookReader>,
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
            None if is_placed(board) => self.endings.as_mut()?.is_won(board),
            None => self.opening.as_mut()?.is_won(board),
        }
    }

    /// Like [`BookReader::answer`]. The repertoire has only whole turns.
    fn answer(&self, position: &Position) -> Option<Board> {
        let book = self
            .opening
            .as_ref()
            .filter(|_| position.pending_captures() == 0);
        book?.answer(position.board())
    }

    pub(crate) fn of_board(&mut self, board: Board) -> Knowledge {
        if let Ok(Some(value)) = self.prober.value(board) {
            return Knowledge::Value(value);
        } else if let Some(plies) = self.endings.as_mut().and_then(|it| it.loss_plies(board)) {
            return Knowledge::Value(Value::Loss(Some(plies)));
        } else if self
            .opening
            .as_ref()
            .is_some_and(|it| it.answer(board).is_some())
        {
            return Knowledge::Value(Value::Draw);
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
        let answer = self.answer(position);
        let cannot_win = answer.is_some()
            || position.pending_captures() == 0 && self.is_won(board) == Some(false);
        let of_move = |&turn: &Move| {
            let next = board.play(turn, &rules);
            if answer.is_some_and(|answer| answer == next.canonical()) {
                return Knowledge::Value(Value::Draw);
            }
            let known = self.of_board(next).before_move();
            if cannot_win {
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
            (Some(best), _) if is_best => Some(best),
            (Some(Value::Win(_)), None) => Some(Value::Win(None)),
            (_, own) => own,
        };
        let values = known.iter().map(|it| Some(shown(board, it.value()?)));
        let value = value.map(|value| shown(board, value));
        MoveValues::new(value, moves.into_iter().zip(values).collect())
    }

    /// Those of `candidates`, which are legal moves of the game, that a search should choose from.
    ///
    /// Up to five men a side these are the best moves, as [`Prober::advise`] gives them. Elsewhere
    /// they are the repertoire's move, or the winning moves, or else the moves not known to lose.
    pub fn best_moves(&mut self, game: &Game, candidates: &[Move]) -> Vec<Move> {
        if let Ok(Some(advice)) = self.prober.advise(game, candidates) {
            return advice.moves;
        }
        let mut known = self.of_moves(game.position(), candidates);
        // A cursed win stays a win to play for, unless another move is sure to be one.
        let valued = candidates.iter().zip(&mut known);
        let (stored, valued): (Vec<_>, Vec<_>) = valued
            .filter_map(|(&turn, known)| Some(((turn, known.value()?), known)))
            .unzip();
        let standings = self.standings(game, &stored);
        let is_won = standings
            .iter()
            .any(|it| matches!(it, Standing::Exact(Value::Win(_))));
        for (known, standing) in valued.into_iter().zip(standings) {
            if standing == Standing::Cursed && (is_won || known.is(Wdl::Loss)) {
                *known = Knowledge::Value(Value::Draw);
            }
        }
        let has_win = known.iter().any(|known| known.is(Wdl::Win));
        let mut moves: Vec<_> = candidates.iter().copied().zip(known).collect();
        let mut narrow = |wanted: &dyn Fn(Move, Knowledge) -> bool| {
            let found = moves.iter().any(|&(turn, known)| wanted(turn, known));
            moves.retain(|&(turn, known)| !found || wanted(turn, known));
            found
        };
        narrow(&|_, known| known.value() == Some(Value::Win(Some(1))));
        narrow(&|_, known| !known.is(Wdl::Loss));
        let (board, mix) = (game.position().board(), self.prober.rules);
        if let Some(answer) = self.answer(game.position()) {
            // Other moves may hold too, but only this one's lines are known.
            narrow(&|turn, _| board.play(turn, &mix.classic).canonical() == answer);
        } else if self.prober.has_countdown(board) {
            // Slides that keep a win can go round in circles, and the way on may lead out of the book.
            narrow(&|turn, known| known.is(Wdl::Win) && !turn.is_quiet());
            if has_win {
                narrow(&|_, known| known != Knowledge::NotWon && !known.is(Wdl::Draw));
            }
        } else if narrow(&|_, known| known.is(Wdl::Win)) {
            narrow(&|turn, _| !allows_draw_by_rule(game, &mix, turn));
            // Of the wins whose length is known, only the fastest stay. The others are captures.
            let plies = |known: &Knowledge| known.value()?.plies();
            let fastest = moves.iter().filter_map(|(_, known)| plies(known)).min();
            moves.retain(|(_, known)| plies(known) <= fastest);
        }
        moves.into_iter().map(|(turn, _)| turn).collect()
    }

    /// Like [`Prober::standings`].
    pub fn standings(&mut self, game: &Game, moves: &[(Move, Value)]) -> Vec<Standing> {
        let standings = self.prober.standings(game, moves);
        let mut standings = standings.unwrap_or_else(|_| vec![Standing::Unproved; moves.len()]);
        for (&(turn, value), standing) in moves.iter().zip(&mut standings) {
            let next = game
                .position()
                .board()
                .play(turn, &self.prober.rules.classic);
            let has_three = is_placed(next) && next.own_men().min(next.enemy_men()) == FEWEST_MEN;
            let longest = Value::Win(Some(LONGEST_AGAINST_THREE + 1));
            let is_in_book = has_three && !self.prober.covers(next);
            if *standing == Standing::Unproved
                && is_in_book
                && is_plainly_in_time(game, turn, longest)
            {
                *standing = Standing::Exact(value);
            }
        }
        standings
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

/// Whether `turn` ends the game by repetition or the quiet limit, or lets the reply do so.
fn allows_draw_by_rule(game: &Game, mix: &Mix, turn: Move) -> bool {
    let next = mix.play(Node::from(game.position()), turn);
    let replies = mix
        .verdict(next)
        .map_or_else(|| mix.moves(next), |_| Vec::new());
    let mut nodes = std::iter::once(next).chain(replies.iter().map(|&it| mix.play(next, it)));
    nodes.any(|node| is_drawn_by_rule(game, mix, node))
}
