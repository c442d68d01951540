//! A fixed stock of positions, from which each step about the rules picks those that test it.

use std::collections::HashSet;
use std::hash::Hash;
use std::rc::Rc;

use mylly_rules::geometry::{ALL, lines, neighbours};
use mylly_rules::util::random::Random;
use mylly_rules::{Board, Color, FEWEST_MEN, Game, Move, PointSet, Position, Rules, points};

/// How many random games are played. Where they are all that there is, three times as many.
const GAMES: usize = 100;
const MAX_TURNS: usize = 120;
/// How many boards of each shape are set up.
const SET_UPS: [(Shape, usize); 5] = [
    (hemmed_in, 6000),
    (scattered, 6000),
    (crossing, 1000),
    (last_in_hand, 6000),
    (double_mill, 300),
];
/// Late enough for all men to be placed.
const MOVE_NUMBER: u32 = 30;

type Shape = fn(&Rules, &mut Random) -> Board;

/// A position to ask about: the one after `plies` of a game.
pub(super) struct Case {
    game: Rc<Game>,
    plies: usize,
    /// The legal moves, or none if the game is over.
    pub(super) moves: Vec<Move>,
}

impl Case {
    fn new(game: &Rc<Game>, plies: usize) -> Self {
        let is_over = plies == game.moves().len() && game.outcome().is_some();
        Self {
            game: Rc::clone(game),
            plies,
            moves: match is_over {
                true => Vec::new(),
                false => game.positions()[plies].moves(game.rules()),
            },
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    pub(super) fn position(&self) -> &Position {
        &self.game.positions()[self.plies]
    }

    pub(super) fn board(&self) -> Board {
        self.position().board()
    }

    /// The move that the engine is told of last, and the position that it was made in.
    pub(super) fn last_move(&self) -> Option<(&Position, Move)> {
        let index = self.plies.checked_sub(1)?;
        Some((&self.game.positions()[index], self.game.moves()[index]))
    }

    /// Whether the engine is given a position as text, and so need not count the hands itself.
    pub(super) fn is_set_up(&self) -> bool {
        *self.game.start() != Position::start(self.rules())
    }

    /// Whether the game is over, and the side to move has lost it.
    pub(super) fn is_lost(&self) -> bool {
        let winner = self.game.outcome().and_then(|it| it.winner());
        self.moves.is_empty() && winner.is_some_and(|it| it != self.position().side_to_move())
    }

    /// Whether the enemy can win at once after `turn`.
    pub(super) fn loses_by(&self, turn: Move) -> bool {
        let (mut game, enemy) = (self.game(), !self.position().side_to_move());
        game.play(turn).is_ok()
            && game.legal_moves().into_iter().any(|reply| {
                let mut game = game.clone();
                game.play(reply).is_ok() && game.outcome().and_then(|it| it.winner()) == Some(enemy)
            })
    }

    pub(super) fn game(&self) -> Game {
        let mut game = Game::clone(&self.game);
        while game.moves().len() > self.plies {
            game.undo();
        }
        game
    }
}

/// The same cases on every run. Those that are set up come first, since they are the shortest to read.
pub(super) fn stock(rules: Rules, can_set_up: bool) -> Vec<Case> {
    let (mut random, mut games) = (Random::new(0), Vec::new());
    for _ in 0..if can_set_up { GAMES } else { 3 * GAMES } {
        games.push(play_on(Game::new(rules), MAX_TURNS, &mut random));
    }
    let mut starts = Vec::new();
    if can_set_up {
        // Early positions come from games, so that their hands fit their boards.
        let met = games.iter().flat_map(|game| game.positions());
        let is_early = |it: &&Position| it.in_hand(Color::Black) > 0;
        starts.extend(
            met.filter(is_early)
                .filter(|_| rules.as_classic().is_some()),
        );
        for (shape, count) in SET_UPS {
            for _ in 0..count {
                let (board, side) = (shape(&rules, &mut random), Color::BOTH[random.below(2)]);
                // Only Black is ever to move with more men in hand than his opponent.
                let side = if board.own_hand() > 0 {
                    Color::Black
                } else {
                    side
                };
                starts.push(Position::from_board(board, side).with_counters(0, MOVE_NUMBER));
            }
        }
    }
    let set_up = |start| Game::from_position(start, rules).ok();
    let set_ups = starts.into_iter().filter_map(set_up);
    let set_ups = Vec::from_iter(set_ups.map(|game| play_on(game, 1, &mut random)));
    let cases = |game: Game| {
        let game = Rc::new(game);
        (0..=game.moves().len()).map(move |plies| Case::new(&game, plies))
    };
    set_ups.into_iter().chain(games).flat_map(cases).collect()
}

/// Random turns, of which half take a man where one can.
fn play_on(mut game: Game, turns: usize, random: &mut Random) -> Game {
    while game.moves().len() < turns && game.outcome().is_none() {
        let mut moves = game.position().moves(game.rules());
        if random.below(2) == 0 && moves.iter().any(|turn| turn.is_capture()) {
            moves.retain(|turn| turn.is_capture());
        }
        let turn = random.pick(&moves).expect("a live game has a move");
        game.play(turn).expect("a generated move is legal");
    }
    game
}

/// One point of `set`, or none if it is empty.
fn one_of(set: PointSet, random: &mut Random) -> PointSet {
    let point = random.pick(&Vec::from_iter(points(set)));
    point.map_or(0, |point| point.bit())
}

fn some_men(rules: &Rules, random: &mut Random) -> u32 {
    let spare = u32::from(rules.classic.men) - FEWEST_MEN;
    FEWEST_MEN + random.below(spare as usize + 1) as u32
}

/// The mover's men stand together, with an enemy on every point round them, or on all but one.
fn hemmed_in(rules: &Rules, random: &mut Random) -> Board {
    let spokes = rules.classic.spokes();
    let mut own = one_of(ALL, random);
    for _ in 1..some_men(rules, random) {
        own |= one_of(neighbours(own, spokes) & !own, random);
    }
    let mut enemy = neighbours(own, spokes) & !own;
    if random.below(4) > 0 {
        enemy ^= one_of(enemy, random);
    }
    Board::new(own, enemy, 0, 0)
}

/// The mover is hemmed in by all the enemy's men, and has his last man to place.
fn last_in_hand(rules: &Rules, random: &mut Random) -> Board {
    let board = hemmed_in(rules, random);
    let (own, mut enemy) = (board.own(), board.enemy());
    let near = neighbours(own, rules.classic.spokes());
    for _ in enemy.count_ones()..rules.classic.men.into() {
        enemy |= one_of(
            neighbours(near, rules.classic.spokes()) & !(own | near | enemy),
            random,
        );
    }
    Board::new(own, enemy, 1, 0)
}

/// The mover's last man closes two mills, against a mill and one man more.
fn double_mill(rules: &Rules, random: &mut Random) -> Board {
    let (point, all) = (one_of(ALL, random), || lines(rules.classic.spokes()));
    let cross = all()
        .filter(|it| it & point != 0)
        .fold(0, |set, it| set | it);
    let mill = random
        .pick(&Vec::from_iter(all().filter(|it| it & cross == 0)))
        .unwrap_or(0);
    Board::new(
        cross ^ point,
        mill | one_of(ALL & !(cross | mill), random),
        1,
        0,
    )
}

/// Three men a side, and one point that closes a mill for either.
fn crossing(rules: &Rules, random: &mut Random) -> Board {
    let point = one_of(ALL, random);
    let mut through = Vec::from_iter(lines(rules.classic.spokes()).filter(|it| it & point != 0));
    let [own, enemy] = [(); 2].map(|()| through.swap_remove(random.below(through.len())) ^ point);
    let own = own | one_of(ALL & !(own | enemy | point), random);
    let enemy = enemy | one_of(ALL & !(own | enemy | point), random);
    Board::new(own, enemy, 0, 0)
}

/// Men anywhere. Half of the time the enemy has only mills, and perhaps one man more.
fn scattered(rules: &Rules, random: &mut Random) -> Board {
    let (mut own, mut enemy) = (0, 0);
    let loose = if random.below(2) == 0 {
        let lines = Vec::from_iter(rules.lines());
        for _ in 0..=random.below(2) {
            let line = random.pick(&lines).expect("the board has lines");
            line.iter().for_each(|point| enemy |= point.bit());
        }
        random.below(2) as u32
    } else {
        some_men(rules, random)
    };
    for _ in 0..loose {
        enemy |= one_of(ALL & !enemy, random);
    }
    for _ in 0..some_men(rules, random) {
        own |= one_of(ALL & !enemy & !own, random);
    }
    Board::new(own, enemy, 0, 0)
}

/// Few of `cases` that between them show each fact as often as it `needs`, if they can.
pub(super) fn cover<F: Copy + Eq + Hash>(
    cases: Vec<Case>,
    facts_of: impl Fn(&Case) -> Vec<F>,
    needs: impl Fn(F) -> u8,
) -> Vec<Case> {
    let mut rest = Vec::from_iter(cases.into_iter().map(|case| (facts_of(&case), case)));
    let (mut shown, mut chosen) = (HashSet::new(), Vec::new());
    // Those that show many new facts are taken first.
    for least in [64, 24, 8, 3, 1] {
        let is_taken = |(facts, _): &mut (Vec<F>, Case)| {
            facts.retain(|&fact| !shown.contains(&(fact, needs(fact))));
            let is_taken = facts.len() >= least;
            for &fact in facts.iter().filter(|_| is_taken) {
                (1..=needs(fact)).find(|&time| shown.insert((fact, time)));
            }
            is_taken
        };
        chosen.extend(rest.extract_if(.., is_taken).map(|(_, case)| case));
    }
    chosen
}
