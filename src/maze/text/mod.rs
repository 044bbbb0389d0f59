//! The stages of reading a grid, which the formats share: text to [lines](line), each line to a
//! [row] of cells ([`spelling`]), and those to a rectangle ([`frame`]).

pub(super) mod frame;
pub(super) mod header;
pub(super) mod line;
pub(super) mod row;
pub(super) mod spelling;
