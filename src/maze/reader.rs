//! The one way in for maze files of every format.

use super::error::{MapError, MapErrorKind};
use super::formats::{self, Format, Found};
use super::{Flood, Limits, Map, Maze, Placement, Position};

const CONVERT: &str =
    "`labyrinth maps convert FILE [--start ROW,COL] [--goal ROW,COL] [--wall CHAR] [--seed S]`";

/// Reads a maze as [`Map::read`] does, but takes options, and reports what it assumed.
///
/// ```
/// use labyrinth::maze::{Format, Placement, Reader};
///
/// let mut reader = Reader::default();
/// reader.placement = Some(Placement::default());
/// let reading = reader.read(b"1111\n1S01\n1111")?;
/// assert_eq!(reading.format, Format::Figures);
/// assert_eq!(reading.map.to_string(), "3 4 1\n####\n#TC#\n####\n");
/// # Ok::<(), labyrinth::maze::MapError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reader {
    /// How large the maze and its fuel may be.
    pub limits: Limits,
    /// Whether a maze with no control room is an error.
    pub needs_control_room: bool,
    /// The wall in a grid of letters or figures, where the file leaves that open.
    pub wall: Option<char>,
    /// Adds a start and a control room where they are missing.
    pub placement: Option<Placement>,
}

/// What a [`Reader`] made of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The map.
    pub map: Map,
    /// The format that the file was in.
    pub format: Format,
    /// What the file did not say itself, each as a short statement: "1 is the wall".
    pub assumptions: Vec<String>,
}

impl Map {
    /// Reads a maze in any [`Format`], as people save or paste it. It need not have a control room.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self, MapError> {
        Self::read_within(bytes.as_ref(), Limits::Local, false)
    }

    pub(crate) fn read_within(
        bytes: &[u8],
        limits: Limits,
        needs_control_room: bool,
    ) -> Result<Self, MapError> {
        Ok(Reader { limits, needs_control_room, ..Reader::default() }.read(bytes)?.map)
    }
}

/// Turns a file in any [`Format`], binary or not, into clean map text, which can go into JSON.
pub fn map_text(bytes: impl AsRef<[u8]>) -> Result<String, MapError> {
    Ok(Map::read(bytes)?.to_string())
}

impl Reader {
    /// Finds out the format from the bytes alone, and reads them.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, MapError> {
        let (format, found) = formats::read(bytes, self.limits, self.wall);
        found
            .and_then(|found| self.complete(format, found))
            .map_err(|error| name_format(error, format))
    }

    fn complete(&self, format: Format, mut found: Found) -> Result<Reading, MapError> {
        if self.wall.is_some() && !matches!(format, Format::Letters | Format::Figures) {
            found
                .assumptions
                .push("the format has its own wall, so the one named is not used".into());
        }
        let (start, goal, is_as_in_file) = self.start_and_goal(&mut found)?;
        let Found { draft, header, description, assumptions, .. } = found;
        if self.needs_control_room && goal.is_none() {
            let cause = "the map has no C; mark the control room with one, or play it in coverage \
                         mode. `labyrinth maps convert FILE` places one";
            return Err(draft.corner.error(MapErrorKind::NoControlRoom, cause));
        }
        let same_cell = || {
            draft
                .corner
                .error(MapErrorKind::BadPlacement, "the start and the goal are the same cell")
        };
        let mut map = Map::from(Maze::new(draft.floor, start, goal).ok_or_else(same_cell)?);
        map.description = description;
        let (alarm, fuel) = header.map_or((None, None), |header| (header.alarm, header.fuel));
        // The file's alarm and fuel were meant for its own start and goal.
        if is_as_in_file {
            let default = (format == Format::MapText).then(|| Map::default_fuel(map.maze.size()));
            map.alarm = alarm.unwrap_or(map.alarm);
            map.fuel = fuel.or(default).unwrap_or(map.fuel);
        }
        Ok(Reading { map, format, assumptions })
    }

    /// Returns the start, the goal, and whether the file itself gave both, with nothing placed or moved.
    fn start_and_goal(
        &self,
        found: &mut Found,
    ) -> Result<(Position, Option<Position>, bool), MapError> {
        let (floor, corner) = (&found.draft.floor, found.draft.corner);
        let Some(placement) = &self.placement else {
            let start = found.draft.start()?.ok_or_else(|| {
                let cause =
                    format!("the map has no T, or start; mark one, or let {CONVERT} place it");
                corner.error(MapErrorKind::NoStart, cause)
            })?;
            return Ok((start, marked_goal(found, Some(start))?, true));
        };
        placement.check(floor, corner)?;
        let known_start = placement.start.map_or_else(|| found.draft.start(), |it| Ok(Some(it)))?;
        let known_goal =
            placement.goal.map_or_else(|| marked_goal(found, known_start), |it| Ok(Some(it)))?;
        let (start, goal) =
            placement.complete(floor, known_start, known_goal).ok_or_else(|| {
                let cause = "there is no room for both a start and a goal on connected floor";
                corner.error(MapErrorKind::BadPlacement, cause)
            })?;
        let ends = [
            ("start", start, placement.start, known_start),
            ("goal", goal, placement.goal, known_goal),
        ];
        let placed = ends.into_iter().filter_map(|(name, Position { row, col }, given, known)| {
            match (given, known) {
                (Some(_), _) => Some(format!("the {name} is moved to {row},{col}, as asked")),
                (None, None) => Some(format!("the {name} is at {row},{col}, drawn from the seed")),
                (None, Some(_)) => None,
            }
        });
        let placed: Vec<String> = placed.collect();
        let is_as_in_file = placed.is_empty();
        found.assumptions.extend(placed);
        Ok((start, Some(goal), is_as_in_file))
    }
}

/// The goal that the file marks. Where a format allows several, the nearest to the start counts,
/// and a tie goes to the first in reading order.
pub(super) fn marked_goal(
    found: &Found,
    start: Option<Position>,
) -> Result<Option<Position>, MapError> {
    let Some(start) = start.filter(|_| found.takes_nearest_goal) else { return found.draft.goal() };
    let flood = Flood::over(&found.draft.floor, start);
    let candidates = found.draft.goals.iter().map(|it| it.position).filter(|&it| it != start);
    Ok(candidates.min_by_key(|&goal| (flood.distance(goal).unwrap_or(u32::MAX), goal)))
}

/// Adds the format to an error, since the reader may have taken the file for something it is not.
pub(super) fn name_format(error: MapError, format: Format) -> MapError {
    match format {
        Format::MapText => error,
        _ => error.with_remark(&format!("read as {format}")),
    }
}
