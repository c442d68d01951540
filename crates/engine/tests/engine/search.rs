//! The search against plain minimax, and against its own other builds.

use mylly_engine::eval::network::{knows_hands, nearest_preset};
use mylly_engine::search::{Control, Limits, Report, Request, Searcher};
use mylly_host::native;
use mylly_rules::testing::{random_game, random_rules};
use mylly_rules::util::cpu::Level;
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Game, Rules, Score};

fn search(searcher: &mut Searcher, game: &Game, limits: &Limits, level: Level) -> Report {
    let (moves, control) = (game.legal_moves(), Control::default());
    let network = nearest_preset(game.rules())
        .filter(|&preset| knows_hands(preset, game))
        .and_then(|preset| mylly_host::ASSETS.network(preset)?.under(preset, level));
    let request = Request {
        level,
        network,
        ..Request::new(game, &moves, limits, &control)
    };
    let mut check_line = |report: &Report| {
        let mut game = game.clone();
        for &turn in report.lines[0].moves() {
            game.play(turn).expect("the line is legal throughout");
        }
    };
    searcher.run(&request, &mut check_line)
}

/// Whether the mover wins (or, if not `mover_wins`, loses) within `plies` against any defence.
fn is_forced(game: &Game, mover_wins: bool, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        let mover = game.position().side_to_move();
        return outcome.winner() == Some(if mover_wins { mover } else { !mover });
    }
    let mut results = game.position().moves(game.rules()).into_iter().map(|turn| {
        let mut next = game.clone();
        next.play(turn).unwrap();
        is_forced(&next, !mover_wins, plies - 1)
    });
    plies > 0
        && if mover_wins {
            results.any(|won| won)
        } else {
            results.all(|lost| lost)
        }
}

/// Late positions with few moves, some close to the quiet limit or with repetitions behind them.
fn endings() -> Vec<Game> {
    let mut endings = Vec::new();
    for seed in 0..150 {
        let mut rules = Rules::CLASSIC_PRESETS[seed as usize % 5].1;
        rules.classic.flying = false;
        rules.draws.quiet_limit = [100, 100, 6][seed as usize % 3];
        let states = random_game(rules, seed);
        let mut random = Random::new(seed);
        let late = &states[states.len() - 2 - random.below(6)];
        let mut game = Game::from_position(*late.position(), rules).unwrap();
        for ply in 0..random.below(9) {
            let back = ply
                .checked_sub(2)
                .and_then(|earlier| game.moves().get(earlier).copied());
            let undoes = |turn: &_| {
                back.is_some_and(|back| back.source() == mylly_rules::Move::target(*turn))
            };
            let moves = game.legal_moves();
            let turn = moves.iter().copied().find(undoes).or(random.pick(&moves));
            turn.into_iter().for_each(|turn| game.play(turn).unwrap());
        }
        if (1..14).contains(&game.legal_moves().len()) {
            endings.push(game);
        }
    }
    endings
}

#[test]
fn every_short_mate_that_is_reported_is_forced() {
    let (mut searcher, mut checked) = (Searcher::new(native(), 1, 1).unwrap(), 0);
    for game in endings() {
        // The table is first filled without the history, which must not leak into the result.
        searcher.clear();
        let fresh =
            Game::from_position(game.position().with_counters(0, 1), *game.rules()).unwrap();
        search(
            &mut searcher,
            &fresh,
            &Limits::default().depth(9),
            Level::best(),
        );
        let report = search(
            &mut searcher,
            &game,
            &Limits::default().depth(9),
            Level::best(),
        );
        let (wins, plies) = match report.lines[0].score() {
            Score::WinIn(plies @ ..=5) => (true, plies),
            Score::LossIn(plies @ ..=6) => (false, plies),
            _ => continue,
        };
        assert!(
            is_forced(&game, wins, plies),
            "{} {:?}",
            game.start(),
            game.moves()
        );
        checked += 1;
    }
    assert!(checked >= 20, "only {checked} mates were reported");
}

#[test]
fn a_mate_search_finds_a_win_exactly_when_there_is_one() {
    let (mut searcher, mut wins) = (Searcher::new(native(), 1, 1).unwrap(), 0);
    let limits = Limits {
        mate: Some(3),
        ..Limits::default()
    };
    for game in endings() {
        searcher.clear();
        let report = search(&mut searcher, &game, &limits, Level::best());
        let found = matches!(report.lines[0].score(), Score::WinIn(..=5));
        assert_eq!(
            found,
            is_forced(&game, true, 5),
            "{} {:?}",
            game.start(),
            game.moves()
        );
        wins += u32::from(found);
    }
    assert!(wins >= 10, "only {wins} endings were won");
}

#[test]
fn every_processor_level_searches_the_same_tree() {
    for (seed, (_, rules)) in (0..).zip(Rules::PRESETS) {
        for game in random_game(rules, seed).iter().rev().skip(1).step_by(13) {
            let mut results = Level::available().into_iter().map(|level| {
                let mut searcher = Searcher::new(native(), 1, 1).unwrap();
                let report = search(&mut searcher, game, &Limits::default().nodes(3000), level);
                (report.depth, report.nodes, report.lines)
            });
            let portable = results.next().unwrap();
            assert!(
                results.all(|result| result == portable),
                "{}",
                game.position()
            );
        }
    }
}

/// The fewest turns in which `side` forces a win, looking at `turns` of his at most.
fn turns_to_win(game: &mut Game, side: Color, turns: u32, plies: u32) -> Option<u32> {
    if let Some(outcome) = game.outcome() {
        return (outcome.winner() == Some(side)).then_some(0);
    }
    let is_his = u32::from(game.position().side_to_move() == side);
    let (turns, plies) = (turns.checked_sub(is_his)?, plies.checked_sub(1)?);
    let moves = game.legal_moves();
    let wins = moves.into_iter().map(|turn| {
        game.play(turn).unwrap();
        let win = turns_to_win(game, side, turns, plies);
        game.undo();
        win
    });
    match is_his {
        1 => wins.flatten().min().map(|turns| turns + 1),
        _ => wins
            .into_iter()
            .try_fold(0, |longest, win| Some(win?.max(longest))),
    }
}

#[test]
fn regional_mates_are_those_of_plain_minimax_and_lines_are_legal() {
    let (mut searcher, mut mates) = (Searcher::new(native(), 1, 1).unwrap(), [0; 3]);
    for seed in 0..300 {
        let states = random_game(random_rules(seed), seed);
        let mut game = states[states.len().saturating_sub(2 + seed as usize % 4)].clone();
        let (moves, side) = (game.legal_moves(), game.position().side_to_move());
        if moves.len() > 40 {
            continue;
        }
        searcher.clear();
        let (limits, control) = (Limits::default().mate(2), Control::default());
        let report = searcher.run(&Request::new(&game, &moves, &limits, &control), &mut |_| {});
        let expected = turns_to_win(&mut game, side, 2, 8);
        let found = match report.lines[0].score() {
            Score::WinIn(plies @ ..=3) => Some(plies.div_ceil(2)),
            _ => None,
        };
        assert_eq!(found, expected, "{}: {}", game.rules(), game.position());
        mates[expected.unwrap_or(0) as usize] += 1;

        let (mut early, limits) = (
            states[seed as usize % 25 % (states.len() - 1)].clone(),
            Limits::default().depth(5),
        );
        searcher.clear();
        let report = searcher.run(
            &Request::new(&early, &early.legal_moves(), &limits, &control),
            &mut |_| {},
        );
        for &turn in report.lines[0].moves() {
            assert_eq!(early.play(turn), Ok(()), "{}", early.rules());
        }
    }
    assert!(mates.iter().all(|&count| count >= 10), "{mates:?}");
}
