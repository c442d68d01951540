//! The line that names the columns.

use itertools::Itertools;
use mylly_rules::Rules;
use mylly_rules::notation::is_board;
use mylly_rules::util::text::quoted;

use super::cells::{DELIMITERS, InputCell, Role, split, without_header};
use super::words::{begins_with_board, first_word, is_data, is_one_of, words};
use crate::records::rules_stated_as;

pub(super) struct Header {
    delimiter: char,
    roles: Vec<Role>,
    names: Vec<String>,
    /// Whether it stood behind a `#`, and so may be no more than a remark.
    pub(super) is_comment: bool,
    /// Whether it has no sure name, and so is a title unless the rows fit it.
    pub(super) may_be_title: bool,
}

const POSITION_NAMES: [&str; 6] = ["position", "fen", "pos", "epd", "board", "opening"];

/// Words in a column's name, and what they make of it. The first row that applies counts.
#[rustfmt::skip]
const NAMES: [(Role, &str); 6] = [
    (Role::Ignored, "id name no nr number label title tag source game"),
    (Role::Ignored, "comment note notes played last previous pv score value depth plies count"),
    (Role::Avoid, "am avoid bad wrong losing blunder mistake"),
    (Role::Best, "bm best bestmove bestmoves sound good correct"),
    (Role::Best, "solution solutions answer alt alternative alternatives"),
    (Role::Moves, "move moves"),
];

/// Words that may stand beside those above in the name of a column of sound moves.
const SMALL_WORDS: &str = "the that it value all list keep keeps win wins winning";

fn names_of(roles: &[Role]) -> impl Iterator<Item = &str> {
    let rows = NAMES.iter().filter(|it| roles.contains(&it.0));
    rows.flat_map(|it| it.1.split(' '))
}

/// Whether no word of `name` could turn its meaning, as in `second best` or `not bad`.
fn is_plain_name(name: &str, role: Role) -> bool {
    let known = match role {
        Role::Avoid => Vec::from_iter(names_of(&[Role::Avoid, Role::Moves]).chain(["the", "to"])),
        _ => Vec::from_iter(names_of(&[Role::Best, Role::Moves]).chain(SMALL_WORDS.split(' '))),
    };
    let mut words = name.split(|it: char| !it.is_alphabetic());
    words.all(|word| word.len() < 2 || is_one_of(word, &known))
}

fn role_named(name: &str) -> Role {
    let name = name.to_lowercase();
    let parts = || name.split(|it: char| !it.is_alphabetic());
    let has = |names: &str| parts().any(|part| names.split(' ').any(|it| it == part));
    match (name.as_str(), NAMES.iter().find(|(_, names)| has(names))) {
        ("hmvc", _) => Role::QuietPlies,
        ("fmvn", _) => Role::MoveNumber,
        ("rules" | "ruleset" | "rule set", _) => Role::Rules,
        _ if has("move moves") && has("keep keeps win wins winning") => Role::Best,
        (_, Some(&(role, _))) => role,
        _ if POSITION_NAMES.into_iter().any(has) => Role::Position,
        _ => Role::Unknown,
    }
}

impl Header {
    /// A header has two cells or more, of which one is a name such as `position` or `id`. Where it
    /// `may_be_foreign`, any names are one too, as in `Stellung;Mein Fehler`, unless they read as prose.
    pub(super) fn read(line: &str, is_comment: bool, may_be_foreign: bool) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&it| line.contains(it))?;
        if is_data(line) {
            return None;
        }
        let names = split(line, &[delimiter]).into_iter();
        let names = Vec::from_iter(names.map(|name| InputCell::new(Role::Unknown, name).text));
        let is_sure = |name: &&str| {
            is_one_of(name, &POSITION_NAMES)
                || is_one_of(name, &["id", "moves"])
                || names.len() > 2 && is_one_of(name, &["name"])
        };
        let mut roles = Vec::from_iter(names.iter().map(|name| role_named(name)));
        // Beside a column of moves, a column named `opening` holds the opening's name.
        let opening = names.iter().position(|name| is_one_of(name, &["opening"]));
        if let Some(at) = opening.filter(|_| roles.contains(&Role::Moves)) {
            roles[at] = Role::Ignored;
        }
        let has_position = roles.contains(&Role::Position);
        for (at, (role, name)) in roles.iter_mut().zip(&names).enumerate() {
            let is_list = matches!(role, Role::Best | Role::Avoid)
                || *role == Role::Moves && (has_position || may_be_foreign);
            if *role == Role::Unknown && !name.is_empty() || is_list && !is_plain_name(name, *role)
            {
                *role = Role::Unrecognised(at);
            }
        }
        let (has_best, has_moves) = (roles.contains(&Role::Best), roles.contains(&Role::Moves));
        for role in &mut roles {
            if role.is_open() && (has_best || has_moves)
                || *role == Role::Moves && has_best && has_position
            {
                *role = Role::Spare;
            }
        }
        let is_prose = !has_position && (line.contains(", ") || line.contains("; "));
        let is_sure = names.iter().any(is_sure);
        let is_header = (is_sure || may_be_foreign && !is_prose)
            && names.iter().filter(|it| !it.is_empty()).count() > 1;
        is_header.then_some(Self {
            delimiter,
            roles,
            names: names.into_iter().map(String::from).collect(),
            is_comment,
            may_be_title: !is_sure && line.contains(' '),
        })
    }

    /// The error for moves in the column at `index`, whose name is not known.
    pub(super) fn refusal(&self, index: usize) -> String {
        format!(
            "the column {} holds moves, but its name does not say what they are; name sound moves \
             {}; moves to avoid {}; and others played or note",
            quoted(&self.names[index]),
            names_of(&[Role::Best, Role::Moves]).join(", "),
            names_of(&[Role::Avoid]).join(", "),
        )
    }

    /// Whether it has a column in which moves would not be the sound ones.
    pub(super) fn may_list_unsound_moves(&self) -> bool {
        let mut roles = self.roles.iter();
        !self.may_be_title && roles.any(|it| matches!(it, Role::Avoid | Role::Unrecognised(_)))
    }

    /// The rules that a row names in its column `rules`.
    pub(super) fn rules_in(&self, row: &str) -> Option<Result<Rules, String>> {
        let is_row = self.roles.contains(&Role::Rules) && is_data(row);
        let mut cells = is_row.then(|| self.cells(row))??.into_iter();
        Some(rules_stated_as(
            cells.find(|it| it.role == Role::Rules)?.text,
        ))
    }

    pub(super) fn names_positions(&self) -> bool {
        self.roles.contains(&Role::Position)
    }

    /// Whether a column of moves stands beside the positions, which might be meant to be played.
    pub(super) fn has_moves_beside_positions(&self) -> bool {
        self.names_positions() && self.roles.contains(&Role::Moves)
    }

    /// The cells of a line under this header, without the empty ones. `None` if the line has
    /// another layout, as when what looked like a header was a title.
    pub(super) fn cells<'a>(&self, line: &'a str) -> Option<Vec<InputCell<'a>>> {
        let mut texts = split(line, &[self.delimiter]);
        if texts.len() == 1 {
            texts = Some(split(line, &DELIMITERS)).filter(|it| it.len() == self.roles.len())?;
        }
        while texts.len() > self.roles.len()
            && texts.pop_if(|text| text.trim().is_empty()).is_some()
        {}
        let column = |role| self.roles.iter().position(|&other| other == role);
        let named = column(Role::Position);
        let board = named.filter(|&at| texts.get(at).is_some_and(|text| begins_with_board(text)));
        let board = board.or_else(|| texts.iter().position(|text| begins_with_board(text)));
        let roles = self.roles_of(texts.len(), board.zip(named));
        let fits = match board {
            _ if texts.len() == 1 || self.is_comment && texts.len() < self.roles.len() => false,
            Some(at) => self.has_board_at(at, &texts),
            // A board that is not at the start of a cell shows that the delimiter is another.
            None => !words(line).any(is_board),
        };
        if !fits {
            return None;
        }
        let anchor = board.or(named).or(column(Role::Moves));
        let mut cells = Vec::new();
        for (at, (text, role)) in texts.into_iter().zip(roles).enumerate() {
            match role {
                _ if Some(at) == board => cells.extend(without_header(text)),
                _ if Some(at) == anchor => cells.push(InputCell::new(Role::Position, text)),
                Role::Position => cells.push(InputCell::new(Role::Unknown, text)),
                role => cells.push(InputCell::new(role, text)),
            }
        }
        cells.retain(|cell| words(cell.text).next().is_some());
        Some(cells)
    }

    /// Whether cell `at` holds a whole position and no other columns, where the header allows one.
    fn has_board_at(&self, at: usize, texts: &[&str]) -> bool {
        let (text, next) = (texts[at].trim(), texts.get(at + 1).unwrap_or(&""));
        let goes_on = !text.contains([' ', ':', ',']) || is_one_of(first_word(next), &["moves"]);
        let cells = without_header(text);
        let has_columns = cells.iter().any(|cell| cell.role == Role::Unknown);
        let is_in_place = match self.roles.iter().position(|&role| role == Role::Position) {
            Some(named) if at < named => self.delimiter == '\t',
            Some(named) => {
                at == named || named > 0 || self.delimiter == '\t' || texts.len() > self.roles.len()
            }
            None => true,
        };
        is_in_place && !goes_on && !has_columns
    }

    /// The roles of a row's `count` cells. `position` has the index of the position in the row, and
    /// then in the header. The two are lined up, so a row fits even if its id has a comma. Spare
    /// cells belong to the last list of moves, as in `a1,POSITION,d6,d2,easy`.
    fn roles_of(&self, count: usize, position: Option<(usize, usize)>) -> Vec<Role> {
        let (found, named) = position.unwrap_or_default();
        let mut roles = self.roles[named.saturating_sub(found)..].to_vec();
        let filler = self.roles[..named].first().map_or(Role::Unknown, |it| *it);
        roles.splice(..0, vec![filler; found.saturating_sub(named)]);
        let is_list = |role: &Role| matches!(role, Role::Best | Role::Avoid | Role::Moves);
        let list = roles.iter().rposition(is_list).filter(|&at| at > found);
        let at = list.map_or(roles.len(), |list| list + 1);
        let extra = count.saturating_sub(roles.len());
        roles.splice(at..at, vec![Role::Unknown; extra]);
        roles.truncate(count);
        roles
    }
}
