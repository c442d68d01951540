//! Positions, puzzles and games as other programs write them.

use serde_json::json;

use crate::common::{Scratch, assert_has, run, shell};
use crate::doubts::{assert_read, assert_refused};
use crate::games::to_json;
use crate::labels::rows;

const CROSS: &str = ".../.W./.../....B./.../.../... w 8 8 0 2";
const MFEN: &str = "MFEN/1.0 mill24-state-v1 ......../.W.B..../........ w p p 8,8 - 0 2 -";
const MALOM: &str = "-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,0,-1,1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,\
    0,0,0,1,1,1,1,1,False,2,0,0,3,malom2";

fn list(text: impl AsRef<[u8]>) -> String {
    run(&["convert", "-", "--to=list"], text).expect(0).stdout
}

#[test]
fn mfen_and_malom_are_read_wherever_a_position_is() {
    for text in [MFEN, &format!("{MFEN} pc=1,1"), MALOM] {
        run(&[], format!("position fen {text} moves d2\nfen\n")).says("/.W./... b 7 8");
        run(&["perft", "1", "--position", text], "")
            .expect(0)
            .says("22");
        for game in [
            format!("{text}\n2. d2 b4"),
            format!("[FEN \"{text}\"]\nd2 b4"),
        ] {
            let read = to_json(game).expect(0);
            assert_eq!(read.games()[0]["start"], CROSS);
            assert_eq!(read.moves(), ["d2 b4"]);
        }
        let file =
            format!("{text}\n{text} bm d2;\nid,position,best\n1,\"{text}\",d2\n1\t{text}\td2");
        let labels = run(&["label", "-"], file).expect(0);
        assert_eq!(
            Vec::from_iter(rows(&labels).iter().map(|it| it[0])),
            [CROSS; 4]
        );
    }
}

#[test]
fn a_puzzle_is_a_game_to_convert_and_its_start_to_label() {
    let turn = |notation, side| json!({"notation": notation, "side": side});
    let solution = |victim, is_optimal| json!({"isOptimal": is_optimal, "moves": [turn("g7", "white"), turn(victim, "white")]});
    let puzzle = json!({
        "title": "One",
        "initialPosition": "********/@******@/O******O w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        "solutions": [solution("xb6", false), solution("xd6", true)],
    });
    let start = "WW./BB./.../....../.../.../... w 7 7 0 3";
    let pack = json!({"formatVersion": "1.0", "puzzles": [puzzle, puzzle]});
    for text in [pack.to_string(), format!("{pack:#}")] {
        assert_eq!(
            list(&text),
            format!("[FEN \"{start}\"]\n3. g7xd6 *\n").repeat(2)
        );
        run(&["convert", "-"], &text)
            .says("[Event \"One\"]")
            .says("3. g7xd6 (3. g7xb6)");
        let labels = run(&["label", "-", "--depth", "1"], &text).expect(0);
        assert_eq!(
            Vec::from_iter(rows(&labels).iter().map(|it| it[0])),
            [start; 2]
        );
    }
    let mut other = puzzle.clone();
    other["ruleVariantId"] = json!("morabaraba");
    assert_eq!(
        to_json(other.to_string()).games()[0]["rules"],
        "morabaraba-gar"
    );
    assert_refused(&[
        (&pack.to_string().replace("\"1.0\"", "\"2.0\""), "not '2.0'"),
        (&puzzle.to_string().replace("white", "black"), "out of turn"),
        (r#"{"puzzles":[{"title":"One"}]}"#, "initialPosition"),
    ]);
}

#[test]
fn old_sanmill_has_times_and_a_closing_sentence() {
    let moves = "(2,1) 00:00\n(2,3) 00:04\n(2,5) 00:09.250\n(2,7)  1:00:11\n";
    for (sentence, result) in [
        ("Player1 win!", "1-0"),
        ("Player1 give up!", "0-1"),
        ("Player2 no way to go. Player1 win!", "1-0"),
        ("Time's up. Player 2 wins!", "0-1"),
        (
            "Player 2 wins because the opponent has fewer than three pieces!",
            "0-1",
        ),
        ("Steps over. In draw!", "1/2-1/2"),
        ("50-move rule reached. It's a draw!", "1/2-1/2"),
    ] {
        let game = format!("1. d6 f4 2. d2 b4 {result}\n");
        assert_eq!(
            list(format!("{moves}{sentence}\n").repeat(2)),
            game.repeat(2)
        );
    }
    assert_eq!(run(&["label", "-"], moves).expect(0).lines().len(), 1);
}

#[test]
fn numbered_points_are_playoks_and_say_so() {
    assert_read(
        &["b6 e4 b2 a4"],
        &[
            ("4, 13, 19, 10", "as PlayOK's points"),
            ("[Site \"PlayOK\"]\n4 13 19 10", ""),
        ],
    );
    let game = "[Site \"PlayOK\"]\n1. 2 4 2. 3 5 3. 10 14 4. 22 21 5. 1x4x5 4 *";
    assert_refused(&[(game, "--rule CapturePerMill=true")]);
    run(&["convert", "-", "--rule", "CapturePerMill=true"], game)
        .expect(0)
        .says("a7xb6xd6");
}

#[test]
fn points_with_no_signs_between_them_are_read_by_the_position() {
    let start = "WW./BB./.../.....W/.../B../W.B w 0 0";
    assert_read(&["g4-g7xb6"], &[(&format!("{start}\ng4g7b6"), "")]);
    assert_read(&["a7 b6 d7 d6 g7xb6"], &[("a7 b6 d7 d6 g7b6", "")]);
    assert_refused(&[
        ("a7 b6 d7 d6 g7-b6", "illegal move g7-b6"),
        (&format!("{start}\ng4g7b9"), "'g4g7b9' is not a move"),
    ]);
}

#[test]
fn a_variation_that_cannot_be_played_is_kept_as_a_comment() {
    for variation in [
        "2. -- g1",
        "-- g1",
        "2. ??? g1",
        "2. - g1",
        "... g1",
        "2. a1 g1",
    ] {
        let pgn = run(
            &["convert", "-"],
            format!("1. a1 g7 2. d1 ({variation}) 2... g1 *"),
        );
        assert_has(&pgn.expect(0).stdout, "2. d1 { ");
    }
    let pgn = run(
        &["convert", "-"],
        "1. a1 g7 2. d1 (2. -- g1) 2... g1 (... g4) *",
    );
    run(&["convert", "-"], "1. a1 g7 (7. g1) *").says("g7 { 7. g1 }");
    assert_has(&pgn.stdout, "2. d1 { 2. -- g1 } 2... g1 (2... g4) *");
}

#[test]
fn an_old_encoding_is_named() {
    for (bytes, name) in [
        (&b"H\xe9l\xe8ne"[..], "Hélène"),
        (b"\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2", "Иван Петров"),
        (b"J\xfcrgen M\xe4kel\xe4", "Jürgen Mäkelä"),
    ] {
        let read = to_json([b"[White \"", bytes, b"\"]\n1. d6 *"].concat()).expect(0);
        assert_eq!(read.games()[0]["white"], name);
        assert_has(&read.stderr, "input:1: took the text as windows-125");
    }
    for letter in 0xc0..=0xff {
        let text = [b"[White \"Ren", &[letter][..], b"e\"]\n1. d6 \xbd-\xbd"].concat();
        assert_eq!(list(&text), "1. d6 1/2-1/2\n", "{letter:x}");
    }
    to_json(b"[White \"Gy\xf5z\xf5\"]\n1. d6 *").says("took the text as windows-125");
    to_json(b"1. d6 {\xc3\xa4} *\n1. d6 \xbd-\xbd").refused(1, "line 2 is not UTF-8");
    assert_eq!(list(b"1. d6 f4 \xbd-\xbd"), "1. d6 f4 1/2-1/2\n");
    assert_eq!(
        list(b"a7 b6 d7 d6 g7\xd7b6"),
        "1. a7 b6 2. d7 d6 3. g7xb6 *\n"
    );
    let start = b"WW./BB./.../.....W/.../B../W.B w 0 0\n";
    assert_has(&list([start, &b"a1\x96a4"[..]].concat()), "a1-a4");
    to_json(b"d\x006\x00").refused(1, "UTF-16 needs its byte order mark");
    let read = to_json("1. d6 *\n1. a1 *\n\0\0").expect(1);
    assert_eq!(read.moves(), ["d6", "a1"]);
}

#[test]
fn a_folder_gives_its_games_by_name() {
    let scratch = Scratch::new();
    scratch.write("club/b.txt", "1. a1 *");
    scratch.write("club/a/old.pgn", "1. d6 *");
    scratch.write("club/.hidden", "1. d6 d6");
    scratch.write("club/notes.txt", "Dear diary");
    scratch.write("club/photo.png", b"\x89PNG\r\n\x1a\n\0\0\0");
    let ran = scratch.run("convert club --to list").expect(0);
    assert_eq!(ran.lines(), ["1. d6 *", "1. a1 *"]);
    ran.says("photo.png: skipped").says("notes.txt: skipped");
    if cfg!(unix) {
        let script = "mylly convert club --to list > club/z.txt";
        shell(&scratch.path(""), script, "")
            .expect(0)
            .says("z.txt: skipped, since this command writes");
        assert_eq!(scratch.read("club/z.txt"), "1. d6 *\n1. a1 *\n");
    }
    scratch.write("club/c.txt", "1. d6 d6");
    scratch.run("convert club").refused(1, "c.txt:1: game 1");
}
