//! The rules in words for a newcomer, and the ends that they bring.

use mylly_rules::{Blocked, PlacingMill, Rules};

use crate::words::Phrase;

/// Each of these captures has switches for its details, whose names begin with its own.
const CAPTURES: [&str; 3] = ["Custodian", "Intervention", "Leap"];

/// Gives the aim of the game, and then one paragraph for each rule.
pub fn explain_rules(rules: &Rules) -> (Phrase, Vec<Phrase>) {
    let regional = &rules.regional;
    let aim = Phrase::new("manual-aim")
        .with("count", usize::from(regional.fewest_men) - 1)
        .with("blocks", regional.blocked == Blocked::Loses);
    let mills = match regional.placing_mill {
        PlacingMill::Takes | PlacingMill::Marks => "manual-mills",
        _ => "manual-mills-moving",
    };
    let reopening = match (regional.one_time_mills, regional.bans_return) {
        (true, _) => None,
        (false, true) => Some("manual-reopening"),
        (false, false) => Some("manual-double-mills"),
    };
    let general = ["manual-placing", "manual-sliding", mills].into_iter();
    let general = general.chain(reopening).map(Phrase::new);
    let switches = Rules::switches().filter(|it| can_matter(it.name(), rules));
    let switches = switches.filter_map(|it| explain_switch(it.name(), rules));
    (aim, general.chain(switches).collect())
}

fn can_matter(switch: &str, rules: &Rules) -> bool {
    match CAPTURES.iter().find(|it| switch.starts_with(**it)) {
        Some(capture) => rules.get(capture).is_some_and(|it| it == "true"),
        None => switch != "FullBoard" || rules.can_fill_board(),
    }
}

/// A number has the message `rule-NAME`, and any other value `rule-NAME-VALUE`, unless it goes
/// without saying. The captures share the messages of their details.
fn explain_switch(name: &str, rules: &Rules) -> Option<Phrase> {
    let value = rules.get(name)?;
    let capture = CAPTURES
        .iter()
        .find(|it| name.starts_with(**it) && name != **it);
    let phrase = match (value.parse::<usize>(), capture) {
        (Ok(0), _) => return None,
        (Ok(count), _) => Phrase::new(format!("rule-{name}")).with("count", count),
        (_, Some(capture)) => Phrase::new(format!("rule-{}-{value}", &name[capture.len()..]))
            .with("capture", Phrase::new(format!("capture-{capture}"))),
        _ => Phrase::new(format!("rule-{name}-{value}"))
            .with("count", usize::from(rules.regional.flying_men)),
    };
    Some(phrase).filter(Phrase::exists)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manual(rules: &str) -> Vec<String> {
        let paragraphs = explain_rules(&rules.parse().unwrap()).1;
        paragraphs.iter().map(Phrase::to_string).collect()
    }

    #[test]
    fn the_manual_has_every_sentence_of_the_switches() {
        let values = "true false 4 never always draw white-loses white-removes-first \
            black-removes-first one-removes from-hand from-hand-and-again marks settlement passes \
            removes-and-moves removes draws both-remove";
        let base = "twelve Custodian=true Intervention=true Leap=true";
        let mut checked = 0;
        for switch in Rules::switches() {
            for value in values.split(' ') {
                let text = format!("{base} {}={value}", switch.name());
                let Ok(rules) = text.parse::<Rules>() else {
                    continue;
                };
                for sentence in rules.explain() {
                    assert!(manual(&text).contains(&sentence), "{text}: {sentence}");
                }
                checked += 1;
            }
        }
        assert!(checked > 70, "{checked}");
    }

    #[test]
    fn a_full_board_is_explained_only_where_it_can_come_about() {
        for name in ["twelve", "morabaraba", "el-filja", "standard"] {
            let texts = [manual(name), name.parse::<Rules>().unwrap().explain()];
            assert_eq!(
                texts.map(|it| it.concat().contains("full board")),
                [matches!(name, "twelve" | "morabaraba"); 2],
                "{name}"
            );
        }
    }
}
