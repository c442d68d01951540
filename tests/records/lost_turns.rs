//! A placeholder for a lost turn must not hand the later moves to the wrong side.

use crate::games::to_json;

#[test]
fn a_placeholder_is_an_error() {
    for text in [
        "d6 ... d2 b4",
        "d6 … d2",
        "d6 ??? d2 b4",
        "d6 -- d2 b4",
        "d6 ___ d2",
        "-- f4 d2",
        "... f4 d2",
        "d6,,d2,b4",
        "\"d6\",\"\",\"d2\"",
        "d6,-,d2",
        "d6,?,d2",
        "d6\tf4\t\tb4",
        "| d6 | | d2 |",
        "d6\n...\nd2",
        "d6\n???\nd2",
        "d6\n--\nd2",
        "d6 f4\nd2 --\nb4",
        "d6 f4\n? b4",
        "d6,f4\n,b4",
        "d6\tf4\nd2\t\na1\tg7",
        "d6,f4\r\nd2,\r\na1,g7",
        "d6 {good} -- d2",
        "1. d6 -- 2. d2 -- 3. b4",
        "1. d6 f4 2. ??? b4",
        "[Rules \"dooz\"]\nd6 -- d2",
    ] {
        let read = to_json(text);
        assert_eq!((read.code, read.moves().len()), (Some(1), 0), "{text}");
        assert!(read.stderr.contains("missing"), "{text}: {}", read.stderr);
    }
}

#[test]
fn punctuation_is_no_placeholder_and_a_doubt_gets_a_note() {
    for (text, is_doubtful) in [
        ("d6?? f4? d2 b4 ...", false),
        ("d6 ...f4 d2 ...b4", false),
        ("d6,f4,,\nd2,b4,,", false),
        ("d6 {--} f4 (g4 ...) d2 b4", false),
        ("| d6 | f4 |\n|----|----|\n| d2 | b4 |", false),
        ("1. d6 -- f4\n2. d2 ... b4", false),
        ("1. d6 ...\n1... f4\n2. d2 b4", false),
        ("d6\t\tf4\nd2\t\tb4", true),
        ("d6 ? f4 d2 b4", true),
        ("d6\nf4 d2\nb4", true),
    ] {
        let read = to_json(text);
        assert_eq!(read.moves(), ["d6 f4 d2 b4"], "{text}: {}", read.stderr);
        assert_eq!(read.stderr.contains("lost"), is_doubtful, "{text}");
    }
}
