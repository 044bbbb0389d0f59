//! Small helpers that know nothing of the game. Those that need a clock, I/O or one of the
//! server's libraries are built only with the feature `server`.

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
