//! One game that is light enough to step by the thousand. The tests compare it with [`Game`].

use mylly_rules::util::random::mix;
use mylly_rules::{Board, Color, Game, Move, Outcome, Position, Rules};

use crate::action::Action;
use crate::trail::Trail;

/// It holds neither its rules nor its start, which a whole batch shares.
#[derive(Clone)]
pub struct Episode {
    position: Position,
    /// How often the position has counted toward the draw by repetition.
    occurrences: u32,
    /// The positions that have counted since a man was last placed or taken.
    counted: Counted,
    actions: Trail<Action, 32>,
    /// The position before a man was last placed or taken, and the number of actions before that.
    /// Nothing earlier bears on the game any more.
    anchor: (Position, usize),
}

impl Episode {
    pub(crate) fn new(start: Position, rules: &Rules) -> Self {
        let mut episode = Self {
            position: start,
            occurrences: 0,
            counted: Counted::default(),
            actions: Trail::default(),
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
        self.position = start;
        self.enter(None, rules);
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn occurrences(&self) -> u32 {
        self.occurrences
    }

    /// Plays a legal action. Returns the outcome, if the game ends.
    #[inline(always)]
    pub(crate) fn play(&mut self, action: Action, rules: &Rules) -> Option<Outcome> {
        let token = action.token(&self.position);
        if !token.is_quiet() {
            self.counted.clear();
            self.anchor = (self.position, self.actions.len());
        }
        self.actions.push(action);
        let last = Some((self.position.side_to_move(), token));
        // Most tokens end their turn, and few of those end the game.
        if let Some(classic) = rules.as_classic()
            && self.position.pending_captures() <= 1
            && self.position.board().mills_closed(token, classic) == 0
        {
            self.position = self.position.after_classic(token, classic);
            self.enter(last, rules);
            if self.occurrences < 3
                && self.position.quiet_plies() < rules.draws.lowest_quiet_limit()
                && self.position.board().ending(classic, || None).is_none()
            {
                return None;
            }
        } else {
            self.play_token(token, rules);
            self.enter(last, rules);
        }
        self.position.outcome(rules, self.occurrences)
    }

    #[inline(always)]
    fn play_token(&mut self, token: Move, rules: &Rules) {
        match rules.as_classic() {
            Some(_) => {
                (self.position, _) =
                    (self.position.after_part(token, rules)).expect("the token is legal")
            }
            None => _ = self.position.play_token(token, rules),
        }
    }

    /// Takes note of the position, which the `last` mover and his token have led to.
    #[inline(always)]
    fn enter(&mut self, last: Option<(Color, Move)>, rules: &Rules) {
        let position = &self.position;
        self.occurrences = match position.counts_as_occurrence(last.map(|(_, token)| token), rules)
        {
            true => self.counted.add(position.repetition_key(last)),
            false => 0,
        };
    }

    /// The game from `start`, with all its moves.
    pub(crate) fn whole_game(&self, start: Position, rules: &Rules) -> Game {
        replay(start, self.actions.from(0), rules)
    }

    /// A game with the same future, and only as much of the past as bears on it.
    pub fn recent_game(&self, rules: &Rules) -> Game {
        replay(self.anchor.0, self.actions.from(self.anchor.1), rules)
    }
}

/// A list of positions. Most that are added are new, and one bit tells that with no search.
#[derive(Clone, Default)]
struct Counted {
    keys: Trail<u64, 8>,
    /// Each key sets the bit of its hash.
    filter: [u64; 4],
}

impl Counted {
    #[inline(always)]
    fn clear(&mut self) {
        self.keys.clear();
        self.filter = [0; 4];
    }

    /// Returns how often the list now has `key`.
    #[inline(always)]
    fn add(&mut self, (board, side): (Board, Color)) -> u32 {
        // The top bit of a board would stand for 128 men in hand.
        let key = board.bits() | (side.index() as u64) << 63;
        let hash = mix(key) as usize % 256;
        let (word, bit) = (&mut self.filter[hash / 64], 1 << (hash % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.keys.push(key);
        match is_new {
            true => 1,
            false => self.keys.from(0).filter(|&it| it == key).count() as u32,
        }
    }
}

fn replay(start: Position, actions: impl Iterator<Item = Action>, rules: &Rules) -> Game {
    let mut game = Game::from_position(start, *rules).expect("the position arose in play");
    for action in actions {
        action.play(&mut game).expect("the action was played");
    }
    game
}
