//! The one reader of map text. It works in stages: bytes to text ([`encoding`]), text to a
//! description, a header and lines of cells ([`outline`]), each line to cells ([`spelling`]), and
//! those to a rectangle ([`frame`]).

mod encoding;
mod frame;
mod outline;
mod spelling;

pub(crate) use self::encoding::decode;
use self::outline::Outline;
use self::spelling::Row;
use super::{Cell, CellSet, Map, Maze, Position, Size};

/// What is wrong with a map's text, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", place.line, place.column)]
pub struct MapError {
    place: Place,
    cause: String,
}

impl MapError {
    /// The line of the text, counted from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The character of that line, counted from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn error(self, cause: impl Into<String>) -> MapError {
        MapError { place: self, cause: cause.into() }
    }
}

pub(super) fn read(bytes: &[u8], needs_control_room: bool) -> Result<Map, MapError> {
    let text = decode(bytes);
    let outline = Outline::of(&text)?;
    let rows = read_rows(&outline)?;
    let maze = assemble(&rows, needs_control_room)?;
    let (alarm, fuel) = match outline.header {
        Some(header) => (header.alarm, header.fuel),
        None => (maze.shortest_way_back().unwrap_or(0), Map::DEFAULT_FUEL),
    };
    Ok(Map { description: outline.description, maze, alarm, fuel })
}

/// Tries each way to read the lines. Exactly one may fit.
fn read_rows(outline: &Outline<'_>) -> Result<Vec<Row>, MapError> {
    let (fitting, failing): (Vec<_>, Vec<_>) = spelling::readings(&outline.lines)?
        .into_iter()
        .map(|reading| frame::fit(reading, outline.header.as_ref()))
        .partition(Result::is_ok);
    if let [Ok(rows), Ok(_), ..] = fitting.as_slice() {
        return Err(rows[0].place(0).error(
            "the spaces could be floor, or only stand between cells; \
             add the header ROWS COLS ALARM, or write floor as '.'",
        ));
    }
    fitting.into_iter().chain(failing).next().expect("there is always a reading")
}

fn assemble(rows: &[Row], needs_control_room: bool) -> Result<Maze, MapError> {
    let corner = rows[0].place(0);
    let (height, width) = (rows.len(), rows[0].cells.len());
    let size = Size::new(height, width).ok_or_else(|| {
        corner.error(format!("the map is {height} by {width} cells; a side may be at most 256"))
    })?;
    let cell = |Position { row, col }| rows[row].cells[col].cell.unwrap_or(Cell::Floor);
    let find_one = |wanted: Cell| {
        let mut found = size.positions().filter(|&position| cell(position) == wanted);
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => Err(rows[second.row].place(second.col).error(format!(
                "a second {}; a map may have only one, and the first is on line {}",
                wanted.symbol(),
                rows[first.row].line,
            ))),
            (only, _) => Ok(only),
        }
    };
    let start = find_one(Cell::Start)?
        .ok_or_else(|| corner.error("the map has no T; mark the start with one"))?;
    let control_room = find_one(Cell::ControlRoom)?;
    if needs_control_room && control_room.is_none() {
        return Err(corner.error(
            "the map has no C; mark the control room with one, or play it in coverage mode",
        ));
    }
    let floor = CellSet::of(size, size.positions().filter(|&at| cell(at) != Cell::Wall));
    Ok(Maze::new(floor, start, control_room).expect("T and C are two cells of the floor"))
}
