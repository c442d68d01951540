//! Seeded random openings, no two of which end in the same position under symmetry.
//!
//! Resumed matches and shards rely on the sequence, so it is part of the journal's format.

use std::collections::HashSet;

use super::opening::Opening;
use crate::rules::{Board, Game, Move, Position, Rules};
use crate::util::random::Random;

pub(super) const MAX_RANDOM_PLIES: u32 = 40;
const DEFAULT_PLIES: u32 = 4;
/// After this many repeats in a row, openings of the default length get longer.
const REPEATS_TO_LENGTHEN: u32 = 10;
/// After this many, openings of a fixed length count as used up.
const REPEATS_TO_RESTART: u32 = 3000;
/// After this many such rounds in a row, hardly any game lasts as long as an opening.
const MAX_ROUNDS: u32 = 8;
/// Where nine men or more are only placed at first, no classic game is over within this many plies.
const SAFE_PLIES: u32 = 12;

pub(super) struct Generator {
    rules: Rules,
    /// The seed, and the length if it is fixed.
    asked: (u64, Option<u32>),
    random: Random,
    plies: u32,
    may_lengthen: bool,
    added_plies: u32,
    /// The ends of the openings of this length.
    seen: HashSet<Board>,
    /// How often the openings of a fixed length were used up.
    pub(super) restarts: u32,
    /// The 24 placements, in the order of [`Game::legal_moves`].
    placements: Vec<Move>,
    /// The latest opening.
    moves: Vec<Move>,
}

impl Generator {
    pub(super) fn new(rules: Rules, seed: u64, plies: Option<u32>) -> Self {
        Self {
            rules,
            asked: (seed, plies),
            random: Random::new(seed),
            plies: plies.unwrap_or(DEFAULT_PLIES),
            may_lengthen: plies.is_none(),
            added_plies: 2,
            seen: HashSet::new(),
            restarts: 0,
            placements: Game::new(rules).legal_moves(),
            moves: Vec::new(),
        }
    }

    pub(super) fn lengthening_by(mut self, plies: u32) -> Self {
        self.added_plies = plies;
        self
    }

    /// When no more are found, the sequence begins again.
    pub(super) fn next_opening(&mut self) -> Opening {
        if !self.advance() {
            let (seed, plies) = self.asked;
            *self = Self {
                restarts: self.restarts + 1,
                ..Self::new(self.rules, seed, plies).lengthening_by(self.added_plies)
            };
            self.advance();
        }
        self.current()
    }

    fn current(&self) -> Opening {
        Opening {
            start: Position::start(&self.rules),
            moves: self.moves[..].into(),
        }
    }

    /// Goes on to the next opening. Returns whether it has found one.
    pub(super) fn advance(&mut self) -> bool {
        let tries = if self.may_lengthen {
            REPEATS_TO_LENGTHEN
        } else {
            REPEATS_TO_RESTART
        };
        for _ in 0..MAX_ROUNDS {
            if (0..tries).any(|_| {
                self.draw()
                    .is_some_and(|end| self.seen.insert(end.canonical()))
            }) {
                return true;
            }
            self.seen.clear();
            if self.may_lengthen {
                self.plies += self.added_plies;
            } else {
                self.restarts += 1;
            }
        }
        false
    }

    /// Plays random moves, and returns where they end unless the game is over.
    ///
    /// A shard passes over millions of openings, so this picks what [`Random::pick`] would of
    /// [`Game::legal_moves`] without sorting them all by their text.
    fn draw(&mut self) -> Option<Board> {
        let rules = self.rules;
        let mut board = Position::start(&rules).board();
        self.moves.clear();
        if rules
            .as_classic()
            .is_some_and(|it| !it.slide_while_placing && it.men >= 9)
        {
            for _ in 0..self.plies.min(SAFE_PLIES) {
                let turn = self.pick_placement(board)?;
                self.moves.push(turn);
                board = board.play(turn, &rules.classic);
            }
        }
        if self.moves.len() == self.plies as usize {
            return Some(board);
        }
        let mut game = self.current().game(rules);
        while self.moves.len() < self.plies as usize {
            let turn = self.random.pick(&game.legal_moves())?;
            game.play(turn).ok()?;
            self.moves.push(turn);
        }
        game.outcome().is_none().then(|| game.position().board())
    }

    fn pick_placement(&mut self, board: Board) -> Option<Move> {
        if board.placements(&self.rules.classic, true) == 0 {
            let is_free = |turn: &&Move| {
                turn.target()
                    .is_some_and(|to| board.empty() & to.bit() != 0)
            };
            let index = self.random.below(board.empty().count_ones() as usize);
            return self.placements.iter().filter(is_free).nth(index).copied();
        }
        let mut moves = Vec::with_capacity(64);
        board.for_each_move(&self.rules.classic, |turn| moves.push(turn));
        let index = self.random.below(moves.len());
        Some(
            *moves
                .select_nth_unstable_by(index, |a, b| a.text().cmp(b.text()))
                .1,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: Rules = Rules::STANDARD;

    impl Iterator for Generator {
        type Item = Opening;

        fn next(&mut self) -> Option<Opening> {
            self.advance().then(|| self.current())
        }
    }

    #[test]
    fn a_draw_is_what_picking_from_the_legal_moves_gives() {
        for (_, rules) in Rules::PRESETS {
            for plies in [0, 3, 8, SAFE_PLIES, 13, MAX_RANDOM_PLIES] {
                let mut generator = Generator::new(rules, 9, Some(plies));
                let mut random = Random::new(9);
                for _ in 0..150 {
                    let mut game = Game::new(rules);
                    (0..plies).try_for_each(|_| game.play(random.pick(&game.legal_moves())?).ok());
                    let end = game.outcome().is_none().then(|| game.position().board());
                    assert_eq!(generator.draw(), end);
                    assert_eq!(generator.moves, game.moves());
                }
            }
        }
    }

    fn ends(openings: impl Iterator<Item = Opening>) -> HashSet<Board> {
        let end = |opening: Opening| opening.game(RULES).position().board().canonical();
        openings.map(end).collect()
    }

    #[test]
    fn no_two_are_alike_even_past_the_supply_of_four_plies() {
        let openings = Generator::new(RULES, 3, None).take(6000);
        assert_eq!(ends(openings).len(), 6000);
    }

    #[test]
    fn a_fixed_length_is_used_up_before_any_repeat() {
        for (plies, classes) in [(0, 1), (1, 4), (2, 46)] {
            let generator = || Generator::new(RULES, 5, Some(plies));
            let mut first = generator();
            assert_eq!(ends(first.by_ref().take(classes)).len(), classes);
            assert_eq!(first.restarts, 0);
            first.advance();
            assert_eq!(first.restarts, 1);
            assert_eq!(ends(generator().skip(classes).take(classes)).len(), classes);
        }
    }

    #[test]
    fn the_sequence_never_changes() {
        let text = |seed, index| {
            Generator::new(RULES, seed, None)
                .nth(index)
                .unwrap()
                .text(&RULES)
        };
        assert_eq!(
            [text(0, 0), text(1, 0), text(0, 5000)],
            ["g1 d1 a1 g7", "e5 c5 d2 g7", "c5 c4 a7 d2 e3 d1"]
        );
    }
}
