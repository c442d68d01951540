//! The comment by which a file of positions names its rules, such as `# rules: noflying`.

use super::variant::rules_named;
use crate::rules::Rules;
use crate::util::text::quoted;

/// The second is the title of a file from `analyse --mistakes`.
const PREFIXES: [&str; 2] = [
    "rules:",
    "mistakes that mylly analyse found, under the rules",
];

/// The rules that `line` names, if it is such a comment.
pub(crate) fn stated_rules(line: &str) -> Option<Result<Rules, String>> {
    // A spreadsheet quotes the comment, and pads it with empty cells.
    let is_padding = |letter| " \t,;\"".contains(letter);
    let comment = line
        .trim_matches(is_padding)
        .strip_prefix('#')?
        .trim_start();
    let name = PREFIXES.iter().find_map(|prefix| {
        let (head, name) = comment.split_at_checked(prefix.len())?;
        head.eq_ignore_ascii_case(prefix).then_some(name.trim())
    })?;
    let unknown = || Err(format!("mylly lacks the rules {}", quoted(name)));
    Some(rules_named(name, Rules::STANDARD).unwrap_or_else(unknown))
}
