//! Steps and single removals, numbered as OpenSpiel's `nine_mens_morris` numbers them.

use mylly_rules::{Game, Move, Position, Rules, Symmetry};

use crate::places::{place_of, point_at};

/// A number below 24 places a man on that point, or removes one if a removal is owed. A slide or
/// a flight is 24 + 24 × source + target, so `a7-d7` is 25.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action(u16);

#[derive(Debug, thiserror::Error)]
pub enum ActionError {
    #[error("there is no action {0}; they are numbered from 0 to 599")]
    Range(i64),
    #[error("illegal action {0} ({1}): {2}")]
    Illegal(usize, Move, String),
    #[error("game {0}: {1}")]
    InGame(usize, Box<Self>),
}

impl ActionError {
    pub(crate) fn in_game(self, index: usize) -> Self {
        Self::InGame(index, Box::new(self))
    }
}

impl Action {
    pub const COUNT: usize = 600;

    #[inline]
    pub fn new(number: i64) -> Result<Self, ActionError> {
        match (0..Self::COUNT as i64).contains(&number) {
            true => Ok(Self(number as u16)),
            false => Err(ActionError::Range(number)),
        }
    }

    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The first action of `turn`.
    #[inline]
    pub fn of(turn: Move) -> Self {
        let point = turn.target().or_else(|| turn.captures().next());
        let row = turn.source().map_or(0, |source| 1 + place_of(source));
        Self((24 * row + point.map_or(0, place_of)) as u16)
    }

    /// The actions that play `turn`.
    pub fn all_of(turn: Move) -> impl Iterator<Item = Self> {
        turn.parts().map(Self::of)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn step(self) -> Move {
        let (row, target) = (self.index() / 24, point_at(self.index() % 24));
        match row.checked_sub(1) {
            Some(source) => Move::slide(point_at(source), target),
            None => Move::place(target),
        }
    }

    /// What the action means in `position`. It need not be legal.
    #[inline(always)]
    pub fn token(self, position: &Position) -> Move {
        match self.index() {
            place @ ..24 if position.pending_captures() > 0 => Move::removal(point_at(place)),
            _ => self.step(),
        }
    }

    /// Says why it is illegal in `position`, if it is. The game must go on there.
    pub(crate) fn check(self, position: &Position, rules: &Rules) -> Result<(), ActionError> {
        let token = self.token(position);
        let after = position.after_part(token, rules).map(drop);
        after.map_err(|reason| ActionError::Illegal(self.index(), token, reason.to_string()))
    }

    /// Plays it, or changes nothing.
    pub fn play(self, game: &mut Game) -> Result<(), ActionError> {
        let token = self.token(game.position());
        let played = game.play_part(token);
        played.map_err(|why| ActionError::Illegal(self.index(), token, why.reason.to_string()))
    }

    pub fn image(self, symmetry: Symmetry) -> Self {
        let of_place = |place: usize| place_of(symmetry.apply_to_point(point_at(place)));
        let row = (self.index() / 24).checked_sub(1);
        let row = row.map_or(0, |source| 1 + of_place(source));
        Self((24 * row + of_place(self.index() % 24)) as u16)
    }
}

/// The same game on a board that is turned, mirrored or inside out, with its history.
pub fn image_of_game(game: &Game, symmetry: Symmetry) -> Game {
    const WHY: &str = "all rules are the same under each symmetry";
    let mut image = Game::from_position(game.start().image(symmetry), *game.rules()).expect(WHY);
    for action in game.moves().iter().copied().flat_map(Action::all_of) {
        action.image(symmetry).play(&mut image).expect(WHY);
    }
    image
}
