//! Files of positions name their rules, and their columns are never taken for games.

use crate::common::{Scratch, assert_has, run};
use crate::games::to_json;

const CROSS: &str = ".../.W./.../....B./.../.../... w 8 8 0 2";
/// White wins at once if he may fly, and is otherwise far from it.
const ENDING: &str = "WW./.../.../....../.../B.B/WB. w 0 0 0 1";

#[test]
fn rows_in_json_are_read_back_under_their_rules() {
    let sample = run(&["sample", "--count=4", "--rules=twelve", "--json"], "");
    let sample = sample.expect(0).stdout;
    let label = |flags: &[&str], text: &str| {
        run(
            &[&["label", "-", "--depth=1", "--json"], flags].concat(),
            text,
        )
    };
    let labels = label(&[], &sample).expect(0).stdout;
    assert_has(&labels, "twelve");
    assert_eq!(label(&["--rules=twelve"], &sample).stdout, labels);
    assert_eq!(label(&[], &labels).expect(0).stdout, labels);
    label(&["--rules=lasker"], &labels).refused(1, "the rules twelve, not lasker");
    assert_eq!(to_json(&labels).expect(0).games()[3]["rules"], "twelve");
}

#[test]
fn every_command_heeds_the_rules_that_a_file_names() {
    let scratch = Scratch::new();
    scratch.write("flying.tsv", ENDING);
    let title = "# Mistakes that mylly analyse found, under the rules noflying";
    for head in [
        title,
        &format!("\"{title}\",,"),
        "#Rules: noflying",
        "#rules=noflying",
    ] {
        scratch.write("n.tsv", format!("{head}\n{ENDING}\ta1-g7xd1\n"));
        let label = |flags| scratch.run(&format!("label {flags} --depth 1")).expect(0);
        assert_has(&label("flying.tsv").stdout, "win\t1\t");
        assert!(!label("n.tsv").stdout.contains("win\t1\t"));
        assert_eq!(
            label("n.tsv").stdout,
            label("flying.tsv --rules noflying").stdout
        );
        let misplays = "misplays n.tsv --engine cmd=absent depth=1";
        scratch.run(misplays).refused(1, "illegal move a1-g7xd1");
        for command in [misplays, "label n.tsv", "convert n.tsv"] {
            let ran = scratch.run(&format!("{command} --rules standard"));
            ran.refused(1, "line 1: it has the rules noflying, not standard");
        }
    }
    let joined = format!("{CROSS}\n# rules: noflying\n{ENDING}");
    let ran = run(&["label", "-"], joined)
        .expect(1)
        .says("line 2: it has the rules noflying");
    assert_eq!(ran.lines().len(), 1);
    let unknown = format!("# rules: ours\n{CROSS}");
    run(&["label", "-"], &unknown).refused(1, "lacks the rules 'ours'");
    run(&["label", "-", "--rules", "standard"], &unknown).expect(0);
    run(
        &["label", "-", "--depth=1", "--json"],
        "[Variant \"Lasker Morris\"]\n1. d6 *",
    )
    .says(r#""rules":"lasker""#);
}

#[test]
fn convert_gives_the_positions_and_invents_no_game() {
    for (text, moves) in [
        ("<P>\tplacing\tdraw\td2 b4", ""),
        ("# position\tbest\tplayed\n<P> moves a1\td2 b4\tg7", "a1"),
        ("id,position,best\n7,<P>,d2 b4", ""),
        ("<P> bm d2 b4;", ""),
        ("<P>\t2. d2 b4", "d2 b4"),
        ("<P> moves d2,b4", "d2 b4"),
    ] {
        let read = to_json(text.replace("<P>", CROSS)).expect(0);
        assert_eq!(read.moves(), [moves], "{text}");
        assert_eq!(read.games()[0]["start"], CROSS);
    }
    let mixed = to_json(format!("1. a1 *\n{CROSS}\td2 b4"));
    assert_eq!(mixed.moves(), ["a1"]);
    mixed.refused(1, "a row of a file of positions");
}

#[test]
fn rows_with_tabs_are_read_back_under_their_rules() {
    let sample = run(&["sample", "--count=2", "--rules=twelve"], "").stdout;
    let label = |text: &str| run(&["label", "-", "--depth=1"], text);
    let labels = label(&sample).expect(0).stdout;
    assert!(labels.starts_with("# rules: twelve\n"), "{labels}");
    assert_eq!(label(&labels).stdout, labels);
    let co_process = run(&["label", "-", "--depth=1", "--rules=twelve"], CROSS);
    assert_eq!(co_process.lines().len(), 1);
    let column = format!("position\trules\n{ENDING}\tnoflying\n{ENDING}\tlasker");
    let ran = label(&column).says("# rules: noflying");
    ran.refused(1, "line 3: it has the rules lasker");
}

#[test]
fn no_name_of_a_column_turns_bad_moves_into_sound_ones() {
    let scratch = Scratch::new();
    for header in [
        "Start position,Worst move",
        "FEN string,blunders",
        "my position, my mistakes",
        "position,non-losing moves",
        "position,not bad",
        "Die Stellung,worst move",
    ] {
        scratch.write("s.csv", format!("{header}\n{CROSS},g7"));
        let ran = scratch.run("misplays s.csv --engine cmd=absent depth=1");
        ran.refused(1, "its name does not say what they are");
    }
}

#[test]
fn numbered_points_are_no_title_and_a_seal_gets_no_note() {
    run(&["label", "-", "--depth=1"], "4, 13, 19, 10")
        .expect(0)
        .says("w 7 7");
    let sealed = to_json("1. d6 *\n% mylly analyse, checksum ba6ade5b\n");
    assert_eq!(sealed.expect(0).stderr, "");
}
