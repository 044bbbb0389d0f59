//! A ranked player's running totals, from which the score follows without reading any game.

use super::Z_95;
use crate::game::{Game, Status};

/// What a finished game counts for in a score.
pub(crate) fn cost(game: &Game) -> u32 {
    let seen = game.observation();
    if game.status() == Status::Won { seen.turn() } else { seen.rules().fuel }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub games: i64,
    pub wins: i64,
    /// These sums are over the latest [`Self::WINDOW`] games.
    pub par: i64,
    pub cost: i64,
    pub par_squared: i64,
    pub cost_squared: i64,
    pub par_times_cost: i64,
}

impl Tally {
    pub const WINDOW: i64 = 500;
    const MIN_GAMES: i64 = 100;

    /// Adds a game to the sums, or with a `sign` of −1 takes it out.
    pub fn add_to_sums(&mut self, sign: i64, par: i64, cost: i64) {
        self.par += sign * par;
        self.cost += sign * cost;
        self.par_squared += sign * par * par;
        self.cost_squared += sign * cost * cost;
        self.par_times_cost += sign * par * cost;
    }

    pub fn score(&self) -> Option<f64> {
        (self.games >= Self::MIN_GAMES).then(|| 100.0 * self.par as f64 / self.cost as f64)
    }

    /// Half the 95 % interval of the score, by the usual variance of a ratio of two sums.
    pub fn margin(&self) -> Option<f64> {
        let ratio = self.score()? / 100.0;
        let games = self.games.min(Self::WINDOW) as f64;
        let squared_residuals = self.par_squared as f64 - 2.0 * ratio * self.par_times_cost as f64
            + ratio * ratio * self.cost_squared as f64;
        let deviation =
            (squared_residuals.max(0.0) * games / (games - 1.0)).sqrt() / self.cost as f64;
        Some(100.0 * Z_95 * deviation)
    }
}

#[cfg(test)]
mod tests {
    use super::Tally;

    fn tally(games: impl Iterator<Item = (i64, i64)>) -> Tally {
        let mut tally = Tally::default();
        for (par, cost) in games {
            tally.games += 1;
            tally.add_to_sums(1, par, cost);
        }
        tally
    }

    #[test]
    fn there_is_no_score_below_a_hundred_games() {
        let tally = tally((0..99).map(|_| (50, 60)));
        assert_eq!((tally.score(), tally.margin()), (None, None));
    }

    #[test]
    fn playing_to_par_scores_exactly_a_hundred() {
        let tally = tally((20..120).map(|par| (par, par)));
        assert_eq!((tally.score(), tally.margin()), (Some(100.0), Some(0.0)));
    }

    #[test]
    fn with_equal_costs_the_margin_is_that_of_a_mean() {
        // Pars of 40 and 60 against a cost of 100: a standard error of 10 ÷ √99.
        let tally = tally((0..100).map(|game| (40 + game % 2 * 20, 100)));
        assert_eq!(tally.score(), Some(50.0));
        assert!((tally.margin().unwrap() - 19.6 / 99_f64.sqrt()).abs() < 1e-9);
    }
}
