//! Many games that are stepped together.

use mylly_engine::search::Control;
use mylly_rules::util::cpu::tuned;
use mylly_rules::util::random::Random;
use mylly_rules::{Game, Position, Rules};

use crate::action::{Action, ActionError};
use crate::action_set::ActionSet;
use crate::episode::Episode;
use crate::observation;

/// A game that ends begins again at once, so each always has an action to play.
pub struct Batch {
    rules: Rules,
    start: Position,
    /// Each game begins with this many random actions.
    opening: usize,
    random: Random,
    episodes: Vec<Episode>,
    /// The legal actions of each. Masks, checks and random picks need only these.
    legal: Vec<ActionSet>,
}

impl Batch {
    /// `count` games from the first position of `start`, which must not be over there. The batch
    /// is of no use after a stop.
    pub fn new(count: usize, start: &Game, opening: usize, seed: u64, control: &Control) -> Self {
        let empty = Self {
            rules: *start.rules(),
            start: *start.start(),
            opening,
            random: Random::new(seed),
            episodes: Vec::new(),
            legal: Vec::new(),
        };
        empty.filled(count, control)
    }

    /// A new batch in which all games have begun again. A stop spoils only that one.
    pub fn restarted(&self, seed: Option<u64>, control: &Control) -> Self {
        let empty = Self {
            random: seed.map_or_else(|| self.random.clone(), Random::new),
            episodes: Vec::new(),
            legal: Vec::new(),
            ..*self
        };
        empty.filled(self.episodes.len(), control)
    }

    fn filled(mut self, count: usize, control: &Control) -> Self {
        self.episodes = vec![Episode::new(self.start, &self.rules); count];
        self.legal = vec![ActionSet::EMPTY; count];
        for index in (0..count).take_while(|_| !control.is_stopped()) {
            self.begin(index);
        }
        self
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    pub fn legal_actions(&self) -> &[ActionSet] {
        &self.legal
    }

    pub fn game(&self, index: usize) -> Option<Game> {
        Some(
            self.episodes
                .get(index)?
                .whole_game(self.start, &self.rules),
        )
    }

    /// An opening that ends the game is played again at half the length, so this always ends.
    fn begin(&mut self, index: usize) {
        let (episode, legal) = (&mut self.episodes[index], &mut self.legal[index]);
        let (mut length, rules) = (self.opening, &self.rules);
        loop {
            episode.restart(self.start, rules);
            let ending = (0..length).find_map(|_| {
                legal.set_to_legal(episode.position(), rules);
                episode.play(legal.pick(&mut self.random), rules)
            });
            match ending {
                Some(_) => length /= 2,
                None => return legal.set_to_legal(episode.position(), rules),
            }
        }
    }

    /// Plays one action in each game, or changes nothing. `on_end` gets the index of each game
    /// that ends, and its reward for the side that acted: 1, 0 or -1.
    pub fn step(
        &mut self,
        actions: &[i64],
        mut on_end: impl FnMut(usize, f32),
    ) -> Result<(), ActionError> {
        assert_eq!(actions.len(), self.episodes.len());
        for (index, (&number, legal)) in actions.iter().zip(&self.legal).enumerate() {
            let checked = Action::new(number).and_then(|action| match legal.contains(action) {
                true => Ok(()),
                false => action.check(self.episodes[index].position(), &self.rules),
            });
            checked.map_err(|why| why.in_game(index))?;
        }
        let rules = self.rules;
        tuned!(for (index, &number) in actions.iter().enumerate() {
            let episode = &mut self.episodes[index];
            let mover = episode.position().side_to_move();
            if let Some(outcome) = episode.play(Action::at(number as usize), &rules) {
                let reward = |winner| if winner == mover { 1.0 } else { -1.0 };
                on_end(index, outcome.winner().map_or(0.0, reward));
                self.begin(index);
            } else {
                self.legal[index].set_to_legal(episode.position(), &rules);
            }
        });
        Ok(())
    }

    /// Writes one legal action for each game, each as likely as any other.
    pub fn write_random_actions(&mut self, out: &mut [i64]) {
        tuned!(for (legal, cell) in self.legal.iter().zip(out) {
            *cell = legal.pick(&mut self.random).index() as i64;
        });
    }

    /// `out` has a row for each game.
    pub fn write_observations(&self, out: &mut [f32]) {
        let rows = out.chunks_exact_mut(observation::size(&self.rules));
        tuned!(for (episode, row) in self.episodes.iter().zip(rows) {
            observation::write(episode.position(), &self.rules, episode.occurrences(), row);
        });
    }
}
