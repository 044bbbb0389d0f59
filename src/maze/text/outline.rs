//! Sorts the lines of a text into description, title, header and cells.

use super::spelling::{self, is_separator};
use super::{MapError, Place};
use crate::maze::{Map, Size};

const MAX_ALARM: u32 = 1_000_000_000;
const LOST_LINE_BREAKS: &str = "`curl -d @file` strips line breaks: use `--data-binary @file`";

pub(super) struct Outline<'a> {
    pub description: Vec<String>,
    pub header: Option<Header>,
    /// Everything that must be cells, and the blank lines among it.
    pub lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub(super) struct Header {
    pub size: Size,
    pub alarm: u32,
    pub fuel: u32,
    pub rows_at: Place,
    pub cols_at: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Comment,
    Fence,
    Figures,
    Cells,
    Prose,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Self, MapError> {
        let lines: Vec<(Line, Kind)> = split_lines(text).map(|line| (line, line.kind())).collect();
        let first_cells = lines.iter().position(|&(_, kind)| kind == Kind::Cells);
        let above = &lines[..first_cells.unwrap_or(lines.len())];
        let last_above = |wanted| above.iter().rposition(|&(_, kind)| kind == wanted);
        let (header_at, fence_at) = (last_above(Kind::Figures), last_above(Kind::Fence));
        // A lone number above a fence is a title, such as a year.
        let header_at =
            header_at.filter(|&at| Some(at) > fence_at || lines[at].0.figures().len() > 1);
        let header = header_at.map(|at| Header::read(lines[at].0)).transpose()?;

        let mut body = Vec::new();
        let mut is_past_fence = false;
        for &(line, kind) in &lines[header_at.max(fence_at).map_or(0, |at| at + 1)..] {
            match kind {
                Kind::Comment => {}
                Kind::Fence => is_past_fence = true,
                Kind::Cells if is_past_fence => {
                    return Err(line
                        .start()
                        .error("a row after the closing fence; move it inside"));
                }
                _ if is_past_fence => {}
                _ => body.push((line, kind)),
            }
        }
        let mut filled = body.iter().filter(|&&(_, kind)| kind != Kind::Blank);
        match (filled.next(), filled.next(), &header) {
            (None, _, Some(header)) => Err(header.rows_at.error("no rows follow the header")),
            (None, _, None) => Err(Place { line: 1, column: 1 }
                .error(format!("the map has no rows; if it should, note that {LOST_LINE_BREAKS}"))),
            (Some((line, _)), None, None) => Err(line.start().error(format!(
                "a single row with no header; {LOST_LINE_BREAKS}. \
                 A map of one row needs the header 1 COLS ALARM"
            ))),
            _ => Ok(Self {
                description: lines.iter().filter_map(comment).collect(),
                header,
                lines: body.into_iter().map(|(line, _)| line).collect(),
            }),
        }
    }
}

fn split_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let end_of_file_marks = ['\u{1a}', '\0'];
    text.trim_end_matches(end_of_file_marks)
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text: text.trim_start_matches('\u{feff}') })
}

/// A line of the description, without the control characters that a terminal would obey.
fn comment(&(line, kind): &(Line<'_>, Kind)) -> Option<String> {
    let text = (kind == Kind::Comment)
        .then_some(line.text)?
        .replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let text = text.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
    let text = text.trim_end_matches(|c: char| c == ';' || c.is_whitespace());
    (!text.is_empty()).then(|| text.to_owned())
}

impl<'a> Line<'a> {
    pub fn at(self, column: usize) -> Place {
        Place { line: self.number, column }
    }

    pub fn start(self) -> Place {
        self.at(self.text.chars().take_while(|c| c.is_whitespace()).count() + 1)
    }

    fn kind(self) -> Kind {
        let text = self.text.trim();
        let holds_only =
            |wanted: fn(char) -> bool| text.chars().all(|c| is_separator(c) || wanted(c));
        // A spreadsheet's row starts with a semicolon too, when its first cell is empty.
        let is_comment =
            text.starts_with("; ") || text.starts_with(';') && !text[1..].contains(';');
        let unquoted = text.trim_start_matches('"');
        if holds_only(|_| false) && !is_comment {
            Kind::Blank
        } else if is_comment {
            Kind::Comment
        } else if holds_only(|c| c.is_ascii_digit()) {
            Kind::Figures
        } else if holds_only(|c| spelling::cell(c).is_some()) {
            Kind::Cells
        } else if unquoted.starts_with(';') && !spelling::has_short_fields(text) {
            Kind::Comment
        } else if ["```", "~~~", "sep="].iter().any(|start| text.starts_with(start)) {
            // A spreadsheet's `sep=;` opens its cells as a fence does.
            Kind::Fence
        } else if text.len() >= 4 && 4 * text.matches(['#', '.']).count() >= 3 * text.len() {
            // A row with a slip in it must not pass for a title.
            Kind::Cells
        } else {
            Kind::Prose
        }
    }

    /// Each run of digits, with where it starts.
    fn figures(self) -> Vec<(Place, String)> {
        let mut figures: Vec<(Place, String)> = Vec::new();
        for (character, column) in self.text.chars().zip(1..).filter(|(c, _)| c.is_ascii_digit()) {
            match figures.last_mut() {
                Some((at, digits)) if at.column + digits.len() == column => digits.push(character),
                _ => figures.push((self.at(column), character.into())),
            }
        }
        figures
    }
}

impl Header {
    fn read(line: Line<'_>) -> Result<Self, MapError> {
        let figures = line.figures();
        if !(3..=4).contains(&figures.len()) {
            let count = figures.len();
            return Err(line.start().error(format!(
                "the header must be ROWS COLS ALARM [FUEL], which is 3 or 4 figures, not {count}"
            )));
        }
        let figure = |index: usize, name: &str, least: u32, most: u32| {
            let (at, digits) = &figures[index];
            let value = digits.parse().ok().filter(|value| (least..=most).contains(value));
            value.ok_or_else(|| {
                at.error(format!("the header's {name} must be from {least} to {most}"))
            })
        };
        let side = |index, name| Ok(figure(index, name, 1, Size::MAX_SIDE as u32)? as usize);
        Ok(Self {
            size: Size::new(side(0, "ROWS")?, side(1, "COLS")?).expect("both sides were checked"),
            alarm: figure(2, "ALARM", 0, MAX_ALARM)?,
            fuel: match figures.len() {
                4 => figure(3, "FUEL", 1, Map::MAX_FUEL)?,
                _ => Map::DEFAULT_FUEL,
            },
            rows_at: figures[0].0,
            cols_at: figures[1].0,
        })
    }
}
