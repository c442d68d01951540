//! What each step asks an engine, and what it must answer.

use std::time::{Duration, Instant};

use mylly::client::{Client, ClientError, position_command};
use mylly::protocol::Dialect::{Sanmill, Uci, Ugi};
use mylly::protocol::{Command, Query, Reply};
use mylly_engine::search::Limits;
use mylly_rules::{Color, Game};

use super::samples::Samples;

/// How long we listen for a line that must not come.
const QUIET: Duration = Duration::from_millis(200);
/// How long an answer that is due at once may take.
const PROMPTLY: Duration = Duration::from_secs(2);
const SHORT_SEARCH: Duration = Duration::from_millis(20);

pub(super) enum Failure {
    Failed(String),
    /// The rules have no position of the kind that the step is about.
    NoSample,
    Skipped(&'static str),
}

impl From<ClientError> for Failure {
    fn from(error: ClientError) -> Self {
        Self::Failed(match error {
            ClientError::Fault(fault) => fault.detail,
            other => other.to_string(),
        })
    }
}

pub(super) type Checked = Result<(), Failure>;

fn require(holds: bool, otherwise: impl Into<String>) -> Checked {
    holds
        .then_some(())
        .ok_or_else(|| Failure::Failed(otherwise.into()))
}

fn is_best_move(reply: &Reply) -> bool {
    matches!(reply, Reply::BestMove { .. })
}

/// The first reply within `time` that `matters`.
fn listen(
    client: &mut Client,
    time: Duration,
    matters: fn(&Reply) -> bool,
) -> Result<Option<Reply>, Failure> {
    let deadline = Instant::now() + time;
    while let Some((replies, _)) = client.connection.receive(deadline)? {
        if let Some(reply) = replies.into_iter().find(matters) {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}

pub(super) fn is_ready(client: &mut Client) -> Checked {
    Ok(client.connection.synchronise(&[])?)
}

pub(super) fn unknown_command(client: &mut Client) -> Checked {
    client
        .connection
        .process
        .send(&["no-such-command 1 2 3".to_owned()]);
    is_ready(client)
}

pub(super) fn samples(client: &Client) -> Samples {
    Samples(client.connection.rules)
}

/// Several turns in each of `games`, since one may be legal by luck.
pub(super) fn play_on(client: &mut Client, games: impl IntoIterator<Item = Game>) -> Checked {
    let mut games = games.into_iter().peekable();
    games.peek().ok_or(Failure::NoSample)?;
    for mut game in games {
        for _ in 0..4 {
            if game.outcome().is_none() {
                let turn = client.search(&game, &Limits::default().time(SHORT_SEARCH))?;
                game.play(turn.best_move())
                    .expect("the client returns only legal turns");
            }
        }
    }
    Ok(())
}

pub(super) fn captures(client: &mut Client) -> Checked {
    let found = [
        samples(client).after("a7 b6 d7 d6 g7xb6"),
        samples(client).forced_capture(),
    ];
    play_on(client, found.into_iter().flatten())
}

pub(super) fn set_up(client: &mut Client) -> Checked {
    let positions = [
        ".../.W./.../....B./.../.W./... b 7 8 0 2",
        "WBW/.../.../B....B/.../.../WB. w 0 0 0 30",
    ];
    let games = positions.map(|text| samples(client).set_up(text));
    play_on(client, games.into_iter().flatten())
}

fn query(client: &mut Client, game: &Game, query: Query, expected: &str) -> Checked {
    let commands = [position_command(game, Ugi), Command::Query(query)];
    let answer = client.connection.ask(&commands, |reply| match reply {
        Reply::Response(answer) => Some(answer),
        _ => None,
    })?;
    require(
        answer == expected,
        format!("the response should be {expected}"),
    )
}

pub(super) fn queries(client: &mut Client) -> Checked {
    let game = samples(client).after("d6").ok_or(Failure::NoSample)?;
    query(client, &samples(client).start(), Query::WhiteToMove, "true")?;
    query(client, &game, Query::WhiteToMove, "false")?;
    query(client, &game, Query::GameOver, "false")?;
    query(client, &game, Query::Result, "none")
}

pub(super) fn is_over(client: &mut Client, game: Option<Game>) -> Checked {
    let game = &game.ok_or(Failure::NoSample)?;
    if client.dialect() == Ugi {
        let result = match game.outcome().and_then(|outcome| outcome.winner()) {
            Some(Color::White) => "p1win",
            Some(Color::Black) => "p2win",
            None => "draw",
        };
        query(client, game, Query::GameOver, "true")?;
        return query(client, game, Query::Result, result);
    }
    let go = Command::Go(Limits::default().time(SHORT_SEARCH));
    let commands = [position_command(game, client.dialect()), go];
    let best = client.connection.ask(&commands, |reply| match reply {
        Reply::BestMove { best, .. } => Some(best),
        _ => None,
    })?;
    require(best.is_none(), "the answer should be bestmove none")
}

pub(super) fn ends_by(client: &mut Client, limits: Limits) -> Checked {
    let commands = [
        position_command(&samples(client).start(), client.dialect()),
        Command::Go(limits),
    ];
    let answer = client
        .connection
        .ask(&commands, |reply| Some(reply).filter(is_best_move))?;
    is_first_move(samples(client).start(), &answer)
}

fn is_first_move(mut start: Game, answer: &Reply) -> Checked {
    let Reply::BestMove {
        best: Some(best), ..
    } = *answer
    else {
        return Err(Failure::Failed(
            "it had no move on the empty board".to_owned(),
        ));
    };
    let played = start.play(best);
    played.map_err(|why| Failure::Failed(format!("it made the {why}")))
}

pub(super) fn move_time(client: &mut Client) -> Checked {
    let limits = Limits::default().time(Duration::from_millis(200));
    for game in [
        samples(client).after("d6 f4").ok_or(Failure::NoSample)?,
        samples(client).sliding().ok_or(Failure::NoSample)?,
    ] {
        client.search(&game, &limits)?;
    }
    Ok(())
}

/// The opponent has an hour, so reading the wrong clock shows.
pub(super) fn clock(client: &mut Client) -> Checked {
    for game in [
        samples(client).after("d6 f4").ok_or(Failure::NoSample)?,
        samples(client).after("d6 f4 d2").ok_or(Failure::NoSample)?,
    ] {
        let mut clocks = [Some(Duration::from_secs(3600)); 2];
        clocks[game.position().side_to_move().index()] = Some(Duration::from_millis(500));
        let limits = Limits {
            clocks,
            increments: [Some(Duration::ZERO); 2],
            ..Limits::default()
        };
        client.search(&game, &limits)?;
    }
    Ok(())
}

/// Returns whether the search is still running a moment later. Where the dialect has no endless
/// search, it gets ten minutes, and may choose to use less.
fn begin_long_search(client: &mut Client, game: &Game) -> Result<bool, Failure> {
    let has_infinite = matches!(client.dialect(), Uci | Ugi);
    let limits = Limits {
        infinite: has_infinite,
        move_time: (!has_infinite).then_some(Duration::from_secs(600)),
        depth: (client.dialect() == Sanmill).then_some(30),
        ..Limits::default()
    };
    client.connection.send(&[
        position_command(game, client.dialect()),
        Command::Go(limits),
    ])?;
    let is_running = listen(client, QUIET, is_best_move)?.is_none();
    require(is_running || !has_infinite, "it moved before stop")?;
    Ok(is_running)
}

pub(super) fn is_ready_in_search(client: &mut Client) -> Checked {
    begin_long_search(client, &samples(client).start())?;
    client.connection.send(&[Command::IsReady])?;
    let answer = listen(client, PROMPTLY, |reply| {
        *reply == Reply::Ready || is_best_move(reply)
    })?;
    let answer =
        answer.ok_or_else(|| Failure::Failed(format!("no readyok came within {PROMPTLY:?}")))?;
    require(answer == Reply::Ready, "it moved before it said readyok")?;
    client.connection.send(&[Command::Stop])?;
    Ok(())
}

fn move_after_stop(client: &mut Client) -> Result<Reply, Failure> {
    client.connection.send(&[Command::Stop])?;
    let answer = listen(client, PROMPTLY, is_best_move)?;
    answer.ok_or_else(|| Failure::Failed(format!("no move came within {PROMPTLY:?} of stop")))
}

pub(super) fn stop(client: &mut Client) -> Checked {
    if begin_long_search(client, &samples(client).start())? {
        is_first_move(samples(client).start(), &move_after_stop(client)?)?;
    }
    require(
        listen(client, QUIET, is_best_move)?.is_none(),
        "it gave a second move",
    )
}

pub(super) fn infinite(client: &mut Client) -> Checked {
    begin_long_search(
        client,
        &samples(client).forced_move().ok_or(Failure::NoSample)?,
    )?;
    move_after_stop(client).map(drop)
}

pub(super) fn idle_stop(client: &mut Client) -> Checked {
    client.connection.send(&[Command::Stop])?;
    require(
        listen(client, QUIET, is_best_move)?.is_none(),
        "it gave a move",
    )?;
    is_ready(client)
}

/// Only mylly's own dialect says what the exit status must be.
fn exits(client: &mut Client) -> Checked {
    let status = client.connection.wait_for_exit()?;
    require(
        status.success() || client.dialect() != Uci,
        format!("it ended with {status}"),
    )
}

pub(super) fn quit(client: &mut Client) -> Checked {
    client.connection.send(&[Command::Quit])?;
    exits(client)
}

pub(super) fn end_of_input(client: &mut Client) -> Checked {
    client.connection.process.close_input();
    exits(client)
}

pub(super) fn end_of_input_in_search(client: &mut Client) -> Checked {
    let limits = Limits::default().time(Duration::from_millis(300));
    client.connection.send(&[
        position_command(&samples(client).start(), client.dialect()),
        Command::Go(limits),
    ])?;
    end_of_input(client)
}
