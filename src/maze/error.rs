//! Why a map was refused.

/// What is wrong with a map, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", place.line, place.column)]
pub struct MapError {
    kind: MapErrorKind,
    place: Place,
    cause: String,
    may_have_lost_line_breaks: bool,
}

/// The kinds of [`MapError`].
///
/// ```
/// use labyrinth::maze::{Map, MapErrorKind};
///
/// assert_eq!(Map::read("####\n#TC").unwrap_err().kind(), MapErrorKind::RaggedRow);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapErrorKind {
    /// There are no rows, or only one with no header.
    NoRows,
    /// The header has the wrong form, or a figure out of range.
    BadHeader,
    /// There are more or fewer cells than the header or the format calls for.
    SizeMismatch,
    /// A side is over the [limit](super::Limits).
    TooLarge,
    /// A row is longer or shorter than the others, or has a gap.
    RaggedRow,
    /// A character means nothing where it stands.
    StrangeCharacter,
    /// A whole line is out of place.
    StrayLine,
    /// The text can be read in two ways.
    Ambiguous,
    /// No cell is the start.
    NoStart,
    /// Two cells are the start.
    SecondStart,
    /// No cell is the control room, and one is needed.
    NoControlRoom,
    /// Two cells are the control room.
    SecondControlRoom,
    /// The start or the control room cannot go where a [`Placement`](super::Placement) asks.
    BadPlacement,
}

impl MapError {
    /// What is wrong.
    pub fn kind(&self) -> MapErrorKind {
        self.kind
    }

    /// The line of the text, counted from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The character of that line, counted from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// Whether the text looks like a map whose rows were joined into one line on their way here.
    pub(crate) fn may_have_lost_line_breaks(&self) -> bool {
        self.may_have_lost_line_breaks
    }

    pub(super) fn suspecting_lost_line_breaks(self) -> Self {
        Self { may_have_lost_line_breaks: true, ..self }
    }

    pub(super) fn with_remark(self, remark: &str) -> Self {
        Self { cause: format!("{} ({remark})", self.cause), ..self }
    }
}

/// A line and a column of a text, both counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const FIRST: Self = Self { line: 1, column: 1 };

    pub fn error(self, kind: MapErrorKind, cause: impl Into<String>) -> MapError {
        MapError { kind, place: self, cause: cause.into(), may_have_lost_line_breaks: false }
    }
}
