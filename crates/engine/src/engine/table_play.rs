//! The answer to a request whose every move the tables know.

use std::time::Duration;

use mylly_rules::{Assessment, Game, Move, Node, Value, Wdl};

use super::root_bonus::{is_opening, root_bonuses};
use crate::Options;
use crate::oracle::{Advice, Standing, is_plainly_in_time};
use crate::search::{Limits, Line, Report, Request, Searcher};
use crate::tables::{Prober, TableError};

/// The searches that choose among the tables' moves, within a millisecond or two.
const DRAWN_NODES: u64 = 5000;
const DECIDED_NODES: u64 = 1500;
/// How many such searches the first line gets after its first move. Each later line gets one fewer.
const SEARCHES_IN_A_LINE: usize = 2;
/// A line with no known end is no longer than this.
const OPEN_LINE_PLIES: usize = 8;
/// The score of a win that a draw by rule may take away.
pub(super) const DOUBTFUL_WIN: i32 = 1000;

pub(super) struct TablePlay<'a> {
    pub(super) options: &'a Options,
    pub(super) searcher: &'a mut Searcher,
    pub(super) request: Request<'a>,
    pub(super) prober: &'a mut Prober,
    pub(super) nodes: u64,
}

impl TablePlay<'_> {
    /// `None` unless the tables know every move.
    pub(super) fn report(mut self) -> Result<Option<Report>, TableError> {
        let Request {
            game,
            moves,
            line_count,
            ..
        } = self.request;
        let (mut remaining, mut lines) = (moves.to_vec(), Vec::new());
        while lines.len() < line_count
            && let Some(mut advice) = self.prober.advise(game, &remaining)?
        {
            remaining.retain(|turn| !advice.moves.contains(turn));
            if lines.is_empty() {
                let chosen = self.choose(game, &advice);
                advice.moves.sort_by_key(|&turn| turn != chosen);
            }
            for &turn in advice.moves.iter().take(line_count - lines.len()) {
                let searches = SEARCHES_IN_A_LINE.saturating_sub(lines.len());
                lines.push(Line {
                    assessment: self.assess(turn, advice.value)?,
                    moves: self.line(turn, advice.value, searches)?,
                });
            }
        }
        let depth = lines.first().map(|best| best.moves.len() as u32);
        Ok(depth.map(|depth| Report {
            depth,
            seldepth: depth,
            nodes: self.nodes + moves.len() as u64,
            elapsed: self.searcher.platform.now() - self.request.started,
            table_hits: moves.len() as u64,
            lines,
            ..Report::default()
        }))
    }

    fn assess(&mut self, turn: Move, value: Value) -> Result<Assessment, TableError> {
        let (game, node) = (self.request.game, Node::from(self.request.game.position()));
        if value == Value::Draw {
            return Ok(Assessment::Exact(value));
        }
        let stored = self.prober.move_value(node, turn)?;
        let standings = self
            .prober
            .standings(game, &[(turn, stored.unwrap_or(value))])?;
        // A loser who may slide with men in hand has other moves, of which the limit may save one.
        let has_hope = value.wdl() == Wdl::Loss
            && game.quiet_limit().is_some()
            && self.prober.has_countdown(node)
            && !self.prober.has_distances(node);
        if let Some(value) = standings
            .into_iter()
            .find_map(Standing::value)
            .filter(|_| !has_hope)
        {
            return Ok(Assessment::Exact(value));
        }
        Ok(match value.wdl() {
            Wdl::Win => Assessment::Estimate(DOUBTFUL_WIN),
            _ => Assessment::Estimate(-DOUBTFUL_WIN),
        })
    }

    /// `turn`, and then the moves that the engine would play. The line ends at a choice that is
    /// beyond its `searches`: a move that merely keeps the value can be a silly one.
    fn line(
        &mut self,
        mut turn: Move,
        mut value: Value,
        mut searches: usize,
    ) -> Result<Vec<Move>, TableError> {
        if is_short_of_time(self.request.limits) {
            searches = 0;
        }
        let (mut game, mut line) = (self.request.game.clone(), Vec::new());
        loop {
            let rest = value
                .after_move()
                .filter(|_| is_plainly_in_time(&game, turn, value));
            let next = self.prober.play(game.position().into(), turn);
            line.push(turn);
            game.play(turn).expect("advice is legal");
            if let Some(value) = rest {
                line.extend(self.prober.fastest_line(next, value)?);
                return Ok(line);
            } else if searches == 0 || line.len() == OPEN_LINE_PLIES {
                return Ok(line);
            }
            let moves = self.options.shuffled(&game, game.legal_moves());
            let Some(advice) = self.prober.advise(&game, &moves)? else {
                return Ok(line);
            };
            // Near a draw by rule the advice itself is a search.
            let is_decided = advice.value != Value::Draw && game.position().board().is_placed();
            searches -=
                usize::from(advice.moves.len() > 1 || is_decided || advice.value.plies().is_some());
            (turn, value) = (self.choose(&game, &advice), advice.value);
        }
    }

    /// The most promising of equally good moves.
    fn choose(&mut self, game: &Game, advice: &Advice) -> Move {
        if let [only] = advice.moves[..] {
            return only;
        }
        let is_drawn = advice.value == Value::Draw;
        let request = Request {
            game,
            moves: &advice.moves,
            limits: &Limits::default().nodes(if is_drawn { DRAWN_NODES } else { DECIDED_NODES }),
            line_count: 1,
            tables: None,
            ..self.request
        };
        let bonuses = (is_drawn || is_opening(game))
            .then(|| root_bonuses(self.options, &request, Some(advice.value)));
        let request = Request {
            bonuses: &bonuses.unwrap_or_default(),
            ..request
        };
        let report = self.searcher.run(&request, &mut |_| {});
        self.nodes += report.nodes;
        report.best_move().unwrap_or(advice.moves[0])
    }
}

/// Whether the time is too short to spare a millisecond.
fn is_short_of_time(limits: &Limits) -> bool {
    let under = |time: &Duration, milliseconds| *time < Duration::from_millis(milliseconds);
    limits.move_time.is_some_and(|time| under(&time, 8))
        || limits.clocks.iter().flatten().any(|time| under(time, 200))
}
