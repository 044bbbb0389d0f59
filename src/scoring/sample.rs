//! The mean of some numbers, and how far it can be trusted.

use super::Z_95;

/// Running sums of some numbers. Collect one from an iterator of them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sample {
    pub(crate) count: u64,
    pub(crate) sum: f64,
    pub(crate) sum_of_squares: f64,
}

impl Sample {
    /// Adds a number to the sample.
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    /// How many numbers there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean; 0 if there is none.
    pub fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// Half the 95 % interval of the mean: 1.96 standard errors. `None` below two numbers.
    pub fn margin(&self) -> Option<f64> {
        let count = self.count as f64;
        let squared_residuals = (self.sum_of_squares - self.sum * self.mean()).max(0.0);
        (self.count >= 2).then(|| Z_95 * (squared_residuals / (count - 1.0) / count).sqrt())
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}
