//! The lines of a text, and what can be said of one in any format.

use crate::maze::Limits;
use crate::maze::error::{MapError, MapErrorKind, Place};

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// Splits at any line ending. It is lazy, so that lines which hold no cells take no memory.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let end_of_file_marks = ['\u{1a}', '\0'];
    text.trim_end_matches(end_of_file_marks)
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text: text.trim_start_matches('\u{feff}') })
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '"' || DELIMITERS.contains(&character)
}

impl<'a> Line<'a> {
    pub fn at(self, column: usize) -> Place {
        Place { line: self.number, column }
    }

    /// The first character after the indentation.
    pub fn start(self) -> Place {
        self.at(self.text.chars().take_while(|c| c.is_whitespace()).count() + 1)
    }

    /// Each character with its place.
    pub fn characters(self) -> impl Iterator<Item = (char, Place)> + Clone {
        self.text.chars().zip((1..).map(move |column| self.at(column)))
    }

    /// What stands between the separators.
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Whether every character is a separator or wanted.
    pub fn holds_only(self, is_wanted: impl Fn(char) -> bool) -> bool {
        self.text.chars().all(|c| is_separator(c) || is_wanted(c))
    }

    pub fn is_blank(self) -> bool {
        self.holds_only(|_| false)
    }

    pub fn is_numbers(self) -> bool {
        !self.is_blank() && self.holds_only(|c| c.is_ascii_digit())
    }

    /// A Markdown fence, or a spreadsheet's `sep=;`, which also stands above the rows.
    pub fn is_fence(self) -> bool {
        ["```", "~~~", "sep="].iter().any(|start| self.text.trim_start().starts_with(start))
    }

    /// Whether it looks like a spreadsheet's row of cells, even with a wrong character in it.
    pub fn has_short_fields(self) -> bool {
        let is_short = |field: &str| field.trim_matches(is_separator).chars().nth(1).is_none();
        self.text.split(DELIMITERS).all(is_short)
    }

    /// Whether it starts with a semicolon, as a comment does, and cannot be a spreadsheet's row.
    pub fn is_plain_comment(self) -> bool {
        self.text.trim_start().trim_start_matches('"').starts_with(';') && !self.has_short_fields()
    }

    /// Refuses the first character that is neither a separator nor known.
    pub fn refuse_strange(
        self,
        is_known: impl Fn(char) -> bool,
        advice: &str,
    ) -> Result<(), MapError> {
        let found = self.characters().find(|&(c, _)| !is_known(c) && !is_separator(c));
        found.map_or(Ok(()), |(character, place)| Err(strange_character(character, place, advice)))
    }
}

pub fn strange_character(character: char, place: Place, advice: &str) -> MapError {
    let cause = format!("strange character {character:?}; {advice}");
    place.error(MapErrorKind::StrangeCharacter, cause)
}

pub fn row_after_fence(line: Line<'_>) -> MapError {
    line.start().error(MapErrorKind::StrayLine, "a row after the closing fence; move it inside")
}

/// The comments as lines of a description, without the control characters that a terminal obeys.
pub fn description<'a>(comments: impl Iterator<Item = Line<'a>>) -> String {
    let mut description = String::new();
    for comment in comments {
        let text = comment.text.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        let text = text.trim_matches([';', ' ']);
        if !text.is_empty() {
            description.extend([text, "\n"]);
        }
    }
    description
}

/// Collects the lines of a grid, and refuses too many. Of a run of blank lines it keeps only enough
/// to show that they cannot all be rows.
pub fn collect_grid<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    limits: Limits,
) -> Result<Vec<Line<'a>>, MapError> {
    let max = limits.max_side();
    let (mut kept, mut written, mut blank_run) = (Vec::new(), 0, 0);
    for line in lines {
        (written, blank_run) =
            if line.is_blank() { (written, blank_run + 1) } else { (written + 1, 0) };
        if written > max {
            return Err(limits.too_large(line.start(), &format!("the map has over {max} rows")));
        }
        if blank_run <= max + 1 {
            kept.push(line);
        }
    }
    Ok(kept)
}
