//! Random mixes of the rules.

use mylly_engine::analysis::sampling::{fallible_game, play_out};
use mylly_engine::tables::Prober;
use mylly_rules::testing::random_mix;
use mylly_rules::util::random::Random;
use mylly_rules::{Game, Rules};

use super::plain::compare_with_plain;
use super::{assert_verified, solved};

/// Each has a small quiet limit, and room for `men` a side.
fn mixes(men: u32) -> impl Iterator<Item = Rules> {
    let limited = |seed| {
        let mut rules = random_mix(seed);
        rules.draws.quiet_limit = 3 + seed as u32 % 9;
        rules
    };
    let all = (u64::from(men) << 8..).map(limited);
    all.filter(move |rules| u32::from(rules.regional.fewest_men) <= men)
}

fn compare(men: u32, count: usize) {
    for rules in mixes(men).take(count) {
        let positions = compare_with_plain(rules, &[&solved(rules, men)]);
        println!("{positions} positions agree under {rules}");
        assert!(positions > 250_000);
    }
}

#[test]
fn a_few_mixes_equal_the_plain_solver() {
    compare(3, 2);
}

#[test]
#[ignore = "takes minutes"]
fn fifty_mixes_of_three_men_equal_the_plain_solver() {
    compare(3, 50);
}

#[test]
#[ignore = "takes minutes"]
fn ten_mixes_of_four_men_equal_the_plain_solver() {
    compare(4, 10);
}

/// It takes four men to block a side, and five to close two mills at once.
#[test]
fn more_men_agree_with_their_successors_and_keep_their_values_in_play() {
    let mut seen = [0; 3];
    for text in [
        "standard Men=4 Flying=false Blocked=passes BlackSlidesFirst=true QuietLimit=9",
        "morabaraba Men=5 FewestMen=4 FlyingMen=4 CapturePerMill=true QuietLimit=6",
    ] {
        let rules: Rules = text.parse().unwrap();
        let tables = solved(rules, rules.classic.men.into());
        assert_verified(&tables);
        let (mut prober, mut random) = (Prober::of(&tables), Random::new(5));
        for _ in 0..10 {
            for state in fallible_game(&mut prober, rules, &mut random).unwrap() {
                let (position, game) = (
                    state.position(),
                    Game::from_position(*state.position(), rules).unwrap(),
                );
                let stored = prober.wdl(position).unwrap().unwrap();
                let exact = prober
                    .standing(&game, stored.into())
                    .unwrap()
                    .value()
                    .unwrap();
                let result = play_out(&mut prober, game, &mut random).unwrap();
                assert_eq!(result, exact.wdl(), "{rules}: {position}");
                seen[result as usize] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}
