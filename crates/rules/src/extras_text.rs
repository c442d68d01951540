//! The optional fields of a position's text, such as `marks=a1+b4`.

use std::fmt;

use super::moves::Move;
use super::point::{Point, PointSet, members};
use super::regional::{Cause, Extras};
use crate::util::text::quoted;

const KEYS: [&str; 10] = [
    "for", "then", "one-of", "all-of", "last", "marks", "wban", "bban", "wused", "bused",
];
const CAUSES: [(&str, Cause); 3] = [
    ("board", Cause::Board),
    ("own", Cause::Own),
    ("block", Cause::Block),
];

impl Extras {
    /// Whether `word` has the shape of one of the fields.
    pub fn is_field(word: &str) -> bool {
        word.split_once('=')
            .is_some_and(|(key, _)| KEYS.iter().any(|it| it.eq_ignore_ascii_case(key)))
    }

    /// Reads the fields, which may stand in any order.
    pub(super) fn read<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let (mut extras, mut seen) = (Self::default(), Vec::new());
        for word in words {
            let lower = word.to_ascii_lowercase();
            let Some((key, value)) = lower.split_once('=').filter(|_| Self::is_field(word)) else {
                return Err(format!("unexpected {} at its end", quoted(word)));
            };
            if seen.contains(&key.to_owned()) {
                return Err(format!("it has {key} twice"));
            }
            seen.push(key.to_owned());
            extras
                .set(key, value)
                .ok_or_else(|| format!("{} has no such value", quoted(word)))?;
        }
        Ok(extras)
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        let point = |name: &str| name.parse::<Point>().ok();
        let set = || {
            value
                .split('+')
                .try_fold(0, |set, name| Some(set | point(name)?.bit()))
        };
        let side = usize::from(key.starts_with('b'));
        match key {
            "for" => self.cause = CAUSES.iter().find(|(name, _)| *name == value)?.1,
            "then" => {
                self.owed_next = value
                    .parse()
                    .ok()
                    .filter(|&n| usize::from(n) <= Move::MAX_CAPTURES)?
            }
            "one-of" => self.one_of = set()?,
            "all-of" => self.all_of = set()?,
            "last" => self.was_placing = (value == "placed").then_some(true)?,
            "marks" => self.marks = set()?,
            "wused" | "bused" => self.used[side] = set()?,
            _ => {
                let (from, to) = value.split_once('-')?;
                self.bans[side] = Some((point(from)?, point(to)?));
            }
        }
        Some(())
    }
}

/// Each field that is not empty, after a space.
impl fmt::Display for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = |set: PointSet| {
            (set != 0).then(|| Vec::from_iter(members(set).map(Point::name)).join("+"))
        };
        let ban = |side: usize| self.bans[side].map(|(from, to)| format!("{from}-{to}"));
        let cause = CAUSES.iter().find(|(_, cause)| *cause == self.cause);
        let values = [
            cause.map(|(name, _)| (*name).to_owned()),
            (self.owed_next > 0).then(|| self.owed_next.to_string()),
            set(self.one_of),
            set(self.all_of),
            self.was_placing.then(|| "placed".to_owned()),
            set(self.marks),
            ban(0),
            ban(1),
            set(self.used[0]),
            set(self.used[1]),
        ];
        let mut fields = KEYS
            .iter()
            .zip(values)
            .filter_map(|(key, value)| Some((key, value?)));
        fields.try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}
