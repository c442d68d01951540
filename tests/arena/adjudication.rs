//! Games that end before the rules end them.

use serde_json::{Value, json};

use crate::common::{Scratch, TABLES};
use crate::setup::{fake, mylly};

/// A fake that gives every move this score.
fn claiming(score: &str, name: &str) -> String {
    let says = format!("says=info_depth_1_score_{}|", score.replace(' ', "_"));
    fake(&says, &format!("name={name}"))
}

/// Each game's result, reason and number of turns.
fn endings(scratch: &Scratch) -> Vec<Value> {
    let ending = |game: &Value| {
        let turns = game["moves"].as_array().unwrap().len();
        json!([game["result"], game["reason"], turns])
    };
    scratch.games("m").iter().map(ending).collect()
}

fn tb() -> String {
    format!("--tb {}", shlex::try_quote(TABLES).unwrap())
}

#[test]
fn scores_and_length_end_games_and_are_recorded_as_such() {
    let by_score = |result, turns| json!([result, "adjudicated-score", turns]);
    let by_length = json!(["1/2-1/2", "adjudicated-length", 8]);
    let [resign, draw] = [
        "--resign movecount=2 score=300",
        "--draw movecount=2 score=9",
    ];
    let (two_sided, late) = (
        format!("{resign} twosided=true"),
        format!("{draw} movenumber=32"),
    );
    for (first, second, flags, expected) in [
        (
            "cp -300",
            "cp 0",
            resign,
            [by_score("0-1", 3), by_score("1-0", 4)],
        ),
        (
            "cp -299",
            "cp 900",
            resign,
            [by_length.clone(), by_length.clone()],
        ),
        (
            "cp -300",
            "cp 0",
            &two_sided,
            [by_length.clone(), by_length.clone()],
        ),
        (
            "mate 5",
            "mate -5",
            &two_sided,
            [by_score("1-0", 4), by_score("0-1", 4)],
        ),
        (
            "cp 9",
            "cp -9",
            draw,
            [by_score("1/2-1/2", 4), by_score("1/2-1/2", 4)],
        ),
        (
            "cp 9",
            "cp -9",
            &late,
            [by_score("1/2-1/2", 6), by_score("1/2-1/2", 6)],
        ),
        (
            "cp 0",
            "cp 10",
            draw,
            [by_length.clone(), by_length.clone()],
        ),
    ] {
        let scratch = Scratch::new();
        let engines = [claiming(first, "A"), claiming(second, "B")].join(" ");
        scratch.write("book", "..B/W../..W/..B.../..B/.BW/W.. w 0 0 0 30");
        let limits = "--games 2 --depth 1 --maxmoves 4 --openings book --rule Repetition=false";
        let command = format!("match {engines} {limits} {flags} --out m");
        scratch
            .run(&command)
            .expect(0)
            .says("Endings: 2 adjudicated-")
            .says("0 forfeits");
        assert_eq!(endings(&scratch), expected, "{first}, {second}: {flags}");
    }
}

#[test]
fn tables_give_only_what_the_draw_rules_cannot_take_away() {
    // White loses in 26 plies. Black, who has the same tables, would win in time from 74 at most.
    let lost = |quiet_plies| format!("BWB/.../.../....../W../.../.WB w 0 0 {quiet_plies} 60");
    let play = |book: &str, flags: &str| {
        let scratch = Scratch::new();
        scratch.write("book", book);
        let perfect = format!("option.TablePath={TABLES}");
        let each = format!("--each {}", shlex::try_quote(&perfect).unwrap());
        let engines = [mylly("name=A"), mylly("name=B"), each, tb()].join(" ");
        let command =
            format!("match {engines} --games 1 --depth 1 --openings book {flags} --out m");
        scratch.run(&command).expect(0);
        endings(&scratch).remove(0)
    };
    let at_once = json!(["0-1", "adjudicated-tables", 1]);
    assert_eq!(play(&lost(74), "--tbpieces 6"), at_once);
    assert_eq!(play(&lost(0), "--tbadjudicate WIN_LOSS"), at_once);
    assert_eq!(
        play(&lost(0), "--rules cheng-san-qi --rule Flying=true"),
        at_once
    );
    assert_eq!(
        play(&lost(75), "--tbadjudicate win_loss"),
        json!(["1/2-1/2", "quiet-limit", 25])
    );
    assert_eq!(
        play(&lost(0), "--tbadjudicate draw"),
        json!(["0-1", "two-men", 26])
    );

    let drawn = ".W./.../.../..W.../.../BBB/.W. w 0 0";
    assert_eq!(play(drawn, ""), json!(["1/2-1/2", "adjudicated-tables", 1]));
    assert_eq!(
        play(drawn, "--tbadjudicate win_loss --maxmoves 5")[1],
        "adjudicated-length"
    );
    let placing = play(".../.../.../....../.../.../... w 3 3", "");
    assert_eq!(
        [&placing[1], &placing[2]],
        [&json!("adjudicated-tables"), &json!(6)]
    );
}

#[test]
fn bad_adjudication_is_refused_before_a_folder_is_made() {
    let (scratch, engines) = (Scratch::new(), [mylly(""), mylly("")].join(" "));
    for (flags, code, cause) in [
        ("--resign movecount=3", 2, "--resign: score is needed"),
        (
            "--resign score=-5",
            2,
            "score must be a whole number from 1",
        ),
        ("--resign score=5 twosided=1", 2, "true or false, not '1'"),
        ("--draw movecount=0", 2, "--draw: movecount must be"),
        (
            "--draw moves=4",
            2,
            "expected one of movenumber, movecount, score",
        ),
        ("--draw score=1 SCORE=2", 2, "given twice"),
        ("--maxmoves 0", 2, "--maxmoves"),
        ("--tbpieces 6", 2, "--tb <DIR>"),
        ("--tb absent", 1, "absent"),
        (
            &format!("{} --rules twelve", tb()),
            1,
            "do not hold under the rules twelve",
        ),
    ] {
        let ran = scratch.run(&format!(
            "match {engines} --games 2 --depth 1 {flags} --out m"
        ));
        ran.refused(code, cause);
        assert!(!scratch.path("m").exists());
    }
}
