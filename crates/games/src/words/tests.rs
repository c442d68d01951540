//! No language lacks a message, and the page asks for none that is missing.

use std::collections::{BTreeMap, BTreeSet};

use mylly_rules::{Color, DrawReason, Outcome, Rules, WinReason, explain_outcome};
use regex_lite::Regex;

use super::catalogue::{Catalogue, ENGLISH, LANGUAGES, Piece};
use super::outcome_phrase;

/// The arguments that are written out, or that choose a variant. A translation may leave out the
/// English `detail`.
fn arguments(pieces: &[Piece]) -> BTreeSet<String> {
    let of_piece = |piece: &Piece| match piece {
        Piece::Text(_) => BTreeSet::new(),
        Piece::Argument { argument } if argument == "detail" => BTreeSet::new(),
        Piece::Argument { argument } => [argument.clone()].into(),
        Piece::Choice { by, variants, .. } => {
            let inner = variants.values().flat_map(|it| arguments(it));
            inner.chain([by.clone()]).collect()
        }
    };
    pieces.iter().flat_map(of_piece).collect()
}

#[test]
fn every_language_has_every_message_once_with_the_same_arguments() {
    let outline = |catalogue: &Catalogue| {
        BTreeMap::from_iter((catalogue.messages.iter()).map(|(id, it)| (id.clone(), arguments(it))))
    };
    let (english, head) = (outline(&ENGLISH), Regex::new(r"(?m)^[\w-]+ =").unwrap());
    for (tag, _, text) in LANGUAGES {
        let own = outline(&Catalogue::choose(&["tlh".into(), format!("{tag}-FI")]));
        for (id, arguments) in &english {
            assert_eq!(own.get(id), Some(arguments), "{id} in {tag}");
        }
        assert_eq!(head.find_iter(text).count(), english.len(), "{tag}");
    }
}

#[test]
fn the_page_names_only_messages_that_exist() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/page");
    // A packed crate has no page beside it.
    let Ok(files) = std::fs::read_dir(folder) else {
        return;
    };
    let patterns = [("js", r#"\bt\("([\w-]+)""#), ("html", r"\{([a-z][\w-]*)\}")];
    let mut found = 0;
    for path in files.map(|it| it.unwrap().path()) {
        for (_, pattern) in patterns
            .iter()
            .filter(|it| path.extension().unwrap() == it.0)
        {
            let text = std::fs::read_to_string(&path).unwrap();
            for id in Regex::new(pattern).unwrap().captures_iter(&text) {
                assert!(
                    ENGLISH.messages.contains_key(&id[1]),
                    "{} in {path:?}",
                    &id[1]
                );
                found += 1;
            }
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn the_english_of_an_outcome_is_that_of_the_rules() {
    use DrawReason::{Blocked, FullBoard, QuietLimit, Repetition};
    let draws = [Repetition, QuietLimit, FullBoard, Blocked].map(Outcome::Draw);
    let wins = [WinReason::TwoMen, WinReason::Blocked].map(|it| Outcome::Win(Color::Black, it));
    for rules in ["standard", "standard FewestMen=4"] {
        let rules: Rules = rules.parse().unwrap();
        for outcome in draws.into_iter().chain(wins) {
            let phrase = outcome_phrase(outcome, &rules);
            assert_eq!(phrase.to_string(), explain_outcome(outcome, &rules));
        }
    }
}
