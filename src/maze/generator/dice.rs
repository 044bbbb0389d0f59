//! Random draws that never change. Only the cipher's raw output is used, as a library's ranges and
//! shuffles may differ between its versions; and a cipher, so that one corner of a secret maze says
//! nothing about the rest.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::Recipe;

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(Recipe { generator, size, seed }: &Recipe) -> Self {
        let key = Sha256::digest(format!("{generator} {} {} {seed}", size.rows(), size.cols()));
        Self(ChaCha8Rng::from_seed(key.into()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}
