//! How well games were played: the ranked ladder's score.

mod ladder;

pub(crate) use ladder::Tally;

/// A 95 % interval reaches this many standard errors to each side.
const Z_95: f64 = 1.96;
