//! A maze with its alarm and fuel.

use std::fmt;

use super::{Limits, Maze, Size};

/// A maze with its alarm, fuel and description. `Display` writes the clean map text.
///
/// ```
/// use labyrinth::maze::Map;
///
/// let map = Map::read("#####\r\n#t c#\r\n#####")?;
/// assert_eq!(map.to_string(), "3 5 2\n#####\n#T.C#\n#####\n");
/// # Ok::<(), labyrinth::maze::MapError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    /// Each of its lines ends with a line break.
    pub(super) description: String,
    pub(super) maze: Maze,
    /// The moves from the control room to the start, if there is a way. Every new game asks for it.
    pub(super) shortest_way_back: Option<u32>,
    pub(super) alarm: u32,
    pub(super) fuel: u32,
}

impl Map {
    const DEFAULT_FUEL: u32 = 1200;

    /// The fuel of map text that names none. The puzzle's 1,200 would be of no use in a maze that is
    /// too large for a server.
    pub(super) fn default_fuel(size: Size) -> u32 {
        let is_small = Limits::Server.allow(size.rows(), size.cols());
        if is_small { Self::DEFAULT_FUEL } else { Self::ample_fuel(size) }
    }

    /// Enough to walk to every cell and back.
    pub(crate) fn ample_fuel(size: Size) -> u32 {
        Self::DEFAULT_FUEL.max(2 * size.cells() as u32)
    }

    pub(crate) fn with_alarm_and_fuel(self, alarm: u32, fuel: u32) -> Self {
        Self { alarm, fuel, ..self }
    }

    pub(crate) fn shortest_way_back(&self) -> Option<u32> {
        self.shortest_way_back
    }

    /// The description as one paragraph, empty if there is none.
    pub fn description(&self) -> String {
        self.description.trim_end().replace('\n', " ")
    }

    /// The cells.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The moves allowed for the way back: the header's figure, else the shortest way, else 0.
    pub fn alarm(&self) -> u32 {
        self.alarm
    }

    /// The fuel for a game of escape.
    pub fn fuel(&self) -> u32 {
        self.fuel
    }
}

/// The alarm is the shortest way back, and the fuel that of a generated maze of the same size.
impl From<Maze> for Map {
    fn from(maze: Maze) -> Self {
        let shortest_way_back = maze.shortest_way_back();
        Self {
            description: String::new(),
            shortest_way_back,
            alarm: shortest_way_back.unwrap_or(0),
            fuel: Self::ample_fuel(maze.size()),
            maze,
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.description.lines() {
            writeln!(out, "; {line}")?;
        }
        let size = self.maze.size();
        write!(out, "{} {} {}", size.rows(), size.cols(), self.alarm)?;
        if self.fuel != Self::default_fuel(size) {
            write!(out, " {}", self.fuel)?;
        }
        writeln!(out)?;
        self.maze.rows().try_for_each(|row| writeln!(out, "{row}"))
    }
}
