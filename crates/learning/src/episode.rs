//! One game that is light enough to step by the thousand. The tests compare it with [`Game`].

use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, Game, Move, Outcome, Position, Rules};

use crate::action::Action;

/// It holds neither its rules nor its start, which a whole batch shares.
#[derive(Clone)]
pub struct Episode {
    position: Position,
    /// How often the position has counted toward the draw by repetition.
    occurrences: u32,
    /// The positions that have counted since a man was last placed or taken.
    counted: Vec<(Board, Color)>,
    actions: Vec<Action>,
    /// The position before a man was last placed or taken, and the number of actions before that.
    /// Nothing earlier bears on the game any more.
    anchor: (Position, usize),
}

impl Episode {
    pub(crate) fn new(start: Position, rules: &Rules) -> Self {
        let mut episode = Self {
            position: start,
            occurrences: 0,
            counted: Vec::new(),
            actions: Vec::new(),
            anchor: (start, 0),
        };
        episode.restart(start, rules);
        episode
    }

    /// Keeps its memory for the next game.
    pub(crate) fn restart(&mut self, start: Position, rules: &Rules) {
        self.counted.clear();
        self.actions.clear();
        self.anchor = (start, 0);
        self.enter(start, None, rules);
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn occurrences(&self) -> u32 {
        self.occurrences
    }

    /// Goes on to `next`, where the legal `action` leads. Returns the outcome, if the game ends.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        action: Action,
        next: Position,
        rules: &Rules,
    ) -> Option<Outcome> {
        let token = action.token(&self.position);
        if !token.is_quiet() {
            self.counted.clear();
            self.anchor = (self.position, self.actions.len());
        }
        self.actions.push(action);
        self.enter(next, Some((self.position.side_to_move(), token)), rules);
        next.outcome(rules, self.occurrences)
    }

    #[inline]
    fn enter(&mut self, position: Position, last: Option<(Color, Move)>, rules: &Rules) {
        (self.position, self.occurrences) = (position, 0);
        if position.counts_as_occurrence(last.map(|(_, token)| token), rules) {
            let key = position.repetition_key(last);
            self.occurrences = 1 + self.counted.iter().filter(|&&it| it == key).count() as u32;
            self.counted.push(key);
        }
    }

    /// `tokens` is scratch space.
    #[inline]
    pub(crate) fn random_action(
        &self,
        rules: &Rules,
        random: &mut Random,
        tokens: &mut Vec<Move>,
    ) -> Action {
        tokens.clear();
        (self.position).for_each_token(rules, |token| tokens.push(token));
        Action::of(
            random
                .pick(tokens)
                .expect("a game that goes on has an action"),
        )
    }

    /// The game from `start`, with all its moves.
    pub(crate) fn whole_game(&self, start: Position, rules: &Rules) -> Game {
        replay(start, &self.actions, rules)
    }

    /// A game with the same future, and only as much of the past as bears on it.
    pub fn recent_game(&self, rules: &Rules) -> Game {
        replay(self.anchor.0, &self.actions[self.anchor.1..], rules)
    }
}

fn replay(start: Position, actions: &[Action], rules: &Rules) -> Game {
    let mut game = Game::from_position(start, *rules).expect("the position arose in play");
    for action in actions {
        action.play(&mut game).expect("the action was played");
    }
    game
}
