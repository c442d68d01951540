//! A board with colours and counters.

#![deny(missing_docs)]

use crate::geometry::{completions, in_mills, neighbours};
use crate::{Board, Classic, Color, Extras, Move, Point, PointSet, Rules, Symmetry, points};

/// The men on the board and in hand, the side to move, and the counters of plies and moves.
///
/// Its text is `<board> <side> <white in hand> <black in hand> <quiet plies> <move number>`.
/// Regional rules add optional fields.
///
/// ```
/// # use mylly_rules as mylly;
/// use mylly::{Color, Position};
///
/// let position: Position = ".../.W./.../....B./.../.../... w 8 8 0 2".parse()?;
/// assert_eq!(position.man_on("d6".parse()?), Some(Color::White));
/// assert_eq!(position.in_hand(Color::Black), 8);
/// # Ok::<(), mylly::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    pub(super) side: Color,
    /// The men that the side to move has yet to remove. In a classic game, only in mid-turn.
    pub(super) pending_captures: u8,
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
    #[doc(hidden)]
    pub extras: Extras,
}

impl Position {
    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The colour of the man on `point`, if there is one.
    pub fn man_on(&self, point: Point) -> Option<Color> {
        let mut sides = Color::BOTH.into_iter();
        sides.find(|&side| self.men(side) & point.bit() != 0)
    }

    /// How many men `side` has yet to place.
    pub fn in_hand(&self, side: Color) -> u32 {
        self.seen_by(side).own_hand()
    }

    /// How many men the side to move must take before anything else is played.
    pub fn pending_captures(&self) -> u8 {
        self.pending_captures
    }

    /// The plies since a man was last placed or taken.
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// Counts from 1, and grows after Black's move.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether `point` is barred until placing ends, since a man was taken there.
    pub fn is_marked(&self, point: Point) -> bool {
        self.extras.marks & point.bit() != 0
    }

    /// The mills of `side` that stand.
    ///
    /// ```
    /// # use mylly_rules as mylly;
    /// use mylly::{Color, Position, Rules};
    ///
    /// let position: Position = "WWW/W.W/.../....../B.B/B.B/.B. w 0 0".parse()?;
    /// let mills = position.mills(Color::White, &Rules::default());
    /// assert_eq!(mills, [["a7".parse()?, "d7".parse()?, "g7".parse()?]]);
    /// assert_eq!(position.double_mills(Color::White, &Rules::default()), ["d7-d6".parse()?]);
    /// # Ok::<(), mylly::NotationError>(())
    /// ```
    pub fn mills(&self, side: Color, rules: &Rules) -> Vec<[Point; 3]> {
        let is_held =
            |line: &[Point; 3]| line.iter().all(|&point| self.man_on(point) == Some(side));
        rules.lines().filter(is_held).collect()
    }

    /// The slides by which a man of `side` would leave one mill and close another.
    pub fn double_mills(&self, side: Color, rules: &Rules) -> Vec<Move> {
        let (men, spokes) = (self.men(side), rules.classic.spokes());
        let swings = points(in_mills(men, spokes)).flat_map(|source| {
            let closers = completions(men ^ source.bit(), spokes) & self.board.empty();
            let targets = points(neighbours(source.bit(), spokes) & closers);
            targets.map(move |target| Move::slide(source, target))
        });
        swings.collect()
    }

    /// A key that two positions share just if one is the other turned, mirrored or with its inner
    /// and outer rings swapped. It is one of those 16 images, with its counters reset.
    ///
    /// ```
    /// # use mylly_rules as mylly;
    /// let key = |text: &str| text.parse::<mylly::Position>().map(|position| position.canonical());
    /// assert_eq!(key("W../.../.../....../.../.../... b 8 9")?, key(".../.../.../....../..W/.../... b 8 9")?);
    /// # Ok::<(), mylly::NotationError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = Symmetry::all().map(|it| self.with_counters(0, 1).image(it));
        images
            .min_by_key(|it| (it.board, it.extras.words()))
            .unwrap_or(*self)
    }
}

#[doc(hidden)]
impl Position {
    pub fn start(rules: &Rules) -> Self {
        Self::new([0, 0], [rules.classic.men; 2], Color::White)
    }

    /// A position at move 1. `men`, which must not overlap, and `hands` are White's, then Black's.
    pub fn new(men: [PointSet; 2], hands: [u8; 2], side: Color) -> Self {
        let (own, enemy) = (side.index(), (!side).index());
        let board = Board::new(men[own], men[enemy], hands[own].into(), hands[enemy].into());
        Self::from_board(board, side)
    }

    pub fn from_board(board: Board, side: Color) -> Self {
        Self {
            board,
            side,
            pending_captures: 0,
            quiet_plies: 0,
            move_number: 1,
            extras: Extras::default(),
        }
    }

    pub fn with_counters(self, quiet_plies: u32, move_number: u32) -> Self {
        Self {
            quiet_plies,
            move_number,
            ..self
        }
    }

    pub fn with_pending_captures(self, pending_captures: u8) -> Self {
        Self {
            pending_captures,
            ..self
        }
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        Self {
            board: symmetry.apply_to_board(self.board),
            extras: self.extras.image(symmetry),
            ..*self
        }
    }

    pub(crate) fn men(&self, side: Color) -> PointSet {
        self.seen_by(side).own()
    }

    /// The board as the side to move sees it.
    #[inline(always)]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The board as it would be with `side` to move.
    #[inline(always)]
    pub fn seen_by(&self, side: Color) -> Board {
        if side == self.side {
            self.board
        } else {
            self.board.flipped()
        }
    }

    /// `placing`, `sliding` or `flying`.
    pub fn phase(&self, side: Color, rules: &Rules) -> &'static str {
        match self.seen_by(side) {
            board if board.own_hand() > 0 => "placing",
            board if rules.lets_fly(board) => "flying",
            _ => "sliding",
        }
    }

    /// The legal moves, whatever repetition and the quiet limit say.
    pub fn moves(&self, rules: &Rules) -> Vec<Move> {
        if rules.as_classic().is_none() {
            return self.regional_moves(rules);
        }
        let mut moves = Vec::with_capacity(32);
        let mut collect = |turn| moves.push(turn);
        match u32::from(self.pending_captures) {
            _ if self.board.has_too_few_men() || self.board.flipped().has_too_few_men() => {}
            0 => self.board.for_each_move(&rules.classic, collect),
            owed => {
                self.board
                    .for_each_capture_series(Move::STAY, owed, &rules.classic, &mut collect)
            }
        }
        moves
    }

    /// What a player calls out with `turn`: `mill`, or `double mill` if the man steps out of one
    /// mill into another or closes two at once.
    pub fn call(&self, turn: Move, rules: &Rules) -> Option<&'static str> {
        let milled = in_mills(self.board.own(), rules.classic.spokes());
        let leaves_a_mill = turn.source().is_some_and(|point| milled & point.bit() != 0);
        match self.mills_closed(turn, rules) {
            0 => None,
            1 if !leaves_a_mill => Some("mill"),
            _ => Some("double mill"),
        }
    }

    /// The position after a move that is known to be legal.
    pub fn after(&self, turn: Move, rules: &Rules) -> Self {
        if rules.as_classic().is_none() {
            let mut next = *self;
            turn.parts()
                .for_each(|token| _ = next.play_token(token, rules));
            return next;
        }
        self.after_classic(turn, &rules.classic)
    }

    /// [`Position::after`] in a classic game.
    #[inline(always)]
    pub fn after_classic(&self, turn: Move, rules: &Classic) -> Self {
        let quiet_plies = self.quiet_plies.saturating_add(1);
        Self {
            board: self.board.play(turn, rules),
            side: !self.side,
            pending_captures: 0,
            quiet_plies: if turn.is_quiet() { quiet_plies } else { 0 },
            move_number: self.move_number.saturating_add(self.side.index() as u32),
            extras: self.extras,
        }
    }

    /// The position after the first part of a turn, with `owed` captures still to come.
    pub(super) fn within_turn(&self, part: Move, owed: u8, rules: &Rules) -> Self {
        let after = self.after(part, rules);
        Self::from_board(after.board.flipped(), self.side)
            .with_counters(after.quiet_plies, self.move_number)
            .with_pending_captures(owed)
    }
}
