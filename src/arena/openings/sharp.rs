//! The book inside the program. `docs/data.md` has the command that made it.
//!
//! Matches are resumed by their book's checksum, so this one must never change.

use std::path::Path;

use crate::rules::Rules;

pub(super) const TEXT: &str = include_str!("../../../assets/sharp-openings.txt");

/// Whether `path` means this book. A file of that name comes first.
pub(super) fn is_meant_by(path: &Path) -> bool {
    let is_file = path.exists() && !path.is_dir();
    path.as_os_str().eq_ignore_ascii_case("sharp") && !is_file
}

/// Under other rules the openings would be neither drawn nor sharp.
pub(super) fn check_rules(rules: &Rules) -> Result<(), String> {
    match rules.plays_like(&Rules::STANDARD) {
        true => Ok(()),
        false => Err(format!(
            "the sharp openings are for standard, not {rules}; `mylly sample --kind openings` makes \
             a book for other rules"
        )),
    }
}
