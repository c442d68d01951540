//! One-line bugs in the rules of the toy engine, each of which must fail the check.

use std::io::Write;
use std::process::Command;

use crate::common::{Ran, Scratch};

const TOY: &str = include_str!("../../examples/toy_engine.py");

/// The step that finds it, the text that is replaced, and the bug.
#[rustfmt::skip]
const BUGS: [(&str, &str, &str); 19] = [
    ("roads", "if a == p}", "if a == p and {a, b} != {'d2', 'd3'}}"),
    ("roads", "(b, c), (c, b))]", "(b, c), (c, b))] + [('c4', 'e4')]"),
    ("roads", " and p not in enemy]", "]"),
    ("flights", "len(own) > 3", "len(own) > 4"),
    ("flights", "len(own) > 3", "len(own) + len(enemy) > 6"),
    ("mills", "if p in line]", "if p in line and line != ['e4', 'f4', 'g4']]"),
    ("mills", "for line in LINES if p", "for line in [*LINES, ['a1', 'b2', 'c3']] if p"),
    ("mills", "in_mill(target, men)", "in_mill(target, own)"),
    ("victims", "if not in_mill(p, enemy)]", "]"),
    ("victims", "in_mill(p, enemy)]", "in_mill(p, enemy) or len(enemy) == 4]"),
    ("victims", "] or enemy)", "])"),
    ("victims", "not in_mill(p, enemy)", "not in_mill(p, own)"),
    ("victims", "in_mill(p, enemy)]", "in_mill(p, enemy) or all(q <= men for q in PARTNERS[target])]"),
    ("hands", "[\"\"] if hand", "[\"\", *sorted(own)] if hand"),
    ("hands", "enemy_hand: int = 9", "enemy_hand: int = 8"),
    ("hands", "int(words[4]), int(words[3]))", "int(words[3]), int(words[4]))"),
    ("hands", "len(own) + hand < 3", "len(own) < 3"),
    ("game-end", "len(own) + hand < 3", "len(own) + hand < 2"),
    ("game-end", "len(own) > 3", "len(own) > 3 and any(NEIGHBOURS[p] & set(empty) for p in own)"),
];

fn check(engine: &str, flags: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write("toy.py", engine);
    scratch.run(&format!("check {flags} --timeout 60 -- python3 toy.py"))
}

#[test]
fn each_planted_bug_fails_a_step_that_a_match_needs_and_that_the_toy_passes() {
    let python = Command::new("python3")
        .args(["-c", "match 1:\n case 1: 1"])
        .output();
    if !python.is_ok_and(|it| it.status.success()) {
        // Unlike `eprintln!`, this is shown for a test that passes.
        return writeln!(
            std::io::stderr(),
            "\nLEFT OUT: the toy engine, which needs Python."
        )
        .unwrap();
    }
    check(TOY, "--for match --margin 60000")
        .expect(0)
        .says("0 failed, 0 skipped");
    for (step, right, wrong) in BUGS {
        assert_eq!(TOY.matches(right).count(), 1, "{right}");
        let summary = check(&TOY.replace(right, wrong), &format!("--json --step {step}")).json();
        let found = &summary["steps"][0];
        assert_eq!(
            [&found["status"], &found["for"]],
            ["failed", "match"],
            "{wrong}"
        );
        let mut words = found["detail"].as_str().unwrap().split(' ');
        assert!(words.any(|word| word.matches('/').count() == 6), "{found}");
    }
}
