//! The steps, in order, the dialects that define each, and who relies on it.

use mylly::Dialect;
use mylly::client::Client;
use mylly::protocol::Dialect::{Gbgp, Sanmill, Uci, Ugi};
use mylly_engine::search::Limits;

use super::probes::{Checked, samples};
use super::{drills, facts, probes};

pub(super) const GREETING: &str = "greeting";
pub(super) const IS_READY: &str = "isready";
/// Is left out under the standard rules.
pub(super) const RULES: &str = "rules";

pub(super) struct Step {
    pub(super) name: &'static str,
    pub(super) expects: &'static str,
    pub(super) undefined_in: &'static [Dialect],
    pub(super) is_about_time: bool,
    /// The dialects in which a match relies on it.
    pub(super) match_needs_in: &'static [Dialect],
    pub(super) run: fn(&mut Client) -> Checked,
}

const fn step(
    name: &'static str,
    undefined_in: &'static [Dialect],
    expects: &'static str,
    run: fn(&mut Client) -> Checked,
) -> Step {
    Step {
        name,
        expects,
        undefined_in,
        is_about_time: false,
        match_needs_in: &[Uci, Ugi, Gbgp, Sanmill],
        run,
    }
}

const fn timed(step: Step) -> Step {
    Step {
        is_about_time: true,
        ..step
    }
}

/// A step that only a GUI relies on, except in the dialects `match_needs_in`.
const fn for_gui(step: Step, match_needs_in: &'static [Dialect]) -> Step {
    Step {
        match_needs_in,
        ..step
    }
}

#[rustfmt::skip]
pub(super) const STEPS: [Step; 31] = [
    step(GREETING, &[], "answers the greeting", |client| Ok(client.greet()?)),
    step(IS_READY, &[], "answers isready", probes::is_ready),
    for_gui(step("unknown-command", &[], "goes on after a command that it does not know", probes::unknown_command), &[]),
    step("placing", &[], "places legally", |client| probes::play_on(client, [samples(client).start()])),
    step("sliding", &[], "slides legally", |client| probes::play_on(client, samples(client).sliding())),
    step("flying", &[], "moves legally with three men", |client| probes::play_on(client, samples(client).flying())),
    step("captures", &[], "reads a capture, and takes a man after closing a mill", probes::captures),
    step("set-up", &[Ugi], "plays from set-up positions, and flies when it cannot slide", probes::set_up),
    step("roads", &[], "slides along each road, and along no other", |client| drills::play(client, facts::of_roads)),
    step("flights", &[], "flies with as few men as the rules say, and with no more", |client| drills::play(client, facts::of_flights)),
    step("mills", &[], "takes a man for each line of three, and for nothing else", |client| drills::play(client, facts::of_mills)),
    step("victims", &[], "takes men from mills only when the rules allow it", drills::victims),
    step("hands", &[], "places as many men as it has", drills::hands),
    step("game-end", &[Ugi, Sanmill], "has no move when it is blocked or has too few men", drills::game_end),
    step(RULES, &[], "follows games that the standard rules do not allow", |client| probes::play_on(client, samples(client).peculiar())),
    for_gui(step("queries", &[Uci, Gbgp, Sanmill], "knows whose turn it is, and that the game goes on", probes::queries), &[]),
    for_gui(step("finished-two-men", &[Sanmill], "knows that two men have lost", |client| probes::is_over(client, samples(client).finished("two-men"))), &[]),
    for_gui(step("finished-blocked", &[Sanmill], "knows that a blocked side has lost", |client| probes::is_over(client, samples(client).finished("blocked"))), &[]),
    for_gui(step("finished-repetition", &[Sanmill], "knows that a third repetition draws", |client| probes::is_over(client, samples(client).repeated())), &[]),
    for_gui(step("finished-quiet-limit", &[Sanmill], "knows that 100 quiet plies draw", |client| probes::is_over(client, samples(client).finished("quiet-limit"))), &[]),
    step("depth", &[], "ends a search at a depth", |client| probes::ends_by(client, Limits::default().depth(2))),
    step("nodes", &[Sanmill], "ends a search at a count of nodes", |client| probes::ends_by(client, Limits::default().nodes(1000))),
    timed(step("movetime", &[], "moves within movetime", probes::move_time)),
    timed(step("clock", &[], "moves within its own clock, with either colour", probes::clock)),
    for_gui(step("isready-in-search", &[], "answers isready during a search", probes::is_ready_in_search), &[]),
    for_gui(step("stop", &[], "answers stop with one legal move", probes::stop), &[Sanmill]),
    for_gui(step("infinite", &[Gbgp, Sanmill], "holds its move until stop, even with a forced one", probes::infinite), &[]),
    for_gui(step("idle-stop", &[Sanmill], "gives no move for a stop with no search", probes::idle_stop), &[]),
    step("quit", &[], "exits on quit", probes::quit),
    for_gui(step("end-of-input", &[], "exits when its input ends", probes::end_of_input), &[]),
    for_gui(step("end-of-input-in-search", &[], "exits when its input ends during a search", probes::end_of_input_in_search), &[]),
];
