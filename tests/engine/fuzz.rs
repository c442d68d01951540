//! Random and mangled lines, fed to the server.

use crate::common::engine::{Dice, run_bytes, starting};

const LINES: [&str; 36] = [
    "uci",
    "ugi",
    "gbgp",
    "isready",
    "stop",
    "ponderhit",
    "ucinewgame",
    "moves",
    "moves d6",
    "moves xb6",
    "d",
    "fen",
    "status",
    "eval",
    "probe",
    "perft 1",
    "debug on",
    "query gameover",
    "go",
    "go depth 3",
    "go infinite",
    "go ponder wtime 9 btime -9",
    "go mate 2 nodes 900",
    "go movetime 1 searchmoves d6 g7xb6",
    "position startpos moves a7 b6 d7 d6 g7",
    "position fen WW./.../.../.....W/.../.../BBB w 0 0 99 7",
    "position fen WBW/.B./.../B....B/.../.../WBW w 0 0",
    "position fen ********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
    "position pos w:wa7,d7,g4:bb2,d3,f6:30",
    "setoption name Hash value 2",
    "setoption name Rules value lasker",
    "setoption name MultiPV value 9",
    "setoption name Men value 3",
    "setoption name Dialect value sanmill",
    "setoption name Skill Level value 1",
    "setoption name OneTimeUseMill value true",
];

fn mangled(dice: &mut Dice) -> Vec<u8> {
    let mut line = dice.pick(&LINES).as_bytes().to_vec();
    for _ in 0..dice.pick(&[0, 0, 0, 1, 1, 3]) {
        let at = dice.below(line.len() + 1);
        match dice.below(5) {
            0 => line.truncate(at),
            1 => line.insert(at, dice.pick(b" \t\r-x/:.\0\xff")),
            2 => line.extend([b" ", dice.pick(&LINES).as_bytes()].concat()),
            3 => line = (0..at).map(|_| dice.below(256) as u8).collect(),
            _ => line
                .iter_mut()
                .skip(at)
                .take(1)
                .for_each(|byte| *byte = dice.pick(b"019abdwWB*@ ")),
        }
    }
    line.retain(|&byte| byte != b'\n');
    line
}

fn asks_for_a_move(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let mut words = line.split_whitespace();
    words.next() == Some("go") && words.next() != Some("perft")
}

#[test]
fn every_go_gets_exactly_one_bestmove() {
    let mut dice = Dice(4);
    for _ in 0..80 {
        let mut lines: Vec<_> = (0..80).map(|_| mangled(&mut dice)).collect();
        lines.push(dice.pick(&["stop", "quit"]).into());
        let asked = lines.iter().filter(|line| asks_for_a_move(line)).count();
        let input = lines.join(&b'\n');
        let answered = starting(&run_bytes(&input), "bestmove").len();
        assert_eq!(answered, asked, "{}", String::from_utf8_lossy(&input));
    }
}
