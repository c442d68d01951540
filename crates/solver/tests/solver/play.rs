//! The choice of moves, where repetition and the quiet limit count.

use mylly_engine::oracle::{Advice, Standing};
use mylly_engine::tables::Prober;
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Game, Move, Position, Rules, Value, Wdl};

use super::{FOUR_MEN, random_board};

const RULES: Rules = Rules::STANDARD;

fn prober() -> Prober {
    Prober::of(&FOUR_MEN)
}

/// Random positions with White to move and this value, at least three plies from the end.
fn positions(men: [u32; 2], wdl: Wdl) -> impl Iterator<Item = (Position, Value)> {
    let (mut random, mut prober) = (Random::new(4), prober());
    std::iter::repeat_with(move || random_board(&mut random, men, [0, 0])).filter_map(
        move |board| {
            let value = prober.value(board).unwrap()?;
            let wanted = value.wdl() == wdl && value.plies().is_none_or(|plies| plies >= 3);
            wanted.then_some((Position::from_board(board, Color::White), value))
        },
    )
}

pub(super) fn game(position: Position, quiet_plies: u32) -> Game {
    Game::from_position(position.with_counters(quiet_plies, 1), RULES).unwrap()
}

fn after(game: &Game, turn: Move) -> Game {
    let mut game = game.clone();
    game.play(turn).unwrap();
    game
}

fn advise(prober: &mut Prober, game: &Game) -> Advice {
    prober.advise(game, &game.legal_moves()).unwrap().unwrap()
}

/// A game that has reached `position`, in which the quiet move `turn` repeats a third time.
pub(super) fn about_to_repeat(position: Position, turn: Move) -> Option<Game> {
    let back = |turn: Move| Some(Move::slide(turn.target()?, turn.source()?));
    let start = game(position.after(turn, &RULES), 0);
    start.legal_moves().into_iter().find_map(|reply| {
        let mut game = start.clone();
        let round = [reply, back(turn)?, back(reply)?, turn];
        round
            .iter()
            .cycle()
            .take(7)
            .try_for_each(|&turn| game.play(turn))
            .ok()?;
        Some(game)
    })
}

/// Whether White, who has a table win, can force a capture or the end before a draw by rule.
fn captures_in_time(prober: &mut Prober, game: &Game, turn: Move) -> bool {
    let game = after(game, turn);
    let value = prober.wdl(game.position().board()).unwrap();
    let whites_turn = game.position().side_to_move() == Color::White;
    let keeps_win = value == Some(if whites_turn { Wdl::Win } else { Wdl::Loss });
    if !keeps_win || turn.is_capture() {
        return keeps_win;
    }
    if let Some(outcome) = game.outcome() {
        return outcome.winner().is_some();
    }
    let mut statuses = game
        .legal_moves()
        .into_iter()
        .map(|next| captures_in_time(prober, &game, next));
    if whites_turn {
        statuses.any(|in_time| in_time)
    } else {
        statuses.all(|in_time| in_time)
    }
}

#[test]
fn best_play_on_both_sides_takes_exactly_the_stated_plies() {
    let (mut prober, mut random) = (prober(), Random::new(5));
    for (position, value) in positions([3, 4], Wdl::Win).take(20) {
        let mut game = game(position, 0);
        while game.outcome().is_none() {
            let advice = advise(&mut prober, &game);
            game.play(random.pick(&advice.moves).unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
        assert_eq!(Some(game.moves().len() as u32), value.plies(), "{position}");
    }
}

#[test]
fn every_move_of_a_line_is_a_best_one() {
    let mut prober = prober();
    for (men, wdl) in [([3, 4], Wdl::Win), ([4, 3], Wdl::Loss)] {
        for (position, value) in positions(men, wdl).take(10) {
            let mut game = game(position, 0);
            let line = prober.fastest_line((&position).into(), value).unwrap();
            assert!(line.len() >= 2, "{position}");
            for turn in line {
                let values = prober.move_values(game.position()).unwrap();
                assert!(values.moves.contains(&(turn, values.value)), "{position}");
                game.play(turn).unwrap();
            }
        }
    }
}

#[test]
fn a_draw_is_kept_by_every_advised_move_and_by_no_other() {
    let mut prober = prober();
    for (position, _) in positions([4, 3], Wdl::Draw).take(50) {
        let values = prober.move_values(&position).unwrap().moves.into_iter();
        let drawing: Vec<_> = values
            .filter_map(|(turn, value)| (value == Some(Value::Draw)).then_some(turn))
            .collect();
        assert_eq!(advise(&mut prober, &game(position, 0)).moves, drawing);
    }
}

#[test]
fn the_winner_avoids_a_third_repetition() {
    let (mut prober, mut tried) = (prober(), 0);
    for (position, _) in positions([3, 3], Wdl::Win).take(60) {
        let fastest = advise(&mut prober, &game(position, 0)).moves[0];
        let values = prober.move_values(&position).unwrap().moves;
        let wins = values
            .iter()
            .filter(|(_, value)| value.unwrap().wdl() == Wdl::Win)
            .count();
        if let Some(game) = about_to_repeat(position, fastest).filter(|_| wins > 1) {
            let advice = advise(&mut prober, &game);
            assert_ne!(advice.value.wdl(), Wdl::Loss);
            assert!(!advice.moves.contains(&fastest), "{position}");
            tried += 1;
        }
    }
    assert!(tried >= 10, "only {tried}");
}

#[test]
fn the_loser_takes_a_draw_by_repetition() {
    let (mut prober, mut tried) = (prober(), 0);
    for (position, _) in positions([3, 3], Wdl::Loss).take(30) {
        let values = prober.move_values(&position).unwrap().moves;
        let worst = values.iter().min_by_key(|(_, value)| *value).unwrap().0;
        if let Some(game) = about_to_repeat(position, worst) {
            let advice = advise(&mut prober, &game);
            assert_eq!(
                (advice.moves, advice.value),
                (vec![worst], Value::Draw),
                "{position}"
            );
            tried += 1;
        }
    }
    assert!(tried >= 10, "only {tried}");
}

#[test]
fn the_loser_runs_out_the_quiet_limit_rather_than_capture() {
    let mut prober = prober();
    for (position, _) in positions([4, 3], Wdl::Loss).take(30) {
        let game = game(position, RULES.draws.quiet_limit - 1);
        let advice = advise(&mut prober, &game);
        assert_eq!(advice.value, Value::Draw, "{position}");
        for turn in advice.moves {
            assert_eq!(
                after(&game, turn).outcome().unwrap().to_string(),
                "draw quiet-limit"
            );
        }
    }
}

#[test]
fn the_winner_captures_in_time_whenever_he_can() {
    let (mut prober, mut seen) = (prober(), [0; 2]);
    for (number, (position, _)) in positions([3, 4], Wdl::Win).take(120).enumerate() {
        let game = game(position, RULES.draws.quiet_limit - 1 - number as u32 % 3);
        let advice = advise(&mut prober, &game);
        let mut in_time = game.legal_moves();
        in_time.retain(|&turn| captures_in_time(&mut prober, &game, turn));
        assert_eq!(
            advice.value == Value::Draw,
            in_time.is_empty(),
            "{}",
            game.position()
        );
        assert!(in_time.is_empty() || advice.moves.iter().all(|turn| in_time.contains(turn)));
        seen[usize::from(in_time.is_empty())] += 1;
    }
    assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
}

#[test]
fn the_winner_gives_up_the_fastest_win_only_for_the_quiet_limit() {
    let mut prober = prober();
    let mut candidates = positions([3, 4], Wdl::Win).take(20_000);
    let found = candidates.find(|&(position, value)| {
        let late = advise(&mut prober, &game(position, RULES.draws.quiet_limit - 1));
        late.value < value && late.value != Value::Draw
    });
    let (position, value) = found.expect("a slower win that captures at once");
    let late = advise(&mut prober, &game(position, RULES.draws.quiet_limit - 1));
    assert!(late.value.wdl() == Wdl::Win && late.moves.iter().all(|turn| turn.is_capture()));
    for quiet_plies in [0, RULES.draws.quiet_limit - value.plies().unwrap()] {
        assert_eq!(
            advise(&mut prober, &game(position, quiet_plies)).value,
            value
        );
    }
}

/// Whether White wins within `plies`, by trying every line under the real rules.
fn wins_within(prober: &mut Prober, game: &Game, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(Color::White);
    }
    let whites_turn = game.position().side_to_move() == Color::White;
    let value = prober.value(game.position().board()).unwrap().unwrap();
    if value.plies().is_none_or(|it| it > plies) || (value.wdl() == Wdl::Win) != whites_turn {
        return false;
    }
    let moves = game.legal_moves().into_iter();
    let mut wins = moves.map(|turn| wins_within(prober, &after(game, turn), plies - 1));
    if whites_turn {
        wins.any(|it| it)
    } else {
        wins.all(|it| it)
    }
}

#[test]
fn a_win_is_in_time_only_if_every_line_says_so() {
    let (mut prober, mut seen) = (prober(), [0; 2]);
    let short = positions([3, 3], Wdl::Win).filter(|(_, value)| value.plies() <= Some(5));
    for (number, (position, value)) in short.take(30).enumerate() {
        let turn = advise(&mut prober, &game(position, 0)).moves[0];
        let late = game(position, RULES.draws.quiet_limit - 1 - number as u32 % 6);
        for game in [late].into_iter().chain(about_to_repeat(position, turn)) {
            let in_time =
                prober.standings(&game, &[(turn, value)]).unwrap() == [Standing::Exact(value)];
            let plies = value.plies().unwrap() - 1;
            assert!(
                !in_time || wins_within(&mut prober, &after(&game, turn), plies),
                "{position}"
            );
            seen[usize::from(in_time)] += 1;
        }
    }
    assert!(seen[0] >= 5 && seen[1] >= 5, "{seen:?}");
}
