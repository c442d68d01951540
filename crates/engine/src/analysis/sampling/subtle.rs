//! Tells the critical positions in which counting men does not find a sound move.

use mylly_rules::{Board, Classic, Move};

/// How far the men are counted ahead.
const PLIES: u32 = 3;
const WON: i32 = 100;

/// Whether a move that is not one of `sound_moves` comes out best, or as well as any, by the count.
pub(super) fn misleads(board: Board, rules: &Classic, sound_moves: &[Move]) -> bool {
    let mut best = [-2 * WON; 2];
    board.for_each_move(rules, |turn| {
        let is_sound = sound_moves.iter().any(|it| it.same_turn(turn));
        let best = &mut best[usize::from(is_sound)];
        *best = (*best).max(-lead(board.play(turn, rules), rules, PLIES - 1));
    });
    best[0] >= best[1]
}

/// The mover's lead in men after `plies` of the greediest play.
fn lead(board: Board, rules: &Classic, plies: u32) -> i32 {
    let mut best = None;
    if board.is_lost(rules) {
        return -WON;
    } else if plies > 0 {
        board.for_each_move(rules, |turn| {
            best = best.max(Some(-lead(board.play(turn, rules), rules, plies - 1)));
        });
    }
    best.unwrap_or(board.own_men() as i32 - board.enemy_men() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use mylly_rules::Position;

    #[test]
    fn the_count_sees_a_mill_that_must_be_blocked() {
        let threat: Position = "WW./.../.../....../.../.../..B b 7 8".parse().unwrap();
        let misleads_if_only = |sound: &str| {
            misleads(
                threat.board(),
                &Classic::STANDARD,
                &[sound.parse().unwrap()],
            )
        };
        assert!(!misleads_if_only("g7") && misleads_if_only("d1"));
    }
}
