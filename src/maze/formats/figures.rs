//! A grid of 0 and 1: packed, separated, or in brackets as a program writes it.

use std::iter::repeat_n;

use super::block::{Block, is_mostly};
use super::found::{Attempt, Found};
use super::markers::{self, check_pair, marker};
use crate::maze::draft::Draft;
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::text::frame::Frame;
use crate::maze::text::header::{Header, numbers};
use crate::maze::text::line::{Line, is_separator, strange_character};
use crate::maze::text::row::Row;
use crate::maze::{Cell, Flood, Limits};

const FIGURES: [char; 2] = ['0', '1'];
const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

pub fn read(text: &str, limits: Limits, wall: Option<char>) -> Attempt {
    let text = &without_fractions(text);
    let block = Block::find(text, is_row)?;
    let has_figures = block.characters().any(|c| FIGURES.contains(&c));
    if !has_figures || block.is_lone_line() && !block.first.text.contains(CLOSING) {
        return None;
    }
    block.read(|| {
        let size_line = block.numbers_above.or_else(|| size_among_rows(&block));
        let header = size_line.map(|line| Header::read_short(line, limits)).transpose()?;
        let is_size = |line: &Line| size_line.is_some_and(|it| it.number == line.number);
        let lines = block.written_lines().filter(|line| !is_size(line));
        let fit = |wall| {
            let rows = rows(lines.clone(), wall, limits)?;
            if rows.is_empty() {
                return Err(block.first.start().error(MapErrorKind::NoRows, "the map has no rows"));
            }
            Frame { header: header.as_ref(), limits, is_lenient: true }.fit(vec![rows])
        };
        let (wall, draft) = match wall.filter(|wall| FIGURES.contains(wall)) {
            Some(wall) => (wall, fit(wall)?),
            None => choose_wall([('0', fit('0')?), ('1', fit('1')?)])?,
        };
        let mut assumptions = vec![format!("{wall} is the wall")];
        assumptions.extend(check_pair(lines.map(without_code), None)?);
        Ok(Found { header, assumptions, ..draft.into() })
    })
}

/// NumPy writes 1 as `1.` or `1.000e+00`. What follows the figure becomes spaces, so that every
/// cell keeps its column.
fn without_fractions(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let mut rest = line;
        while let Some((before, after)) = rest.split_once('.').filter(|_| !line.starts_with(';')) {
            let next = after.trim_start_matches('0');
            let next = next.strip_prefix("e+00").unwrap_or(next);
            let is_whole = next.chars().next().is_none_or(is_punctuation);
            if !(before.ends_with(FIGURES) && is_whole) {
                break;
            }
            plain += before;
            plain.extend(repeat_n(' ', rest.len() - before.len() - next.len()));
            rest = next;
        }
        plain += rest;
    }
    plain
}

fn is_row(line: Line<'_>) -> bool {
    let line = without_code(line);
    let is_word = !line.text.contains(FIGURES) && line.text.contains(char::is_lowercase);
    !is_word && is_mostly(line, is_known)
}

fn is_known(c: char) -> bool {
    FIGURES.contains(&c) || marker(c).is_some() || is_punctuation(c)
}

fn is_punctuation(c: char) -> bool {
    OPENING.contains(&c) || CLOSING.contains(&c) || c == '\'' || is_separator(c)
}

/// Leaves out what a program has before the first bracket, such as `maze = ` or `array(`.
fn without_code(line: Line<'_>) -> Line<'_> {
    let after_name = line.text.find('=').or_else(|| line.text.find("(["));
    let bracket = after_name.and_then(|at| Some(at + line.text[at..].find(['[', '{'])?));
    Line { text: &line.text[bracket.unwrap_or(0)..], ..line }
}

/// The first line, if it gives the size although it looks like a row, as `10 10` does.
fn size_among_rows<'a>(block: &Block<'a>) -> Option<Line<'a>> {
    let cells = |line: Line| line.text.chars().filter(|&c| !is_punctuation(c)).count();
    let (first, second) = (block.first, block.written_lines().nth(1)?);
    let is_short = |word: &str| word.len() <= 4 && !word.starts_with('0');
    let could_be_size = first.is_numbers() && first.words().all(is_short);
    let counts_the_rows = || {
        numbers(first).next().map(|it| it.value() as usize + 1)
            == Some(block.written_lines().count())
    };
    let is_no_row = cells(first) != cells(second) && first.words().count() <= 2
        || !first.holds_only(is_known) && counts_the_rows();
    (could_be_size && is_no_row).then_some(first)
}

/// A row ends with its bracket if rows have brackets of their own, and else with its line.
fn rows<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    wall: char,
    limits: Limits,
) -> Result<Vec<Row>, MapError> {
    let characters = lines.flat_map(|line| {
        let code = line.text.chars().count() - without_code(line).text.chars().count();
        line.characters().skip(code).chain([('\n', line.at(1))])
    });
    let has_brackets = characters.clone().filter(|(c, _)| CLOSING.contains(c)).nth(1).is_some();
    let (mut rows, mut open_row) = (Vec::new(), None::<Row>);
    for (character, place) in characters {
        let cell = match character {
            '0' | '1' => Some(if character == wall { Cell::Wall } else { Cell::Floor }),
            _ => marker(character),
        };
        if cell.is_some() {
            if rows.len() == limits.max_side() {
                return Err(
                    limits.too_large(place, &format!("the map has over {} rows", rows.len()))
                );
            }
            open_row.get_or_insert_with(|| Row::empty(place.line)).push(cell, place, limits)?;
        } else if !is_punctuation(character) {
            let advice = format!("cells are 0 and 1, and {}", markers::ADVICE);
            return Err(strange_character(character, place, &advice));
        } else if CLOSING.contains(&character) || character == '\n' && !has_brackets {
            rows.extend(open_row.take());
        }
    }
    rows.extend(open_row);
    Ok(rows)
}

/// The wall is the figure that fills over half of the border, unless that would cut off the start
/// or the goal.
fn choose_wall(readings: [(char, Draft); 2]) -> Result<(char, Draft), MapError> {
    let corner = readings[0].1.corner;
    let unclear = |why: &str| {
        let cure =
            "say which is the wall with `labyrinth maps convert FILE --wall 1`, or `--wall 0`";
        Err(corner.error(MapErrorKind::Ambiguous, format!("{why}; {cure}")))
    };
    match readings.into_iter().find(|(_, draft)| has_walled_border(draft)) {
        None => unclear("neither 0 nor 1 fills over half of the border"),
        Some((wall, draft)) if walls_somebody_in(&draft) => unclear(&format!(
            "{wall} fills most of the border, but as the wall it shuts in the start or the goal"
        )),
        Some(reading) => Ok(reading),
    }
}

fn has_walled_border(draft: &Draft) -> bool {
    let size = draft.floor.size();
    let border = || size.positions().filter(|&at| size.on_border(at));
    2 * border().filter(|&at| !draft.floor.contains(at)).count() > border().count()
}

fn walls_somebody_in(draft: &Draft) -> bool {
    let mut markers = draft.starts.iter().chain(&draft.goals).map(|marker| marker.position);
    let Some(first) = markers.next() else { return false };
    let flood = Flood::over(&draft.floor, first);
    flood.count() == 1 || markers.any(|other| flood.distance(other).is_none())
}
