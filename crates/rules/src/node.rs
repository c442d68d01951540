//! Play under a [`Mix`] by strict turns, as the tables see it.
//!
//! A game lets one side play twice in a row if the other is blocked and passes, or if placing ends
//! with the side that slides first. Here the other side plays [`Move::PASS`] in between. So a win
//! is always a move to a loss, and a loss has only moves to wins.

use crate::geometry::{ALL, neighbours};
use crate::{Blocked, Board, Color, FullBoard, Mix, Move, Position, Rules, Wdl};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub board: Board,
    pub side: Color,
    pub quiet_plies: u32,
    /// Whether the mover has placed his last man in this turn, and still owes its captures.
    was_placing: bool,
    /// Whether the mover must pass, since his enemy has ended placing and slides first.
    pub is_passed_over: bool,
}

impl Node {
    #[inline]
    pub fn new(board: Board, side: Color) -> Self {
        Self {
            board,
            side,
            quiet_plies: 0,
            was_placing: false,
            is_passed_over: false,
        }
    }

    #[inline]
    pub fn is_placed(self) -> bool {
        self.board.is_placed()
    }
}

/// Captures that are pending are left out, so only the moves of `position` may be played from it.
impl From<&Position> for Node {
    #[inline]
    fn from(position: &Position) -> Self {
        Self {
            quiet_plies: position.quiet_plies(),
            was_placing: position.extras.was_placing,
            ..Self::new(position.board(), position.side_to_move())
        }
    }
}

/// With the colours that the hands have if the sides place by turns.
impl From<Board> for Node {
    #[inline]
    fn from(board: Board) -> Self {
        let is_second = board.own_hand() > board.enemy_hand();
        Self::new(board, Color::BOTH[usize::from(is_second)])
    }
}

impl Mix {
    /// The result for the mover, if a side has too few men or the board is full.
    #[inline]
    pub fn verdict(&self, node: Node) -> Option<Wdl> {
        let (board, fewest) = (node.board, u32::from(self.fewest_men));
        let loses = if board.own_men() < fewest {
            true
        } else if board.enemy_men() < fewest {
            false
        } else if board.empty() != 0 {
            return None;
        } else if self.white_loses_full_board {
            node.side == Color::White
        } else if self.classic.full_board == FullBoard::Draw {
            return Some(Wdl::Draw);
        } else {
            !node.is_passed_over
        };
        Some(if loses { Wdl::Loss } else { Wdl::Win })
    }

    /// Whether the mover has lost here and now, for lack of men or of moves.
    pub fn has_lost(&self, node: Node) -> bool {
        match self.verdict(node) {
            Some(verdict) => verdict == Wdl::Loss,
            None => self.blocked == Blocked::Loses && !node.is_passed_over && self.is_blocked(node),
        }
    }

    /// Whether the mover's one move is [`Move::PASS`].
    #[inline]
    pub fn must_pass(&self, node: Node) -> bool {
        node.is_passed_over || self.blocked == Blocked::Passes && self.is_blocked(node)
    }

    fn is_blocked(&self, Node { board, .. }: Node) -> bool {
        let reach = match board.own_hand() > 0 || self.lets_fly(board) {
            true => ALL,
            false => neighbours(board.own(), self.classic.spokes()),
        };
        reach & board.empty() == 0
    }

    /// Visits the moves of a node that has no [`Self::verdict`].
    #[inline(always)]
    pub fn for_each_move(&self, node: Node, mut visit: impl FnMut(Move)) {
        let counts = |mix: &Self| (mix.fewest_men, mix.flying_men);
        if self.must_pass(node) {
            visit(Move::PASS);
        } else if counts(self) == counts(&Self::STANDARD) {
            node.board.for_each_move(&self.classic, visit);
        } else {
            let moves = Position::from_board(node.board, node.side).moves(&self.rules());
            moves.into_iter().for_each(visit);
        }
    }

    pub fn moves(&self, node: Node) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(node, |turn| moves.push(turn));
        moves
    }

    /// The node after one of [`Self::moves`], or after the captures that were pending.
    #[inline]
    pub fn play(&self, node: Node, turn: Move) -> Node {
        let mut next = Node::new(node.board.play(turn, &self.classic), !node.side);
        if turn.is_quiet() {
            next.quiet_plies = (node.quiet_plies).saturating_add((turn != Move::PASS).into());
        } else if next.is_placed() && (turn.is_placement() || node.was_placing) {
            next.is_passed_over = self.slides_first(node.side);
        }
        next
    }

    /// Whether `side` is on turn when placing ends, even if he has just placed the last man.
    #[inline]
    pub fn slides_first(&self, side: Color) -> bool {
        match side {
            Color::Black => self.black_slides_first,
            // White places last only in a game that was set up so. If the sides place by turns, regional
            // play then lets him slide first, and the classic board does not.
            Color::White => {
                !self.black_slides_first && !self.classic.slide_while_placing && !self.is_classic()
            }
        }
    }

    /// Whether the quiet limit of `rules` draws the game at `node`.
    pub fn is_out_of_plies(&self, node: Node, Rules { draws, .. }: &Rules) -> bool {
        draws.has_reached_limit(node.board, node.quiet_plies)
            && (draws.quiet_limit_first || !self.has_lost(node))
    }
}
