//! Reads a file with a position or a list of moves on each line.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::arena::ArenaError;
use crate::protocol::{Command, Dialect};
use crate::rules::{Game, Position, Rules, quoted};

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_LINE_BYTES: usize = 16 << 10;
const MAX_OPENINGS: usize = 1_000_000;
/// Lines above the first opening that may be a title.
const MAX_TITLE_LINES: usize = 10;

/// Gives each opening to `keep`, which may refuse it.
pub(super) fn read<T>(
    path: &Path,
    rules: Rules,
    mut keep: impl FnMut(&Game) -> Result<T, String>,
) -> Result<Vec<T>, ArenaError> {
    let refused = |why: &str| ArenaError::Refused(format!("{} {why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(ArenaError::file("read", path))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(refused("is larger than 64 MiB"));
    }
    let text = decode(&bytes).replace("\r\n", "\n").replace('\u{feff}', "");
    let (mut openings, mut titles) = (Vec::new(), 0);
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let at_line = |cause| ArenaError::Line {
            path: path.to_owned(),
            line: number,
            cause,
        };
        if line.len() > MAX_LINE_BYTES {
            return Err(at_line("the line is longer than 16 KiB".to_owned()));
        }
        let words = words(line);
        if words.is_empty() {
            continue;
        } else if openings.len() == MAX_OPENINGS {
            return Err(refused("has more than 1,000,000 openings"));
        } else if openings.is_empty() && titles < MAX_TITLE_LINES && is_title(&words) {
            titles += 1;
            let (path, line) = (path.display(), quoted(line.trim()));
            log::warn!("{path}, line {number}: skipped {line} as a title");
            continue;
        }
        let opening = read_opening(&words, rules).and_then(|game| keep(&game));
        openings.push(opening.map_err(at_line)?);
    }
    if openings.is_empty() {
        return Err(refused("has no openings"));
    }
    Ok(openings)
}

/// UTF-16 or UTF-8. Other bytes can only matter in a comment or a title.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unless_marked = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    unless_marked.decode(bytes).0
}

/// Without the comment, move numbers, and what editors and spreadsheets add.
fn words(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    // A comma parts the points of a GBGP position.
    let is_gbgp = line.matches(':').count() >= 3;
    let is_gap = |letter: char| {
        letter.is_whitespace() || ";\"\u{1a}".contains(letter) || letter == ',' && !is_gbgp
    };
    let words = line.split(is_gap).map(without_move_number);
    words.filter(|word| !word.is_empty()).collect()
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.len() < word.len() && rest.starts_with('.') {
        rest.trim_start_matches('.')
    } else {
        word
    }
}

fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 2 && word.contains(['.', '*', 'W', 'O'])
        || word.matches(':').count() == 3
}

fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// A mistyped opening must not pass for one, so no word of it may look like a move or a board.
fn is_title(words: &[&str]) -> bool {
    !words.iter().any(|word| {
        let like_a_move = matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', rest @ ..]
            if matches!(rest, [] | [b'-' | b'x' | b'X', ..]));
        like_a_move && !word.starts_with(['v', 'V']) || is_board(word) || is_one_of(word, &["startpos"])
    })
}

fn read_opening(mut words: &[&str], rules: Rules) -> Result<Game, String> {
    while let [first, rest @ ..] = words
        && is_one_of(first, &["position", "fen", "pos", "startpos", "moves"])
    {
        words = rest;
    }
    let setup = match words.first() {
        Some(first) if first.contains(['/', ':']) => "fen",
        _ => "startpos moves",
    };
    // This dialect reads every kind of position text.
    let command =
        Dialect::Gbgp.parse_command(&format!("position {setup} {}", words.join(" ")), &rules);
    let Command::Position { start, moves } = command.map_err(|refusal| refusal.cause)? else {
        unreachable!("the line begins with position");
    };
    let game = Game::from_position(start.unwrap_or(Position::start(&rules)), rules);
    let mut game = game.map_err(|why| format!("bad position: {why}"))?;
    if game.position().pending_captures() > 0 {
        return Err("the position is in the middle of a turn".to_owned());
    }
    for turn in moves {
        game.play(turn).map_err(|why| why.to_string())?;
    }
    match game.outcome() {
        Some(outcome) => Err(format!("the game is already over ({outcome})")),
        None => Ok(game),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::Opening;
    use super::*;
    use crate::rules::testing::{random_game, seeded};

    const AFTER_D6_F4: &str = ".../.W./.../....B./.../.../... w 8 8 0 2";

    fn ends(bytes: &[u8]) -> Result<Vec<String>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let end = |game: &Game| Ok(game.position().to_string());
        read(file.path(), Rules::STANDARD, end).map_err(|error| error.to_string())
    }

    #[test]
    fn every_way_to_write_an_opening_reads_alike() {
        let lines = [
            "d6 f4",
            "1. D6 F4 # the main line",
            "1.d6 1...f4",
            "\"d6\",f4;;",
            "position startpos moves d6\tf4",
            AFTER_D6_F4,
            "FEN .../.w./.../....../.../.../... B 8 9 moves f4",
            "w:wd6:bf4:2",
            "********/O*@*****/******** w p p 1 8 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes",
        ];
        for end in ["\n", "\r\n", "\r", "\n \n"] {
            let text = format!(
                "\u{feff}Päivän avaukset v2, 1/2/2026{end}{}",
                lines.join(end)
            );
            let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big, &little[2..]] {
                assert_eq!(ends(bytes).unwrap(), [AFTER_D6_F4; 9]);
            }
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, cause) in [
            ("d6\r\n\r\nd6 d6", "line 3: illegal move d6"),
            ("d9 f4\nd6", "line 1: 'd9'"),
            ("dd6 f4\nd6", "line 1: 'dd6'"),
            ("d6\nThe end", "line 2: 'The'"),
            (".../.../... w 9 9", "line 1: bad position"),
            ("WBW/.B./.../B....B/.../.../WBW w 0 0", "already over"),
            (
                "WWW/.B./.../....B./.../.../... w 6 7 0 3 x1",
                "middle of a turn",
            ),
            ("# nothing\n", "has no openings"),
            (&"d6 ".repeat(6000), "longer than 16 KiB"),
        ] {
            let error = ends(text.as_bytes()).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn an_opening_survives_its_own_text(seed: u64, preset in 0..6usize, plies in 0..60usize) {
            let rules = Rules::PRESETS[preset].1;
            let states = random_game(rules, seed);
            let opening = Opening::of(&states[plies % (states.len() - 1)]);
            let read = read_opening(&words(&opening.text(&rules)), rules);
            prop_assert_eq!(Opening::of(&read.unwrap()), opening);
        }

        #[test]
        fn any_text_is_read_or_refused_by_name(text in "([a-gx1-7 ,:/.WB#\n-]|fen |moves |\\PC){0,40}") {
            if let Err(error) = ends(text.as_bytes()) {
                prop_assert!(error.contains(", line ") || error.contains("no openings"));
            }
        }
    }
}
