//! Says in a few words what the best move does, and what a mistake allows. Each statement is
//! checked on the board, and holds for one of the two moves only.

use mylly_rules::{Board, Classic, Move, PointSet, Position, Rules};

use crate::words::Phrase;

/// What a move does. The one that tells most comes first.
#[derive(Clone, Copy, PartialEq)]
enum Motif {
    ShutsIn,
    OpensDoubleMill,
    ClosesMill,
    MakesTwoThreats,
    BlocksMill,
    LeavesOneMove,
}

impl Motif {
    fn phrase(self) -> Phrase {
        Phrase::new(match self {
            Self::ShutsIn => "motif-shuts-in",
            Self::OpensDoubleMill => "motif-double-mill",
            Self::ClosesMill => "motif-closes",
            Self::MakesTwoThreats => "motif-two-threats",
            Self::BlocksMill => "motif-blocks",
            Self::LeavesOneMove => "motif-one-move",
        })
    }
}

/// The points on which the side to move could close a mill.
fn threats(board: Board, rules: &Classic) -> PointSet {
    board.mill_targets(rules)[0]
}

/// Lists nothing for a move that is illegal here, or that stops short of its capture.
fn motifs(before: &Position, turn: Move, rules: &Rules) -> Vec<Motif> {
    let (Ok((after, false)), Some(target)) = (before.after_part(turn, rules), turn.target()) else {
        return Vec::new();
    };
    let closes = before.call(turn, rules).is_some();
    // Under regional rules a mill may be barred, used up or worth nothing, so no threat is sure.
    let Some(classic) = rules
        .as_classic()
        .filter(|_| !after.board().has_too_few_men())
    else {
        return Vec::from_iter(closes.then_some(Motif::ClosesMill));
    };
    let side = before.side_to_move();
    let count = |it: &Position| threats(it.seen_by(side), classic).count_ones();
    let swings = |it: &Position| it.in_hand(side) == 0 && !it.double_mills(side, rules).is_empty();
    let replies = after.board().count_moves(classic);
    let is_sliding = after.in_hand(!side) == 0;
    [
        (Motif::ShutsIn, is_sliding && replies == 0),
        (Motif::OpensDoubleMill, swings(&after) && !swings(before)),
        (Motif::ClosesMill, closes),
        (
            Motif::MakesTwoThreats,
            count(&after) > 1 && count(before) < 2,
        ),
        (
            Motif::BlocksMill,
            threats(before.seen_by(!side), classic) & target.bit() != 0,
        ),
        (Motif::LeavesOneMove, is_sliding && replies == 1),
    ]
    .into_iter()
    .filter_map(|(motif, holds)| holds.then_some(motif))
    .collect()
}

/// `played` is the mistake, and then the best play after it.
pub(super) fn reasons(
    before: &Position,
    best: Move,
    played: &[Move],
    rules: &Rules,
) -> Vec<Phrase> {
    let says = |id, turn: Move, own: Vec<Motif>, others: Vec<Motif>| {
        let motif = own.into_iter().find(|it| !others.contains(it))?;
        Some(
            Phrase::new(id)
                .with("move", turn)
                .with("motif", motif.phrase()),
        )
    };
    let [of_best, of_played] = [best, played[0]].map(|turn| motifs(before, turn, rules));
    let allowed = played.get(1).and_then(|&reply| {
        let (after, false) = before.after_part(played[0], rules).ok()? else {
            return None;
        };
        let instead = before.after(best, rules);
        // If the same step does as much after the best move, the mistake is not what allows it.
        let alike = instead
            .moves(rules)
            .into_iter()
            .filter(|it| it.step() == reply.step());
        let anyway = alike.flat_map(|it| motifs(&instead, it, rules)).collect();
        says("why-allows", reply, motifs(&after, reply, rules), anyway)
            .filter(|_| after.side_to_move() != before.side_to_move())
    });
    let done = says("why-best", best, of_best, of_played);
    done.into_iter().chain(allowed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_motif_is_named_only_where_it_tells_the_two_moves_apart() {
        for (position, moves, wanted) in [
            (
                "WW./.../.../....../.../.../BB. w 7 7",
                "g7xa1 b4 g1xa7",
                "g7xa1 closes a mill. The move played allows g1xa7, which closes a mill.",
            ),
            (
                "W../.W./.../....../.../.../BB. w 7 7",
                "g1 b4 g1xa7",
                "g1 blocks a mill. The move played allows g1xa7, which closes a mill.",
            ),
            (
                "W../.../..B/.....W/B../.../... w 7 7",
                "g7 b2",
                "g7 threatens two mills.",
            ),
            ("WWW/W.W/.../.B..B./.B./.../B.W w 0 0", "g1-g4 g1-d1", ""),
            (
                "WWW/W../.../.B..W./.B./..B/B.W w 0 0",
                "f4-f6 g1-d1",
                "f4-f6 opens a double mill.",
            ),
            (
                "BWB/.../.../W...W./.../.../BWB w 0 0",
                "f4-g4 f4-f6",
                "f4-g4 shuts all the enemy men in.",
            ),
            // The mill on a7 cannot be stopped, so the mistake is not blamed for it.
            (".BB/.W./W../....../.../.../... w 7 7", "e3 c3 a7xd6", ""),
        ] {
            let moves = Vec::from_iter(moves.split(' ').map(|it| it.parse().unwrap()));
            let why = reasons(
                &position.parse().unwrap(),
                moves[0],
                &moves[1..],
                &Rules::STANDARD,
            );
            let why = Vec::from_iter(why.iter().map(Phrase::to_string));
            assert_eq!(why.join(" "), wanted, "{position}");
        }
    }
}
