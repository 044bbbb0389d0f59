//! A maze file as it stands, for an editor. Nothing is filled in, and even the start may be missing.

use super::formats;
use super::reader::{marked_goal, name_format};
use super::{Cell, Limits, MapError, Position, Size};

pub(crate) struct Sketch {
    pub size: Size,
    /// The rows, in the symbols of map text.
    pub rows: Vec<String>,
    pub description: String,
    /// The alarm and the fuel are there only if the file's header names them.
    pub alarm: Option<u32>,
    pub fuel: Option<u32>,
    pub assumptions: Vec<String>,
}

impl Sketch {
    /// Reads a file in any format.
    pub fn read(bytes: &[u8], limits: Limits) -> Result<Self, MapError> {
        let (format, found) = formats::read(bytes, limits, None);
        found.and_then(Self::of).map_err(|error| name_format(error, format))
    }

    fn of(found: formats::Found) -> Result<Self, MapError> {
        let start = found.draft.start()?;
        let goal = marked_goal(&found, start)?;
        let (floor, size) = (&found.draft.floor, found.draft.floor.size());
        let cell = |at: Position| match Some(at) {
            place if place == start => Cell::Start,
            place if place == goal => Cell::ControlRoom,
            _ if floor.contains(at) => Cell::Floor,
            _ => Cell::Wall,
        };
        let row = |row| (0..size.cols()).map(|col| cell(Position { row, col }).symbol()).collect();
        let rows = (0..size.rows()).map(row).collect();
        let (alarm, fuel) = found.header.map_or((None, None), |header| (header.alarm, header.fuel));
        let description = found.description.trim_end().into();
        Ok(Self { size, rows, description, alarm, fuel, assumptions: found.assumptions })
    }
}
