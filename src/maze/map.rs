//! A maze with the figures it is played by.

use std::fmt;

use super::{MapError, Maze, Size, text};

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
    pub(super) description: Vec<String>,
    pub(super) maze: Maze,
    pub(super) alarm: u32,
    pub(super) fuel: u32,
}

impl Map {
    pub(crate) const DEFAULT_FUEL: u32 = 1200;
    pub(crate) const MAX_FUEL: u32 = 200_000;

    /// Reads map text in any spelling that people save or paste. It need not have a control room.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self, MapError> {
        text::read(bytes.as_ref(), false)
    }

    pub(crate) fn read_for_escape(bytes: &[u8]) -> Result<Self, MapError> {
        text::read(bytes, true)
    }

    /// Enough to walk to every cell and back.
    pub(crate) fn ample_fuel(size: Size) -> u32 {
        Self::DEFAULT_FUEL.max(2 * size.cells() as u32)
    }

    pub(crate) fn with_figures(self, alarm: u32, fuel: u32) -> Self {
        Self { alarm, fuel, ..self }
    }

    /// The description as one paragraph, empty if there is none.
    pub fn description(&self) -> String {
        self.description.join(" ")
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

impl fmt::Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.description {
            writeln!(out, "; {line}")?;
        }
        let size = self.maze.size();
        write!(out, "{} {} {}", size.rows(), size.cols(), self.alarm)?;
        if self.fuel != Self::DEFAULT_FUEL {
            write!(out, " {}", self.fuel)?;
        }
        writeln!(out)?;
        self.maze.rows().try_for_each(|row| writeln!(out, "{row}"))
    }
}
