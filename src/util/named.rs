//! Enums whose variants each have one fixed name, shared by the API, the command line and the store.

use crate::util::quoting::quote;

/// A word that names no variant of the enum it was read as.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a {kind}; use one of: {}", quote(word), names.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    word: String,
    names: &'static [&'static str],
}

impl UnknownName {
    pub(crate) fn new(kind: &'static str, word: &str, names: &'static [&'static str]) -> Self {
        let word = word.to_owned();
        Self { kind, word, names }
    }
}

/// Declares an enum with `ALL`, `name`, `Display`, serde by name and a `FromStr` that ignores letter case.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $type:ident as $kind:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Every variant, in the order of declaration.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name that the API and the command line use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|each| each.name().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| $crate::UnknownName::new($kind, word, Self::NAMES))
            }
        }
    };
}

pub(crate) use named_enum;
