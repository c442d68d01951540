//! Asks an engine for a whole turn, in as many searches as its dialect takes.

use std::time::Duration;

use super::findings::Findings;
use super::{Client, ClientError, FaultKind};
use crate::protocol::{Command, Dialect, Reply};
use crate::rules::{Game, Move, Position};
use crate::search::Limits;
use crate::util::text::quoted;
use crate::value::Score;

/// With no time limit, a search that shows progress may last this many timeouts.
const TIMEOUTS_WITH_PROGRESS: u32 = 20;
/// Some engines take a clock of zero for no clock at all.
const LEAST_CLOCK: Duration = Duration::from_millis(1);

/// A legal turn, with what the engine said of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) played: Move,
    /// Seen from the mover.
    pub(crate) score: Option<Score>,
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) table_hits: Option<u64>,
    /// From `go` to `bestmove`, summed over its searches.
    pub(crate) time: Duration,
}

impl Turn {
    fn add(&mut self, found: &Findings, time: Duration) {
        let sum =
            |counts: [Option<u64>; 2]| counts.into_iter().flatten().reduce(u64::saturating_add);
        self.time += time;
        self.score = found.score.or(self.score);
        self.depth = self.depth.or(found.depth());
        self.nodes = sum([self.nodes, found.nodes]);
        self.table_hits = sum([self.table_hits, found.table_hits]);
    }
}

impl Client {
    /// The engine's turn in `game`, which must not be over.
    ///
    /// Where a capture is a search of its own, both searches run on the one clock, and each gets
    /// the whole of any other limit.
    pub(crate) fn turn(&mut self, game: &Game, limits: &Limits) -> Result<Turn, ClientError> {
        self.turn_owing(game, limits, Duration::ZERO)
    }

    /// Like [`Client::turn`], for an engine whose clock has already eaten `debt` of its margin.
    pub(crate) fn turn_owing(
        &mut self,
        game: &Game,
        limits: &Limits,
        debt: Duration,
    ) -> Result<Turn, ClientError> {
        self.mover = game.position().side_to_move();
        let (side, margin) = (self.mover.index(), self.spec.margin());
        let mut turn = Turn {
            played: Move::STAY,
            score: None,
            depth: None,
            nodes: None,
            table_hits: None,
            time: Duration::ZERO,
        };
        let mut so_far = game.clone();
        loop {
            let (mut limits, spent) = (limits.clone(), turn.time);
            let allowances = [
                limits.clocks[side].map(|clock| (clock + margin).saturating_sub(spent + debt)),
                limits.move_time.map(|time| time + margin),
            ];
            limits.clocks[side] = limits.clocks[side].map(|clock| clock.saturating_sub(spent));
            limits.clocks = (limits.clocks).map(|clock| clock.map(|time| time.max(LEAST_CLOCK)));
            let allowed = allowances.into_iter().flatten().min();
            let part = self.search(&so_far, limits, allowed, &mut turn)?;
            let played = if self.spec.proto.splits_turns() {
                so_far.play_part(part)
            } else {
                so_far.play(part)
            };
            played
                .map_err(|why| self.fault(FaultKind::IllegalMove, format!("it made the {why}")))?;
            turn.played = match turn.played {
                Move::STAY => part,
                begun => {
                    (part.captures()).fold(begun, |all, man| all.also_taking(man).unwrap_or(all))
                }
            };
            if so_far.position().pending_captures() == 0 || so_far.outcome().is_some() {
                return Ok(turn);
            }
        }
    }

    /// One `go`. Its time and findings are added to `turn`.
    fn search(
        &mut self,
        game: &Game,
        mut limits: Limits,
        allowed: Option<Duration>,
        turn: &mut Turn,
    ) -> Result<Move, ClientError> {
        let timeout = self.spec.timeout();
        let stop_after = (self.sanmill).and_then(|own| own.prepare(&mut limits, self.mover));
        let sent_at = self.send(&[position_command(game, self.spec.proto), Command::Go(limits)])?;
        let last_deadline = sent_at + allowed.unwrap_or(timeout * TIMEOUTS_WITH_PROGRESS);
        let mut deadline = match self.sanmill {
            // It says nothing until it moves.
            Some(_) => last_deadline,
            None => sent_at + allowed.unwrap_or(timeout),
        };
        let (mut stop_at, mut was_stopped) = (stop_after.map(|time| sent_at + time), false);
        let mut found = Findings::default();
        loop {
            let Some((replies, read_at)) = self.hear(stop_at.unwrap_or(deadline).min(deadline))?
            else {
                if stop_at.take().is_none() {
                    break;
                }
                self.send(&[Command::Stop])?;
                was_stopped = true;
                continue;
            };
            // What came before the question is no answer to it.
            for reply in replies.into_iter().filter(|_| read_at >= sent_at) {
                match reply {
                    Reply::Info(info) => {
                        let is_further = found.add(&info);
                        if is_further && allowed.is_none() {
                            deadline = deadline.max(read_at + timeout).min(last_deadline);
                        }
                    }
                    Reply::Remark(text) => found.add_remark(&text),
                    Reply::BestMove { best, .. } => {
                        turn.add(&found, read_at - sent_at);
                        if self.sanmill.is_some_and(|own| !own.reaches_depth) {
                            turn.depth = None;
                        }
                        // A `stop` that crossed the move gets a `bestmove none` of its own.
                        if was_stopped {
                            let is_ready = |reply| (reply == Reply::Ready).then_some(());
                            self.ask(&[Command::IsReady], is_ready)?;
                        }
                        return best.ok_or_else(|| {
                            let detail = format!("it had no move in {}", game.position());
                            self.fault(FaultKind::FalseNone, detail)
                        });
                    }
                    Reply::Text(text) if text.split_whitespace().next() == Some("bestmove") => {
                        let detail = format!("its answer {} is no move", quoted(&text));
                        return Err(self.fault(FaultKind::IllegalMove, detail));
                    }
                    _ => {}
                }
            }
        }
        let waited = (deadline - sent_at).as_millis();
        Err(match allowed {
            Some(_) => self.silence(
                FaultKind::Time,
                format!("it had not moved when its time and margin, {waited} ms, ran out"),
            ),
            None => self.silence(
                FaultKind::Stall,
                format!("it had not moved when its timeout ran out, after {waited} ms"),
            ),
        })
    }
}

/// The `position` that tells an engine of `dialect` about `game`, with all the history that it can
/// follow.
pub(crate) fn position_command(game: &Game, dialect: Dialect) -> Command {
    let (rules, theirs) = (game.rules(), dialect.adapt(*game.rules()));
    let (mut start, mut moves) = (*game.start(), game.moves());
    // Sanmill never flies with a man in hand, and would refuse a history in which we did.
    if !rules.plays_like(&theirs) {
        let mut position = start;
        for (index, &turn) in game.moves().iter().enumerate() {
            let board = position.board();
            position = position.after(turn, rules);
            let is_last_and_split =
                index + 1 == game.moves().len() && game.position().pending_captures() > 0;
            if board.may_fly(&rules.classic)
                && !board.may_fly(&theirs.classic)
                && !is_last_and_split
            {
                (start, moves) = (position, &game.moves()[index + 1..]);
            }
        }
    }
    Command::Position {
        start: Some(start).filter(|start| *start != Position::start(rules)),
        moves: moves.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::rules::testing::random_game;

    /// Otherwise an honest `bestmove none` would forfeit.
    #[test]
    fn a_live_game_is_live_under_each_dialect_s_own_rules() {
        for (_, rules) in Rules::PRESETS {
            for game in (0..6).flat_map(|seed| random_game(rules, seed)) {
                for dialect in [Dialect::Gbgp, Dialect::Sanmill] {
                    let Command::Position { start, moves } = position_command(&game, dialect)
                    else {
                        panic!("not a position");
                    };
                    let start = start.unwrap_or(*game.start());
                    let mut theirs = Game::from_position(start, dialect.adapt(rules)).unwrap();
                    moves.iter().for_each(|&turn| theirs.play(turn).unwrap());
                    assert_eq!(theirs.position(), game.position());
                    assert!(theirs.outcome().is_none() || game.outcome().is_some());
                }
            }
        }
    }

    #[test]
    fn sanmill_is_spared_a_flight_with_a_man_in_hand() {
        let start = "W../.W./.../....../B../.B./B.B w 1 0".parse().unwrap();
        let mut game = Game::from_position(start, Rules::preset("lasker").unwrap()).unwrap();
        game.play("a7-g4".parse().unwrap()).unwrap();
        let told = |start: &Position, moves: &[Move]| Command::Position {
            start: Some(*start),
            moves: moves.to_vec(),
        };
        let sanmill = position_command(&game, Dialect::Sanmill);
        assert_eq!(sanmill, told(game.position(), &[]));
        let uci = position_command(&game, Dialect::Uci);
        assert_eq!(uci, told(&start, game.moves()));
    }
}
