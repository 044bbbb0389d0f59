//! Coverage with few steps on old ground: clear small pockets before they are left behind, and
//! hug the edge of what remains so as not to cut it up.

use crate::autopilot::chart::{Chart, Spot};
use crate::autopilot::search::{Route, Search, Then};
use crate::game::Observation;

/// Cells this much farther than the nearest are still considered.
const MAX_DETOUR: u32 = 6;
/// Pockets are counted up to this many cells.
const LARGE_POCKET: u32 = 120;

const PER_STEP: u32 = 40;
const PER_POCKET_CELL: u32 = 2;
const PER_FREE_SIDE: u32 = 4;
const PER_FREE_CORNER: u32 = 1;

pub(super) fn route(chart: &Chart, search: &mut Search, seen: &Observation) -> Option<Route> {
    let is_left = |spot| chart.may_be_floor(spot) && !seen.has_visited(chart.position(spot));
    let is_floor = |spot| chart.is_floor(spot);
    let mut candidates: Vec<(Spot, u32)> = Vec::new();
    search.spread(chart, chart.player, is_floor, |spot, distance| {
        if candidates.first().is_some_and(|&(_, nearest)| distance > nearest + MAX_DETOUR) {
            return Then::Stop;
        }
        if !is_left(spot) {
            return Then::GoOn;
        }
        candidates.push((spot, distance));
        Then::GoAround
    });
    let cost = |&(spot, distance): &(Spot, u32)| {
        let mut pocket = 0;
        search.spread(chart, spot, is_left, |_, _| {
            pocket += 1;
            if pocket < LARGE_POCKET { Then::GoOn } else { Then::Stop }
        });
        let [up, down, ..] = chart.around(spot);
        let count =
            |spots: [Spot; 4]| spots.into_iter().filter(|&near| is_left(near)).count() as u32;
        distance * PER_STEP
            + pocket * PER_POCKET_CELL
            + count(chart.around(spot)) * PER_FREE_SIDE
            + count([up - 1, up + 1, down - 1, down + 1]) * PER_FREE_CORNER
    };
    let (target, _) = candidates.into_iter().min_by_key(cost)?;
    let is_open = |spot| spot == target || is_floor(spot) && !is_left(spot);
    search.nearest(chart, is_open, |spot| spot == target)
}
