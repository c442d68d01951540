//! The words of a line: boards, move numbers, moves, and the game that they make.

use std::collections::BTreeMap;

use itertools::Itertools;
use mylly_rules::notation::moves::{
    lettered_move, meant_in, number, numbered_move, paired_move, plain, sign,
};
use mylly_rules::notation::{is_board, marked_length, read_position};
use mylly_rules::util::text::quoted;
use mylly_rules::{Color, Game, Move, Point, Position, Rules};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt};
use nom::sequence::terminated;

use crate::records::lexer;
use crate::records::lexer::MoveNumber;

pub(super) fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_gap(letter: char) -> bool {
    plain(letter) == ' ' || letter.is_whitespace() || ",;\"\u{1a}".contains(letter)
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub(super) fn first_word(text: &str) -> &str {
    words(text).next().unwrap_or_default()
}

/// Whether `line` has a part of a game in it, and so is no title or header.
pub(super) fn is_data(line: &str) -> bool {
    words(line).any(|word| is_like_a_move(word) || is_board(word) || is_one_of(word, &["startpos"]))
        || has_numbered_points(line)
}

/// Whether `line` is a game in PlayOK's numbers. With no `1.` before them it takes four to tell.
pub(super) fn has_numbered_points(line: &str) -> bool {
    let is_point = |word: &&str| matches!(numbered_move(word), Ok(("", _)));
    let points = words(after_keywords(line)).take(4);
    match line.starts_with("1.") {
        true => points.take(2).all(|it| is_point(&it)),
        false => points.filter(is_point).count() == 4,
    }
}

/// Whether `word` may stand before a game, as in the protocol's `position fen`.
pub(super) fn is_keyword(word: &str) -> bool {
    is_one_of(word, &["position", "fen", "pos", "startpos", "moves"])
}

pub(super) fn ends_with_result(text: &str) -> bool {
    let last = words(text).next_back().unwrap_or_default();
    matches!(lexer::result(last), Ok(("", _)))
}

/// The text after the move number that `text` begins with, and that number. Here `12)` is one too,
/// and the score `0.52` is none.
pub(super) fn move_number(text: &str) -> Option<(&str, MoveNumber)> {
    let bracketed = terminated(number, sign(')')).map(|it| MoveNumber::new(it, false));
    let dotted = terminated(lexer::move_number, opt(sign(')')));
    terminated(alt((dotted, bracketed)), not(number))
        .parse(text)
        .ok()
}

/// `text` from its first word that is no keyword and no move number.
pub(super) fn after_keywords(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_gap);
        match (move_number(text), first_word(text)) {
            (Some((rest, _)), _) => text = rest,
            (None, word) if is_keyword(word) => text = &text[word.len()..],
            _ => return text,
        }
    }
}

pub(super) fn begins_with_board(text: &str) -> bool {
    let text = after_keywords(text);
    is_board(first_word(text)) || marked_length(text).is_some()
}

/// Whether `word` is meant for a move, even a mistyped one. `v2` is a version.
pub(super) fn is_like_a_move(word: &str) -> bool {
    let word = move_number(word).map_or(word, |(rest, _)| rest);
    let has_shape = match word.as_bytes() {
        [b'v' | b'V', ..] => false,
        [file, b'0'..=b'9'] | [file, b'0'..=b'9', b'-' | b'x' | b'X', ..] => {
            file.is_ascii_alphabetic()
        }
        _ => false,
    };
    has_shape || one_move(word).is_some()
}

/// Whether `word` can only be a spoilt move: two points as in `d1=d2`, or a look-alike letter.
pub(super) fn is_spoilt_move(word: &str) -> bool {
    let letters = word.chars().map(plain);
    let letters = letters.filter(|it| it.is_alphanumeric() && *it != 'x');
    match Vec::from_iter(letters.take(4))[..] {
        [file, '1'..='7'] => "асеԁАВСЕ".contains(file) || one_move(word).is_some(),
        [file, rank @ '0'..='9', to_file, to_rank @ '0'..='9']
            if file.is_alphabetic() && to_file.is_alphabetic() =>
        {
            Point::at(file, rank).is_some() || Point::at(to_file, to_rank).is_some()
        }
        _ => false,
    }
}

/// The move that `text` begins with, and the text after it. Here `2b` is an id, not a point.
fn one_move(text: &str) -> Option<(&str, Move)> {
    let read = lettered_move(text).or_else(|_| paired_move(text));
    read.ok().filter(|_| !text.starts_with(char::is_numeric))
}

/// What a list of moves is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListKind {
    /// Moves played one after another.
    Played,
    /// Choices in one position, which may be written as `d6/d2`, `d6 or d2` or `['d6', 'd2']`.
    Good,
    Bad,
}

/// Each move with its text. A capture joins the move before it, if that `is_open`.
/// The last number before each move goes into `numbers`, under the index of that move.
pub(super) fn read_moves<'a>(
    mut text: &'a str,
    list: ListKind,
    is_open: impl Fn(Move) -> bool,
    numbers: &mut BTreeMap<usize, MoveNumber>,
) -> Result<Vec<(Move, &'a str)>, String> {
    let parts_choices = |letter| list != ListKind::Played && "/|[]()'“”".contains(letter);
    let is_gap = |letter| is_gap(letter) || parts_choices(letter);
    let mut moves: Vec<(Move, &str)> = Vec::new();
    while let Some(letter) = text.chars().next() {
        let Some((rest, turn)) = one_move(text) else {
            let word = first_word(text);
            let is_filler = match list {
                ListKind::Played => moves.is_empty() && is_keyword(word),
                _ => is_one_of(word, &["or", "and"]),
            };
            numbers.extend(move_number(text).map(|it| (moves.len(), it.1)));
            text = match move_number(text) {
                _ if is_gap(letter) => &text[letter.len_utf8()..],
                Some((rest, _)) => rest,
                None if is_filler => &text[word.len()..],
                None => return Err(not_a_move(word)),
            };
            continue;
        };
        let after = rest.trim_start_matches(['!', '?', '+', '.']);
        if !after.is_empty() && !after.starts_with(is_gap) {
            return Err(not_a_move(first_word(text)));
        } else if list == ListKind::Good && rest.starts_with('?') {
            let word = quoted(first_word(text));
            return Err(format!(
                "{word} is marked as a mistake; list such moves under `avoid` or `am`"
            ));
        }
        let joined = match moves.pop_if(|last| turn.target().is_none() && is_open(last.0)) {
            Some((last, _)) => last.joined(turn),
            None => Some(turn),
        };
        let turn = joined.ok_or("no turn takes more than seven men")?;
        moves.push((turn, &text[..text.len() - rest.len()]));
        text = after;
    }
    Ok(moves)
}

fn not_a_move(word: &str) -> String {
    match word.parse::<Move>() {
        Err(error) => error.to_string(),
        Ok(_) => format!("the move {} is not written whole", quoted(word)),
    }
}

/// Splits a game's text into its position, if it has one, and its moves.
fn split_game(whole: &str) -> (Option<&str>, &str) {
    let text = after_keywords(whole);
    let has_board = first_word(text).contains(['/', ':']) || begins_with_board(text);
    if !has_board || one_move(text).is_some() {
        return (None, whole);
    }
    let mut end = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if word.trim().eq_ignore_ascii_case("moves") {
            return (Some(&text[..end]), &text[end + word.len()..]);
        }
        end += word.len();
    }
    (Some(text), "")
}

/// The quiet plies and the move number, where a line gives them apart from its position.
pub(super) type Counters = (Option<u32>, Option<u32>);

/// Reads `POSITION`, `POSITION moves ...`, `startpos`, or moves from the start.
pub(super) fn read_game(text: &str, counters: Counters, rules: &Rules) -> Result<Game, String> {
    let text = text.replace(['"', '\u{1a}', '\u{feff}'], " ");
    let (position, moves) = split_game(&text);
    let start = match position {
        Some(position) => read_position(position.trim(), rules).map_err(|why| why.to_string())?,
        None => Position::start(rules),
    };
    let start = start.with_counters(
        counters.0.unwrap_or(start.quiet_plies()),
        counters.1.unwrap_or(start.move_number()),
    );
    let mut game =
        Game::from_position(start, *rules).map_err(|why| format!("bad position: {why}"))?;
    let (mut written, mut numbers) = (BTreeMap::new(), BTreeMap::new());
    let words = read_moves(moves, ListKind::Played, |_| false, &mut written)?;
    // Sanmill joins the removals of a turn with no step to the word before them.
    let mut index = 0;
    for run in words.chunk_by(|_, next| next.0.target().is_none()) {
        let (mut parts, mut labels) = (Vec::new(), BTreeMap::new());
        for &(word, text) in run {
            labels.extend(written.get(&index).map(|it| (parts.len(), it)));
            parts.extend(meant_in(game.position(), text, word).parts());
            index += 1;
        }
        let mut rest = &parts[..];
        while let Some((turn, after)) = game.position().take_turn(rest, rules) {
            let number = labels.get(&(parts.len() - rest.len()));
            numbers.extend(number.map(|&it| (game.moves().len(), it)));
            game.play(turn).map_err(|why| why.to_string())?;
            rest = after;
        }
    }
    // Numbers may begin anywhere. They count moves, pairs of turns, or else every single turn.
    let counts = |count: &dyn Fn(usize) -> i64| {
        let mut starts = numbers.iter().map(|(&at, it)| it.number as i64 - count(at));
        starts.all_equal()
    };
    let is_whites = |at: usize| game.positions()[at].side_to_move() == Color::White;
    let agree = counts(&|at| game.positions()[at].move_number().into())
        || counts(&|at| at as i64 / 2)
        || counts(&|at| at as i64) && numbers.len() == game.moves().len();
    if !agree
        || numbers
            .iter()
            .any(|(&at, it)| it.is_blacks && is_whites(at))
    {
        return Err("the move numbers disagree with the turns".into());
    }
    Ok(game)
}
