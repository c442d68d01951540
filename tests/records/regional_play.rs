//! `play`, `analyse`, `misplays`, `match` and `check` under regional rules.

use crate::common::{MYLLY, Scratch, assert_has, run, run_in};
use crate::play::two_people;
use crate::regional::FULL_BOARD;

const SETTLEMENT: &str = "WWW/WWW/WWW/WWWBBB/BBB/BBB/BBB w 0 0 0 13 x5 for=board then=4";

#[test]
fn each_kind_of_removal_is_asked_for_in_its_own_words() {
    let full = FULL_BOARD.replace(' ', "\n");
    let block = "WBW/.B./.../B....B/.../.../WBW w 0 0";
    for (flags, lines, sentences) in [
        (
            &["--rules=zhi-qi"][..],
            format!("{full}\na7\nd7"),
            &[
                "The board was filled.",
                "White removes> a7\nWhite removes a7.",
                "Black removes d7.",
            ][..],
        ),
        (
            &["--rules=el-filja"],
            format!("{full}\nd7"),
            &["Nobody has a mill.", "White removes his own d7."],
        ),
        (
            &["--rules=el-filja", "--position", SETTLEMENT],
            "a1 d1\nhint\nundo".into(),
            &["counted. 5 to go.", "counted. 3 to go.", "Try x"],
        ),
        (
            &["--rules=mul-mulan"],
            "a1\na7\nb2\ng7\nd7\na7\ng7".into(),
            &["Caught! 2 to go.", "White takes g7."],
        ),
        (
            &["--rules=cham-gonu"],
            "a7\nb6\nd7\nd6\ng7\nb6\nb6".into(),
            &["6  |   #---", "# is barred", "b6 is marked"],
        ),
        (
            &["--rules=dooz", "--rule=PlacingMill=from-hand-and-again"],
            "a7\nb6\nd7\nd6\ng7".into(),
            &["It takes from Black's hand. It is White's turn again."],
        ),
        (
            &["--rule=Blocked=removes-and-moves", "--position", block],
            "d7".into(),
            &["A side could not move.", "White's turn again."],
        ),
        (
            &["--rule=Blocked=passes", "--position", block],
            "d6-d5".into(),
            &["White cannot move, and passes."],
        ),
        (
            &["--rule=FewestMen=5", "--rule=Blocked=draws"],
            "rules".into(),
            &["four men."],
        ),
    ] {
        let told = two_people(flags, &(lines + "\n"));
        sentences.iter().for_each(|it| assert_has(&told, it));
    }
}

#[test]
fn a_saved_game_keeps_its_switches_and_goes_on_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let flags = [
        "play",
        "--side=both",
        "--rules=zhi-qi",
        "--rule=QuietLimit=7",
    ];
    run_in(
        folder.path(),
        &flags,
        FULL_BOARD.replace(' ', "\n") + "\na7\n",
    )
    .expect(0);
    run_in(folder.path(), &["play", "--resume"], "d7\n")
        .expect(0)
        .says("Black removes d7.");
    let files = Vec::from_iter(std::fs::read_dir(folder.path().join("games")).unwrap());
    let [Ok(file)] = &files[..] else {
        panic!("{files:?}")
    };
    let saved = std::fs::read_to_string(file.path()).unwrap();
    assert_has(&saved, "[Rules \"zhi-qi QuietLimit=7\"]");
    assert_has(&saved, "13... xd7 *");
}

#[test]
fn a_win_counts_both_of_two_turns_in_a_row() {
    let game = "[Rules \"standard PlacingMill=from-hand-and-again\"]\n\
                [FEN \"WW./.../.../....../WW./.../.BB w 3 2\"]\ng7 e3";
    let review = run(&["analyse", "-", "--json", "--depth=4"], game)
        .expect(0)
        .json();
    assert_eq!(review["status"], "white two-men");
    for (index, plies) in [(0, 3), (1, 1)] {
        let turn = &review["moves"][index];
        assert_eq!(
            (&turn["side"], &turn["after"]["plies"]),
            (&"white".into(), &plies.into())
        );
    }
}

#[test]
fn the_page_has_the_marks_and_a_value_for_each_turn_of_a_settlement() {
    let scratch = Scratch::new();
    let won = SETTLEMENT.replace("then=4", "then=1");
    scratch.write(
        "games",
        format!(
            "[Rules \"el-filja\"]\n[FEN \"{won}\"]\n*\n[Rules \"zhi-qi\"]\na7 b6 d7 d6 g7xb6 *"
        ),
    );
    scratch
        .run("analyse games --depth 1 --html page.html")
        .expect(0);
    let page = scratch.read("page.html");
    let settlement = page
        .lines()
        .find(|line| line.contains("el-filja rules"))
        .unwrap();
    assert_eq!(settlement.matches("\"move\":\"x").count(), 792);
    assert!(settlement.matches("+0.00").count() < 20);
    assert_has(&page, "\"marks\":[\"b6\"]");
}

#[test]
fn engines_are_matched_checked_and_examined_under_a_mix() {
    let scratch = Scratch::new();
    let mylly = shlex::try_quote(MYLLY).unwrap();
    let engine = |keys| format!("--engine cmd={mylly} option.Hash=1 {keys}");
    let (one, other) = (engine("name=a"), engine("name=b proto=sanmill"));
    let rules = "--rules el-filja --rule QuietLimit=20";
    scratch
        .run(&format!(
            "match {one} {other} {rules} --games 2 --depth 2 --out run"
        ))
        .expect(0);
    let converted = scratch.run("convert run --to json").expect(0).games();
    assert_eq!(converted.len(), 2);
    for game in converted {
        assert_eq!(game["rules"], "el-filja QuietLimit=20");
        assert_ne!(game["status"], "ongoing", "{game}");
    }
    scratch
        .run(&format!(
            "check --rules dooz --rule Flying=false --timeout 60 --step nodes -- {mylly}"
        ))
        .expect(0);
    scratch.write("suite", "WW./.../.../....../.../.../.BB w 3 1\tg7");
    let examined = scratch.run(&format!(
        "misplays suite {one} --depth 2 --rule PlacingMill=from-hand --json"
    ));
    assert_eq!(examined.expect(0).json()["misplayed"], 0);
}

#[test]
fn go_counts_two_turns_in_a_row_and_ranks_a_whole_settlement() {
    let twice = "uci\nsetoption name PlacingMill value from-hand-and-again\n\
                 position fen WW./.../.../....../WW./.../.BB w 3 2\ngo depth 4\n";
    run(&[], twice).says("score mate 2 ");
    let settlement = format!(
        "uci\nsetoption name Rules value el-filja\nsetoption name MultiPV value 1000\n\
         position fen {SETTLEMENT}\ngo depth 1\n"
    );
    let told = run(&[], settlement).says("multipv 792 ").stdout;
    assert!(!told.contains("multipv 793 "));
}
