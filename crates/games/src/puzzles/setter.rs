//! Finds puzzles in the tables.

use itertools::Itertools;
use mylly_engine::Engine;
use mylly_engine::analysis::sampling::{SamplingError, fallible_game};
use mylly_engine::oracle::Standing;
use mylly_engine::platform::Platform;
use mylly_engine::search::Limits;
use mylly_engine::tables::{Prober, Tables};
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Game, Move, Point, Position, Rules, Value, Wdl};

use super::{Goal, Level, Puzzle, Sequel, Solution, Topic};

const RULES: Rules = Rules::STANDARD;
/// With fewer steps to choose from, a guess would do.
const FEWEST_STEPS: usize = 5;
const MOST_RIGHT_STEPS: usize = 2;
/// A win with more ways to it than this is no puzzle.
const MOST_SOLUTION_MOVES: usize = 40;
/// A search of these depths, with no tables, solves the easy puzzles and the medium ones.
const DEPTHS: [u32; 2] = [3, 7];
const GOALS: [Goal; 3] = [Goal::Hold, Goal::Win, Goal::Finish];
const GAMES_PER_GOAL: u32 = 30;

pub struct Setter {
    prober: Prober,
    random: Random,
    pupil: Engine,
    goal: Goal,
    games_left: u32,
}

impl Setter {
    /// `None` if the tables are for other rules.
    pub fn new(platform: &'static dyn Platform, tables: &Tables, seed: u64) -> Option<Self> {
        let pupil = Engine::new(platform)
            .with(|it| (it.own_book, it.contempt, it.hash_megabytes) = (false, 0, 1));
        Some(Self {
            prober: tables.prober(&RULES)?,
            random: Random::new(seed),
            pupil,
            goal: Goal::Hold,
            games_left: 0,
        })
    }

    /// Looks at one game, or at one position of an ending.
    pub fn attempt(&mut self, topic: Topic, level: Level) -> Result<Option<Puzzle>, SamplingError> {
        // The men of the winner and the loser, and the most moves that each level takes.
        let (men, lengths) = match topic {
            Topic::ThreeThree => ([3, 3], [4, 8, 13]),
            // The four never win, unless they close a mill at once.
            Topic::FourThree => ([3, 4], [8, 12, 17]),
            Topic::SixFour => ([6, 4], [7, 14, 30]),
            Topic::SevenFour => ([7, 4], [5, 8, 30]),
            _ => return self.in_a_game(topic, level),
        };
        let position = self.scatter(men);
        let Some(Value::Win(Some(plies))) = self.values(&position)?.first().map(|it| it.1) else {
            return Ok(None);
        };
        let moves = plies.div_ceil(2);
        let fits = lengths.iter().position(|&most| moves <= most) == Some(level as usize);
        Ok((fits && moves >= 3).then(|| Puzzle {
            topic,
            level,
            goal: Goal::Ending,
            position: position.to_string(),
            moves: Some(moves),
            solution: Solution::new(),
        }))
    }

    /// White is to move.
    fn scatter(&mut self, [white, black]: [usize; 2]) -> Position {
        let mut points = Vec::from_iter(Point::all().map(Point::bit));
        self.random.shuffle(&mut points);
        let men = [&points[..white], &points[white..][..black]].map(|it| it.iter().sum());
        Position::new(men, [0, 0], Color::White)
    }

    fn in_a_game(&mut self, topic: Topic, level: Level) -> Result<Option<Puzzle>, SamplingError> {
        let games = fallible_game(&mut self.prober, RULES, &mut self.random)?;
        let mut positions = Vec::from_iter(games.iter().map(|game| *game.position()));
        positions.retain(|position| topic_of(position) == topic);
        self.random.shuffle(&mut positions);
        // One goal is sought for a while, or the commonest would crowd out the others.
        if self.games_left == 0 {
            (self.goal, self.games_left) = (GOALS[self.random.below(GOALS.len())], GAMES_PER_GOAL);
        }
        self.games_left -= 1;
        // The tables have no distances while men are in hand.
        let goal = match (self.goal, topic) {
            (Goal::Finish, Topic::Placing) => Goal::Hold,
            (goal, _) => goal,
        };
        for position in positions {
            let position = position.with_counters(0, position.move_number());
            let found = match goal {
                Goal::Finish => self.finish(&position, level)?,
                _ => self
                    .only_moves(&position, goal, level)?
                    .map(|it| (None, it)),
            };
            if let Some((moves, solution)) = found {
                self.games_left = 0;
                return Ok(Some(Puzzle {
                    topic,
                    level,
                    goal,
                    position: position.to_string(),
                    moves,
                    solution,
                }));
            }
        }
        Ok(None)
    }

    /// Every move with its value, the best first. A cursed win is a draw.
    fn values(&mut self, position: &Position) -> Result<Vec<(Move, Value)>, SamplingError> {
        let moves = self.prober.move_values(position)?.moves.into_iter();
        let known: Option<Vec<_>> = moves.map(|(turn, value)| Some((turn, value?))).collect();
        let mut known = known.ok_or_else(|| SamplingError::NotCovered(position.to_string()))?;
        let game = Game::from_position(*position, RULES)?;
        let standings = self.prober.standings(&game, &known)?;
        for ((_, value), standing) in known.iter_mut().zip(standings) {
            if standing == Standing::Cursed {
                *value = Value::Draw;
            }
        }
        known.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        Ok(known)
    }

    fn only_moves(
        &mut self,
        position: &Position,
        goal: Goal,
        level: Level,
    ) -> Result<Option<Solution>, SamplingError> {
        let wanted = if goal == Goal::Hold {
            Wdl::Draw
        } else {
            Wdl::Win
        };
        let values = self.values(position)?;
        let right = values.iter().take_while(|(_, value)| value.wdl() == wanted);
        let right = Vec::from_iter(right.map(|&(turn, _)| turn));
        let is_puzzle = (1..=MOST_RIGHT_STEPS).contains(&steps(right.iter().copied()))
            && steps(values.iter().map(|it| it.0)) >= FEWEST_STEPS
            && values[0].1.plies() != Some(1)
            && self.level(position, &right)? == level;
        Ok(is_puzzle.then(|| right.iter().map(|turn| (turn.to_string(), None)).collect()))
    }

    /// By the depth from which a search keeps to a right move.
    fn level(&mut self, position: &Position, right: &[Move]) -> Result<Level, SamplingError> {
        let game = Game::from_position(*position, RULES)?;
        self.pupil.forget();
        let mut is_solved = |depth| {
            let report = self.pupil.search(&game, &Limits::default().depth(depth));
            report.best_move().is_some_and(|turn| right.contains(&turn))
        };
        Ok(match DEPTHS.map(&mut is_solved) {
            [true, true] => Level::Easy,
            [false, true] => Level::Medium,
            [_, false] => Level::Hard,
        })
    }

    fn finish(
        &mut self,
        position: &Position,
        level: Level,
    ) -> Result<Option<(Option<u32>, Solution)>, SamplingError> {
        let values = self.values(position)?;
        let Some(&(_, best @ Value::Win(Some(plies)))) = values.first() else {
            return Ok(None);
        };
        let (moves, mut room) = (plies.div_ceil(2), MOST_SOLUTION_MOVES);
        let fastest = values.iter().filter(|it| it.1 == best).map(|it| it.0);
        if ![2..=2, 3..=3, 4..=5][level as usize].contains(&moves)
            || steps(fastest) > MOST_RIGHT_STEPS
            || steps(values.iter().map(|it| it.0)) < FEWEST_STEPS
        {
            return Ok(None);
        }
        Ok((self.fastest_wins(position, &mut room)?).map(|it| (Some(moves), it)))
    }

    /// `None` if they are more moves than there is `room` for.
    fn fastest_wins(
        &mut self,
        position: &Position,
        room: &mut usize,
    ) -> Result<Option<Solution>, SamplingError> {
        let (values, mut solution) = (self.values(position)?, Solution::new());
        for &(turn, value) in values.iter().filter(|it| it.1 == values[0].1) {
            let Some(left) = room.checked_sub(1) else {
                return Ok(None);
            };
            *room = left;
            let mut sequel = None;
            if value.plies() != Some(1) {
                let next = position.after(turn, &RULES);
                let (reply, _) = self.values(&next)?[0];
                let Some(then) = self.fastest_wins(&next.after(reply, &RULES), room)? else {
                    return Ok(None);
                };
                let reply = reply.to_string();
                sequel = Some(Sequel { reply, then });
            }
            solution.insert(turn.to_string(), sequel);
        }
        Ok(Some(solution))
    }
}

/// How many moves there are, if those that differ only in their captures count as one.
fn steps(moves: impl Iterator<Item = Move>) -> usize {
    moves
        .map(|turn| turn.step().bits())
        .sorted()
        .dedup()
        .count()
}

fn topic_of(position: &Position) -> Topic {
    match Color::BOTH.map(|side| position.phase(side, &RULES)) {
        ["placing", _] | [_, "placing"] => Topic::Placing,
        ["flying", _] | [_, "flying"] => Topic::Flying,
        _ => Topic::Sliding,
    }
}
