//! Moves in the order of their text, made in that order where sorting would take most of the time.

use crate::geometry::{ALL, completions, neighbours};
use crate::util::bits::ones;
use crate::{Board, Classic, Move, Point, PointSet, Position, Rules};

/// The points from `a1` to `g7`.
static POINTS: [Point; 24] = {
    let (mut points, mut index) = ([Point::new(0); 24], 0);
    while index < 24 {
        points[Point::new(index).ascii_order() as usize] = Point::new(index);
        index += 1;
    }
    points
};

/// For each ring and each pattern on it, a bit for the place of each of its points in [`POINTS`].
static PLACES: [[u32; 256]; 3] = {
    let (mut rings, mut step) = ([[0; 256]; 3], 0);
    while step < 24 * 256 {
        let (index, pattern) = (step / 256, step % 256);
        let is_member = (pattern >> (index % 8) & 1) as u32;
        rings[index / 8][pattern] |= is_member << Point::new(index as u32).ascii_order();
        step += 1;
    }
    rings
};

#[inline(always)]
fn in_order(set: PointSet) -> impl Iterator<Item = Point> {
    let rings = PLACES.iter().zip(set.to_le_bytes());
    let places = rings.fold(0, |all, (ring, pattern)| all | ring[usize::from(pattern)]);
    ones(places).map(|place| POINTS[place])
}

impl Board {
    /// For rules that take one man at most.
    fn sorted_moves(self, rules: &Classic) -> Vec<Move> {
        let (own, empty, spokes) = (self.own(), self.empty(), rules.spokes());
        let (removable, mut moves) = (self.removable(rules), Vec::with_capacity(64));
        let mut add = |step: Move, closers: PointSet| {
            if removable != 0 && closers >> step.target_index() & 1 == 1 {
                moves.extend(in_order(removable).map(|victim| step.taking(victim)));
            } else {
                moves.push(step);
            }
        };
        let placements = if self.own_hand() > 0 { empty } else { 0 };
        let flights = if self.may_fly(rules) { ALL } else { 0 };
        let sources = match self.may_slide(rules) {
            true => own & (neighbours(empty, spokes) | flights),
            false => 0,
        };
        // A move's text begins with the point of a placement, or else with the source.
        for first in in_order(placements | sources) {
            let closers = completions(own & !first.bit(), spokes);
            if placements & first.bit() != 0 {
                add(Move::place(first), closers);
                continue;
            }
            for target in in_order(empty & (neighbours(first.bit(), spokes) | flights)) {
                add(Move::slide(first, target), closers);
            }
        }
        moves
    }
}

impl Position {
    /// [`Position::moves`] in ASCII order.
    #[doc(hidden)]
    pub fn sorted_moves(&self, rules: &Rules) -> Vec<Move> {
        if let Some(classic) = rules.as_classic()
            && !classic.capture_per_mill
            && self.pending_captures == 0
            && !self.has_short_side(rules)
        {
            return self.board.sorted_moves(classic);
        }
        let mut moves = self.moves(rules);
        moves.sort_by_cached_key(|turn| turn.ascii_order());
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{random_game, random_rules};

    #[test]
    fn sorted_moves_are_the_legal_moves_in_the_order_of_their_text() {
        let mixes = (0..60).filter_map(|seed| random_rules(seed).playable().ok());
        let classic_parts = mixes.flat_map(|rules| [rules, Rules::of(rules.classic)]);
        let presets = Rules::PRESETS.into_iter().map(|(_, rules)| rules);
        for (seed, rules) in (0..).zip(presets.chain(classic_parts)) {
            for game in random_game(rules, seed) {
                let mut moves = game.position().moves(&rules);
                moves.sort_by_cached_key(Move::to_string);
                assert_eq!(game.position().sorted_moves(&rules), moves, "{rules}");
            }
        }
    }
}
