//! The steps about the rules, each of which asks for a move in many chosen positions.

use std::time::Duration;

use mylly::Dialect;
use mylly::client::{Client, position_command};
use mylly::protocol::{Command, Reply};
use mylly_engine::search::Limits;

use super::cases::{Case, cover, stock};
use super::facts;
use super::facts::Fact;
use super::probes::{Checked, Failure};

/// Two plies see a mill to close and one to stop. The time is for engines that ignore the depth.
fn limits() -> Limits {
    Limits::default().depth(2).time(Duration::from_millis(10))
}

fn chosen(
    client: &Client,
    fits: fn(&Case) -> bool,
    facts_of: fn(&Case) -> Vec<Fact>,
) -> Result<Vec<Case>, Failure> {
    // UGI has no common text for a position.
    let mut cases = stock(client.connection.rules, client.dialect() != Dialect::Ugi);
    cases.retain(fits);
    let cases = cover(cases, facts_of, Fact::tries);
    match cases.is_empty() {
        true => Err(Failure::NoSample),
        false => Ok(cases),
    }
}

fn failure_in(case: &Case, why: &str) -> Failure {
    let (position, last) = (case.position(), case.last_move());
    let cause = last.map(|(before, turn)| format!(", after {turn} in {before}"));
    Failure::Failed(format!("in {position}{}: {why}", cause.unwrap_or_default()))
}

/// Every answer must be legal, in positions that between them show all that `facts_of` finds.
pub(super) fn play(client: &mut Client, facts_of: fn(&Case) -> Vec<Fact>) -> Checked {
    play_with(client, facts_of, &[limits()])
}

/// An engine that sees the reply may spare a mill because it would close again. At one ply it cannot.
pub(super) fn victims(client: &mut Client) -> Checked {
    play_with(client, facts::of_victims, &[limits().depth(1), limits()])
}

/// It takes three plies to see that a placement gets the mover blocked.
pub(super) fn hands(client: &mut Client) -> Checked {
    play_with(client, facts::of_hands, &[limits().depth(3)])
}

fn play_with(client: &mut Client, facts_of: fn(&Case) -> Vec<Fact>, all: &[Limits]) -> Checked {
    for case in chosen(client, |case| !case.moves.is_empty(), facts_of)? {
        for limits in all {
            client.connection.process.transcript.clear();
            match client.search(&case.game(), limits).map_err(Failure::from) {
                Err(Failure::Failed(why)) => return Err(failure_in(&case, &why)),
                other => other?,
            };
        }
    }
    Ok(())
}

/// A match never asks about a finished game, so only a move fails this: it shows a wrong rule.
pub(super) fn game_end(client: &mut Client) -> Checked {
    for case in chosen(client, Case::is_lost, facts::of_ends)? {
        let game = case.game();
        let commands = [
            position_command(&game, client.dialect()),
            Command::Go(limits()),
        ];
        client.connection.process.transcript.clear();
        let best = client.connection.ask(&commands, |reply| match reply {
            Reply::BestMove { best, .. } => Some(best),
            _ => None,
        });
        let unasked = Failure::Skipped("it has no answer in a finished game, nor needs one");
        if let Some(turn) = best.map_err(|_| unasked)? {
            let reason = game.outcome().map_or("", |outcome| outcome.reason());
            let why = format!("it played {turn}, though the game is over ({reason})");
            return Err(failure_in(&case, &why));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use mylly_rules::Rules;

    use super::*;

    #[test]
    fn the_standard_rules_get_a_position_for_each_road_jump_and_mill() {
        let cases = stock(Rules::STANDARD, true);
        let live = cases.iter().filter(|case| !case.moves.is_empty());
        let of_case =
            |case| [facts::of_roads, facts::of_mills, facts::of_victims].map(|of| of(case));
        let all: HashSet<Fact> = live.flat_map(of_case).flatten().collect();
        let count = |name: &str| {
            all.iter()
                .filter(|it| format!("{it:?}").starts_with(name))
                .count()
        };
        let expected = [
            ("ForcedSlide", 64),
            ("ToldSlide", 64),
            ("TemptingJump", 24 * 23 - 64),
            ("ForcedMill", 48),
            ("ToldMill", 3 * 48),
            ("TemptingRow", 24 * 23 * 22 / 6 - 16),
            ("TemptingMenInMill", 16),
            ("ToldVictim", 2 * 24),
        ];
        assert_eq!(expected.map(|(name, _)| (name, count(name))), expected);
    }
}
