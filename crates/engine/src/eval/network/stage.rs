//! What the hands and the material tell a network, and which of its weights they pick.

use mylly_rules::{Board, Classic, FEWEST_MEN, Rules};

pub const HEADS: usize = 8;

/// None to twelve men.
const HANDS: usize = Rules::MAX_MEN as usize + 1;
/// Three to twelve men.
const STRENGTHS: usize = HANDS - FEWEST_MEN as usize;
pub const CONTEXT_ROWS: usize = HANDS * HANDS + STRENGTHS * STRENGTHS;

/// 0 while a side has men in hand, and 1 after. Each phase has weights of its own.
#[inline(always)]
pub fn phase(board: Board) -> usize {
    usize::from(board.own_hand() + board.enemy_hand() == 0)
}

#[inline(always)]
fn hands(board: Board) -> [usize; 2] {
    [board.own_hand() as usize, board.enemy_hand() as usize]
}

#[inline(always)]
fn spare_men(board: Board) -> [usize; 2] {
    let spare = |men: u32| men.saturating_sub(FEWEST_MEN) as usize;
    [spare(board.own_men()), spare(board.enemy_men())]
}

/// The row for the hands, and that for the material.
#[inline(always)]
pub fn context_rows(board: Board) -> [usize; 2] {
    let ([own_hand, enemy_hand], [own, enemy]) = (hands(board), spare_men(board));
    [
        own_hand * HANDS + enemy_hand,
        HANDS * HANDS + own * STRENGTHS + enemy,
    ]
}

/// Which of its phase's heads judges the board.
#[inline(always)]
pub fn head(board: Board, rules: &Classic) -> usize {
    let [own_hand, enemy_hand] = hands(board);
    let plies = own_hand + enemy_hand;
    if plies == 0 {
        // Either side may be down to three men. Else the ending is small or large, and the mover
        // is behind, level or ahead.
        let [own, enemy] = spare_men(board);
        match (own, enemy) {
            (0, _) => 0,
            (_, 0) => 1,
            _ => 2 + 3 * usize::from(own + enemy > 6) + (own.cmp(&enemy) as isize + 1) as usize,
        }
    } else if rules.slide_while_placing {
        // Each hand is empty, nearly so, or neither.
        let class = |hand: usize| hand.div_ceil(2).min(2);
        3 * class(own_hand) + class(enemy_hand) - 1
    } else {
        // The last four plies, the four before and the rest, by who places last.
        match plies {
            ..=4 => plies - 1,
            5..=8 => 4 + plies % 2,
            _ => 6 + plies % 2,
        }
    }
}
