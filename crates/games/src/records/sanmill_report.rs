//! The rule options that a fault report of Sanmill's lists, such as `PiecesCount = 12`.

use itertools::chain;
use mylly_rules::{FullBoard, FullBoardEnd, Rules};

use super::tags::letters;

/// Begins a name of rules that lists the options which are not at their defaults.
const BY_OPTIONS: &str = "Sanmill:";

/// Options of its older versions: the value that is not the default, and our switch for it.
#[rustfmt::skip]
const RETIRED: [(&str, &str, &str); 4] = [
    ("HasBannedLocations", "true", "PlacingMill=marks"),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", "true", "PlacingMill=from-hand"),
    ("IsWhiteLoseButNotDrawWhenBoardFull", "false", "FullBoard=draw"),
    ("IsLoseButNotChangeSideWhenNoWay", "false", "Blocked=passes"),
];

/// A game may go on past a draw anyway, so these are not worth a mix of rules.
const DRAW_OPTIONS: [&str; 3] = ["NMoveRule", "EndgameNMoveRule", "ThreefoldRepetitionRule"];

fn defaults() -> Rules {
    let mut rules = Rules::STANDARD;
    rules.set_full_board(FullBoardEnd::WhiteLoses);
    rules
}

fn changed(mut rules: Rules, change: &str) -> Option<Rules> {
    let (option, value) = change.split_once('=')?;
    let set = match RETIRED.iter().find(|it| it.0 == option) {
        Some(&(_, unusual, switch)) if value == unusual => rules.assign(switch),
        Some(_) => return ["true", "false"].contains(&value).then_some(rules),
        None => rules.assign(change),
    };
    set.ok().map(|()| rules)
}

/// Whether `line` sets one of the options, as `MayFly = false`. If so, `name` takes it in:
/// `Sanmill: MayFly=false`.
pub(super) fn add_option(name: &mut String, line: &str) -> bool {
    let Some((written, value)) = line.split_once('=') else {
        return false;
    };
    let current = Rules::sanmill_options().map(|(_, (option, _))| option);
    let mut options = current.chain(RETIRED.map(|it| it.0));
    let option = options.find(|it| it.eq_ignore_ascii_case(written.trim()));
    let Some(option) = option.filter(|it| !DRAW_OPTIONS.contains(it)) else {
        return false;
    };
    let prefix = format!("{option}=");
    let others = name.split(' ').skip(1);
    let others = others.filter(|it| !it.starts_with(&prefix));
    let change = format!("{prefix}{:.20}", letters(value));
    let change = (changed(defaults(), &change) != Some(defaults())).then_some(&*change);
    *name = Vec::from_iter(chain!([BY_OPTIONS], others, change)).join(" ");
    true
}

/// If [`add_option`] has made `name`: its rules, unless a value is none that we know.
pub(super) fn rules_of(name: &str) -> Option<Option<Rules>> {
    let mut changes = name.strip_prefix(BY_OPTIONS)?.split_whitespace();
    Some(changes.try_fold(defaults(), changed).map(|mut rules| {
        if rules.classic.men < Rules::MAX_MEN {
            // The board cannot fill.
            (rules.classic.full_board, rules.regional.full_board) = (FullBoard::Loss, None);
        }
        rules.preset_name().and_then(Rules::preset).unwrap_or(rules)
    }))
}
