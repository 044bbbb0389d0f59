//! Success weighted by path length: the one measure for `eval`, contests, agents and Python.

use super::Sample;
use crate::game::{Mode, Status, cells_to_visit};
use crate::maze::Maze;

/// The moves that a game is measured against: the shortest round trip in escape, and the number of
/// cells to visit in coverage. `None` if the control room cannot be reached.
pub fn optimum(maze: &Maze, mode: Mode) -> Option<u32> {
    match mode {
        Mode::Escape => maze.shortest_way_back().map(|way| 2 * way),
        Mode::Coverage => Some(cells_to_visit(maze)),
    }
}

/// What one game counts for, from 0 to 1: `optimum ÷ moves` if it was won, else 0.
pub fn worth(status: Status, optimum: u32, moves: u32) -> f64 {
    if status == Status::Won { f64::from(optimum) / f64::from(moves.max(1)) } else { 0.0 }
}

/// The efficiency of some games. Collect it from the [`worth`] of each.
///
/// ```
/// use labyrinth::game::Status;
/// use labyrinth::scoring::{Efficiency, worth};
///
/// let games = [worth(Status::Won, 14, 28), worth(Status::Lost, 14, 3)];
/// assert_eq!(games.into_iter().collect::<Efficiency>().percent(), 25.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Efficiency(pub(crate) Sample);

impl Efficiency {
    /// Counts one more game.
    pub fn add(&mut self, worth: f64) {
        self.0.add(worth);
    }

    /// 100 × the mean worth; 0 with no game.
    pub fn percent(&self) -> f64 {
        100.0 * self.0.mean()
    }

    /// Half the 95 % interval of [`Self::percent`]. `None` below two games.
    pub fn margin(&self) -> Option<f64> {
        self.0.margin().map(|margin| 100.0 * margin)
    }
}

/// An efficiency as people read it, such as `61.2 ± 3.1`.
pub(crate) fn text_with_margin(percent: f64, margin: Option<f64>) -> String {
    match margin {
        Some(margin) => format!("{percent:.1} ± {margin:.1}"),
        None => format!("{percent:.1}"),
    }
}

impl FromIterator<f64> for Efficiency {
    fn from_iter<I: IntoIterator<Item = f64>>(worths: I) -> Self {
        Self(worths.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Map;

    #[test]
    fn the_optimum_is_the_round_trip_or_the_cells_to_visit() {
        let map = Map::read("1 6 2\n.T.C#.").unwrap();
        assert_eq!(optimum(map.maze(), Mode::Escape), Some(4));
        assert_eq!(optimum(map.maze(), Mode::Coverage), Some(3));
    }

    #[test]
    fn the_margin_is_that_of_a_mean_and_needs_two_games() {
        let mut efficiency = Efficiency::from_iter([1.0]);
        assert_eq!((efficiency.percent(), efficiency.margin()), (100.0, None));
        efficiency.add(0.0);
        // The deviation is √½, and so the standard error is ½.
        assert_eq!((efficiency.percent(), efficiency.margin()), (50.0, Some(98.0)));
    }
}
