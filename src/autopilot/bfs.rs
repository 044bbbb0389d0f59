//! Always to the nearest place that has something new.

use super::chart::Chart;
use super::search::{Route, Search};
use crate::game::Observation;

/// To the nearest floor beside fog. Fog that no floor touches is never a goal.
pub(super) fn explore(chart: &Chart, search: &mut Search) -> Option<Route> {
    search.nearest_known(chart, |spot| chart.around(spot).iter().any(|&near| chart.is_fog(near)))
}

pub(super) fn cover(chart: &Chart, search: &mut Search, seen: &Observation) -> Option<Route> {
    search.nearest_known(chart, |spot| !seen.has_visited(chart.position(spot)))
}
