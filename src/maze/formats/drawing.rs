//! Walls drawn between posts, as in `o---o` or `+--+`, with `|` between the cells of a row.

use std::collections::BTreeSet;

use super::block::{Block, is_mostly};
use super::found::{Attempt, Found};
use super::markers::read_as_floor;
use super::thin_walls::ThinWalls;
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::text::line::{Line, is_separator, strange_character};
use crate::maze::{Direction, Limits, Position};

const POSTS: [char; 4] = ['o', 'O', '+', '.'];

pub fn read(text: &str, limits: Limits) -> Attempt {
    let block = Block::find(text, is_row)?;
    let post = block.first.words().next()?.chars().next().filter(|c| POSTS.contains(c))?;
    let wall = format!("{post}-");
    if block.is_lone_line() || !block.lines().any(|line| line.text.contains(&wall)) {
        return None;
    }
    block.read(|| Posts::of(block.first, post)?.read(&block, limits))
}

fn is_row(line: Line<'_>) -> bool {
    let text = line.text.trim_matches(is_separator);
    text.starts_with('|')
        || text.ends_with('|')
        || text.contains(POSTS) && is_mostly(line, |c| POSTS.contains(&c) || c == '-')
}

/// Where the posts stand, as the first line shows.
struct Posts {
    symbol: char,
    indent: usize,
    /// The number of characters from one post to the next.
    spacing: usize,
    cols: usize,
}

impl Posts {
    fn of(line: Line<'_>, symbol: char) -> Result<Self, MapError> {
        let posts = || line.text.chars().enumerate().filter(|&(_, c)| c == symbol).map(|it| it.0);
        let spacing = posts().zip(posts().skip(1)).map(|(left, right)| right - left).min();
        let (Some(spacing @ 2..), Some(indent), Some(last)) =
            (spacing, posts().next(), posts().last())
        else {
            let cause = format!("the first line must be like {symbol}---{symbol}---{symbol}");
            return Err(line.start().error(MapErrorKind::RaggedRow, cause));
        };
        Ok(Self { symbol, indent, spacing, cols: (last - indent) / spacing })
    }

    fn are_in(&self, line: Line<'_>) -> bool {
        line.text.chars().skip(self.indent).step_by(self.spacing).any(|c| c == self.symbol)
    }

    fn read(&self, block: &Block<'_>, limits: Limits) -> Result<Found, MapError> {
        let rows = self.count_rows(block)?;
        let mut maze = ThinWalls::new(rows, self.cols, block.first.start(), limits)?;
        // Cells may also carry letters as labels, so only the likeliest letter that occurs counts.
        let first_present = |letters: &str| {
            letters
                .chars()
                .find(|letter| block.characters().any(|c| c.eq_ignore_ascii_case(letter)))
        };
        let (start, goal) = (first_present("ST"), first_present("GCEF"));
        let (mut lines_of_posts, mut ignored) = (0, BTreeSet::new());
        for line in block.written_lines() {
            let has_posts = self.are_in(line);
            lines_of_posts += usize::from(has_posts);
            let row = lines_of_posts - 1;
            for (character, place) in line.characters().filter(|&(c, _)| !is_separator(c)) {
                let offset = (place.column - 1).checked_sub(self.indent);
                let Some(offset) = offset.filter(|&it| it <= self.cols * self.spacing) else {
                    return Err(strange_character(
                        character,
                        place,
                        "it is outside the outer wall",
                    ));
                };
                let (col, is_at_post) = (offset / self.spacing, offset % self.spacing == 0);
                let cell = Position { row: row.min(rows - 1), col: col.min(self.cols - 1) };
                let letter = Some(character.to_ascii_uppercase());
                match (character, has_posts, is_at_post) {
                    (_, true, true) if character == self.symbol || "-|".contains(character) => {}
                    ('-', true, false) if row == rows => maze.add_wall(cell, Direction::Down),
                    ('-', true, false) => maze.add_wall(cell, Direction::Up),
                    ('|', false, true) if col == self.cols => maze.add_wall(cell, Direction::Right),
                    ('|', false, true) => maze.add_wall(cell, Direction::Left),
                    (_, false, false) if letter == start => maze.add_start(cell, place),
                    (_, false, false) if letter == goal => maze.add_goal(cell, place),
                    (_, false, false) if !"-|".contains(character) => {
                        ignored.insert(character);
                    }
                    _ => {
                        let advice = "posts and walls must line up with those of the first line, \
                                      and S and G stand inside cells";
                        return Err(strange_character(character, place, advice));
                    }
                }
            }
        }
        let unusual_goal =
            goal.filter(|&it| "EF".contains(it)).map(|it| format!("{it:?} is the goal"));
        Ok(maze.into_found(unusual_goal.into_iter().chain(read_as_floor(ignored)).collect()))
    }

    /// Checks that lines of posts and of cells take turns. A row may be several lines high, or blank.
    fn count_rows(&self, block: &Block<'_>) -> Result<usize, MapError> {
        let ragged = |line: Line, cause| Err(line.start().error(MapErrorKind::RaggedRow, cause));
        let (mut rows, mut height, mut usual_height) = (0, 0, None);
        let (mut last_posts, mut last) = (block.first, block.first);
        for line in block.written_lines().skip(1) {
            last = line;
            if !self.are_in(line) {
                height += 1;
                continue;
            }
            if line.text.trim_end_matches(is_separator).chars().count()
                <= self.indent + self.cols * self.spacing
            {
                return ragged(line, "a ragged row: this line of posts is shorter than the first");
            }
            if line.number == last_posts.number + 1
                || height > 0 && *usual_height.get_or_insert(height) != height
            {
                return ragged(line, "a line of cells or of posts is missing above this one");
            }
            (rows, height, last_posts) = (rows + 1, 0, line);
        }
        if height > 0 || rows == 0 {
            return ragged(
                last,
                "the drawing must end with a line of posts, in line with the first",
            );
        }
        Ok(rows)
    }
}
