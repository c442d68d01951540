//! Judges a policy by the moves that keep a position's value, and by games against the engine.
//!
//! The caller holds the policy. He shows it the games that are waiting, and hands back its actions.

use std::collections::{BTreeMap, HashSet};

use mylly_engine::analysis::{PHASES, phase};
use mylly_engine::oracle::Oracle;
use mylly_engine::search::{Control, Limits};
use mylly_engine::tables::TableError;
use mylly_engine::{Engine, FULL_STRENGTH};
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Game, Move, Rules};

use crate::action::{Action, ActionError};
use crate::values;

/// Under rules with no draws a game could go on for ever. It counts as drawn after so many turns.
const LONGEST_GAME: usize = 1000;
/// A sampled game has a random move once in so many, and stops before drawn endings crowd out the rest.
const MOVES_PER_SLIP: usize = 8;
const LONGEST_SAMPLE: usize = 120;
/// One position in so many is kept, so that a few games do not make up the whole sample.
const SAMPLE_SPACING: usize = 4;

/// A position, and the moves that keep its value.
pub struct Case {
    pub game: Game,
    pub sound_moves: Vec<Move>,
}

impl Case {
    /// `None` unless the game goes on and the value of every move is known.
    pub fn judge(oracle: &mut Oracle, game: &Game) -> Result<Option<Self>, TableError> {
        let moves = values::of_moves(oracle, game)?;
        let best = moves.iter().map(|&(_, wdl)| wdl).max();
        let sound = moves.iter().filter(|&&(_, wdl)| Some(wdl) == best);
        let is_known = best.is_some() && moves.iter().all(|(_, wdl)| wdl.is_some());
        // The rest of an open turn will be joined to its start.
        let begun = game.moves().last().filter(|_| game.is_turn_open());
        let whole = |turn| begun.and_then(|it| it.joined(turn)).unwrap_or(turn);
        Ok(is_known.then(|| Self {
            game: game.clone(),
            sound_moves: sound.map(|&(turn, _)| whole(turn)).collect(),
        }))
    }
}

/// Up to `count` different positions in which some move throws the value away. They are from a
/// bounded number of games, which are random where the oracle knows nothing.
pub fn sample_cases(
    oracle: &mut Oracle,
    rules: Rules,
    count: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<Case>, TableError> {
    let (mut random, mut seen, mut cases) = (Random::new(seed), HashSet::new(), Vec::new());
    for _ in (0..SAMPLE_SPACING * count).take_while(|_| !control.is_stopped()) {
        let mut game = Game::new(rules);
        while game.outcome().is_none() && game.moves().len() < LONGEST_SAMPLE {
            if cases.len() == count {
                return Ok(cases);
            }
            let legal = game.legal_moves();
            let case = match oracle.result(&game)? {
                Some(_) => Case::judge(oracle, &game)?,
                None => None,
            };
            let choices = match &case {
                Some(case) if random.below(MOVES_PER_SLIP) > 0 => &case.sound_moves,
                _ => &legal,
            };
            let turn = random.pick(choices).expect("the game goes on");
            cases.extend(case.filter(|it| {
                it.sound_moves.len() < legal.len()
                    && random.below(SAMPLE_SPACING) == 0
                    && seen.insert(game.position().canonical())
            }));
            game.play(turn).expect("the move is legal");
        }
    }
    Ok(cases)
}

/// The engine at some level, and how the policy has fared against it.
pub struct Opponent {
    engine: Engine,
    limits: Limits,
    /// The policy's wins, draws and losses.
    pub results: [usize; 3],
}

impl Opponent {
    /// At full strength it searches `nodes` a move. A lower level has a depth of its own.
    pub fn new(engine: Engine, level: u8, nodes: u64) -> Self {
        Self {
            engine: engine.with(|it| (it.skill, it.hash_megabytes) = (level, 1)),
            limits: Self::limits(level, nodes),
            results: [0; 3],
        }
    }

    pub fn limits(level: u8, nodes: u64) -> Limits {
        match level < FULL_STRENGTH {
            true => Limits::default().depth(u32::MAX),
            false => Limits::default().nodes(nodes),
        }
    }
}

enum Task {
    /// To play one of these moves, in a position of this phase.
    Find(Vec<Move>, &'static str),
    /// To play a whole game as `side`. The seed makes the opponent vary.
    Play {
        opponent: usize,
        side: Color,
        seed: u64,
    },
}

pub struct Evaluation {
    /// After [`Self::answer`] the policy is to move in each.
    waiting: Vec<(Game, Task)>,
    pub opponents: Vec<Opponent>,
    /// For each phase, the moves that kept the value, and all moves.
    pub phases: BTreeMap<&'static str, [usize; 2]>,
}

impl Evaluation {
    /// The policy gets White and Black by turns, in `games` games against each opponent.
    pub fn new(
        rules: Rules,
        cases: Vec<Case>,
        opponents: Vec<Opponent>,
        games: usize,
        seed: u64,
    ) -> Self {
        let mut random = Random::new(seed);
        let mut waiting = Vec::from_iter(cases.into_iter().map(|case| {
            let phase = phase(case.game.position(), &rules);
            (case.game, Task::Find(case.sound_moves, phase))
        }));
        for opponent in 0..opponents.len() {
            for side in Color::BOTH.into_iter().cycle().take(games) {
                let seed = random.next_u64() >> 33;
                waiting.push((
                    Game::new(rules),
                    Task::Play {
                        opponent,
                        side,
                        seed,
                    },
                ));
            }
        }
        let phases = PHASES.map(|name| (name, [0; 2])).into();
        Self {
            waiting,
            opponents,
            phases,
        }
    }

    pub fn waiting(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.waiting.iter().map(|(game, _)| game)
    }

    /// Lets the opponents move until it is the policy's turn, and counts the games that are over.
    /// Returns what the engines had to do without. The evaluation is of no use after a stop.
    pub fn answer(&mut self, control: &Control) -> Vec<String> {
        let mut faults = Vec::new();
        self.waiting.retain_mut(|(game, task)| {
            let &mut Task::Play {
                opponent,
                side,
                seed,
            } = task
            else {
                return true;
            };
            let Opponent {
                engine,
                limits,
                results,
            } = &mut self.opponents[opponent];
            engine.configure(|it| it.seed = seed);
            while game.position().side_to_move() != side
                && game.moves().len() < LONGEST_GAME
                && !control.is_stopped()
                && let mut report = engine.search_with(game, limits, control, |_| {})
                && let Some(turn) = report.best_move()
            {
                faults.append(&mut report.faults);
                game.play(turn).expect("the engine's move is legal");
            }
            let is_over = game.outcome().is_some() || game.moves().len() >= LONGEST_GAME;
            let winner = game.outcome().and_then(|it| it.winner());
            results[winner.map_or(1, |it| if it == side { 0 } else { 2 })] += usize::from(is_over);
            !is_over
        });
        faults
    }

    /// Plays the policy's action in each game that waits, or changes nothing.
    pub fn play(&mut self, actions: &[i64]) -> Result<(), ActionError> {
        assert_eq!(actions.len(), self.waiting.len());
        let mut checked = Vec::new();
        for (index, (&number, game)) in actions.iter().zip(self.waiting()).enumerate() {
            let action = Action::new(number)
                .and_then(|it| it.check(game.position(), game.rules()).map(|()| it));
            checked.push(action.map_err(|why| why.in_game(index))?);
        }
        let mut checked = checked.into_iter();
        self.waiting.retain_mut(|(game, task)| {
            let action = checked.next().expect("each game has an action");
            action.play(game).expect("the action was checked");
            let (Task::Find(sound_moves, phase), false) = (task, game.is_turn_open()) else {
                return true;
            };
            let played = game.moves()[game.moves().len() - 1];
            let [kept, all] = self.phases.entry(phase).or_default();
            *kept += usize::from(sound_moves.iter().any(|it| it.same_turn(played)));
            *all += 1;
            false
        });
        Ok(())
    }
}
