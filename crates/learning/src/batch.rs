//! Many games that are stepped together.

use mylly_rules::util::random::Random;
use mylly_rules::{Game, Position, Rules};

use crate::action::{Action, ActionError};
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
    /// Where the actions of a step lead, kept until all are known to be legal.
    checked: Vec<(Action, Position)>,
}

impl Batch {
    /// `count` games from the first position of `start`, which must not be over there.
    pub fn new(count: usize, start: &Game, opening: usize, seed: u64) -> Self {
        let (rules, start) = (*start.rules(), *start.start());
        let mut batch = Self {
            rules,
            start,
            opening,
            random: Random::new(seed),
            episodes: vec![Episode::new(start, &rules); count],
            checked: Vec::new(),
        };
        batch.reset(None);
        batch
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    pub fn game(&self, index: usize) -> Option<Game> {
        Some(
            self.episodes
                .get(index)?
                .whole_game(self.start, &self.rules),
        )
    }

    /// Begins all games again.
    pub fn reset(&mut self, seed: Option<u64>) {
        if let Some(seed) = seed {
            self.random = Random::new(seed);
        }
        (0..self.episodes.len()).for_each(|index| self.begin(index));
    }

    /// An opening that ends the game is played again at half the length, so this always ends.
    fn begin(&mut self, index: usize) {
        let (episode, rules) = (&mut self.episodes[index], &self.rules);
        let (mut length, mut tokens) = (self.opening, Vec::new());
        loop {
            episode.restart(self.start, rules);
            let ending = (0..length).find(|_| {
                let action = episode.random_action(rules, &mut self.random, &mut tokens);
                let next = action
                    .after(episode.position(), rules)
                    .expect("the action is legal");
                episode.advance(action, next, rules).is_some()
            });
            match ending {
                Some(_) => length /= 2,
                None => return,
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
        ActionError::check_count(actions.len(), self.episodes.len())?;
        self.checked.clear();
        for (index, (&number, episode)) in actions.iter().zip(&self.episodes).enumerate() {
            let checked = Action::new(number)
                .and_then(|action| Ok((action, action.after(episode.position(), &self.rules)?)));
            self.checked
                .push(checked.map_err(|why| why.in_game(index))?);
        }
        for index in 0..actions.len() {
            let ((action, next), episode) = (self.checked[index], &mut self.episodes[index]);
            let mover = episode.position().side_to_move();
            if let Some(outcome) = episode.advance(action, next, &self.rules) {
                let reward = outcome
                    .winner()
                    .map(|it| if it == mover { 1.0 } else { -1.0 });
                on_end(index, reward.unwrap_or(0.0));
                self.begin(index);
            }
        }
        Ok(())
    }

    /// One legal action for each game, each as likely as any other.
    pub fn random_actions(&mut self) -> impl Iterator<Item = Action> {
        let mut tokens = Vec::new();
        let (rules, random) = (&self.rules, &mut self.random);
        (self.episodes.iter()).map(move |it| it.random_action(rules, random, &mut tokens))
    }

    /// `out` is zeroed, and has a row for each game.
    pub fn write_observations(&self, out: &mut [f32]) {
        let rows = out.chunks_exact_mut(observation::size(&self.rules));
        for (episode, row) in self.episodes.iter().zip(rows) {
            observation::write(episode.position(), &self.rules, episode.occurrences(), row);
        }
    }

    /// `out` is all `false`, and has a row for each game.
    pub fn write_masks(&self, out: &mut [bool]) {
        for (episode, row) in self
            .episodes
            .iter()
            .zip(out.chunks_exact_mut(Action::COUNT))
        {
            observation::write_mask(episode.position(), &self.rules, row);
        }
    }
}
