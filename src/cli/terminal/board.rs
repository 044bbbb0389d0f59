//! A maze as characters. Colour only repeats what the characters say.

use std::collections::HashSet;
use std::io::{IsTerminal, stdout};
use std::ops::Range;
use std::{env, fmt};

use crossterm::style::{Color, Stylize};

use crate::game::{Observation, View};
use crate::maze::{Cell, Direction, Maze, Position};

/// Indexed by the open sides: 1 up, 2 down, 4 left, 8 right.
const TILES: [char; 16] =
    ['·', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
const VISITED_TILES: [char; 16] =
    ['•', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];

#[derive(Clone, Copy)]
pub(in crate::cli) struct Style {
    pub has_tiles: bool,
    has_colour: bool,
}

impl Style {
    pub fn for_stdout(has_tiles: bool) -> Self {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self { has_tiles, has_colour: stdout().is_terminal() && !is_refused }
    }
}

pub(in crate::cli) struct Board<'a> {
    pub(super) seen: &'a Observation,
    /// Drawn instead of the view.
    maze: Option<&'a Maze>,
    route: HashSet<Position>,
    has_trail: bool,
    style: Style,
}

impl<'a> Board<'a> {
    pub fn of_view(seen: &'a Observation, style: Style) -> Self {
        Self { seen, maze: None, route: HashSet::new(), has_trail: true, style }
    }

    pub fn with_maze(self, maze: Option<&'a Maze>) -> Self {
        Self { maze, ..self }
    }

    pub fn without_trail(self) -> Self {
        Self { has_trail: false, ..self }
    }

    pub fn with_route(self, directions: &[Direction]) -> Self {
        let route = directions.iter().scan(self.seen.position(), |at, &direction| {
            *at = self.seen.rules().size.step(*at, direction)?;
            Some(*at)
        });
        Self { route: route.collect(), ..self }
    }

    pub(super) fn line(&self, row: usize, cols: Range<usize>) -> String {
        let glyphs: Vec<(char, Color)> =
            cols.map(|col| self.glyph(Position { row, col })).collect();
        let paint = |run: &[(char, Color)]| {
            let text: String = run.iter().map(|&(symbol, _)| symbol).collect();
            if self.style.has_colour { text.with(run[0].1).to_string() } else { text }
        };
        glyphs.chunk_by(|a, b| a.1 == b.1).map(paint).collect()
    }

    fn cell(&self, at: Position) -> Option<Cell> {
        self.maze.map_or(self.seen.view().cell(at), |maze| Some(maze.cell(at)))
    }

    fn glyph(&self, at: Position) -> (char, Color) {
        let is_visited = self.has_trail && self.seen.has_visited(at);
        match self.cell(at) {
            _ if at == self.seen.position() => ('@', Color::Yellow),
            None => (View::FOG, Color::DarkGrey),
            Some(cell @ Cell::Start) => (cell.symbol(), Color::Green),
            Some(cell @ Cell::ControlRoom) => (cell.symbol(), Color::Red),
            Some(cell @ Cell::Wall) => {
                (if self.style.has_tiles { ' ' } else { cell.symbol() }, Color::Blue)
            }
            Some(Cell::Floor) if self.route.contains(&at) => ('*', Color::Magenta),
            Some(Cell::Floor) if is_visited => {
                (self.tile(at, &VISITED_TILES).unwrap_or('o'), Color::Cyan)
            }
            Some(cell @ Cell::Floor) => {
                (self.tile(at, &TILES).unwrap_or(cell.symbol()), Color::Reset)
            }
        }
    }

    /// A side towards the fog is drawn open, as it may be.
    fn tile(&self, at: Position, tiles: &[char; 16]) -> Option<char> {
        let open_sides = self
            .seen
            .rules()
            .size
            .neighbours(at)
            .filter(|&(_, to)| self.cell(to) != Some(Cell::Wall));
        self.style
            .has_tiles
            .then(|| tiles[open_sides.map(|(side, _)| 1 << side as usize).sum::<usize>()])
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.seen.rules().size;
        let lines: Vec<String> =
            (0..size.rows()).map(|row| self.line(row, 0..size.cols())).collect();
        out.write_str(&lines.join("\n"))
    }
}
