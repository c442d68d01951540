//! Picks, among random openings, those that favour neither side.
//!
//! Under `twelve`, for example, more than nine in ten are already won for one side, and a pair of
//! games from such an opening says little about the engines.

use super::generator::Generator;
use mylly_engine::Engine;
use mylly_engine::search::Limits;
use mylly_rules::value::{Score, Wdl};
use mylly_rules::{Game, Rules};

/// Every built-in book knows the drawn positions of this many plies.
const BOOK_PLIES: usize = 6;
/// A resumed match repeats the search of every earlier opening, so it must be short.
const SEARCH_NODES: u64 = 4000;
/// The greatest lead that counts as level, in hundredths of a man.
const LEVEL_LEAD: u32 = 30;
/// Under rules that always favour one side, the most level of this many openings is taken.
const MAX_SEARCHES: u32 = 50;
const DECIDED: u32 = u32::MAX;

/// The filter uses none of the user's tables or networks, so that every machine picks the same openings.
pub(super) struct LevelFilter {
    rules: Rules,
    has_book: bool,
    engine: Engine,
    searches: u32,
    has_warned: bool,
}

impl LevelFilter {
    pub(super) fn new(rules: Rules) -> Self {
        let mut engine = Engine::new(mylly_host::native()).with(|it| it.hash_megabytes = 1);
        engine.oracle = std::mem::take(&mut engine.oracle).with_large_caches();
        let mut filter = Self {
            rules,
            has_book: false,
            engine,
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
        match self.book_value(game) {
            Some(Wdl::Draw) => return 0,
            Some(_) => return DECIDED,
            None if self.has_book && game.moves().len() <= BOOK_PLIES => return DECIDED,
            None => self.searches += 1,
        }
        self.engine.forget();
        let report = (self.engine).search(game, &Limits::default().nodes(SEARCH_NODES));
        match report.lines().first().map(|line| line.score()) {
            Some(Score::Estimate(lead)) => lead.unsigned_abs(),
            _ => DECIDED,
        }
    }

    fn book_value(&mut self, game: &Game) -> Option<Wdl> {
        // Sanmill's ban on flying with men in hand bears only on a side that is down to three men,
        // so the book of `lasker` is still a better judge than a search.
        let mut rules = self.rules;
        rules.classic.fly_while_placing = true;
        let game = Game::from_position(*game.position(), rules).ok()?;
        self.engine.oracle.wdl(&game).ok()?
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use mylly_rules::value::Value;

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

    #[test]
    fn a_length_with_no_level_opening_still_gives_openings() {
        let rules = Rules::preset("morabaraba").unwrap();
        assert_eq!(LevelFilter::new(rules).lead(&Game::new(rules)), DECIDED);
        let mut openings = games(rules, Some(0)).take(2);
        assert!(openings.all(|it| it.moves().is_empty()));
    }
}
