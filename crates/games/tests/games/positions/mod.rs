mod properties;

use mylly_games::positions::*;
use mylly_rules::{Game, Move, Rules};

const P: &str = ".../.W./.../....B./.../.../... w 8 8";
const FLYING: &str = "W../.../..W/....../.../B.B/WB. w 0 0";

fn spelt(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(Move::to_string)).join(" ")
}

/// Each event but the notes, and the notes. `<P>` in `text` stands for a position.
fn told(text: &str, purpose: Purpose, show: fn(&Entry) -> String) -> (Vec<String>, Vec<String>) {
    let text = text.replace("<P>", P);
    let (mut found, mut notes) = (Vec::new(), Vec::new());
    for event in read(text.as_bytes(), Rules::STANDARD, purpose) {
        match event.unwrap() {
            (_, Event::Entry(entry)) => found.push(show(&entry)),
            (place, Event::Fault(why)) => found.push(format!("error: {place}: {why}")),
            (_, Event::Note(text)) => notes.push(text),
        }
    }
    (found, notes)
}

fn openings(text: &str) -> Vec<String> {
    told(text, Purpose::Openings, |entry| spelt(entry.game.moves())).0
}

fn ends(text: &str, purpose: Purpose) -> Vec<String> {
    told(text, purpose, |entry| entry.game.position().to_string()).0
}

fn sound(text: &str) -> (Vec<String>, Vec<String>) {
    told(text, Purpose::Suite, |entry| spelt(&entry.sound_moves))
}

#[test]
fn every_way_to_write_an_opening_reads_alike_in_any_encoding() {
    let lines = [
        "d6 f4",
        "1. D6 F4 # the main line",
        "1.d6 1...f4",
        "\"d6\",f4;;",
        "position startpos moves d6\tf4",
        "d6 f4\t0.52\tCross",
        "1. d6 f4 *",
        ".../.W./.../....B./.../.../...,w,8,8,0,2",
        "FEN .../.w./.../....../.../.../... B 8 9 moves f4",
        ".../.w./.../....../.../.../... b 8 9,moves,f4,draw",
        "w:wd6:bf4:2",
        "7,w:wd6:bf4:2,draw",
        "********/O*@*****/******** w p p 1 8 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes",
        ".../.W./.../....B./.../.../... w 8 8 0 2\tplacing\tdraw\td2 b4",
    ];
    for end in ["\n", "\r\n", "\r", "\n \n"] {
        let text = format!(
            "\u{feff}Päivän avaukset v2, 1/2/2026{end}{}",
            lines.join(end)
        );
        let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            let end = |_, entry: Entry| Ok(entry.game.position().to_string());
            let found = read_whole(
                Ok(bytes),
                "openings",
                Rules::STANDARD,
                Purpose::Openings,
                end,
            );
            assert_eq!(found.unwrap(), vec![format!("{P} 0 2"); lines.len()]);
        }
    }
}

#[test]
fn a_record_is_one_opening_and_a_list_is_many() {
    let one = &["d6 f4 d2 b4"][..];
    for (text, wanted) in [
        ("1. d6 f4\n2. d2 b4", one),
        ("1. d6 f4\n\n# then\n2. d2 b4 *", one),
        ("1. d6\n1... f4\n2. d2\n2... b4", one),
        ("1. d6 f4 2.\nd2 b4", one),
        ("1. d6 f4 2. d2\nb4 *", one),
        (
            "1. d6 {move #1,\nthe usual} f4 (1... b4) 2. d2! b4 1-0",
            one,
        ),
        ("d6 f4 d2 b4 *", one),
        ("```text\n7. 1. d6 2. f4 3. d2 4. b4\n```", one),
        ("1. d6 f4 ; g4\n2. d2 b4", one),
        ("1. 2. 2026\n1. 5 14\n2. 20 11", one),
        ("(2,1) (2,3) (2,5) (2,7)", one),
        ("id,moves\na1,d6 f4 d2 b4", one),
        (
            "Opening\tMoves\tScore\nc3 cross\t1. d6 f4 2. d2 b4\t0.5",
            one,
        ),
        (
            "[Event \"a\"]\n\n1. d6 f4\n2. d2 *\n\n[Event \"b\"]\n\n1. a1 *",
            &["d6 f4 d2", "a1"],
        ),
        (
            "a1 g7\n1. d6 f4\n2. d2 b4\n1. d7 d5\n2. a4\nc3 *",
            &["a1 g7", "d6 f4 d2 b4", "d7 d5 a4 c3"],
        ),
        (
            &format!("1. a1 *\n[FEN \"{P}\"]\n1. d2 *\ng7"),
            &["a1", "d2", "g7"],
        ),
        ("d6 f4\nd2 b4", &["d6 f4", "d2 b4"]),
        ("1. d6 f4\n1. d2 b4", &["d6 f4", "d2 b4"]),
        (
            "1. d6 f4 d2\n2. a1 g7 b4\n3. c3",
            &["d6 f4 d2", "a1 g7 b4", "c3"],
        ),
        (
            "1. d6 f4\n2. d2 b4\n3. d6 b4\n4. a1 g7",
            &["d6 f4", "d2 b4", "d6 b4", "a1 g7"],
        ),
        ("1. <P>\n2. <P> moves d2", &["", "d2"]),
    ] {
        assert_eq!(openings(text), wanted, "{text}");
    }
}

#[test]
fn every_format_of_records_gives_its_game() {
    let list = openings(include_str!("../../../../../fixtures/records/list.txt"));
    assert!(list.len() == 1 && list[0].ends_with("c4-c3xb2"), "{list:?}");
    for text in [
        include_str!("../../../../../fixtures/records/goldtoken.txt"),
        include_str!("../../../../../fixtures/records/old-sanmill.txt"),
        include_str!("../../../../../fixtures/records/playok.txt"),
        include_str!("../../../../../fixtures/records/sanmill.pgn"),
        include_str!("../../../../../fixtures/records/version-1.jsonl"),
    ] {
        assert_eq!(openings(text), list, "{text}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_next_is_read() {
    for (text, cause) in [
        ("\r\n\r\nd6 d6", "line 3: illegal move d6"),
        ("d6,,d2", "line 1: an empty cell"),
        ("d6 -- d2", "line 1: '--'"),
        ("d9 f4", "line 1: 'd9'"),
        ("dd6 f4", "line 1: 'dd6'"),
        ("d6,f4,dd2", "line 1: 'dd2'"),
        ("d6,f4,bb,d2", "line 1: 'bb'"),
        ("1. d6 f4 2. d2 3. d7 d5", "gap"),
        ("1. d6 f4 3. d2 b4\t0.5", "jump from 1 to 3"),
        ("1... d6", "begins at Black's move 1"),
        ("<P> moves 2... d2", "numbers disagree"),
        ("<P>,moves,d9", "line 1: 'd9'"),
        ("d6\nThe end", "line 2: 'The'"),
        (".../.../... w 9 9", "line 1: bad position"),
        ("<P> hmvc many;", "hmvc needs a whole number"),
        ("1. d6 f4\n\n2. d2 b4\n3. d6-d5 *", "line 4: "),
        (
            "[Rules \"lasker\"]\n1. d6 *",
            "the rules lasker, not standard",
        ),
        (&"d6 ".repeat(400_000), "longer than 1 MiB"),
    ] {
        let found = openings(&format!("{text}\nstartpos moves a1"));
        assert!(
            matches!(&found[..], [.., error, next] if error.contains(cause) && next == "a1"),
            "{found:?}"
        );
    }
}

#[test]
fn epd_operations_are_obeyed() {
    for purpose in [Purpose::Openings, Purpose::Positions, Purpose::Suite] {
        for text in [
            "<P> hmvc 3; fmvn 2;",
            "<P> 9 9 id \"a1; hmvc 7; #2\"; fmvn 2; bm d2; hmvc 3;",
            "<P>; c3 \"d6, f4\"; hmvc 3; fmvn 2 ;D1 22",
            "w:wd6:bf4:2 hmvc 3;",
        ] {
            assert_eq!(ends(text, purpose), [format!("{P} 3 2")], "{text}");
        }
    }
    let (others, _) = sound("<P> am a1, a4; id \"x\";");
    assert_eq!(others[0].split(' ').count(), 20);
    assert!(others[0].starts_with("a7 b2 "));
}

#[test]
fn the_sound_moves_are_found_in_any_layout() {
    for text in [
        "<P>\tplacing\tdraw\td2 b4",
        "<P> bm d2 b4; id \"a1\"; pv a1 g7;",
        "<P> am a1; bm d2, b4;",
        "id,position,best\na1,<P>,d2 b4",
        "id,position,best,note\n\"#1, a1\",<P>,d2,b4,not a1",
        "\"Best moves\";\"FEN\";\"Last move\"\n\"d2; b4\";\"<P>\";f4",
        "# id\tposition\tthe moves that keep the value\na1\t<P>\td2 b4",
        "id\tposition\tbest\tplayed\n\t<P>\td2 or b4\ta1",
        "name,position,moves\nc3,\"w:wd6:bf4:2\",\"['d2', 'b4']\"",
        "# position, value, moves\n<P>,d2 b4",
        "note,position,best\n\"see\n\na1 g7\",<P>,d2 b4",
        "position,best,note\n<P>,d2 b4,\"a \"\"trap\"\"\na1 g7\"",
        "2b,<P>,d2!,B4!?",
        "<P>\td2/b4\t1-0",
        "d6 f4\td2 b4",
    ] {
        assert_eq!(sound(text), (vec!["d2 b4".to_owned()], vec![]), "{text}");
    }
    for moves in [
        "d1-d2!,e5-d5",
        "d1d2 e5d5",
        "d1–d2 e5—d5",
        "d1->d2 | e5 - d5",
    ] {
        let text = format!(".B./.W./B.W/.WBW.B/BW./B../.W. w 0 0\t{moves}");
        assert_eq!(sound(&text).0, ["d1-d2 e5-d5"], "{moves}");
    }
    assert_eq!(sound("w:wd6,a1:bf4,g7:3,d2").0, ["d2"]);
    assert_eq!(sound("position\tbest\n<P>\t-").0, [""]);
}

#[test]
fn a_move_is_never_dropped_in_silence() {
    for moves in [
        "a7=d7", "a7-d9", "a7-d7-g7", "a7-d7?", "a7-d7 zz", "а7-d7", "с3", "a7-a1",
    ] {
        let (found, _) = sound(&format!("{FLYING}\te5-d5,{moves}"));
        assert!(
            found[0].starts_with("error: line 1: "),
            "{moves}: {found:?}"
        );
    }
    for text in ["position,best\n<P>,zz", "<P> bm d2; am d2;", "a1,<P>,d2"] {
        assert!(sound(text).0[0].starts_with("error: "), "{text}");
    }
    for text in ["<P>\td2\td8", "position,best,reply\n<P>,d2,b4"] {
        assert_eq!(sound(text).1.len(), 1, "{text}");
    }
}

#[test]
fn captures_that_end_a_turn_are_moves_of_their_own() {
    let mill = "WWW/BB./.../....../.../.../... w 6 7 0 3";
    for moves in ["xb6 xd6", "xb6,xd6", "XB6! ×d6"] {
        assert_eq!(sound(&format!("{mill} x1\t{moves}")).0, ["xb6 xd6"]);
    }
    let before = "WW./BB./.../....../.../.../... w 7 7";
    assert_eq!(
        sound(&format!("{before}\tg7 xb6 g7 xd6")).0,
        ["g7xb6 g7xd6"]
    );
}

#[test]
fn a_reading_that_is_in_doubt_gets_a_note() {
    for (text, count) in [
        ("1. d6\n2. f4\n3. d2", 1),
        ("1. d6 f4 2. d2\nb4", 2),
        ("1. d6 f4 ; b4", 1),
        ("1. d6 f4\n2. d6 b4", 2),
    ] {
        let (found, notes) = told(text, Purpose::Openings, |_| String::new());
        assert_eq!(found, vec![""; count], "{text}");
        assert!(notes.iter().any(|note| note.starts_with("took ")), "{text}");
    }
}

#[test]
fn a_title_that_looks_like_a_header_changes_nothing() {
    for title in [
        "Best, by Ann",
        "id;position",
        "position,moves",
        "# position, moves",
        "Openings w/ notes, W/B",
        "From https://www.web.org/wiki/b/w/www.b.html",
    ] {
        assert_eq!(
            openings(&format!("{title}\n<P>,moves,d2\nd6\tf4\ta1")),
            ["d2", "d6 f4 a1"]
        );
        assert_eq!(sound(&format!("{title}\n<P>\td2,b4\t0.5")).0, ["d2 b4"]);
    }
}

#[test]
fn a_column_of_moves_is_sound_only_under_a_known_name_or_none() {
    for name in [
        "mistakes",
        "blunders",
        "worst",
        "worst move",
        "second best",
        "engine_move",
    ] {
        let (found, _) = sound(&format!("position,phase,{name}\n<P>,placing,a1"));
        assert!(
            found[0].contains(&format!("the column '{name}'")),
            "{found:?}"
        );
        assert!(found[0].contains("bm, best") && found[0].contains("am, avoid"));
        assert_eq!(sound(&format!("position,{name},best\n<P>,a1,d2")).0, ["d2"]);
        assert_eq!(
            ends(&format!("position,{name}\n<P>,a1"), Purpose::Positions),
            [format!("{P} 0 1")]
        );
    }
    assert!(sound("Stellung;Fehler\n<P>;a1").0[0].contains("the column 'Fehler'"));
    assert!(sound("position,avoid\n<P>\t0.5\ta1").0[0].contains("does not fit the header"));
    assert_eq!(sound("position,phase,\n<P>,placing,d2").0, ["d2"]);
}

#[test]
fn a_step_that_closes_a_mill_stands_for_each_capture() {
    let before = "WW./BB./.../....../.../.../... w 7 7";
    assert_eq!(sound(&format!("{before} bm g7")).0, ["g7xb6 g7xd6"]);
    assert_eq!(sound(&format!("{before} bm g7d6 f6")).0, ["g7xd6 f6"]);
    assert!(!sound(&format!("{before} am g7")).0[0].contains("g7"));
    assert_eq!(openings("a7 b6 d7 d6 g7b6 b6"), ["a7 b6 d7 d6 g7xb6 b6"]);
}

#[test]
fn a_name_is_no_formula_to_a_spreadsheet() {
    let row = ["=HYPERLINK(A1)", "@a,+1", "Anna-Liisa"].map(|it| ("name", Cell::Text(it)));
    let mut text = Vec::new();
    RowFormat::Tabs.write(&row, &mut text).unwrap();
    assert_eq!(text, b"'=HYPERLINK(A1)\t'@a,'+1\tAnna-Liisa\n");
}
