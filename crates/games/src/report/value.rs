//! A value as JSON, for `analyse`, the report's page and the board.

use serde::Serialize;

use mylly_rules::value::{Assessment, Value};

/// A value is seen from the side to move.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct ValueJson {
    #[cfg_attr(test, ts(type = r#""win" | "draw" | "loss""#))]
    value: String,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    /// Only an estimate has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
}

impl From<Assessment> for ValueJson {
    fn from(assessment: Assessment) -> Self {
        let cp = match assessment {
            Assessment::Estimate(cp) => Some(cp),
            _ => None,
        };
        Self {
            value: Value::from(assessment.verdict()).to_string(),
            exact: assessment.is_exact(),
            plies: assessment.plies(),
            cp,
        }
    }
}

/// This adds a value's words for people, such as `win in 3` or `+0.35`.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ShownValue {
    text: String,
    #[serde(flatten)]
    value: ValueJson,
}

impl From<Assessment> for ShownValue {
    fn from(assessment: Assessment) -> Self {
        let (text, value) = (assessment.to_string(), assessment.into());
        Self { text, value }
    }
}
