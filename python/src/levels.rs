//! Which maze each level is, and the order in which levels are drawn.

use std::borrow::Cow;
use std::ops::Range;

use labyrinth::game::Options;
use labyrinth::maze::{Generator, Map, Recipe, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone)]
pub enum Source {
    /// The one maze of every episode.
    Layout(Map),
    /// [`Recipe::new`] has already accepted this size.
    Generated(Generator, Size),
}

#[derive(Clone)]
pub struct Levels {
    pub source: Source,
    pub options: Options,
    /// The levels that are drawn from; never empty.
    pub range: Range<u64>,
}

impl Levels {
    pub fn recipe(&self, level: u64) -> Option<Recipe> {
        let Source::Generated(generator, size) = self.source else { return None };
        Some(recipe(generator, size, level))
    }

    pub fn map(&self, level: u64) -> Cow<'_, Map> {
        match self.source {
            Source::Layout(ref map) => Cow::Borrowed(map),
            Source::Generated(generator, size) => {
                Cow::Owned(recipe(generator, size, level).generate())
            }
        }
    }
}

fn recipe(generator: Generator, size: Size, level: u64) -> Recipe {
    Recipe::new(generator, size.rows(), size.cols(), level.to_string())
        .expect("the size was checked, and a number is a short seed")
}

/// One environment's random numbers. Each has its own, so neither threads nor the size of the
/// batch change what it plays.
#[derive(Clone, Copy, Default)]
pub struct Draws {
    pub seed: u64,
    pub count: u64,
}

impl Draws {
    pub fn next(&mut self, range: &Range<u64>) -> u64 {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(self.count);
        self.count = self.count.wrapping_add(1);
        let scaled = u128::from(random.next_u64()) * u128::from(range.end - range.start);
        range.start + (scaled >> 64) as u64
    }
}
