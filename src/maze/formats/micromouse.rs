//! Micromouse files that list the four walls of each cell: the binary `.maz`, and `.num`.

use super::block::Block;
use super::found::{Attempt, Found};
use super::thin_walls::ThinWalls;
use crate::maze::error::{MapError, MapErrorKind, Place};
use crate::maze::text::header::numbers;
use crate::maze::text::line::Line;
use crate::maze::{Direction, Limits, Position};

const MAZ_SIDE: usize = 16;
/// The sides of a cell, in the order of a `.maz`'s bits and of a `.num`'s columns.
const NORTH_EAST_SOUTH_WEST: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

/// A cell, counted from the bottom left.
struct Entry {
    x: usize,
    y: usize,
    walls: [bool; 4],
    place: Place,
}

/// A `.maz` has one byte for each cell, column by column from the bottom left.
pub fn read_maz(bytes: &[u8], limits: Limits) -> Attempt {
    let entries = bytes.iter().enumerate().map(|(index, byte)| Entry {
        x: index / MAZ_SIDE,
        y: index % MAZ_SIDE,
        walls: [1, 2, 4, 8].map(|bit| byte & bit != 0),
        place: Place { line: 1, column: index + 1 },
    });
    let is_whole = bytes.len() == MAZ_SIDE * MAZ_SIDE;
    let is_binary = bytes.iter().any(|byte| (1..9).contains(byte));
    // Some programs keep their own flags in the upper bits. Such a file is known by its outer wall.
    let is_enclosed = |Entry { x, y, walls, .. }| {
        let is_edge = [y == MAZ_SIDE - 1, x == MAZ_SIDE - 1, y == 0, x == 0];
        is_edge.into_iter().zip(walls).all(|(is_edge, is_wall)| is_wall || !is_edge)
    };
    let has_only_walls = bytes.iter().all(|&byte| byte < 16);
    if !(has_only_walls && is_binary || is_whole && entries.clone().all(is_enclosed)) {
        return None;
    }
    if !is_whole {
        let cause = format!("a .maz has 256 bytes, not {}", bytes.len());
        return Some(Err(Place::FIRST.error(MapErrorKind::SizeMismatch, cause)));
    }
    Some(assemble(entries, Place::FIRST, limits))
}

/// A `.num` has a line `X Y N E S W` for each cell.
pub fn read_num(text: &str, limits: Limits, wall: Option<char>) -> Attempt {
    let block = Block::find(text, |line| line.is_numbers() && numbers(line).nth(3).is_some())?;
    let entries = block.written_lines().filter_map(entry);
    let read = || match block.written_lines().find(|&line| entry(line).is_none()) {
        Some(line) => Err(line.start().error(
            MapErrorKind::StrayLine,
            "a line must be X Y N E S W, with 0 or 1 for each of the four walls",
        )),
        None => assemble(entries.clone(), block.first.start(), limits),
    };
    // Only X and Y tell this format from a grid of figures that is six wide.
    let past_one = entries.clone().filter(|entry| entry.x.max(entry.y) > 1).take(2).count();
    let has_heading = block.above().any(|line| line.words().eq(["X", "Y", "N", "E", "S", "W"]));
    if past_one > 1 || has_heading || past_one == 1 && read().is_ok() {
        return block.read(read);
    }
    let cause = "this could be a micromouse .num or a grid of figures; put the line X Y N E S W \
                 above the first, or read the second with `labyrinth maps convert FILE --wall 1`";
    (wall.is_none() && read().is_ok())
        .then(|| Err(block.first.start().error(MapErrorKind::Ambiguous, cause)))
}

fn entry(line: Line<'_>) -> Option<Entry> {
    let values: Vec<usize> = numbers(line).take(7).map(|it| it.value() as usize).collect();
    let [x, y, walls @ ..]: [usize; 6] = values.try_into().ok()?;
    (line.is_numbers() && walls.iter().all(|&wall| wall <= 1)).then(|| Entry {
        x,
        y,
        walls: walls.map(|wall| wall == 1),
        place: line.start(),
    })
}

fn assemble(
    entries: impl Iterator<Item = Entry> + Clone,
    corner: Place,
    limits: Limits,
) -> Result<Found, MapError> {
    let side =
        |of: fn(Entry) -> usize| entries.clone().map(of).max().unwrap_or(0).saturating_add(1);
    let (rows, cols) = (side(|entry| entry.y), side(|entry| entry.x));
    let mut maze = ThinWalls::new(rows, cols, corner, limits)?;
    let mut listed = vec![None; rows * cols];
    for Entry { x, y, walls, place } in entries {
        if listed[x * rows + y].replace(walls).is_some() {
            return Err(
                place.error(MapErrorKind::StrayLine, format!("cell {x} {y} is listed twice"))
            );
        }
        for (side, _) in NORTH_EAST_SOUTH_WEST.into_iter().zip(walls).filter(|&(_, is)| is) {
            maze.add_wall(Position { row: rows - 1 - y, col: x }, side);
        }
    }
    if let Some(index) = listed.iter().position(Option::is_none) {
        let cause = format!("cell {} {} is not listed", index / rows, index % rows);
        return Err(corner.error(MapErrorKind::SizeMismatch, cause));
    }
    let walls: Vec<[bool; 4]> = listed.into_iter().flatten().collect();
    let disagrees = |(index, &[north, east, ..]): (usize, &[bool; 4])| {
        !(index + 1).is_multiple_of(rows) && north != walls[index + 1][2]
            || walls.get(index + rows).is_some_and(|beside| east != beside[3])
    };
    let one_sided = walls.iter().enumerate().any(disagrees);
    let assumption =
        one_sided.then(|| "a wall that only one of its two cells lists is a wall".into());
    Ok(maze.into_found(assumption.into_iter().collect()))
}
