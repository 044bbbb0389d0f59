//! Finds the rows of another format among titles, comments and fences.

use std::collections::BTreeSet;

use super::found::{Attempt, Found};
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::text::line::{Line, description, is_separator, lines, row_after_fence};

/// The lines from the first row to the closing fence, or to the end of the text.
pub struct Block<'a> {
    text: &'a str,
    pub first: Line<'a>,
    /// The line above the first row, if it holds only numbers.
    pub numbers_above: Option<Line<'a>>,
    /// The number of the first line below the block.
    end: usize,
    /// The error for a line below the rows, which would otherwise be dropped without a word.
    stray: Option<MapError>,
}

impl<'a> Block<'a> {
    /// Returns `None` unless most of the lines from the first row on are rows.
    pub fn find(text: &'a str, is_row: impl Fn(Line<'_>) -> bool) -> Option<Self> {
        let written = lines(text).filter(|line| !line.is_blank() && !line.is_plain_comment());
        let first = written.clone().find(|&line| is_row(line))?;
        let above = |below: Line| written.clone().take_while(|it| it.number < below.number).last();
        let first = above(first).filter(|&line| resembles(line, first)).unwrap_or(first);

        let mut rest = written.clone().skip_while(|line| line.number < first.number);
        let (mut rows, mut others, mut end, mut footer) = (0, 0, usize::MAX, None);
        for line in rest.by_ref() {
            if line.is_fence() {
                end = line.number;
                break;
            } else if is_row(line) {
                (rows, footer) = (rows + 1, None);
            } else {
                (others, footer) = (others + 1, footer.or(Some(line)));
            }
        }
        let footer = footer.filter(|&line| !resembles(line, first)).map(|line| {
            let cause = "text below the maze; remove it, or start it with ';' as a description";
            line.start().error(MapErrorKind::StrayLine, cause)
        });
        let stray = footer.or_else(|| rest.find(|&line| is_row(line)).map(row_after_fence));
        let numbers_above = above(first).filter(|line| line.is_numbers());
        (rows > others).then_some(Self { text, first, numbers_above, end, stray })
    }

    /// The block's lines, without comments. Blank lines stay, even just above the first row, since
    /// they may be rows of floor.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let (start, end) = (self.above().last().map_or(0, |line| line.number), self.end);
        lines(self.text)
            .skip(start)
            .take_while(move |line| line.number < end)
            .filter(|line| !line.is_plain_comment())
    }

    pub fn written_lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        self.lines().filter(|line| !line.is_blank())
    }

    pub fn characters(&self) -> impl Iterator<Item = char> + use<'a> {
        self.lines().flat_map(|line| line.text.chars())
    }

    /// Whether it is one line with no size above it, as when the line breaks were lost.
    pub fn is_lone_line(&self) -> bool {
        self.numbers_above.is_none() && self.written_lines().nth(1).is_none()
    }

    /// What is written above the first row.
    pub fn above(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let first = self.first.number;
        let above = lines(self.text).take_while(move |line| line.number < first);
        above.filter(|line| !line.is_blank())
    }

    /// Reads the maze, adds its description, and notes which lines were taken as a title.
    pub fn read(&self, read: impl FnOnce() -> Result<Found, MapError>) -> Attempt {
        if let Some(error) = &self.stray {
            return Some(Err(error.clone()));
        }
        Some(read().map(|mut found| {
            found.description = description(lines(self.text).filter(|it| it.is_plain_comment()));
            let header = self.numbers_above.filter(|_| found.header.is_some()).map(|it| it.number);
            let is_title =
                |it: &Line| !it.is_plain_comment() && !it.is_fence() && Some(it.number) != header;
            let mut titles = self.above().filter(is_title).map(|line| line.number);
            found.assumptions.extend(titles.next().map(|first| match titles.last() {
                Some(last) => format!("lines {first} to {last} are a title"),
                None => format!("line {first} is a title"),
            }));
            found
        }))
    }
}

/// Whether three quarters of a line's characters are known, so that a row with a typing mistake
/// is not taken for a title.
pub fn is_mostly(line: Line<'_>, is_known: impl Fn(char) -> bool) -> bool {
    let written = || line.text.chars().filter(|&c| !is_separator(c));
    4 * written().filter(|&c| is_known(c)).count() >= 3 * written().count()
}

/// Whether `line` could be a damaged row. It could if it has the length and the two ends of `row`,
/// or if it fills three quarters of that length with characters that `row` repeats.
fn resembles(line: Line<'_>, row: Line<'_>) -> bool {
    let shape = |line: Line| {
        let characters = || line.text.trim().chars();
        (characters().count(), characters().next(), characters().next_back())
    };
    let cells = || row.text.chars().filter(|&c| !is_separator(c));
    let mut seen = BTreeSet::new();
    let repeated: BTreeSet<char> = cells().filter(|&c| !seen.insert(c)).collect();
    let alike = line.text.chars().filter(|c| repeated.contains(c)).count();
    !line.is_fence() && (shape(line) == shape(row) || alike > 2 && 4 * alike >= 3 * cells().count())
}
