//! Kinds of field that several requests have.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::Problem;

/// The most characters in a title, a group or a person's detail.
pub(crate) const MAX_FIELD_CHARS: usize = 200;

/// A field of a change: absent to keep its value, null to clear it, or its new value.
pub(crate) type Patch<T> = Option<Option<T>>;

pub(super) fn patch<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Patch<T>, D::Error> {
    Option::deserialize(from).map(Some)
}

/// Trimmed, and `None` if that leaves nothing. An error quotes none of it, as it may be personal.
pub(crate) fn line_of_text(field: &str, text: Option<String>) -> Result<Option<String>, Problem> {
    match text.as_deref().unwrap_or_default().trim() {
        "" => Ok(None),
        text if text.chars().count() > MAX_FIELD_CHARS => {
            Err(Problem::invalid(format!("{field} has at most {MAX_FIELD_CHARS} characters")))
        }
        text if text.contains(char::is_control) => {
            Err(Problem::invalid(format!("{field} must be one line, with no control character")))
        }
        text => Ok(Some(text.into())),
    }
}

pub(crate) fn named<T: FromStr<Err: ToString>>(word: &str) -> Result<T, Problem> {
    word.parse().map_err(Problem::invalid)
}

pub(crate) fn named_or_default<T: Default + FromStr<Err: ToString>>(
    word: Option<String>,
) -> Result<T, Problem> {
    word.map_or_else(|| Ok(T::default()), |word| named(&word))
}
