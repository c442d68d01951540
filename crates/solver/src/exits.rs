//! What the moves that leave a level lead to: from memory where it was kept, and else from the files.
//!
//! A level is named by the file of its wins, or of its cursed wins if it is under the quiet limit.

use std::collections::HashMap;
use std::sync::Arc;

use mylly_engine::tables::{TableId, TableKind};
use mylly_rules::geometry::ALL;
use mylly_rules::{Board, Color, Mix, Node, Wdl};

use crate::bits::{set, update};
use crate::error::SolveError;
use crate::placing::Arrivals;
use crate::plane::Plane;
use crate::state::Exits;
use crate::store::Store;

type Shared = Result<Arc<Plane>, SolveError>;

pub(super) struct Planes<'a> {
    store: &'a Store,
    pub(super) wins: HashMap<TableId, Arc<Plane>>,
    pub(super) losses: HashMap<TableId, Arc<Plane>>,
}

/// The level in which the owner has placed a man.
pub(super) fn after_owner_places(id: TableId) -> TableId {
    with_hands(
        TableId {
            men: id.men + 1,
            ..id
        },
        [id.owner_hand - 1, id.guest_hand],
    )
}

fn with_hands(id: TableId, [owner_hand, guest_hand]: [u32; 2]) -> TableId {
    TableId {
        owner_hand,
        guest_hand,
        side: id.side.filter(|_| owner_hand + guest_hand > 0),
        ..id
    }
}

/// The colour of the owner, who is to move in `id`. Where neither its name nor the hands tell it,
/// it does not matter.
fn colour(id: TableId) -> Color {
    let by_hands = Node::from(Board::new(0, 0, id.owner_hand, id.guest_hand));
    id.side.unwrap_or(by_hands.side)
}

impl<'a> Planes<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        Self {
            store,
            wins: HashMap::new(),
            losses: HashMap::new(),
        }
    }

    fn rules(&self) -> Mix {
        self.store.index.rules
    }

    /// Where the owner, to move, wins.
    pub(super) fn wins(&mut self, id: TableId) -> Shared {
        if let Some(kept) = self.wins.get(&id) {
            return Ok(kept.clone());
        }
        let mut plane = self.store.read_bits(id)?;
        if id.kind == TableKind::Cursed {
            let plain = self.wins(id.under(0))?;
            plane.change(
                || (),
                |(), (class, _), cube| update(cube, plain.cube(class), |cursed, win| win & !cursed),
            );
        }
        Ok(self.wins.entry(id).or_insert(plane.into()).clone())
    }

    /// All that the level `id` is solved from, if men slide in it.
    pub(super) fn exits(&mut self, id: TableId) -> Result<Exits, SolveError> {
        let placed = (id.owner_hand > 0).then(|| self.placed(id)).transpose()?;
        let taken = self.store.level(id).most_taken(false);
        Ok(Exits {
            placed,
            escapes: self.escapes(id, colour(id))?,
            smaller: self.smaller(id, taken, &Self::wins)?,
        })
    }

    /// What the owner has won once he has placed a man in the level `id`.
    pub(super) fn placed(&mut self, id: TableId) -> Shared {
        self.after_placement(after_owner_places(id), [colour(id); 2])
    }

    /// What the owner has won when `placer` has brought about the level `id`.
    fn after_placement(&mut self, id: TableId, [owner, placer]: [Color; 2]) -> Shared {
        let rules = self.rules();
        let moves_again = id.is_placed() && rules.slides_first(placer);
        let mover = if moves_again { placer } else { !placer };
        let plane = if mover == owner {
            self.wins(id)?
        } else {
            self.losses(id, owner)?
        };
        let (level, men) = (self.store.level(id), (1 << id.men) - 1);
        let may_be_full = id.is_placed() && id.men + level.most >= 24;
        if !may_be_full && !moves_again {
            return Ok(plane);
        }
        // The planes leave a full board to the rules, and those of wins have no guest who is short of men.
        let verdict = rules.verdict(Node::new(Board::new(men, ALL & !men, 0, 0), mover));
        let wins_if_full = verdict == Some(if mover == owner { Wdl::Win } else { Wdl::Loss });
        let judged = Plane::filled(
            id.men,
            || (),
            |(), (class, _), cube| {
                cube.copy_from_slice(plane.cube(class));
                update(cube, &level.too_few, |a, b| a | b);
                set(cube, (1 << level.axes()) - 1, may_be_full && wins_if_full);
            },
        );
        Ok(judged?.into())
    }

    /// Where the guest, to move, loses.
    fn losses(&mut self, id: TableId, owner: Color) -> Shared {
        if let Some(kept) = self.losses.get(&id) {
            return Ok(kept.clone());
        }
        let level = &self.store.level(id);
        if id.guest_hand > 0 && !self.rules().classic.slide_while_placing {
            let losses = self.after_guest_places(id, owner, |it| it.placing_losses(level));
            return Ok(losses?.into());
        }
        let escapes = self.escapes(id, owner)?;
        let smaller = &self.smaller(id, level.most_taken(false), &Self::wins)?;
        let wins = &*self.wins(id)?;
        // Each move may lead to a win that is in time at a count of 0, and yet one be too late at 1.
        let is_limited = id.kind == TableKind::Cursed;
        let in_time = (is_limited && !id.is_placed()).then(|| self.store.wins_in_time(id, wins));
        let in_time = in_time.transpose()?;
        let arrivals = Arrivals {
            level,
            wins,
            smaller,
        };
        let mut losses =
            arrivals.sliding_losses(escapes.as_ref(), in_time.as_ref().unwrap_or(wins))?;
        if is_limited && id.is_placed() {
            self.store.drop_late_losses(level, &mut losses)?;
        }
        Ok(losses.into())
    }

    /// [`Exits::escapes`].
    fn escapes(&mut self, id: TableId, owner: Color) -> Result<Option<Plane>, SolveError> {
        let escapes = || self.after_guest_places(id, owner, |it| it.escapes());
        (id.guest_hand > 0).then(escapes).transpose()
    }

    /// Makes a plane from what the guest's placements in the level `id` lead to.
    fn after_guest_places(
        &mut self,
        id: TableId,
        owner: Color,
        make: impl Fn(Arrivals) -> std::io::Result<Plane>,
    ) -> Result<Plane, SolveError> {
        let id = with_hands(id, [id.owner_hand, id.guest_hand - 1]);
        let arrive = |planes: &mut Self, id| planes.after_placement(id, [owner, !owner]);
        let level = &self.store.level(id);
        let smaller = &self.smaller(id, level.most_taken(true), &arrive)?;
        let wins = &*arrive(self, id)?;
        Ok(make(Arrivals {
            level,
            wins,
            smaller,
        })?)
    }

    /// [`Exits::smaller`] for moves that take up to `taken` men. `won` gives what the owner has won
    /// in a level when the captures are over.
    fn smaller(
        &mut self,
        id: TableId,
        taken: usize,
        won: &dyn Fn(&mut Self, TableId) -> Shared,
    ) -> Result<Vec<Arc<Plane>>, SolveError> {
        if taken == 0 || id.men == 0 || id.men + id.owner_hand <= self.rules().fewest_men.into() {
            return Ok(Vec::new());
        }
        let below = TableId {
            men: id.men - 1,
            ..id
        };
        let (wins, rest) = (won(self, below)?, self.smaller(below, taken - 1, won)?);
        let mut planes = vec![wins.clone()];
        for more in 1..taken {
            let (level, wins, smaller) = (&self.store.level(below), &*wins, &rest[..]);
            planes.push(
                Arrivals {
                    level,
                    wins,
                    smaller,
                }
                .after_captures(more)?
                .into(),
            );
        }
        Ok(planes)
    }
}
