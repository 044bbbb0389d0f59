//! The names that users choose.

use std::str::FromStr;

/// A checked name, which is safe in a path, a header and a terminal.
#[derive(Clone)]
pub(crate) struct Name(pub String);

/// A contest's name, which follows the same rules as a player's [`Name`].
#[derive(Clone)]
pub(crate) struct ContestName(pub String);

#[derive(Debug, thiserror::Error)]
#[error("a name is 1 to 32 of the letters A to Z, digits, '_' and '-'")]
pub(crate) struct InvalidName;

impl FromStr for ContestName {
    type Err = InvalidName;

    fn from_str(name: &str) -> Result<Self, InvalidName> {
        name.parse().map(|Name(name)| Self(name))
    }
}

impl FromStr for Name {
    type Err = InvalidName;

    fn from_str(name: &str) -> Result<Self, InvalidName> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let is_valid = (1..=32).contains(&name.len()) && name.chars().all(is_allowed);
        is_valid.then(|| Self(name.to_owned())).ok_or(InvalidName)
    }
}
