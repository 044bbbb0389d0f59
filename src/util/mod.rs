//! Small helpers that know nothing of the game. Only those that are always built are pure.

#[cfg(feature = "server")]
pub(crate) mod clock;
#[cfg(feature = "server")]
pub(crate) mod input;
#[cfg(feature = "server")]
pub(crate) mod matching;
pub(crate) mod named;
pub(crate) mod quoting;
#[cfg(feature = "server")]
pub(crate) mod random;
pub(crate) mod text;
#[cfg(feature = "server")]
pub(crate) mod threads;
