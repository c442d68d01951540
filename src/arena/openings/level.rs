//! Picks, among random openings, those that favour neither side.
//!
//! Under `twelve`, for example, more than nine in ten are already won for one side, and a pair of
//! games from such an opening says little about the engines.
//!
//! The choice is part of a match's format, since shards and resumed matches repeat it. So it has a
//! small search of its own, which must never change, and not the engine's.

use mylly_engine::Engine;
use mylly_engine::oracle::Oracle;
use mylly_rules::geometry::neighbours;
use mylly_rules::{Game, PointSet, Rules, Wdl};

use super::generator::Generator;

/// A resumed match repeats the search of every earlier opening, so it must be short.
const SEARCH_PLIES: u32 = 4;
/// The search does not tell greater leads apart.
const CLEAR_LEAD: i32 = 200;
/// The greatest lead that counts as level, in hundredths of a man.
const LEVEL_LEAD: u32 = 30;
/// Under rules that always favour one side, the most level of this many openings is taken.
const MAX_SEARCHES: u32 = 50;
const DECIDED: u32 = u32::MAX;

/// The filter uses none of the user's tables or networks, so that every machine picks the same openings.
pub(super) struct LevelFilter {
    rules: Rules,
    has_book: bool,
    oracle: Oracle,
    searches: u32,
    has_warned: bool,
}

impl LevelFilter {
    pub(super) fn new(rules: Rules) -> Self {
        let mut filter = Self {
            rules,
            has_book: false,
            oracle: Engine::new(mylly_host::native()).oracle.with_large_caches(),
            searches: 0,
            has_warned: false,
        };
        filter.has_book = filter.book_value(&Game::new(rules)).is_some();
        filter
    }

    /// Returns the next level opening of `generator`.
    pub(super) fn next(&mut self, generator: &mut Generator) -> Game {
        let (restarts, mut best) = (generator.restarts, (DECIDED, Game::new(self.rules)));
        self.searches = 0;
        // Between two restarts the generator has given every opening that it has.
        while self.searches < MAX_SEARCHES && generator.restarts <= restarts + 1 {
            let opening = generator.next_opening();
            match self.lead(&opening) {
                ..=LEVEL_LEAD => return opening,
                lead if lead <= best.0 => best = (lead, opening),
                _ => {}
            }
        }
        if !std::mem::replace(&mut self.has_warned, true) {
            let rules = self.rules;
            log::warn!("level openings of this length are rare under {rules}, so some are uneven");
        }
        best.1
    }

    /// Returns how far either side is ahead.
    fn lead(&mut self, game: &Game) -> u32 {
        if self.has_book && game.moves().len() <= book_plies(&self.rules) {
            return match self.book_value(game) {
                Some(Wdl::Draw) => 0,
                _ => DECIDED,
            };
        }
        self.searches += 1;
        search(&mut game.clone(), SEARCH_PLIES, -CLEAR_LEAD, CLEAR_LEAD).unsigned_abs()
    }

    fn book_value(&mut self, game: &Game) -> Option<Wdl> {
        // Sanmill's ban on flying with men in hand bears only on a side that is down to three men,
        // so the book of `lasker` is still a better judge than a search.
        let mut rules = self.rules;
        rules.classic.fly_while_placing = true;
        let game = Game::from_position(*game.position(), rules).ok()?;
        self.oracle.stored_wdl(&game)
    }
}

/// The built-in books know the drawn positions of this many plies. They are not asked about longer
/// openings, so that a book can grow without changing the openings of a stored match.
fn book_plies(rules: &Rules) -> usize {
    match rules.classic.slide_while_placing {
        true => 6,
        false => 8,
    }
}

/// The mover's lead, within `alpha..=beta`: 100 for a man, and 10 for a free point beside one's men.
fn search(game: &mut Game, plies: u32, mut alpha: i32, beta: i32) -> i32 {
    let (board, mover) = (game.position().board(), game.position().side_to_move());
    if let Some(outcome) = game.outcome() {
        let lead = outcome
            .winner()
            .map(|it| if it == mover { beta } else { alpha });
        return lead.unwrap_or(0).clamp(alpha, beta);
    } else if plies == 0 {
        let spokes = game.rules().classic.spokes();
        let room = |men: PointSet| (neighbours(men, spokes) & board.empty()).count_ones();
        let worth = |count: u32, men| (100 * count + 10 * room(men)) as i32;
        let lead = worth(board.own_men(), board.own()) - worth(board.enemy_men(), board.enemy());
        return lead.clamp(alpha, beta);
    }
    for turn in game.legal_moves() {
        game.play(turn).expect("a generated move is legal");
        alpha = match game.position().side_to_move() == mover {
            true => search(game, plies - 1, alpha, beta),
            false => -search(game, plies - 1, -beta, -alpha),
        };
        game.undo();
        if alpha == beta {
            break;
        }
    }
    alpha
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use mylly_rules::Value;

    use super::*;

    fn games(rules: Rules, plies: Option<u32>) -> impl Iterator<Item = Game> {
        let mut generator = Generator::new(rules, 0, plies, true);
        let mut filter = LevelFilter::new(rules);
        std::iter::repeat_with(move || filter.next(&mut generator))
    }

    #[test]
    fn under_each_classic_set_the_first_thousand_differ_and_are_drawn() {
        for (name, rules) in &Rules::PRESETS[..6] {
            let (mut exact, mut ends) = (
                Engine::new(mylly_host::native()).oracle.with_large_caches(),
                HashSet::new(),
            );
            for game in games(*rules, None).take(1000) {
                let value = exact.value(&game).unwrap();
                assert_eq!(value, Some(Value::Draw), "{name}: {}", game.position());
                assert!(ends.insert(game.position().board().canonical()), "{name}");
            }
        }
    }

    #[test]
    fn with_no_book_a_search_passes_over_openings_that_it_finds_uneven() {
        let rules = Rules::preset("cham-gonu").unwrap();
        let lead = |game: Game| LevelFilter::new(rules).lead(&game);
        let mut generator = Generator::new(rules, 0, Some(6), true);
        assert!((0..8).any(|_| lead(generator.next_opening()) > LEVEL_LEAD));
        let mut filtered = games(rules, Some(6)).take(4);
        assert!(filtered.all(|it| lead(it) <= LEVEL_LEAD));
    }

    /// Stored matches depend on these, so the sums must never be changed to fit the code.
    #[test]
    fn the_openings_are_the_same_in_every_release() {
        let sets = [
            ("standard", None, 300),
            ("twelve", Some(8), 10),
            ("cham-gonu", None, 10),
        ];
        let sums = sets.map(|(name, plies, count)| {
            let openings = games(Rules::preset(name).unwrap(), plies).take(count);
            let text = String::from_iter(openings.map(|it| itertools::join(it.moves(), " ")));
            crc32fast::hash(text.as_bytes())
        });
        assert_eq!(sums, [710_923_640, 3_995_306_352, 3_052_338_652]);
    }

    #[test]
    fn a_length_with_no_level_opening_still_gives_openings() {
        let rules = Rules::preset("morabaraba").unwrap();
        assert_eq!(LevelFilter::new(rules).lead(&Game::new(rules)), DECIDED);
        let mut openings = games(rules, Some(0)).take(2);
        assert!(openings.all(|it| it.moves().is_empty()));
    }
}
