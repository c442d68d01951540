//! Named options as data: one table both advertises them and sets them.

use super::text::quoted;

/// An option that does not exist, or a value that it cannot take. The message says which.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(#[doc(hidden)] pub String);

/// How an option looks from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    pub name: String,
    pub kind: OptionKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Check {
        default: bool,
    },
    Spin {
        default: i64,
        min: i64,
        max: i64,
    },
    Combo {
        default: String,
        choices: Vec<String>,
    },
    Text {
        default: String,
    },
    Button,
}

impl OptionInfo {
    pub fn new(name: &str, kind: OptionKind) -> Self {
        let name = name.to_owned();
        Self { name, kind }
    }
}

impl OptionKind {
    pub fn combo<'a>(default: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Combo {
            default: default.to_owned(),
            choices: choices.into_iter().map(str::to_owned).collect(),
        }
    }
}

/// One option of a `T`, with the functions that read and write it.
pub enum Field<T: 'static> {
    Check(fn(&T) -> bool, fn(&mut T, bool)),
    /// With its lowest and highest value.
    Spin(i64, i64, fn(&T) -> i64, fn(&mut T, i64)),
    Text(fn(&T) -> String, fn(&mut T, &str)),
    Button(fn(&mut T)),
}

pub struct OptionTable<T: 'static>(pub &'static [(&'static str, Field<T>)]);

/// Whether two option names or choices are the same but for letter case and spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let kept = name.bytes().filter(|&byte| byte != b' ');
        kept.map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl<T> OptionTable<T> {
    pub fn describe(&self, defaults: &T) -> impl Iterator<Item = OptionInfo> {
        self.0.iter().map(move |(name, field)| OptionInfo {
            name: (*name).to_owned(),
            kind: match *field {
                Field::Check(get, _) => OptionKind::Check {
                    default: get(defaults),
                },
                Field::Spin(min, max, get, _) => OptionKind::Spin {
                    default: get(defaults),
                    min,
                    max,
                },
                Field::Text(get, _) => OptionKind::Text {
                    default: get(defaults),
                },
                Field::Button(_) => OptionKind::Button,
            },
        })
    }

    /// Sets one option of `target`, or changes nothing.
    pub fn set(&self, target: &mut T, name: &str, value: &str) -> Result<(), OptionError> {
        let Some((name, field)) = self.0.iter().find(|(known, _)| same_name(known, name)) else {
            return Err(OptionError(format!("unknown option {}", quoted(name))));
        };
        match *field {
            Field::Check(_, set) => set(target, read_check(name, value)?),
            Field::Spin(min, max, _, set) => set(target, read_spin(name, value, min, max)?),
            Field::Text(_, set) => set(target, value),
            Field::Button(press) => press(target),
        }
        Ok(())
    }
}

fn refusal(name: &str, wanted: &str, value: &str) -> OptionError {
    OptionError(match value {
        "" => format!("option {name} needs a value: {wanted}"),
        _ => format!("option {name} must be {wanted}, not {}", quoted(value)),
    })
}

pub fn read_check(name: &str, value: &str) -> Result<bool, OptionError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(refusal(name, "true or false", value)),
    }
}

pub fn read_spin(name: &str, value: &str, min: i64, max: i64) -> Result<i64, OptionError> {
    let number = value.parse().ok().filter(|n| (min..=max).contains(n));
    number.ok_or_else(|| refusal(name, &format!("a whole number from {min} to {max}"), value))
}

pub fn read_choice(name: &str, value: &str, choices: &[&str]) -> Result<usize, OptionError> {
    let index = choices.iter().position(|choice| same_name(choice, value));
    index.ok_or_else(|| refusal(name, &format!("one of {}", choices.join(", ")), value))
}
