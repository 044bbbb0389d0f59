//! How well games were played: their efficiency, and the ranked ladder's score.

mod efficiency;
mod ladder;
mod sample;

pub(crate) use efficiency::text_with_margin;
pub use efficiency::{Efficiency, optimum, worth};
pub(crate) use ladder::{Tally, cost};
pub use sample::Sample;

/// A 95 % interval reaches this many standard errors to each side.
const Z_95: f64 = 1.96;
