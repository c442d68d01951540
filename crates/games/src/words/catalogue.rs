//! The messages of one language, as data that is simple to fill in.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use serde::Serialize;

/// Each language has its tag, its own name and its file. English comes first.
pub(super) const LANGUAGES: [(&str, &str, &str); 4] = [
    ("en", "English", include_str!("../../locales/en.ftl")),
    ("de", "Deutsch", include_str!("../../locales/de.ftl")),
    ("fi", "suomi", include_str!("../../locales/fi.ftl")),
    ("sv", "svenska", include_str!("../../locales/sv.ftl")),
];

pub(super) static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::choose(&[]));

/// This is a part of a message.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Piece {
    Text(String),
    Argument {
        argument: String,
    },
    /// The key of a variant is a value of the argument, or a class of numbers such as `one`.
    Choice {
        by: String,
        variants: BTreeMap<String, Vec<Piece>>,
        usual: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    language: &'static str,
    /// Each language has its tag and its own name.
    languages: Vec<(&'static str, &'static str)>,
    pub(super) messages: BTreeMap<String, Vec<Piece>>,
}

impl Catalogue {
    /// Takes the first of the `wanted` tags that mylly has, so that `sv-FI` finds Swedish.
    pub fn choose(wanted: &[String]) -> Self {
        let find = |tag: &String| {
            let base = tag.split('-').next()?;
            (LANGUAGES.iter()).find(|it| it.0.eq_ignore_ascii_case(base))
        };
        let &(language, _, text) = wanted.iter().find_map(find).unwrap_or(&LANGUAGES[0]);
        let file = fluent_syntax::parser::parse_runtime(text).expect("a test reads each file");
        let message = |entry| match entry {
            Entry::Message(it) => Some((String::from(it.id.name), pieces(it.value?))),
            _ => None,
        };
        Self {
            language,
            languages: LANGUAGES.map(|it| (it.0, it.1)).into(),
            messages: file.body.into_iter().filter_map(message).collect(),
        }
    }
}

fn pieces(pattern: Pattern<&str>) -> Vec<Piece> {
    let piece = |element| match element {
        PatternElement::TextElement { value } => Piece::Text(String::from(value)),
        PatternElement::Placeable { expression } => match expression {
            Expression::Inline(InlineExpression::StringLiteral { value }) => {
                Piece::Text(String::from(value))
            }
            Expression::Inline(other) => Piece::Argument {
                argument: argument(other),
            },
            Expression::Select { selector, variants } => {
                let key = |key: &VariantKey<&str>| match *key {
                    VariantKey::Identifier { name } => String::from(name),
                    VariantKey::NumberLiteral { value } => String::from(value),
                };
                let usual = variants.iter().find(|it| it.default);
                Piece::Choice {
                    by: argument(selector),
                    usual: key(&usual.expect("Fluent requires a default").key),
                    variants: (variants.into_iter())
                        .map(|it| (key(&it.key), pieces(it.value)))
                        .collect(),
                }
            }
        },
    };
    pattern.elements.into_iter().map(piece).collect()
}

fn argument(expression: InlineExpression<&str>) -> String {
    match expression {
        InlineExpression::VariableReference { id } => String::from(id.name),
        other => panic!("a message may hold only text, variables and selectors, not {other:?}"),
    }
}
