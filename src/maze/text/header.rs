//! The line of numbers above the rows.

use std::ops::RangeInclusive;

use super::line::Line;
use crate::maze::error::{MapError, MapErrorKind, Place};
use crate::maze::{Limits, Size};

const MAX_ALARM: u32 = 1_000_000_000;

pub struct Header {
    pub size: Size,
    pub alarm: Option<u32>,
    pub fuel: Option<u32>,
    rows_at: Place,
    cols_at: Place,
}

/// A run of digits.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    digits: &'a str,
    place: Place,
}

pub fn numbers(line: Line<'_>) -> impl Iterator<Item = Number<'_>> {
    let pieces = line.text.split(|c: char| !c.is_ascii_digit());
    let placed = pieces.scan(1, move |column, digits| {
        let place = line.at(*column);
        *column += digits.len() + 1;
        Some(Number { digits, place })
    });
    placed.filter(|number| !number.digits.is_empty())
}

impl Header {
    /// Reads a line of the form `ROWS COLS ALARM [FUEL]`.
    pub fn read(line: Line<'_>, limits: Limits) -> Result<Self, MapError> {
        let first_five: Vec<Number> = numbers(line).take(5).collect();
        let (&[rows, cols, alarm] | &[rows, cols, alarm, _]) = first_five.as_slice() else {
            let count = numbers(line).count();
            let cause = format!(
                "the header must be ROWS COLS ALARM [FUEL], which is 3 or 4 figures, not {count}"
            );
            return Err(line.start().error(MapErrorKind::BadHeader, cause));
        };
        let sides = Self::of_sides(rows, cols, limits)?;
        let alarm = alarm.within("ALARM", 0..=MAX_ALARM, "")?;
        let fuel = |fuel: &Number| fuel.within("FUEL", 1..=limits.max_fuel(), limits.suffix());
        Ok(Self { alarm: Some(alarm), fuel: first_five.get(3).map(fuel).transpose()?, ..sides })
    }

    /// Also accepts the shorter headers of other formats, `SIDE` and `ROWS COLS`.
    pub fn read_short(line: Line<'_>, limits: Limits) -> Result<Self, MapError> {
        match *numbers(line).take(3).collect::<Vec<_>>() {
            [side] => Self::of_sides(side, side, limits),
            [rows, cols] => Self::of_sides(rows, cols, limits),
            _ => Self::read(line, limits),
        }
    }

    pub fn of_sides(rows: Number, cols: Number, limits: Limits) -> Result<Self, MapError> {
        let size =
            limits.size(rows.side("ROWS", limits)?, cols.side("COLS", limits)?, rows.place)?;
        Ok(Self { size, alarm: None, fuel: None, rows_at: rows.place, cols_at: cols.place })
    }

    pub fn no_rows(&self) -> MapError {
        self.rows_at.error(MapErrorKind::NoRows, "no rows follow the header")
    }

    pub fn wrong_rows(&self, found: usize) -> MapError {
        let cause = format!("the header says {} rows, but {found} follow", self.size.rows());
        self.rows_at.error(MapErrorKind::SizeMismatch, cause)
    }

    pub fn wrong_cols(&self, found: usize) -> MapError {
        let cols = self.size.cols();
        let cause = format!("the header says {cols} columns, but the rows have {found}");
        self.cols_at.error(MapErrorKind::SizeMismatch, cause)
    }
}

impl Number<'_> {
    /// A number that is too large is read as `u32::MAX`.
    pub fn value(self) -> u32 {
        self.digits.parse().unwrap_or(u32::MAX)
    }

    fn side(self, name: &str, limits: Limits) -> Result<usize, MapError> {
        if self.value() as usize > limits.max_side() {
            return Err(limits.too_large(self.place, &format!("the header's {name} is too large")));
        }
        Ok(self.within(name, 1..=limits.max_side() as u32, limits.suffix())? as usize)
    }

    fn within(self, name: &str, range: RangeInclusive<u32>, suffix: &str) -> Result<u32, MapError> {
        if range.contains(&self.value()) {
            return Ok(self.value());
        }
        let (min, max) = range.into_inner();
        let cause = format!("the header's {name} must be from {min} to {max}{suffix}");
        Err(self.place.error(MapErrorKind::BadHeader, cause))
    }
}
