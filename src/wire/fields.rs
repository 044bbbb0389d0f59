//! Kinds of field that several requests have.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Error, Unexpected, Visitor};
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

/// Reads a number or null. A refusal asks for "a whole number", where serde would name a Rust type.
pub(super) fn whole_number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    struct WholeNumber<T>(PhantomData<T>);

    impl<T: TryFrom<u64>> Visitor<'_> for WholeNumber<T> {
        type Value = Option<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a whole number")
        }

        fn visit_unit<E: Error>(self) -> Result<Option<T>, E> {
            Ok(None)
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<Option<T>, E> {
            let too_large = |_| E::invalid_value(Unexpected::Unsigned(number), &self);
            number.try_into().map(Some).map_err(too_large)
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Option<T>, E> {
            Err(E::invalid_value(Unexpected::Signed(number), &self))
        }
    }

    from.deserialize_any(WholeNumber(PhantomData))
}

/// Checks and trims one line of text, and gives `None` if that leaves nothing. An error quotes none
/// of the text, because it may be personal.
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
