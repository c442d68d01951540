//! Files of test positions, each perhaps with the moves that keep its value.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::notation::read_position;
use crate::protocol::LineReader;
use crate::rules::{Game, Move, Rules, parse_move_words};

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct SuiteError(String);

pub(crate) struct Case {
    pub(crate) line: usize,
    pub(crate) game: Game,
    /// Empty if the file does not say.
    pub(crate) sound_moves: Vec<Move>,
}

#[derive(Default)]
pub(crate) struct Suite {
    pub(crate) cases: Vec<Case>,
    /// The numbers of the lines above the first position that were taken for titles.
    pub(crate) titles: Vec<usize>,
}

/// Reads a position from each line. Columns are parted by tabs, commas or semicolons, and those
/// that hold moves list the sound ones. `#` begins a comment.
pub(crate) fn read(path: &Path, rules: &Rules) -> Result<Suite, SuiteError> {
    let refuse = |cause: &dyn std::fmt::Display| SuiteError(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| refuse(&error))?;
    DecodeReaderBytes::new(file)
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| refuse(&error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(refuse(&"it is larger than 64 MiB"));
    }
    if !bytes.contains(&b'\n') {
        bytes
            .iter_mut()
            .filter(|byte| **byte == b'\r')
            .for_each(|byte| *byte = b'\n');
    }
    let mut suite = Suite::default();
    for (number, line) in (1..).zip(LineReader(BufReader::new(&bytes[..]))) {
        let text = line.text.split('#').next().unwrap_or_default();
        let columns = text
            .split(['\t', ',', ';'])
            .map(|column| column.trim().trim_matches('"'));
        let mut columns: Vec<_> = columns.filter(|column| !column.is_empty()).collect();
        match columns
            .iter()
            .position(|column| looks_like_a_position(column))
        {
            None if columns.is_empty() => {}
            None if suite.cases.is_empty() => suite.titles.push(number),
            found => {
                columns.swap(0, found.unwrap_or(0));
                let case = read_case(number, &columns, rules);
                suite
                    .cases
                    .push(case.map_err(|cause| refuse(&format!("line {number}: {cause}")))?);
            }
        }
    }
    if suite.cases.is_empty() {
        return Err(refuse(&"it holds no position"));
    }
    Ok(suite)
}

fn looks_like_a_position(column: &str) -> bool {
    let board = column.split(' ').next().unwrap_or_default();
    board.matches('/').count() >= 2
        && board
            .chars()
            .filter(|letter| "WBwb.O@*".contains(*letter))
            .count()
            >= 12
}

fn read_case(
    line: usize,
    columns: &[&str],
    rules: &Rules,
) -> Result<Case, Box<dyn std::error::Error>> {
    let game = Game::from_position(read_position(columns[0], rules)?, *rules)?;
    if let Some(outcome) = game.outcome() {
        return Err(format!("the game is over ({outcome})").into());
    }
    let mut sound_moves = Vec::new();
    for column in &columns[1..] {
        // Other columns hold words and numbers, such as the phase and the value.
        if column
            .split_whitespace()
            .any(|word| word.parse::<Move>().is_ok())
        {
            sound_moves.extend(parse_move_words(column.split_whitespace())?);
        }
    }
    for &turn in &sound_moves {
        game.clone().play(turn)?;
    }
    Ok(Case {
        line,
        game,
        sound_moves,
    })
}
