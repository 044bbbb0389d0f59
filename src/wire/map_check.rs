//! A maze as the server reads it, and whether it can be won.

use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{self, Options, RulesError};
use crate::maze::{Map, Sketch};
use crate::record::{Optimum, Rules};

/// What a game on this maze would be.
#[derive(Serialize, ToSchema)]
pub(crate) struct MapCheck {
    /// The clean map text. Its header has the alarm and the fuel that the options lead to.
    text: String,
    /// The rows.
    maze: Vec<String>,
    /// Null if the game cannot be won.
    #[schema(required)]
    rules: Option<Rules>,
    /// The shortest round trip; null in coverage, or if there is none.
    #[schema(required)]
    optimum: Option<Optimum>,
    /// Fuel for exploring the whole maze: what a generated one of its size gets.
    fuel_needed: u32,
    /// Why nobody could win; null if somebody could.
    #[schema(required)]
    unwinnable: Option<String>,
}

impl MapCheck {
    /// Fails only for a bad option.
    pub fn new(map: Map, options: Options) -> Result<Self, RulesError> {
        let (rules, unwinnable) = match game::Rules::settle(&map, options) {
            Ok(rules) => (Some(rules), None),
            Err(RulesError::Unwinnable(cause)) => (None, Some(cause)),
            Err(error) => return Err(error),
        };
        let with_slack = map.shortest_way_back().zip(options.alarm_slack);
        let alarm = with_slack.map_or(map.alarm(), |(way_back, slack)| way_back + slack);
        let fuel = options.fuel.unwrap_or(map.fuel());
        let map = map.with_alarm_and_fuel(alarm, fuel);
        Ok(Self {
            text: map.to_string(),
            maze: map.maze().rows().collect(),
            rules: rules.as_ref().map(Rules::from),
            optimum: Optimum::of(map.maze(), options.mode),
            fuel_needed: Map::ample_fuel(map.maze().size()),
            unwinnable,
        })
    }
}

/// What a maze file holds, with nothing filled in.
#[derive(Serialize, ToSchema)]
pub(crate) struct MapReading {
    /// The rows, in the symbols of map text. They may have no `T` or no `C`.
    rows: Vec<String>,
    description: String,
    /// The alarm that the file names, or null.
    #[schema(required)]
    alarm: Option<u32>,
    /// The fuel that the file names, or null.
    #[schema(required)]
    fuel: Option<u32>,
    /// Fuel for exploring the whole maze: what a generated one of its size gets.
    fuel_needed: u32,
    /// What the reader took for granted, each as a short statement such as "1 is the wall".
    assumptions: Vec<String>,
}

impl From<Sketch> for MapReading {
    fn from(Sketch { size, rows, description, alarm, fuel, assumptions }: Sketch) -> Self {
        Self { rows, description, alarm, fuel, fuel_needed: Map::ample_fuel(size), assumptions }
    }
}
