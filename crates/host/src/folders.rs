//! Where tables lie.
//!
//! A folder may hold one set of tables itself, and one more in each subfolder that is named for its
//! rules. `standard` lies in the folder itself, unless another set was there first.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::{Itertools, iproduct};
use mylly_engine::tables::{EXTENSION, Header, INDEX_FILE, Index, Problem, TableError, TableId};
use mylly_rules::{Color, Mix};

use crate::table_files::{parse_header, parse_index};

fn entries(place: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = place.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The files of tables in `place` itself, sound or not.
pub fn files_in(place: &Path) -> impl Iterator<Item = PathBuf> {
    entries(place).filter(|path| path.extension() == Some(OsStr::new(EXTENSION)))
}

pub fn has_tables(place: &Path) -> bool {
    files_in(place).next().is_some()
}

/// The subfolder for `rules`, such as `lasker` or `standard+Men=7`.
fn subfolder(rules: Mix, folder: &Path) -> PathBuf {
    folder.join(rules.to_string().replace(' ', "+"))
}

/// The rules that `place` is named for.
pub(crate) fn rules_of_name(place: &Path) -> Option<Mix> {
    let name = place.file_name()?.to_str()?.replace('+', " ");
    let rules = name.parse().ok()?;
    Mix::of(&rules).or_else(|| Mix::after_placing(&rules))
}

/// Every place in `folder` where a set could lie: the folder itself, then the presets in their order,
/// and then other rules by name.
pub fn places(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let named = entries(folder).filter(|it| it.extension().is_none());
    let named = named.filter_map(|place| Some((rules_of_name(&place)?, place)));
    let rank = |rules: Mix| Mix::presets().take_while(|&it| it != rules).count();
    let below = named.map(|(rules, place)| (rank(rules), place)).sorted();
    std::iter::once(folder.to_owned()).chain(below.map(|(_, place)| place))
}

/// Where in `folder` the set for `rules` is, or is to be made.
pub fn place_of(rules: Mix, folder: &Path) -> PathBuf {
    let mut named = places(folder).skip(1);
    let below = named.find(|it| rules_of_name(it) == Some(rules) && has_tables(it));
    let is_on_top = match read_index(folder) {
        Ok(index) => index.rules == rules,
        Err(_) => below.is_none() && may_own(rules, folder),
    };
    match is_on_top {
        true => folder.to_owned(),
        false => below.unwrap_or_else(|| subfolder(rules, folder)),
    }
}

/// The index of `place`, unless the tables there show that it came from another set.
pub fn read_index(place: &Path) -> Result<Index, TableError> {
    let index = parse_index(place)?;
    // These files state every switch between them, and any rules with as many men have files of
    // these names. So the thousand others need not be opened.
    let (fewest, men) = (
        index.rules.fewest_men.into(),
        index.rules.classic.men.into(),
    );
    let in_hand = [
        TableId::wins(fewest - 1, [1, 0]),
        TableId::wins(0, [men, men]),
    ];
    let in_hand =
        iproduct!(in_hand, [None, Some(Color::White)]).map(|(id, side)| TableId { side, ..id });
    let witnesses = in_hand.chain([TableId::wins(fewest, [0, 0]), TableId::losses(fewest)]);
    let mut witnesses = witnesses.filter_map(|id| parse_header(&place.join(id.file_name())));
    if witnesses.all(|header| header.fits(&index.rules)) {
        return Ok(index);
    }
    // Either the index has strayed or a table has, and the other tables tell which.
    let headers = headers_in(place);
    let candidates = std::iter::once(index.rules).chain(stated_rules(&headers));
    match candidates.min_by_key(|rules| contradicting(&headers, rules)) {
        Some(owner) if owner != index.rules => {
            Err(Problem::StrayIndex(index.rules, owner).at(&place.join(INDEX_FILE)))
        }
        _ => Ok(index),
    }
}

pub(crate) fn headers_in(place: &Path) -> Vec<Header> {
    let files = files_in(place).filter(|it| !it.ends_with(INDEX_FILE));
    Vec::from_iter(files.sorted().filter_map(|it| parse_header(&it)))
}

/// The rules that these files may have been solved for, the presets first.
pub(crate) fn stated_rules(headers: &[Header]) -> impl Iterator<Item = Mix> {
    let kinds = headers.iter().dedup_by(|a, b| a.layout == b.layout);
    Mix::presets().chain(kinds.filter_map(Header::rules))
}

fn contradicting(headers: &[Header], rules: &Mix) -> usize {
    headers.iter().filter(|it| !it.fits(rules)).count()
}

/// Tells whose tables a folder has that has lost its index: those of any rules that all its files
/// fit, since sets have files in common. With no such rules it is `standard`'s.
fn may_own(rules: Mix, folder: &Path) -> bool {
    let headers = headers_in(folder);
    let fits = |rules: Mix| !headers.is_empty() && contradicting(&headers, &rules) == 0;
    fits(rules) || rules == Mix::STANDARD && !stated_rules(&headers).any(fits)
}
