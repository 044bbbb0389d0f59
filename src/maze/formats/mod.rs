//! One reader for each format, and the choice between them.

mod block;
mod drawing;
mod figures;
mod found;
mod letters;
mod markers;
mod micromouse;
mod moving_ai;
mod native;
mod pacman;
mod thin_walls;

use std::fmt;

use self::found::Attempt;
pub(super) use self::found::Found;
use super::{Limits, MapError};
use crate::util::text::decode;

/// A format of maze files. `Display` describes it in a few words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `#`, `.`, `T` and `C`.
    MapText,
    /// A grid in other letters, such as `*`, `S` and `G`.
    Letters,
    /// A grid of 0 and 1.
    Figures,
    /// Pacman's `.lay`.
    Pacman,
    /// `o---o` or `+--+`.
    WallDrawing,
    /// Micromouse's binary `.maz`.
    MicromouseMaz,
    /// Micromouse's `.num`.
    MicromouseNum,
    /// The `.map` of the Moving AI Lab's benchmarks.
    MovingAi,
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::MapText => "map text",
            Self::Letters => "a grid of letters",
            Self::Figures => "a grid of figures",
            Self::Pacman => "a Pacman layout",
            Self::WallDrawing => "a wall drawing",
            Self::MicromouseMaz => "a micromouse .maz",
            Self::MicromouseNum => "a micromouse .num",
            Self::MovingAi => "a MovingAI map",
        })
    }
}

/// Our own map text is tried first, so that no other format can change what it means. If no format
/// recognises the file, the error is the one for map text.
pub(super) fn read(
    bytes: &[u8],
    limits: Limits,
    wall: Option<char>,
) -> (Format, Result<Found, MapError>) {
    let text = &decode(bytes);
    let native = native::read(text, limits);
    let has_markers = |it: &Found| !(it.draft.starts.is_empty() && it.draft.goals.is_empty());
    if native.as_ref().is_ok_and(|found| wall.is_none() || has_markers(found)) {
        return (Format::MapText, native);
    }
    let wall_letter = || wall.or_else(|| pacman::is_grid_of_letters(text).then_some('%'));
    let readers: [(Format, &dyn Fn() -> Attempt); 7] = [
        (Format::MicromouseMaz, &|| micromouse::read_maz(bytes, limits)),
        (Format::MovingAi, &|| moving_ai::read(text, limits)),
        (Format::WallDrawing, &|| drawing::read(text, limits)),
        (Format::MicromouseNum, &|| micromouse::read_num(text, limits, wall)),
        (Format::Pacman, &|| pacman::read(text, limits, wall_letter())),
        (Format::Figures, &|| figures::read(text, limits, wall)),
        (Format::Letters, &|| letters::read(text, limits, wall_letter())),
    ];
    let other = readers.into_iter().find_map(|(format, read)| Some((format, read()?)));
    other.unwrap_or((Format::MapText, native))
}
