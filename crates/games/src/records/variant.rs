//! The names that records give to rules.

use mylly_rules::util::text::quoted;
use mylly_rules::{Game, Rules};

use super::tags::letters;
use super::{AnnotatedMove, Record, sanmill_report};

/// Our presets that Sanmill has, each with its name there and its identifier.
const SANMILL_NAMES: [(&str, &str, &str); 13] = [
    ("standard", "Nine Men's Morris", "standard_9mm"),
    ("twelve", "Twelve Men's Morris", "twelve_mens_morris"),
    ("morabaraba-gar", "Morabaraba", "morabaraba"),
    ("dooz", "Dooz", "dooz"),
    ("lasker", "Lasker Morris", "lasker_morris"),
    ("one-time-mill", "Russian Mill", "russian_mill"),
    ("cham-gonu", "Cham Gonu", "cham_gonu"),
    ("zhi-qi", "Zhi Qi", "zhi_qi"),
    ("cheng-san-qi", "Cheng San Qi", "cheng_san_qi"),
    ("da-san-qi", "Da San Qi", "da_san_qi"),
    ("mul-mulan", "Mul-Mulan", "mul_mulan"),
    ("nerenchi", "Nerenchi", "nerenchi"),
    ("el-filja", "El Filja", "el_filja"),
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

/// The preset that one of our names or of Sanmill's stands for, however it is punctuated.
fn preset_named(name: &str) -> Option<Rules> {
    let wanted = letters(name);
    let is_wanted = |known: &str| letters(known) == wanted;
    let theirs = || {
        let mut names = SANMILL_NAMES.iter();
        names.find_map(|&(ours, shown, id)| (is_wanted(shown) || is_wanted(id)).then_some(ours))
    };
    let standard = STANDARD_NAMES.contains(&&*wanted).then_some("standard");
    let ours = Rules::presets().find(|name| is_wanted(name));
    Rules::preset(ours.or_else(theirs).or(standard)?)
}

/// Our name for the preset that Sanmill's files identify by `id`.
pub(super) fn preset_with_id(id: &str) -> Option<&'static str> {
    SANMILL_NAMES.iter().find(|it| it.2 == id).map(|it| it.0)
}

/// What Sanmill's files identify these rules by, if it has them.
pub(crate) fn sanmill_id(rules: &Rules) -> Option<&'static str> {
    let name = rules.preset_name()?;
    SANMILL_NAMES.iter().find(|it| it.0 == name).map(|it| it.2)
}

/// The rules of a `Rules` tag: a name, and then any switches, as in `twelve Flying=false`. With no
/// name the switches change `base`. `None` if the text is about no rules that we know.
pub(super) fn rules_named(text: &str, base: Rules) -> Option<Result<Rules, String>> {
    if let Some(rules) = sanmill_report::rules_of(text) {
        return rules.map(Ok);
    }
    let text = Vec::from_iter(text.split('=').map(str::trim)).join("=");
    let words = Vec::from_iter(text.split([' ', ',', ';']).filter(|it| !it.is_empty()));
    let first_switch = words.iter().position(|word| word.contains('='));
    let (name, switches) = words.split_at(first_switch.unwrap_or(words.len()));
    let mut rules = match name {
        [] if { base }.assign(switches.first()?).is_ok() => base,
        _ => preset_named(&name.join(" "))?,
    };
    let changed = switches.iter().try_for_each(|it| rules.assign(it));
    let playable = changed.and_then(|()| rules.playable());
    Some(playable.map_err(|why| why.to_string()))
}

/// The rules that a `Variant` tag may mean. There `Mylly` is the game's Finnish name and `mylly`
/// our preset. `Morabaraba` is Sanmill's, but earlier releases wrote and read it for our `morabaraba`,
/// which is then the second choice.
pub(super) fn variant_named(name: &str) -> Option<(Rules, Option<Rules>)> {
    let rules = rules_named(name, Rules::STANDARD)?.ok()?;
    Some(match &*letters(name) {
        ours if ours == name => (rules, None),
        "mylly" => (Rules::STANDARD, None),
        "morabaraba" => (Rules::preset("morabaraba-gar")?, Some(rules)),
        _ => (rules, None),
    })
}

/// How a comment that names the rules begins. The last is the title of a file from `analyse --mistakes`.
const RULES_COMMENTS: [&str; 4] = [
    "rules:",
    "rules=",
    "rules =",
    "mistakes that mylly analyse found, under the rules",
];

/// The rules that `line` names, if it is a comment such as `# rules: noflying`.
pub(crate) fn stated_rules(line: &str) -> Option<Result<Rules, String>> {
    // A spreadsheet quotes the comment, and pads it with empty cells.
    let is_padding = |letter| " \t,;\"".contains(letter);
    let comment = line
        .trim_matches(is_padding)
        .strip_prefix('#')?
        .trim_start();
    let name = RULES_COMMENTS.iter().find_map(|prefix| {
        let (head, name) = comment.split_at_checked(prefix.len())?;
        head.eq_ignore_ascii_case(prefix).then_some(name.trim())
    });
    name.map(rules_stated_as)
}

pub(crate) fn rules_stated_as(name: &str) -> Result<Rules, String> {
    let unknown = || Err(format!("mylly lacks the rules {}", quoted(name)));
    rules_named(name, Rules::STANDARD).unwrap_or_else(unknown)
}

/// Whether a `Variant` tag names no rules at all, as chess programs write it.
pub(super) fn is_no_variant(name: &str) -> bool {
    ["fromposition", "normal", "default", "classic", "none"].contains(&&*letters(name))
}

/// The name of the rules under which Sanmill replays this game, if it has any.
pub(super) fn sanmill_name(record: &Record) -> Option<&'static str> {
    let preset = (record.rules.with_fine_points_of(&Rules::STANDARD)).preset_name()?;
    let &(_, name, _) = SANMILL_NAMES.iter().find(|it| it.0 == preset)?;
    let mut theirs = Rules::preset(preset)?;
    // Its Lasker Morris bans flying while placing.
    theirs.classic.fly_while_placing &= !theirs.classic.slide_while_placing;
    let from_start = || Game::from_position(*record.game.start(), theirs);
    let opens = theirs == record.rules || from_start().is_ok_and(|it| replays(it, &record.turns));
    opens.then_some(name)
}

fn replays(mut game: Game, turns: &[AnnotatedMove]) -> bool {
    turns.iter().all(|turn| {
        let branch = || Game::from_position(*game.position(), *game.rules());
        let mut variations = turn.variations();
        variations.all(|line| branch().is_ok_and(|branch| replays(branch, line)))
            && game.play_part(turn.played).is_ok()
    })
}
