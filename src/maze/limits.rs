//! How large a maze may be, and how long a game.

use super::Size;
use super::error::{MapError, MapErrorKind, Place};

/// The limits to hold a map to. A server's are lower, as it plays many games at once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limits {
    /// Those of the library and the local commands.
    #[default]
    Local,
    /// Those of a server.
    Server,
}

impl Limits {
    /// The most rows, and the most columns: 1,024, or 256 on a server.
    pub const fn max_side(self) -> usize {
        match self {
            Self::Local => Size::MAX_SIDE,
            Self::Server => 256,
        }
    }

    /// The most fuel: 3,200,000, or 200,000 on a server. Both are about three moves for each cell.
    pub const fn max_fuel(self) -> u32 {
        match self {
            Self::Local => 3_200_000,
            Self::Server => 200_000,
        }
    }

    /// The words that follow a limit in an error message, to say whose limit it is.
    pub(crate) const fn suffix(self) -> &'static str {
        match self {
            Self::Local => "",
            Self::Server => " on a server",
        }
    }

    pub(super) fn allow(self, rows: usize, cols: usize) -> bool {
        rows.max(cols) <= self.max_side()
    }

    pub(super) fn size(self, rows: usize, cols: usize, place: Place) -> Result<Size, MapError> {
        if !self.allow(rows, cols) {
            return Err(self.too_large(place, &format!("the map is {rows} by {cols} cells")));
        }
        Size::new(rows, cols)
            .ok_or_else(|| place.error(MapErrorKind::NoRows, "the map has no cells"))
    }

    pub(super) fn too_large(self, place: Place, what: &str) -> MapError {
        let cause = format!("{what}; a side may be at most {}{}", self.max_side(), self.suffix());
        place.error(MapErrorKind::TooLarge, cause)
    }
}
