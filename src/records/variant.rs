//! The names that records give to rules.

use itertools::chain;

use crate::rules::{FullBoard, Rules};

/// Our presets that Sanmill has a name for, with that name and its identifier.
const SANMILL_NAMES: [(&str, &str, &str); 4] = [
    ("standard", "Nine Men's Morris", "standard_9mm"),
    ("twelve", "Twelve Men's Morris", "twelve_mens_morris"),
    ("morabaraba", "Morabaraba", "morabaraba"),
    ("lasker", "Lasker Morris", "lasker_morris"),
];

/// Sanmill's word for rules that it has no name for.
pub(super) const CUSTOM: &str = "Custom";

/// What the standard game is called, in lower-case letters and digits alone.
#[rustfmt::skip]
const STANDARD_NAMES: [&str; 34] = [
    "mill", "mills", "themillgame", "millgame", "morris", "ninemanmorris", "ninemenmorris",
    "9mensmorris", "9mm", "nmm", "merels", "merrills", "mühle", "muehle", "muhle", "mühlespiel",
    "mylly", "myllypeli", "kvarn", "kvarnspel", "mølle", "molenspel", "malom", "moara", "mlýn",
    "młynek", "мельница", "moulin", "jeudumoulin", "mulino", "molino", "trilha", "dokuztaş",
    "navakankari",
];

/// Sanmill's rule options, old and new, with their defaults. Its draw rules are left out.
const SWITCHES: [(&str, &str); 22] = [
    ("PiecesCount", "9"),
    ("HasDiagonalLines", "false"),
    ("MayFly", "true"),
    ("MayMoveInPlacingPhase", "false"),
    ("BoardFullAction", "0"),
    ("PiecesAtLeastCount", "3"),
    ("FlyPieceCount", "3"),
    ("MayRemoveMultiple", "false"),
    ("MayRemoveFromMillsAlways", "false"),
    ("MillFormationActionInPlacingPhase", "0"),
    ("StalemateAction", "0"),
    ("IsDefenderMoveFirst", "false"),
    ("RestrictRepeatedMillsFormation", "false"),
    ("OneTimeUseMill", "false"),
    ("StopPlacingWhenTwoEmptySquares", "false"),
    ("CustodianCaptureEnabled", "false"),
    ("InterventionCaptureEnabled", "false"),
    ("LeapCaptureEnabled", "false"),
    ("HasBannedLocations", "false"),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", "false"),
    ("IsWhiteLoseButNotDrawWhenBoardFull", "true"),
    ("IsLoseButNotChangeSideWhenNoWay", "true"),
];

/// Begins a name of rules that lists the options which are not at their defaults.
const BY_SWITCHES: &str = "Sanmill:";

fn letters(text: &str) -> String {
    text.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether `line` sets one of Sanmill's rule options, as `MayFly = false`. If so,
/// `name` takes it in: `Sanmill: MayFly=false`.
pub(super) fn add_sanmill_switch(name: &mut String, line: &str) -> bool {
    let (written, value) = line.split_once('=').unwrap_or_default();
    let is_named = |it: &&(&str, &str)| it.0.eq_ignore_ascii_case(written.trim());
    let Some((option, default)) = SWITCHES.iter().find(is_named) else {
        return false;
    };
    let (prefix, value) = (format!("{option}="), letters(value));
    let others = name.split(' ').skip(1);
    let others = others.filter(|it| !it.starts_with(&prefix));
    let changed = (value != *default).then(|| format!("{prefix}{value:.20}"));
    *name = Vec::from_iter(chain!([BY_SWITCHES], others, changed.as_deref())).join(" ");
    true
}

/// The preset that these changes to Sanmill's defaults make.
fn rules_by_switches(changes: &str) -> Option<Rules> {
    let mut rules = Rules::STANDARD;
    for change in changes.split_whitespace() {
        match change.split_once('=')? {
            ("PiecesCount", men) => rules.classic.men = men.parse().ok()?,
            ("HasDiagonalLines", "true") => rules.classic.diagonals = true,
            ("MayFly", "false") => rules.classic.flying = false,
            ("MayMoveInPlacingPhase", "true") => rules.classic.slide_while_placing = true,
            ("BoardFullAction", "4") | ("IsWhiteLoseButNotDrawWhenBoardFull", "false") => {
                rules.classic.full_board = FullBoard::Draw;
            }
            _ => return None,
        }
    }
    if rules.classic.men < Rules::MAX_MEN {
        // The board cannot fill.
        rules.classic.full_board = FullBoard::Loss;
    }
    Rules::preset(rules.preset_name()?)
}

/// The rules that a preset's name or one of Sanmill's stands for, however it is punctuated.
pub(super) fn rules_named(name: &str) -> Option<Rules> {
    if let Some(changes) = name.strip_prefix(BY_SWITCHES) {
        return rules_by_switches(changes);
    }
    let wanted = letters(name);
    let mut names = SANMILL_NAMES.iter();
    let found = names.find(|(_, shown, id)| letters(shown) == wanted || letters(id) == wanted);
    let standard = STANDARD_NAMES.contains(&&*wanted).then(Rules::default);
    Rules::preset(found.map_or(&wanted, |it| it.0)).or(standard)
}

/// The rules of a `Variant` tag. There `Mylly` is the game's Finnish name, and `mylly` our preset.
pub(super) fn variant_named(name: &str) -> Option<Rules> {
    match name != "mylly" && letters(name) == "mylly" {
        true => Some(Rules::STANDARD),
        false => rules_named(name),
    }
}

/// Whether a `Variant` tag names no rules at all, as chess programs write it.
pub(super) fn is_no_variant(name: &str) -> bool {
    ["fromposition", "normal", "default", "classic", "none"].contains(&&*letters(name))
}

pub(crate) fn preset_name(rules: &Rules) -> &'static str {
    rules.preset_name().unwrap_or("custom")
}

/// The name under which Sanmill replays every game of these rules. Its Morabaraba bans going
/// straight back to a mill, and its Lasker bans flying while placing, so those two have none.
pub(super) fn sanmill_name(rules: &Rules) -> Option<&'static str> {
    let preset = Some(preset_name(rules)).filter(|it| !["morabaraba", "lasker"].contains(it))?;
    Some(SANMILL_NAMES.iter().find(|it| it.0 == preset)?.1)
}
