//! Reads one line's cells as a game, and as the moves that keep its value.

use mylly_rules::notation::is_field;
use mylly_rules::notation::moves::meant_in;
use mylly_rules::util::text::quoted;
use mylly_rules::{Game, Move, Rules};

use super::cells::{DELIMITERS, InputCell, Role, split, without_comment, without_header};
use super::header::Header;
use super::words::{
    Counters, ListKind, begins_with_board, first_word, is_keyword, is_like_a_move, is_one_of,
    is_spoilt_move, move_number, read_game, read_moves, words,
};

/// What a command wants of each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The game. Its words may be spread over the columns, and further columns are ignored.
    Openings,
    /// The game, which ends with its column. Further columns are ignored.
    Positions,
    /// The game, and the moves that the other columns list as sound.
    Suite,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// It may be over, or in the middle of a turn.
    pub game: Game,
    /// Legal moves. Empty if the line does not say, or if the purpose is not [`Purpose::Suite`].
    pub sound_moves: Vec<Move>,
}

/// Reads rows, with all that the command and the lines above have settled.
pub(super) struct RowReader {
    pub(super) purpose: Purpose,
    pub(super) rules: Rules,
    pub(super) header: Option<Header>,
}

impl RowReader {
    /// A remark can look like a header, so one behind a `#` never replaces a plain one.
    pub(super) fn header_in(&self, line: &str, is_above_rows: bool) -> Option<Header> {
        let Some(comment) = line.strip_prefix('#') else {
            let may_be_foreign = is_above_rows
                && self.purpose == Purpose::Suite
                && (self.header.as_ref()).is_none_or(|it| it.is_comment || it.may_be_title);
            return Header::read(without_comment(line), false, may_be_foreign);
        };
        let is_likely = match &self.header {
            Some(old) => old.is_comment && comment.contains('\t'),
            None => self.purpose != Purpose::Openings || comment.contains('\t'),
        };
        Header::read(comment, true, false).filter(|_| is_likely)
    }

    pub(super) fn read(&self, mut line: &str, notes: &mut Vec<String>) -> Result<Entry, String> {
        if let Some((game, rest)) = line.split_once(" ;")
            && self.purpose == Purpose::Openings
            && move_number(game).is_some()
            && is_like_a_move(first_word(rest))
            && move_number(first_word(rest)).is_none()
            && !rest.contains(';')
        {
            notes.push("took what follows ';' as a comment, as in PGN".into());
            line = game;
        }
        let named = self.header.as_ref().and_then(|header| header.cells(line));
        let is_named = named.is_some();
        if !is_named && self.purpose == Purpose::Openings && has_empty_turn(line) {
            return Err("an empty cell stands where a turn is missing".into());
        }
        let cells = named.unwrap_or_else(|| without_header(line));
        let has_header = self.header.as_ref().is_some_and(|it| !it.is_comment);
        if self.purpose == Purpose::Suite && has_header && !is_named && cells.len() > 1 {
            notes.push("the columns do not fit the header, and go by what they hold".into());
        }
        let quiet_plies = counter(&cells, Role::QuietPlies, "hmvc")?;
        let counters = (quiet_plies, counter(&cells, Role::MoveNumber, "fmvn")?);
        let mut sound_moves = Vec::new();
        if let Some(game) = self.whole_line(&cells, counters, is_named) {
            return Ok(Entry { game, sound_moves });
        }
        let start = cells.iter().position(|cell| cell.role == Role::Position);
        let start = start.or_else(|| cells.iter().position(|cell| cell.role.is_open()));
        let start = start.ok_or("the position is missing")?;
        let end = start + self.length_of_game(&cells[start..], is_named);
        let game = read_game(&join(&cells[start..end]), counters, &self.rules);
        let game = game.map_err(|why| match words(line).any(is_like_a_move) {
            false if self.purpose != Purpose::Openings && !why.starts_with("bad ") => {
                format!("bad position: {why}")
            }
            _ => why,
        })?;
        if self.purpose == Purpose::Suite {
            let around = [&cells[..start], &cells[end..]];
            sound_moves = read_sound_moves(&game, around, self.header.as_ref(), is_named, notes)?;
        }
        Ok(Entry { game, sound_moves })
    }

    /// An opening may have each of its words in a cell, as in `BOARD,w,8,8,0,2,moves,d2`.
    fn whole_line(&self, cells: &[InputCell], counters: Counters, is_named: bool) -> Option<Game> {
        let is_part = |cell: &&InputCell| {
            matches!(cell.role, Role::Position | Role::Moves) || cell.role.is_open()
        };
        let has_named_board = is_named && cells.iter().any(|it| begins_with_board(it.text));
        let parts = Vec::from_iter(cells.iter().filter(is_part).copied());
        if self.purpose != Purpose::Openings || has_named_board || parts.is_empty() {
            return None;
        }
        let game = read_game(&join(&parts), counters, &self.rules).ok()?;
        game.outcome().is_none().then_some(game)
    }

    /// How many of `cells` hold the game that the first one begins.
    fn length_of_game(&self, cells: &[InputCell], is_named: bool) -> usize {
        let (first, mut length) = (cells[0].text, 1);
        let next = |length: usize| {
            let cell = cells.get(length);
            cell.filter(|it| matches!(it.role, Role::Moves | Role::Spare) || it.role.is_open())
        };
        let (has_board, is_one_word) = (begins_with_board(first), !first.contains(' '));
        if has_board && is_one_word && first.contains('/') {
            while next(length).is_some_and(|cell| is_field(cell.text)) {
                length += 1;
            }
        }
        let is_moves = |word| is_one_of(word, &["moves"]);
        let is_list = !has_board || words(first).any(is_moves);
        // In a suite the next cell holds the answers, unless each move has a cell of its own.
        let goes_on = match self.purpose {
            Purpose::Openings => {
                is_list || next(length).is_some_and(|it| is_moves(first_word(it.text)))
            }
            _ => !is_named && is_list && is_one_word && !is_one_of(first, &["startpos"]),
        };
        // A mistyped move such as `dd2` must be an error, not the start of the ignored columns.
        let is_more = |cell: &InputCell| {
            let word = first_word(cell.text);
            let is_typo = match word.as_bytes() {
                [b'a'..=b'g', b'a'..=b'g'] => true,
                [.., b'0'..=b'9'] => word.len() <= 4 && word.starts_with(char::is_alphabetic),
                _ => false,
            };
            let is_played = cell.role != Role::Spare && (cell.role != Role::Moves || !has_board);
            let is_part = is_like_a_move(word) || is_keyword(word) || move_number(word).is_some();
            is_played && (is_typo || is_part)
        };
        while goes_on && next(length).is_some_and(is_more) {
            length += 1;
        }
        length
    }
}

/// Whether the line has a move in each cell, with one left out as in `d6,,d2`.
fn has_empty_turn(line: &str) -> bool {
    let cells = split(line, &DELIMITERS).into_iter();
    let cells = Vec::from_iter(cells.map(|text| InputCell::new(Role::Unknown, text).text));
    let is_move = |text: &str| text.parse::<Move>().is_ok();
    let moves = Vec::from_iter(cells.iter().take_while(|it| it.is_empty() || is_move(it)));
    // A tab after a comma only lines up the columns.
    let is_one_kind = DELIMITERS.iter().filter(|&&it| line.contains(it)).count() == 1;
    let mut after_first = moves.windows(2).skip_while(|pair| pair[0].is_empty());
    is_one_kind && after_first.any(|pair| pair[0].is_empty() && !pair[1].is_empty())
}

fn join(cells: &[InputCell]) -> String {
    Vec::from_iter(cells.iter().map(|cell| cell.text)).join(" ")
}

fn counter(cells: &[InputCell], role: Role, name: &str) -> Result<Option<u32>, String> {
    let text = cells.iter().find(|it| it.role == role).map(|it| it.text);
    let fault = |text| format!("{name} needs a whole number, not {}", quoted(text));
    let count = text.map(|text| text.parse().map_err(|_| fault(text)));
    count.transpose()
}

/// The sound moves that the cells list. If they list only moves to avoid, all others are sound.
fn read_sound_moves(
    game: &Game,
    before_and_after: [&[InputCell]; 2],
    header: Option<&Header>,
    fits_header: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Move>, String> {
    // If the side to move owes only removals, they are joined until they end the turn.
    let is_open = |begun: Move| {
        let after = || game.position().after_part(begun, game.rules());
        begun.target().is_some() || matches!(after(), Ok((_, true)))
    };
    let may_be_unsound = !fits_header && header.is_some_and(Header::may_list_unsound_moves);
    let (mut best, mut avoid, mut sides) = (Vec::new(), Vec::new(), [false; 2]);
    for (side, cells) in before_and_after.into_iter().enumerate() {
        let mut list = ListKind::Good;
        for &InputCell { role, text } in cells {
            // What follows a list with no name of its own goes on with it, as in `am d6, d2`.
            list = match role {
                Role::Avoid => ListKind::Bad,
                Role::Unknown => list,
                _ => ListKind::Good,
            };
            let read = read_moves(text, list, is_open, &mut Default::default());
            let has_moves = read.as_ref().is_ok_and(|moves| !moves.is_empty());
            let is_list = match role {
                Role::Best | Role::Avoid | Role::Moves => {
                    let is_count = role == Role::Moves && text.parse::<u64>().is_ok();
                    !is_count && !is_one_of(text, &["-", "–", "—", "none", "n/a"])
                }
                Role::Unknown | Role::Unrecognised(_) => has_moves || is_spoilt_list(text),
                _ => false,
            };
            if is_list {
                if let (Role::Unrecognised(at), Some(header)) = (role, header) {
                    return Err(header.refusal(at));
                } else if role == Role::Unknown && may_be_unsound {
                    let why = "the row does not fit the header, so its moves may not be sound ones";
                    return Err(why.into());
                }
                let read = read?
                    .into_iter()
                    .flat_map(|(turn, text)| choices(game, text, turn));
                sides[side] |= role == Role::Unknown;
                match list {
                    ListKind::Bad => avoid.extend(read),
                    _ => best.extend(read),
                }
            } else if role == Role::Spare && has_moves {
                let why = "since the header names another as the sound ones";
                notes.push(format!("ignored a column of moves, {why}"));
            } else if role.is_open() && side == 1 && words(text).any(is_like_a_move) {
                let text = quoted(text);
                notes.push(format!("ignored {text}, which is not a list of moves"));
            }
        }
    }
    if sides == [true; 2] {
        return Err("moves stand on both sides of the position; add a header such as id,position,best to say which are sound".into());
    }
    for &turn in best.iter().chain(&avoid) {
        game.clone().play(turn).map_err(|why| why.to_string())?;
    }
    let is_avoided = |turn: &Move| avoid.iter().any(|other| turn.same_turn(*other));
    if let Some(turn) = best.iter().find(|turn| is_avoided(turn)) {
        let why = format!("{turn} is listed both as sound and as a move to avoid");
        return Err(why);
    } else if best.is_empty() && !avoid.is_empty() {
        best = game.legal_moves();
        best.retain(|turn| !is_avoided(turn));
        if best.is_empty() {
            return Err("every move is listed as one to avoid".into());
        }
    }
    Ok(best)
}

/// The moves that a word of a list stands for. A step that closes a mill, written with no capture,
/// stands for itself with each capture.
fn choices(game: &Game, written: &str, turn: Move) -> Vec<Move> {
    let turn = meant_in(game.position(), written, turn);
    let mut whole = game.legal_moves();
    whole.retain(|it| it.step() == turn);
    if whole.is_empty() { vec![turn] } else { whole }
}

/// Whether a cell that cannot be read as moves was meant to be. Others hold phases, values and ids.
fn is_spoilt_list(text: &str) -> bool {
    let is_exact = |word: &str| word.parse::<Move>().is_ok();
    text.split_whitespace().any(is_exact) || is_spoilt_move(first_word(text))
}
