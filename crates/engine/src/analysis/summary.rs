//! What a player threw away, over many games.

use std::collections::BTreeMap;

use mylly_rules::{Color, Move, Position, Rules, Wdl};
use serde::Serialize;

use super::{Review, Step, Thrown};

/// The phases, in the order of a game.
pub const PHASES: [&str; 3] = ["placing", "sliding", "flying"];

/// `placing` while the mover has men in hand, and then `flying` if either side may fly.
pub fn phase(position: &Position, rules: &Rules) -> &'static str {
    let mover = position.side_to_move();
    match [mover, !mover].map(|side| position.phase(side, rules)) {
        ["sliding", "flying"] => "flying",
        [own, _] => own,
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct ThrowCount {
    pub moves: u64,
    /// The moves that were made in won positions, and in drawn ones.
    pub won: u64,
    pub drawn: u64,
    pub wins_thrown: u64,
    pub draws_thrown: u64,
    /// The moves that were judged by exact values.
    pub exact_moves: u64,
}

impl ThrowCount {
    fn add(&mut self, step: &Step, thrown: Option<Thrown>) {
        let before = match thrown {
            Some(Thrown::Win) => Wdl::Win,
            Some(Thrown::Draw) => Wdl::Draw,
            None => step.before.assessment.verdict(),
        };
        self.moves += 1;
        self.won += u64::from(before == Wdl::Win);
        self.drawn += u64::from(before == Wdl::Draw);
        self.wins_thrown += u64::from(thrown == Some(Thrown::Win));
        self.draws_thrown += u64::from(thrown == Some(Thrown::Draw));
        self.exact_moves += u64::from(step.is_exact());
    }
}

#[derive(Serialize)]
pub struct PlayerSummary {
    /// A game against oneself counts twice.
    pub games: u64,
    #[serde(flatten)]
    pub all: ThrowCount,
    pub phases: BTreeMap<&'static str, ThrowCount>,
}

impl Default for PlayerSummary {
    fn default() -> Self {
        Self {
            games: 0,
            all: ThrowCount::default(),
            phases: PHASES.map(|name| (name, ThrowCount::default())).into(),
        }
    }
}

impl PlayerSummary {
    /// Adds a game in which the player had `side`.
    pub fn add(&mut self, review: &Review, side: Color, rules: &Rules) {
        self.games += 1;
        let chosen = review.steps.iter().enumerate().skip(review.book_plies);
        for (index, step) in chosen.filter(|(_, step)| step.mover() == side) {
            // A span counts as its likeliest move.
            let span = review.spans.iter().find(|span| span.likeliest == index);
            let thrown = step.thrown.or(span.map(|span| span.thrown));
            let phase = phase(&step.before.position, rules);
            self.all.add(step, thrown);
            self.phases.entry(phase).or_default().add(step, thrown);
        }
    }
}

impl Step {
    /// The other moves that keep the value, in ASCII order, and whether that is known exactly.
    pub fn better_moves(&self) -> (Vec<Move>, bool) {
        let (moves, wdl) = (&self.before.moves, self.before.assessment.verdict());
        let sound = moves.iter().filter(|(_, it)| it.verdict() >= wdl);
        let mut better = Vec::from_iter(sound.chain(moves.first()).map(|&(turn, _)| turn));
        better.retain(|turn| !turn.same_turn(self.played));
        better.sort_by_cached_key(Move::to_string);
        better.dedup();
        (better, moves.iter().all(|(_, it)| it.is_exact()))
    }
}
