//! Scout's preferences. They only order the places to look, and rule none out.
//! docs/autopilot.md says how they were found.

// These set the penalty, which is the extra cost of a step through fog.

/// The penalty includes this factor times the square of the density of walls.
pub const PENALTY_FOR_DENSITY: f32 = 3.0;
/// The penalty includes this factor times the odds that the cell itself is a wall.
pub const PENALTY_FOR_ODDS: f32 = 0.6;
/// How many cells of one parity must be seen before they count as much as the overall density.
pub const PARITY_PRIOR_CELLS: f32 = 10.0;
/// The share of the penalty that is charged for the player's own way to a viewpoint.
pub const OWN_PENALTY: f32 = 0.42;

// These say where the control room is likely to be.

/// The control room's likely distance from the start, as a share of the alarm.
pub const EXPECTED_DISTANCE: f32 = 1.04;
/// The width of the bell curve around that distance, as a share of the alarm.
pub const WIDTH_FOR_ALARM: f32 = 0.05;
/// How much that bell curve widens for each step of penalty on the likely way to a cell.
pub const WIDTH_FOR_PENALTY: f32 = 0.78;
/// The share of that penalty that is taken off again to compare the distance with the alarm.
pub const PENALTY_DISCOUNT: f32 = 0.36;
/// Extra weight for each scanned side of a cell, so that no scraps of fog are left behind.
pub const KNOWN_SIDE_BONUS: f32 = 0.12;
/// Extra weight for a cell whose least distance is the whole alarm.
pub const FAR_BONUS: f32 = 0.17;

// These say which way back is likely to be short enough, once the control room has been seen.

/// The fixed part of the width of the bell curve over detours, in steps.
pub const DETOUR_WIDTH: f32 = 1.8;
/// The part of that width that grows with the alarm, as a share of the alarm.
pub const DETOUR_SHARE: f32 = 0.08;
/// A way within this share of the alarm is as good as the likeliest.
pub const GOOD_ENOUGH: f32 = 0.83;
/// The price of each step by which a viewpoint lengthens the player's way to the control room.
pub const DETOUR_COST: f32 = 10.0;

// These say what a trip to a viewpoint is worth.

/// Steps added to the length of every trip. They favour a trip that sees much over a short one.
pub const OVERHEAD: f32 = 0.9;
/// The price of the square of a trip's length.
pub const SQUARED_LENGTH_COST: f32 = 0.06;
/// How much the weight behind a viewpoint counts.
pub const BEHIND: f32 = 0.4;
/// The share of that weight that is lost with each step, before the control room is seen.
pub const FADE_SEARCHING: f32 = 0.026;
/// The same, after the control room has been seen.
pub const FADE_ROUTING: f32 = 0.23;
/// How much the chance of a wall on the way lowers a gain, before the control room is seen.
pub const CAUTION_SEARCHING: f32 = 0.33;
/// The same, after the control room has been seen.
pub const CAUTION_ROUTING: f32 = 0.75;
