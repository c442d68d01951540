//! What the engines say of one position: each move's value, the best lines, and the traps.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::engines::{Engines, Job, MYLLY, Purpose};
use super::line::Line;
use super::outlet::{Outcome, Outlet};
use crate::analysis::doubted;
use crate::client::{Client, ClientError};
use crate::engine::{ALL_LINES, Engine};
use crate::protocol::{Dialect, Info};
use crate::rules::{Game, Move};
use crate::search::Limits;
use crate::value::{Assessment, Score, Value, Wdl};

const SHOWN_LINES: usize = 3;
const SHOWN_PLIES: usize = 16;
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const FIRST_LOOKS: [Duration; 3] = [
    Duration::from_millis(100),
    Duration::from_secs(1),
    Duration::from_secs(5),
];
const BRIEF_SEARCH: Duration = Duration::from_millis(500);
/// Where every value is known, the search only finds lines and breaks ties.
const SOLVED_SEARCH: Duration = Duration::from_millis(150);
const UPDATE_INTERVAL: Duration = Duration::from_millis(120);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    line: Line,
    /// Whose search it is. Exact values always come from mylly.
    #[serde(default)]
    engine: usize,
    /// For a hint or a verdict: a short search, one answer, and no traps.
    #[serde(default)]
    brief: bool,
}

#[derive(Serialize)]
struct ShownValue {
    value: String,
    verdict: String,
    exact: bool,
    plies: Option<u32>,
    /// Unless the result is exact or proved.
    cp: Option<i32>,
    height: f64,
}

impl From<Assessment> for ShownValue {
    fn from(assessment: Assessment) -> Self {
        Self {
            value: assessment.to_string(),
            verdict: Value::from(assessment.verdict()).to_string(),
            exact: assessment.is_exact(),
            plies: assessment.plies(),
            cp: match assessment {
                Assessment::Estimate(cp) => Some(cp),
                _ => None,
            },
            height: assessment.height(),
        }
    }
}

/// How the opponent fares after a drawn move.
#[derive(Clone, Copy, Serialize)]
struct Trap {
    replies: usize,
    losing: usize,
    /// Those of the replies that may lose too.
    unknown: usize,
}

struct Candidate {
    turn: Move,
    assessment: Option<Assessment>,
    trap: Option<Trap>,
    /// What the search expects, from `turn` on, and its place among the search's lines.
    pv: Vec<Move>,
    rank: u64,
}

impl Candidate {
    fn line(&self) -> Vec<String> {
        Vec::from_iter(self.pv.iter().take(SHOWN_PLIES).map(Move::to_string))
    }
}

#[derive(Serialize)]
struct CandidateView {
    r#move: String,
    #[serde(flatten)]
    worth: ShownValue,
    trap: Option<Trap>,
    pv: Vec<String>,
}

#[derive(Serialize)]
struct View {
    /// The position's own, for the side to move.
    worth: Option<ShownValue>,
    /// The best first. Those of which nothing is known yet are left out.
    moves: Vec<CandidateView>,
    /// The best line of an engine that has given it no score.
    unscored: Option<Vec<String>>,
    solved: bool,
    depth: Option<u64>,
    done: bool,
}

struct Advice {
    value: Option<Value>,
    candidates: Vec<Candidate>,
    depth: Option<u64>,
}

pub(super) fn advise(engines: &Engines, question: &Question, outlet: &Outlet) -> Outcome {
    let game = question.line.game()?;
    let rules = *game.rules();
    let job = |engine| Job {
        engine,
        purpose: Purpose::Advising,
        rules,
    };
    let mut advice = engines.with(job(MYLLY), |client| {
        let mut advice = Advice::probed(client, &game)?;
        advice.look_ahead(client, &game)?;
        if !question.brief {
            outlet.send(&advice.view(false));
            advice.find_traps(client, &game, outlet)?;
            outlet.send(&advice.view(false));
        }
        Ok(advice)
    })?;
    if game.outcome().is_none() {
        engines.with(job(question.engine), |client| {
            // Sanmill says nothing until it moves, so it is asked again and again, for longer.
            let is_silent = client.dialect() == Dialect::Sanmill && !question.brief;
            for &time in FIRST_LOOKS.iter().filter(|_| is_silent) {
                advice.search(client, &game, question, time, outlet)?;
                outlet.send(&advice.view(false));
            }
            let time = if question.brief {
                BRIEF_SEARCH
            } else {
                LONGEST_SEARCH
            };
            advice.search(client, &game, question, time, outlet)
        })?;
    }
    outlet.send(&advice.view(true));
    Ok(())
}

impl Advice {
    fn probed(client: &mut Client, game: &Game) -> Result<Self, ClientError> {
        let (probed, mover) = (client.probe(game)?, game.position().side_to_move());
        let candidate = |turn: Move| {
            // The tables know nothing of a draw by rule that this move brings about.
            let mut next = game.clone();
            let ending = next
                .play(turn)
                .ok()
                .and_then(|()| Engine::final_value(&next));
            let moves_again = next.position().side_to_move() == mover;
            let ending = ending.map(|it| Assessment::Exact(it).before_move_by(moves_again));
            let listed = probed.moves.iter().find(|(it, _)| it.same_turn(turn));
            Candidate {
                turn,
                assessment: ending.or(listed.map(|&(_, value)| Assessment::Exact(value))),
                trap: None,
                pv: Vec::new(),
                rank: u64::MAX,
            }
        };
        Ok(Self {
            value: Engine::final_value(game).or(probed.value),
            candidates: game.legal_moves().into_iter().map(candidate).collect(),
            depth: None,
        })
    }

    /// What is built in may know a position and all that follow it, and yet list none of its moves.
    fn look_ahead(&mut self, client: &mut Client, game: &Game) -> Result<(), ClientError> {
        let is_open = |it: &&mut Candidate| self.value.is_some() && it.assessment.is_none();
        for candidate in self.candidates.iter_mut().filter(is_open) {
            let mut next = game.clone();
            if next.play(candidate.turn).is_ok() {
                let moves_again = next.position().side_to_move() == game.position().side_to_move();
                let value = client.probe(&next)?.value.map(Assessment::Exact);
                candidate.assessment = value.map(|it| it.before_move_by(moves_again));
            }
        }
        Ok(())
    }

    fn is_solved(&self) -> bool {
        let is_exact = |it: &Candidate| it.assessment.is_some_and(Assessment::is_exact);
        self.candidates.iter().all(is_exact)
    }

    fn find_traps(
        &mut self,
        client: &mut Client,
        game: &Game,
        outlet: &Outlet,
    ) -> Result<(), ClientError> {
        let is_drawn = |it: &&mut Candidate| it.assessment == Some(Assessment::Exact(Value::Draw));
        for candidate in self.candidates.iter_mut().filter(is_drawn) {
            let mut next = game.clone();
            if outlet.control.is_stopped()
                || next.play(candidate.turn).is_err()
                || next.outcome().is_some()
                || next.position().side_to_move() == game.position().side_to_move()
            {
                continue;
            }
            let replies = Self::probed(client, &next)?.candidates;
            let verdicts = || (replies.iter()).map(|it| it.assessment.map(Assessment::verdict));
            let trap = Trap {
                replies: replies.len(),
                losing: verdicts().filter(|it| *it == Some(Wdl::Loss)).count(),
                unknown: verdicts().filter(Option::is_none).count(),
            };
            candidate.trap = Some(trap).filter(|it| it.losing > 0 || it.unknown == 0);
        }
        Ok(())
    }

    fn search(
        &mut self,
        client: &mut Client,
        game: &Game,
        question: &Question,
        time: Duration,
        outlet: &Outlet,
    ) -> Result<(), ClientError> {
        if outlet.control.is_stopped() {
            return Ok(());
        }
        let (is_own, is_solved) = (question.engine == MYLLY, self.is_solved());
        let time = match is_own && is_solved {
            true => SOLVED_SEARCH,
            false => time,
        };
        if is_own {
            let lines = if is_solved { SHOWN_LINES } else { ALL_LINES };
            client.set_option("Contempt", "0")?;
            client.set_option("MultiPV", &lines.to_string())?;
        }
        let last_rank = if is_own {
            self.candidates.len().min(ALL_LINES)
        } else {
            1
        };
        let (limits, mut sent_at) = (Limits::default().time(time), None::<Instant>);
        let answer = client.search_with(game, &limits, &outlet.control, |info| {
            self.note(info);
            // Lines of two depths would be ranked wrongly against each other.
            let is_whole = info.rank() >= last_rank as u64;
            let is_due = sent_at.is_none_or(|it| it.elapsed() >= UPDATE_INTERVAL);
            if is_whole && is_due && !question.brief {
                outlet.send(&self.view(false));
                sent_at = Some(Instant::now());
            }
        })?;
        self.note(&Info {
            score: answer.score(),
            pv: answer.pv().to_vec(),
            ..Info::default()
        });
        Ok(())
    }

    fn note(&mut self, info: &Info) {
        let Some(first) = info.pv().first().filter(|_| !info.is_partial()) else {
            return;
        };
        self.depth = info.depth().or(self.depth);
        for candidate in &mut self.candidates {
            let is_exact = candidate.assessment.is_some_and(Assessment::is_exact);
            if candidate.turn.same_turn(*first) {
                (candidate.pv, candidate.rank) = (info.pv().to_vec(), info.rank());
                if !is_exact {
                    candidate.assessment = info.score().map(assessed).or(candidate.assessment);
                }
            } else if candidate.rank == info.rank() {
                // Its line is of an earlier depth. A search of all the moves will come to it again.
                candidate.rank = u64::MAX;
                candidate.pv.clear();
                candidate.assessment.take_if(|_| !is_exact);
            }
        }
    }

    fn view(&self, done: bool) -> View {
        let valued = (self.candidates.iter()).filter_map(|it| Some((it, it.assessment?)));
        let mut valued: Vec<_> = valued.collect();
        valued.sort_by_key(|(it, assessment)| (Reverse(assessment.rank()), it.rank));
        let (best, solved) = (valued.first().map(|it| it.1), self.is_solved());
        let own = match (best, self.value) {
            (Some(best), _) if solved => Some(best),
            (_, Some(value)) => Some(Assessment::Exact(value)),
            // Until the search has spoken, the moves of unknown value might do better.
            _ => (best.filter(|_| valued.iter().any(|it| it.0.rank == 1))).map(doubted),
        };
        let view = |&(it, assessment): &(&Candidate, Assessment)| CandidateView {
            r#move: it.turn.to_string(),
            worth: assessment.into(),
            trap: it.trap,
            pv: it.line(),
        };
        View {
            worth: own.map(ShownValue::from),
            moves: valued.iter().map(view).collect(),
            unscored: self
                .candidates
                .iter()
                .find(|it| it.rank == 1 && it.assessment.is_none())
                .map(Candidate::line),
            solved,
            depth: self.depth,
            done,
        }
    }
}

/// The reverse of [`Assessment::score`], which cannot tell what is exact.
fn assessed(score: Score) -> Assessment {
    let mut distant = [Value::Win(None), Value::Loss(None)].into_iter();
    match score {
        Score::WinIn(plies) => Assessment::Proved(Value::Win(Some(plies))),
        Score::LossIn(plies) => Assessment::Proved(Value::Loss(Some(plies))),
        Score::Estimate(cp) => (distant.find(|&value| Score::from(value) == score))
            .map_or(Assessment::Estimate(cp), Assessment::Proved),
    }
}
