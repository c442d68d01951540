//! Chooses the positions and moves of a repertoire: the lines in which a draw is hard to hold.

use std::collections::{BTreeMap, BTreeSet};

use mylly_engine::eval::Evaluator;
use mylly_engine::eval::network::odds::{exponential, sigmoid};
use mylly_engine::tables::book::repertoire::successors;
use mylly_engine::tables::{Prober, TableError};
use mylly_rules::{Board, Position, Rules, Wdl};
use rayon::prelude::*;

/// The lines begin at every drawn position after so many plies. Players vary those freely.
const FREE_PLIES: u32 = 4;

/// Canonical boards, each with its chance to come up in a game from one of the openings.
type Frontier = BTreeMap<Board, (f32, Danger)>;

/// The canonical boards that the opponent's sound moves leave us with.
type SoundReplies = Vec<(Board, Danger)>;

/// Canonical boards, each with the one that the repertoire moves to.
///
/// The opponent is taken to choose among his sound moves by their [appeal](Danger::appeal). Say those
/// are 3 and 1, and the first leaves a danger of 0.6. Then its board comes up 3 times in 4, and has
/// a *risk* of 0.75 × 0.6. A line is followed while its risk is at least `least_risk`. Of our own
/// sound moves, the one is taken whose replies bring the least new danger.
pub fn sound_lines(
    prober: &Prober,
    evaluator: &impl Evaluator,
    least_risk: f32,
) -> Result<BTreeMap<Board, Board>, TableError> {
    let (mut ours, own_prober) = (Frontier::new(), &mut prober.with_new_caches());
    for board in drawn_openings(own_prober)? {
        // Either side may be ours.
        ours.insert(board, (1.0, Danger::of(board, own_prober, evaluator)?));
        share(&mut ours, 1.0, &replies(board, own_prober, evaluator)?);
    }
    let mut answers = BTreeMap::new();
    while !ours.is_empty() {
        ours.retain(|board, (chance, danger)| {
            *chance * danger.level >= least_risk && !answers.contains_key(board)
        });
        let found = Vec::from_iter(ours.keys()).into_par_iter().map_init(
            || prober.with_new_caches(),
            |prober, &board| defences(board, prober, evaluator),
        );
        let found = found.collect::<Result<Vec<_>, _>>()?;
        let mut next = Frontier::new();
        for ((board, (chance, _)), defences) in ours.into_iter().zip(found) {
            let is_new = |it: &Board| !next.contains_key(it) && !answers.contains_key(it);
            let cost = |(_, replies): &(Board, SoundReplies)| -> f32 {
                let new = replies.iter().filter(|(it, _)| is_new(it));
                new.map(|(_, danger)| danger.level).sum()
            };
            let best = defences.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
            if let Some((answer, replies)) = best {
                answers.insert(board, *answer);
                share(&mut next, chance, replies);
            }
        }
        ours = next;
    }
    Ok(answers)
}

fn drawn_openings(prober: &mut Prober) -> Result<Vec<Board>, TableError> {
    let rules = prober.rules.classic;
    let mut boards = BTreeSet::from([Position::start(&Rules::of(rules)).board()]);
    for _ in 0..FREE_PLIES {
        boards = BTreeSet::from_iter(boards.iter().flat_map(|&it| successors(it, &rules)));
    }
    let mut drawn = Vec::new();
    for board in boards {
        if prober.wdl(board)? == Some(Wdl::Draw) {
            drawn.push(board);
        }
    }
    Ok(drawn)
}

/// Where the moves that hold a drawn board lead.
fn holding(board: Board, prober: &mut Prober) -> Result<Vec<Board>, TableError> {
    let mut drawn = Vec::new();
    if prober.ended(board).is_none() {
        for next in successors(board, &prober.rules.classic) {
            if !prober.is_won(next)? {
                drawn.push(next);
            }
        }
    }
    Ok(drawn)
}

fn replies(
    board: Board,
    prober: &mut Prober,
    evaluator: &impl Evaluator,
) -> Result<SoundReplies, TableError> {
    let boards = holding(board, prober)?.into_iter();
    let reply = |next| Ok((next, Danger::of(next, prober, evaluator)?));
    boards.map(reply).collect()
}

fn defences(
    board: Board,
    prober: &mut Prober,
    evaluator: &impl Evaluator,
) -> Result<Vec<(Board, SoundReplies)>, TableError> {
    let boards = holding(board, prober)?.into_iter();
    let defence = |next| Ok((next, replies(next, prober, evaluator)?));
    boards.map(defence).collect()
}

/// Divides the chance of a board among the replies to it.
fn share(layer: &mut Frontier, chance: f32, replies: &SoundReplies) {
    let total: f32 = replies.iter().map(|(_, danger)| danger.appeal).sum();
    for &(board, danger) in replies {
        layer.entry(board).or_insert((0.0, danger)).0 += chance * danger.appeal / total;
    }
}

/// A board that looks this bad is half as dangerous as one that looks hopeless.
const BAD_OUTLOOK: f32 = -200.0;
/// An outlook that is this much worse makes the board e times as tempting to the opponent.
const OUTLOOK_SCALE: f32 = 100.0;
/// How far the scores of two moves must lie apart before a search trusts their order.
const GAP_SCALE: f32 = 40.0;
/// A losing move that looks this much worse than a sound one is no temptation.
const SAFE_GAP: f32 = 250.0;

/// How hard it is for the mover to hold a drawn board, judged by where the evaluation and the tables
/// disagree.
#[derive(Clone, Copy)]
struct Danger {
    /// From 0 to 1.
    pub(super) level: f32,
    /// The weight with which an opponent who seeks a win steers for this board. It is above 0.
    pub(super) appeal: f32,
}

impl Danger {
    /// Half of the level is for a bad outlook, which means trouble to come. The other half is for a
    /// losing move that looks as good as the best sound one, which means trouble now.
    pub(super) fn of(
        board: Board,
        prober: &mut Prober,
        evaluator: &impl Evaluator,
    ) -> Result<Self, TableError> {
        let rules = prober.rules.classic;
        let score = |board| evaluator.evaluate(board, &rules) as f32;
        let mut moves = Vec::new();
        if prober.ended(board).is_none() {
            board.for_each_move(&rules, |turn| {
                let next = board.play(turn, &rules);
                moves.push((-score(next), next));
            });
        }
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut sound, mut losing) = (None, None);
        for (score, next) in moves {
            if sound.is_some_and(|sound| losing.is_some() || score < sound - SAFE_GAP) {
                break;
            } else if prober.is_won(next)? {
                losing.get_or_insert(score);
            } else {
                sound.get_or_insert(score);
            }
        }
        let Some(sound) = sound else {
            // The game has ended in a draw.
            let (level, appeal) = (0.0, 1e-9);
            return Ok(Self { level, appeal });
        };
        let outlook = (score(board) + sound) / 2.0;
        let gap = sound - losing.unwrap_or(sound - SAFE_GAP);
        let to_come = sigmoid((BAD_OUTLOOK - outlook) / OUTLOOK_SCALE);
        Ok(Self {
            level: (to_come + sigmoid(-gap / GAP_SCALE)) / 2.0,
            appeal: exponential(-outlook / OUTLOOK_SCALE),
        })
    }
}
