//! Positions for suites, books and training, picked from seeded games.

use std::ops::Range;

use mylly_rules::util::random::{Random, mix};
use mylly_rules::{Board, Classic, Game, Move, Position, Rules, Value, Wdl};

use super::MOVES_PER_SLIP;
use super::plausible::PlausiblePlayers;
use crate::Engine;
use crate::oracle::{Oracle, Solution};
use crate::platform::Platform;
use crate::search::{Limits, Line};
use crate::tables::{TableError, Tables};

/// A game stops here, so that long drawn endings do not crowd out the rest.
const LONGEST_GAME: usize = 100;
/// One position in so many is looked at, since neighbours in a game are much alike.
const PLIES_PER_PICK: usize = 4;
/// An opening has at most this many plies.
const LONGEST_OPENING: usize = 14;
/// In a sharp opening the shallow search plays a losing move, and the others do not.
const SHALLOW_NODES: u64 = 1500;
const DEEP_NODES: u64 = 3000;
const DEEPER_NODES: u64 = 12_000;
/// The deep search must see that move cost half a man, or nobody might know how to punish it.
const PLAIN_HARM: i64 = 50;
/// A level opening has so many random turns.
const LEVEL_TURNS: Range<usize> = 5..11;
/// Its length is kept for so many tries, since some lengths are far more often level than others.
const LEVEL_TRIES: usize = 40;
/// The nodes of each search of such an opening, and the greatest lead that it may find.
const LEVEL_SEARCHES: [(u64, u64); 2] = [(300, 200), (30_000, 80)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleKind {
    Any,
    /// Most moves throw the value away.
    Critical,
    /// Critical, from nearly perfect games, and beyond a count of men.
    Subtle,
    /// Early, drawn, critical, and so sharp that it takes a deeper search to hold the draw.
    Openings,
    /// Random placements that are drawn, or that a search finds level where no value is known.
    Level,
}

pub struct Sample {
    /// It has no quiet plies, so that the quiet limit does not bear on its value.
    pub position: Position,
    /// Only for [`SampleKind::Critical`] and [`SampleKind::Subtle`].
    pub solution: Option<Solution>,
}

/// What one game has given.
#[derive(Default)]
pub struct Harvest {
    pub samples: Vec<Sample>,
    /// How many of its positions needed exact values, and how many had them.
    pub asked: u64,
    pub solved: u64,
}

impl Harvest {
    fn count(&mut self, is_solved: bool) {
        self.asked += 1;
        self.solved += u64::from(is_solved);
    }
}

/// One thread's player of games. A game depends on nothing but the seed and its own number.
pub struct Sampler {
    kind: SampleKind,
    pub rules: Rules,
    seed: u64,
    oracle: Oracle,
    /// It has no tables, since it stands for an engine under test.
    engine: Engine,
}

impl Sampler {
    pub fn new(
        platform: &'static dyn Platform,
        kind: SampleKind,
        rules: Rules,
        seed: u64,
        tables: Option<Tables>,
    ) -> Self {
        Self {
            kind,
            rules,
            seed,
            oracle: Oracle::new(Some(platform.assets()), tables).with_large_caches(),
            // A small transposition table is quick to clear.
            engine: Engine::new(platform).with(|it| it.hash_megabytes = 1),
        }
    }

    pub fn play(&mut self, number: u64) -> Result<Harvest, TableError> {
        let random = &mut Random::new(mix(self.seed) ^ number);
        let mut harvest = Harvest::default();
        match self.kind {
            SampleKind::Openings => self.walk_through_draws(random, &mut harvest)?,
            SampleKind::Level => self.find_level_opening(random, &mut harvest)?,
            SampleKind::Subtle => self.play_nearly_perfectly(random, &mut harvest)?,
            _ => self.play_plausibly(random, &mut harvest)?,
        }
        Ok(harvest)
    }

    fn play_plausibly(
        &mut self,
        random: &mut Random,
        harvest: &mut Harvest,
    ) -> Result<(), TableError> {
        let mut game = Game::new(self.rules);
        let players = PlausiblePlayers::new(self.engine.platform.assets(), &game, random);
        while game.moves().len() < LONGEST_GAME
            && let Some(turn) = players.choose(&game, random)
        {
            if random.below(PLIES_PER_PICK) == 0
                && let Some(alone) = without_history(&game)
            {
                let position = *alone.position();
                let solution = match self.kind {
                    SampleKind::Any => None,
                    _ => {
                        let solution = self.oracle.solution(&alone)?;
                        harvest.count(solution.is_some());
                        solution
                    }
                };
                if self.kind == SampleKind::Any
                    || solution.as_ref().is_some_and(Solution::is_critical)
                {
                    harvest.samples.push(Sample { position, solution });
                }
            }
            game.play(turn).expect("the move is legal");
        }
        Ok(())
    }

    /// Plays random moves that keep the value, with a slip now and then. A side that has lost
    /// plays as the plausible players do, since all its moves keep the value.
    fn play_nearly_perfectly(
        &mut self,
        random: &mut Random,
        harvest: &mut Harvest,
    ) -> Result<(), TableError> {
        let mut game = Game::new(self.rules);
        let players = PlausiblePlayers::without_network(&game, random);
        while game.moves().len() < LONGEST_GAME
            && game.outcome().is_none()
            && let Some(alone) = without_history(&game)
        {
            let (position, solution) = (*alone.position(), self.oracle.solution(&alone)?);
            harvest.count(solution.is_some());
            let Some(solution) = solution else {
                break;
            };
            let turn = match solution.wdl {
                Wdl::Loss => players.choose(&game, random),
                _ if random.below(MOVES_PER_SLIP) == 0 => random.pick(&game.legal_moves()),
                _ => random.pick(&solution.sound_moves),
            };
            if random.below(PLIES_PER_PICK) == 0
                && solution.is_critical()
                && misleads(position.board(), &self.rules.classic, &solution.sound_moves)
            {
                let solution = Some(solution);
                harvest.samples.push(Sample { position, solution });
            }
            let turn = turn.expect("the game goes on");
            game.play(turn).expect("the move is legal");
        }
        Ok(())
    }

    /// Plays random moves that keep the draw, up to the first sharp position. Where the rules give
    /// one side a win from the start, it plays any moves until that is thrown away.
    fn walk_through_draws(
        &mut self,
        random: &mut Random,
        harvest: &mut Harvest,
    ) -> Result<(), TableError> {
        let mut game = Game::new(self.rules);
        let players = PlausiblePlayers::new(self.engine.platform.assets(), &game, random);
        for _ in 0..=LONGEST_OPENING {
            let value = self.oracle.value(&game)?;
            harvest.count(value.is_some());
            let (Some(value), Some(mut alone)) = (value, without_history(&game)) else {
                break;
            };
            if value == Value::Draw && self.is_sharp(&mut alone, &players)? {
                let (position, solution) = (*alone.position(), None);
                harvest.samples.push(Sample { position, solution });
                break;
            }
            let mut moves = alone.position().moves(&self.rules);
            random.shuffle(&mut moves);
            while value == Value::Draw
                && let [_, .., last] = moves[..]
                && self.draws(&mut alone, last)? != Some(true)
            {
                moves.pop();
            }
            if moves.last().is_none_or(|&turn| game.play(turn).is_err()) {
                break;
            }
        }
        Ok(())
    }

    fn find_level_opening(
        &mut self,
        random: &mut Random,
        harvest: &mut Harvest,
    ) -> Result<(), TableError> {
        let turns = LEVEL_TURNS.start + random.below(LEVEL_TURNS.len());
        for _ in 0..LEVEL_TRIES {
            let mut game = Game::new(self.rules);
            for _ in 0..turns {
                let mut moves = game.legal_moves();
                moves.retain(|turn| turn.is_placement());
                if let Some(turn) = random.pick(&moves) {
                    game.play(turn).expect("the move is legal");
                }
            }
            let is_level = game.outcome().is_none()
                && match self.oracle.value(&game)? {
                    Some(value) => value == Value::Draw,
                    None => LEVEL_SEARCHES.into_iter().all(|(nodes, lead)| {
                        self.search(&game, nodes).assessment.rank().unsigned_abs() <= lead
                    }),
                };
            if is_level {
                let (position, solution) = (*game.position(), None);
                harvest.samples.push(Sample { position, solution });
                break;
            }
        }
        Ok(())
    }

    /// Whether the game is drawn after `turn`, if that is known. `game` is left as it was.
    fn draws(&mut self, game: &mut Game, turn: Move) -> Result<Option<bool>, TableError> {
        game.play(turn).expect("the move is legal");
        let value = self.oracle.value(game);
        game.undo();
        Ok(value?.map(|value| value == Value::Draw))
    }

    /// For a drawn position. The cheapest tests come first, since few positions pass.
    fn is_sharp(
        &mut self,
        game: &mut Game,
        players: &PlausiblePlayers,
    ) -> Result<bool, TableError> {
        let Some(tempting) = players.first_thought(game.position()) else {
            return Ok(false);
        };
        if self.draws(game, tempting)? != Some(false) {
            return Ok(false);
        }
        let Some(solution) = self.oracle.solution(game)?.filter(Solution::is_critical) else {
            return Ok(false);
        };
        let holds = |line: Line| solution.sound_moves.contains(&line.moves[0]);
        let shallow = self.search(game, SHALLOW_NODES);
        let (mover, mut spoilt) = (game.position().side_to_move(), game.clone());
        spoilt.play(shallow.moves[0]).expect("the move is legal");
        if holds(shallow) || spoilt.outcome().is_some() || !holds(self.search(game, DEEP_NODES)) {
            return Ok(false);
        }
        let moves_again = spoilt.position().side_to_move() == mover;
        let harm = self.search(&spoilt, DEEP_NODES).assessment;
        Ok(harm.before_move_by(moves_again).rank() <= -PLAIN_HARM
            && holds(self.search(game, DEEPER_NODES)))
    }

    /// The best line of a game that goes on.
    fn search(&mut self, game: &Game, nodes: u64) -> Line {
        self.engine.forget();
        let limits = Limits::default().nodes(nodes);
        self.engine.search(game, &limits).lines.remove(0)
    }
}

/// The position of `game` as a reader of its text would have it, if play can go on from there.
fn without_history(game: &Game) -> Option<Game> {
    let position = game.position();
    let position = position.with_counters(0, position.move_number());
    let alone = Game::from_position(position, *game.rules()).ok()?;
    alone.outcome().is_none().then_some(alone)
}

/// How far the men are counted ahead.
const PLIES: u32 = 3;
const WON: i32 = 100;

/// Whether counting men fails to find a sound move: one that is not among `sound_moves` comes out
/// best, or as well as any.
fn misleads(board: Board, rules: &Classic, sound_moves: &[Move]) -> bool {
    let mut best = [-2 * WON; 2];
    board.for_each_move(rules, |turn| {
        let is_sound = sound_moves.iter().any(|it| it.same_turn(turn));
        let best = &mut best[usize::from(is_sound)];
        *best = (*best).max(-lead(board.play(turn, rules), rules, PLIES - 1));
    });
    best[0] >= best[1]
}

/// The mover's lead in men after `plies` of the greediest play.
fn lead(board: Board, rules: &Classic, plies: u32) -> i32 {
    let mut best = None;
    if board.is_lost(rules) {
        return -WON;
    } else if plies > 0 {
        board.for_each_move(rules, |turn| {
            best = best.max(Some(-lead(board.play(turn, rules), rules, plies - 1)));
        });
    }
    best.unwrap_or(board.own_men() as i32 - board.enemy_men() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_sees_a_mill_that_must_be_blocked() {
        let threat: Position = "WW./.../.../....../.../.../..B b 7 8".parse().unwrap();
        let misleads_if_only = |sound: &str| {
            misleads(
                threat.board(),
                &Classic::STANDARD,
                &[sound.parse().unwrap()],
            )
        };
        assert!(!misleads_if_only("g7") && misleads_if_only("d1"));
    }
}
