//! Chooses the moves to play from the tables, and follows them as lines of best play.

use itertools::Itertools;
use mylly_rules::{Game, Move, Node, Value, Wdl};

use super::rule_draws::{HORIZON, WinStatus, is_drawn_by_rule, is_plainly_in_time};
use super::standing::Standing;
use crate::tables::{Prober, TableError};

/// The moves among which a search may choose freely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The value of each of `moves`, which is a draw if the loser can force one by repetition or
    /// the quiet limit. A win or a loss need not be proved. It may have plies on the last placement too.
    pub value: Value,
    /// Never empty, and in the order in which they were offered.
    pub moves: Vec<Move>,
}

impl Advice {
    /// The best of `options`, or `None` if there are none.
    fn best_of(options: impl Iterator<Item = (Move, Value)> + Clone) -> Option<Self> {
        let value = options.clone().map(|(_, value)| value).max()?;
        let moves = options
            .filter(|&(_, each)| each == value)
            .map(|(turn, _)| turn)
            .collect();
        Some(Self { value, moves })
    }
}

impl Prober {
    /// The best of `candidates`, which are legal moves of the game. Gives `None` if there are
    /// none, or if the tables do not know them all. The answer depends on nothing else.
    pub fn advise(
        &mut self,
        game: &Game,
        candidates: &[Move],
    ) -> Result<Option<Advice>, TableError> {
        let (node, mut options) = (Node::from(game.position()), Vec::new());
        for &turn in candidates {
            match self.move_value(node, turn)? {
                Some(value) => options.push((turn, value)),
                None => return Ok(None),
            }
        }
        let Some(plain) = Advice::best_of(options.iter().copied()) else {
            return Ok(None);
        };
        if plain.value == Value::Draw {
            return Ok(Some(plain));
        }
        options.retain(|(_, value)| value.wdl() == plain.value.wdl());
        let (wins, by_distances) = (plain.value.wdl() == Wdl::Win, self.plays_by_distances(game));
        // A cursed win has no distance to follow.
        let counts_down = self.has_countdown(node)
            && (!by_distances || wins && !self.has_uncursed_move(node, &options)?);
        Ok(Some(if counts_down {
            self.make_progress(game, options)?
        } else if node.is_placed() && wins && !by_distances {
            self.heed_draw_rules(game, &options)?
        } else {
            self.follow_standings(game, &options, plain)?
        }))
    }

    fn has_uncursed_move(
        &mut self,
        node: Node,
        wins: &[(Move, Value)],
    ) -> Result<bool, TableError> {
        for &(turn, _) in wins {
            if self.move_distance(node, turn)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn plays_by_distances(&self, game: &Game) -> bool {
        game.rules().draws.lowest_quiet_limit() != u32::MAX
            && self.has_distances(game.position().into())
    }

    /// The best of `options`, which are all wins or all losses with no limit, and best in `plain`.
    ///
    /// The winner takes the fastest win whose end is sure to come in time, or else the nearest
    /// capture. A cursed win is played in the same way, since the loser may err. The loser takes a
    /// draw by rule if he has one, or else a move that may be one, and otherwise delays.
    fn follow_standings(
        &mut self,
        game: &Game,
        options: &[(Move, Value)],
        plain: Advice,
    ) -> Result<Advice, TableError> {
        let (node, mover_wins) = (Node::from(game.position()), plain.value.wdl() == Wdl::Win);
        let mut rivals = options
            .iter()
            .filter(|it| !mover_wins || it.1 == plain.value);
        if rivals.all(|&(turn, value)| is_plainly_in_time(game, turn, value)) {
            return Ok(plain);
        }
        let mut ranked = Vec::new();
        for (&(turn, stored), standing) in options.iter().zip(self.standings(game, options)?) {
            let distance = match self.plays_by_distances(game) {
                true => self.move_distance(node, turn)?,
                false => None,
            };
            let plies = distance.map_or(u32::MAX, |it| it.plies);
            let (value, nearness) = match mover_wins {
                true => (standing.value().unwrap_or(Value::Draw), -i64::from(plies)),
                false => (
                    standing.value().unwrap_or(Value::Loss(None)),
                    i64::from(plies),
                ),
            };
            // A move that is not proved may do better than `value`. The winner does not hand over
            // a draw that the loser could yet miss.
            let is_open = standing == Standing::Unproved;
            let draws_now = is_drawn_by_rule(game, &self.rules, self.play(node, turn));
            let nearness = if value.plies().is_some() { 0 } else { nearness };
            let rank = (value, is_open, draws_now != mover_wins, nearness, stored);
            ranked.push((rank, turn, standing.value().unwrap_or(stored)));
        }
        let best = ranked.into_iter().max_set_by_key(|&(rank, ..)| rank);
        Ok(Advice {
            value: best[0].2,
            moves: best.into_iter().map(|(_, turn, _)| turn).collect(),
        })
    }

    /// Chooses among wins, or among losses, where a side could slide for ever with men in hand.
    ///
    /// The winner places or takes a man if that keeps the win, since neither can be undone. If it
    /// does not, he slides so that his countdown falls whatever the reply. The loser keeps it high.
    fn make_progress(
        &mut self,
        game: &Game,
        mut options: Vec<(Move, Value)>,
    ) -> Result<Advice, TableError> {
        let (node, rules, wdl) = (game.position().into(), self.rules, options[0].1.wdl());
        let resets = options.iter().filter_map(|&(turn, value)| {
            let ends = rules.has_lost(rules.play(node, turn));
            (ends || !turn.is_quiet())
                .then_some((turn, if ends { Value::Win(Some(1)) } else { value }))
        });
        if let Some(advice) = Advice::best_of(resets).filter(|_| wdl == Wdl::Win) {
            return Ok(advice);
        }
        // At this stage each value has the plies to the next placement or capture, at most.
        for (turn, value) in &mut options {
            let after = rules.play(node, *turn);
            *value = match wdl {
                Wdl::Win => Value::Win(Some(2 * self.longest_countdown(after)? + 3)),
                _ if turn.is_quiet() => Value::Loss(Some(2 * self.countdown(after, 0)? + 2)),
                _ => Value::Loss(Some(2)),
            };
        }
        let Advice { value, moves } = self.heed_draw_rules(game, &options)?;
        Ok(Advice {
            value: value.wdl().into(),
            moves,
        })
    }

    /// The best of `options`, which are all wins or all losses with plies, without the distances.
    fn heed_draw_rules(
        &mut self,
        game: &Game,
        options: &[(Move, Value)],
    ) -> Result<Advice, TableError> {
        let node = Node::from(game.position());
        let plain = Advice::best_of(options.iter().copied()).expect("there is an option");
        let plies = plain.value.plies().unwrap_or_default();
        let plies_left = game
            .rules()
            .draws
            .quiet_limit_on(node.board)
            .saturating_sub(node.quiet_plies);
        let hurried = plies_left <= HORIZON && plies >= plies_left;
        if !hurried && game.seen_twice().next().is_none() {
            return Ok(plain);
        }

        // A draw by rule is near, so the fastest win may be no win. Say the limit is three plies
        // off, one move wins in 9 with its first capture on ply 5, and another wins in 21 but takes
        // a man at once. The first is `Drawn` and the second `Safe`, so the second is played. The
        // loser looks for the same thing: any move that is `Drawn`.
        let moves: Vec<_> = options.iter().map(|&(turn, _)| turn).collect();
        let mover_wins = plain.value.wdl() == Wdl::Win;
        let statuses = self.statuses(game, &moves, mover_wins)?;
        let best_with = |wanted: &[WinStatus]| {
            let judged = options
                .iter()
                .zip(&statuses)
                .filter(|(_, status)| wanted.contains(status));
            Advice::best_of(judged.map(|(&option, _)| option))
        };
        let drawn = |advice| Advice {
            value: Value::Draw,
            ..advice
        };
        if !mover_wins {
            return Ok(best_with(&[WinStatus::Drawn]).map_or(plain, drawn));
        }
        let Some(mut fastest) = best_with(&[WinStatus::Open, WinStatus::Safe]) else {
            // The loser may yet miss his draw, so it is not handed to him.
            let goes_on = |&(turn, _): &(Move, Value)| {
                !is_drawn_by_rule(game, &self.rules, self.play(node, turn))
            };
            return Ok(drawn(
                Advice::best_of(options.iter().copied().filter(goes_on)).unwrap_or(plain),
            ));
        };
        let Some(safe) = best_with(&[WinStatus::Safe]).filter(|_| hurried) else {
            return Ok(fastest);
        };
        if safe.value < fastest.value && node.is_placed() {
            // A slower win is sure to capture in time. The fastest must show that it does too.
            fastest.moves.truncate(1);
            let after = self.play(node, fastest.moves[0]);
            let lost = Value::Loss(fastest.value.plies().map(|plies| plies - 1));
            if self.best_line_captures_within(after, lost, plies_left - 1)? {
                return Ok(fastest);
            }
        }
        Ok(safe)
    }

    /// The fastest win against the longest defence, from a node whose value has plies, for as
    /// long as that is quick to find. Draws by rule are ignored.
    pub fn fastest_line(
        &mut self,
        mut node: Node,
        mut value: Value,
    ) -> Result<Vec<Move>, TableError> {
        let (mut line, deadline) = (Vec::new(), self.work + LINE_WORK);
        while let Some(next) = value.after_move().filter(|_| self.work < deadline) {
            let turn = self.best_move(node, value)?;
            line.extend((turn != Move::PASS).then_some(turn));
            (node, value) = (self.play(node, turn), next);
        }
        Ok(line)
    }

    /// Whether best play from a node with this value takes a man or ends within `plies`.
    fn best_line_captures_within(
        &mut self,
        mut node: Node,
        mut value: Value,
        plies: u32,
    ) -> Result<bool, TableError> {
        for _ in 0..plies {
            let Some(next) = value.after_move() else {
                break;
            };
            let turn = self.best_move(node, value)?;
            if turn.is_capture() {
                return Ok(true);
            }
            (node, value) = (self.play(node, turn), next);
        }
        Ok(value.plies() == Some(0))
    }

    /// A move that bears out a value with plies, on a node where the game goes on.
    fn best_move(&mut self, node: Node, value: Value) -> Result<Move, TableError> {
        let plies = value.plies().unwrap_or_default();
        if value.wdl() == Wdl::Win {
            return Ok(self.fastest_win(node, plies)?.0);
        }
        for turn in self.moves(node) {
            // No reply is slower than the best, so one faster win rules a reply out.
            let after = self.play(node, turn);
            if self.fastest_win(after, plies.saturating_sub(3))?.1 + 1 == plies {
                return Ok(turn);
            }
        }
        Err(self.contradiction(node))
    }
}

/// A line ends when it has cost this much work, which is about a millisecond.
const LINE_WORK: u64 = 1800;
