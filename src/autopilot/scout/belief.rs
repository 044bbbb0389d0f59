//! How much each fogged cell is worth seeing.

use super::terrain::{Field, Terrain, in_steps, least_steps};
use super::tuning;
use crate::autopilot::chart::{Chart, Spot};

pub(super) struct Belief {
    pub terrain: Terrain,
    weights: Vec<f32>,
    /// The faded weight of all that lies beyond a spot, seen from the start.
    pub behind: Vec<f32>,
    /// Likely costs from the control room, once it has been seen.
    pub from_control_room: Option<Field>,
}

/// What every weight is worked out from.
struct Evidence<'a> {
    chart: &'a Chart,
    terrain: &'a Terrain,
    alarm: u32,
    from_start: Field,
    least_from_start: Vec<u32>,
}

impl Belief {
    pub fn new(chart: &Chart, control_room: Option<Spot>, alarm: u32) -> Self {
        let terrain = Terrain::survey(chart);
        let evidence = Evidence {
            chart,
            terrain: &terrain,
            alarm,
            from_start: terrain.likely_costs(chart, chart.start),
            least_from_start: least_steps(chart, chart.start),
        };
        let from_control_room = control_room.map(|room| terrain.likely_costs(chart, room));
        let (likelihoods, fade) = match control_room.zip(from_control_room.as_ref()) {
            None => (evidence.hiding_places(), tuning::FADE_SEARCHING),
            Some((room, field)) => (evidence.ways_back(room, field), tuning::FADE_ROUTING),
        };
        let mut weights = vec![0.0; chart.spots()];
        for (spot, likelihood) in likelihoods {
            weights[spot] = likelihood * (1.01 - terrain.wall_chance(chart, spot));
        }
        let behind = evidence.gather(&weights, fade);
        Self { terrain, weights, behind, from_control_room }
    }

    /// Above 0 wherever the fog could hide something that matters.
    pub fn weight(&self, chart: &Chart, spot: Spot) -> f32 {
        if chart.is_fog(spot) { self.weights[spot] } else { 0.0 }
    }
}

impl Evidence<'_> {
    fn fog(&self) -> impl Iterator<Item = Spot> {
        self.from_start.order.iter().copied().filter(|&spot| self.chart.is_fog(spot))
    }

    /// The control room is within the alarm of the start, and as alarms tend to be tight, likely
    /// about that far.
    fn hiding_places(&self) -> Vec<(Spot, f32)> {
        let alarm = self.alarm as f32;
        let likelihood = |spot: Spot| {
            let (least, likely) =
                (self.least_from_start[spot] as f32, in_steps(self.from_start.costs[spot]));
            let toll = likely - least;
            let miss = likely - tuning::TOLL_REFUND * toll - tuning::EXPECTED_DISTANCE * alarm;
            let narrowest = 0.5 + tuning::WIDTH_FOR_ALARM * alarm;
            let width = narrowest + tuning::WIDTH_FOR_TOLL * toll;
            let scanned_sides =
                self.chart.around(spot).into_iter().filter(|&near| !self.chart.is_fog(near));
            bell(miss / width) * narrowest / width
                * (1.0 + tuning::SCRAP_BONUS * scanned_sides.count() as f32)
                * (1.0 + tuning::FAR_BONUS * least / alarm)
        };
        let in_reach = self.fog().filter(|&spot| self.least_from_start[spot] <= self.alarm);
        in_reach.map(|spot| (spot, likelihood(spot))).collect()
    }

    /// Only a cell on a way that could fit the alarm matters, and the more the shorter that way.
    fn ways_back(&self, room: Spot, from_room: &Field) -> Vec<(Spot, f32)> {
        let alarm = self.alarm as f32;
        let least_from_room = least_steps(self.chart, room);
        let could_fit = |&spot: &Spot| {
            self.least_from_start[spot].saturating_add(least_from_room[spot]) <= self.alarm
        };
        let length = |spot: Spot| {
            in_steps(
                self.from_start.costs[spot] + from_room.costs[spot]
                    - self.terrain.toll(self.chart, spot),
            )
        };
        let ways: Vec<(Spot, f32)> =
            self.fog().filter(could_fit).map(|spot| (spot, length(spot))).collect();
        let shortest = ways.iter().map(|&(_, length)| length).fold(f32::MAX, f32::min);
        let allowed = shortest.max(tuning::GOOD_ENOUGH * alarm);
        let width = tuning::DETOUR_WIDTH + tuning::DETOUR_SHARE * alarm;
        ways.into_iter()
            .map(|(spot, length)| (spot, bell((length - allowed).max(0.0) / width)))
            .collect()
    }

    /// Lets each weight run down the likely ways towards the start, fading as it goes.
    fn gather(&self, weights: &[f32], fade: f32) -> Vec<f32> {
        let costs = &self.from_start.costs;
        let mut behind = vec![0.0; self.chart.spots()];
        for &spot in self.from_start.order.iter().rev() {
            let around = self.chart.around(spot);
            let slopes = around.map(|near| costs[spot].saturating_sub(costs[near]) as f32);
            let flow =
                (behind[spot] + weights[spot]) * (1.0 - fade) / slopes.iter().sum::<f32>().max(1.0);
            for (near, slope) in around.into_iter().zip(slopes) {
                behind[near] += flow * slope;
            }
        }
        behind
    }
}

/// A bell curve from arithmetic alone, which unlike `exp` gives the same bits on every platform.
fn bell(deviations: f32) -> f32 {
    let root = 1.0 + deviations * deviations / 4.0;
    1.0 / (root * root)
}
