//! The screens of `help` and `rules`.

use crate::rules::{FullBoard, MillCapture, Rules};

pub(super) const HELP: &str = "\
A point is a letter and a digit from the board's edge.

  d6           place a man on d6
  d6-d5        move the man on d6 to d5
  d6-d5xb4     move, close a mill and take b4; leave out xb4 to be asked

  hint         suggest a move
  moves        list the legal moves
  undo         take back your last move
  board        show the board again
  rules        explain the game
  save [FILE]  write a copy of the game
  resign       give up
  quit         leave; the game is kept, as it is after Ctrl-C

Tab completes moves and commands. On the board, [W] has just moved, * is the
point that it left, and x is a man that it took.";

pub(super) fn rules(rules: &Rules) -> String {
    let lines = match rules.classic.diagonals {
        true => "a drawn line, diagonals too,",
        false => "a drawn line",
    };
    let sliding = match rules.classic.slide_while_placing {
        true => {
            "Instead of placing, you may slide a man along a line to the next free\n   point. Once your hand is empty, you must."
        }
        false => "With all your men placed, slide one along a line to the next free point.",
    };
    let protection = match rules.classic.mill_capture {
        MillCapture::Never => "A man in a mill is never taken.",
        MillCapture::WhenAllInMills => "A man in a mill is safe, unless all are in mills.",
        MillCapture::Always => "Any man may be taken.",
    };
    let flying = match rules.classic.flying {
        true => "With only three men left you may fly: move a man to any free point.",
        false => "Nobody flies: even with only three men left, you slide.",
    };
    let full_board = match rules.classic.full_board {
        FullBoard::Draw => " A full board is a draw.",
        FullBoard::Loss => "",
    };
    format!(
        "\
Make mills to take your opponent's men. You win when he is down to two men,
or cannot move.

1. Each side has {men} men. White starts, and you take turns to place one on a
   free point.
2. {sliding}
3. Three of your men in a row on {lines} are a mill.
   Each time you close one, you take an enemy man off the board, even while
   placing. {protection}
4. A mill may be opened and closed again. A man that closes one at each step
   back and forth makes a double mill, which usually wins.
5. {flying}
6. The game is drawn when a position stands for the third time, or after {quiet}
   moves each with no man placed or taken.{full_board}",
        men = rules.classic.men,
        quiet = Rules::STANDARD.draws.quiet_limit / 2,
    )
}
