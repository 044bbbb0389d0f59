//! A game's options and rules, and the check that it can be won.

use std::ops::RangeInclusive;

use crate::maze::{Limits, Map, Maze, Size};
use crate::util::named::named_enum;

named_enum! {
    /// What the player must do.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Mode as "mode" {
        /// Reach the control room, then the start before the alarm.
        #[default]
        Escape = "escape",
        /// Stand on every cell that can be reached.
        Coverage = "coverage",
    }
}

named_enum! {
    /// What a move into a wall does, besides costing its turn, fuel and alarm.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Walls as "rule for walls" {
        /// It loses the game.
        #[default]
        Lose = "lose",
        /// The player does not move, and the game goes on.
        Block = "block",
    }
}

/// The choices for a new game. `None` takes the map's value, or the default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What the player must do to win.
    pub mode: Mode,
    /// The moves allowed in all, from 1 to [`Limits::max_fuel`].
    pub fuel: Option<u32>,
    /// How far the scan reaches in each direction, from 1 to 10. The default is 2.
    pub scan_radius: Option<u32>,
    /// Sets the alarm to the shortest way back plus this many moves. It applies only to escape, and
    /// may be at most [`Limits::max_fuel`].
    pub alarm_slack: Option<u32>,
    /// Whether a wall loses or only blocks.
    pub walls: Walls,
}

/// The rules of one game. The player knows them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// What the player must do to win.
    pub mode: Mode,
    /// The size of the maze.
    pub size: Size,
    /// The moves allowed for the way back; `None` in coverage.
    pub alarm: Option<u32>,
    /// The moves allowed in all.
    pub fuel: u32,
    /// How far the scan reaches in each direction.
    pub scan_radius: u32,
    /// Whether a wall loses or only blocks.
    pub walls: Walls,
}

/// Why a game could not start.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// An option is out of range, or does not go with the mode.
    #[error("{0}")]
    InvalidOption(String),
    /// Not even a player who knows the maze could win.
    #[error("the game cannot be won: {0}")]
    Unwinnable(String),
}

impl Rules {
    pub(crate) const DEFAULT_SCAN_RADIUS: u32 = 2;
    pub(crate) const SCAN_RADII: RangeInclusive<u32> = 1..=10;

    pub(crate) fn settle(map: &Map, options: Options) -> Result<Self, RulesError> {
        options.check()?;
        let size = map.maze().size();
        let (alarm, fuel) = match options.mode {
            Mode::Escape => {
                let fuel = options.fuel.unwrap_or(map.fuel());
                (Some(escape_alarm(map, options.alarm_slack, fuel)?), fuel)
            }
            Mode::Coverage => {
                let fuel = options.fuel.unwrap_or(Map::ample_fuel(size));
                check_coverage(map.maze(), fuel)?;
                (None, fuel)
            }
        };
        let scan_radius = options.scan_radius.unwrap_or(Self::DEFAULT_SCAN_RADIUS);
        Ok(Self { mode: options.mode, size, alarm, fuel, scan_radius, walls: options.walls })
    }
}

impl Options {
    pub(crate) fn check(self) -> Result<(), RulesError> {
        self.check_within(Limits::Local)
    }

    pub(crate) fn check_within(self, limits: Limits) -> Result<(), RulesError> {
        let ranges = [
            ("fuel", self.fuel, 1..=limits.max_fuel(), limits.suffix()),
            ("scan_radius", self.scan_radius, Rules::SCAN_RADII, ""),
            ("alarm_slack", self.alarm_slack, 0..=limits.max_fuel(), limits.suffix()),
        ];
        for (name, value, range, suffix) in ranges {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let (min, max) = range.into_inner();
                let cause = format!("{name} must be from {min} to {max}{suffix}, not {value}");
                return Err(RulesError::InvalidOption(cause));
            }
        }
        if self.mode == Mode::Coverage && self.alarm_slack.is_some() {
            let cause = "coverage has no alarm; leave out alarm_slack";
            return Err(RulesError::InvalidOption(cause.into()));
        }
        Ok(())
    }
}

fn escape_alarm(map: &Map, slack: Option<u32>, fuel: u32) -> Result<u32, RulesError> {
    let unwinnable = |cause: String| Err(RulesError::Unwinnable(cause));
    let Some(way_back) = map.shortest_way_back() else {
        return unwinnable(match map.maze().control_room() {
            Some(_) => "C cannot be reached from T; open a way between them".into(),
            None => "the map has no C; play it in coverage mode".into(),
        });
    };
    let alarm = slack.map_or(map.alarm(), |slack| way_back + slack);
    if alarm < way_back {
        return unwinnable(format!(
            "the alarm is {alarm}, but the shortest way back takes {way_back} moves; raise the alarm"
        ));
    }
    if fuel < 2 * way_back {
        return unwinnable(format!(
            "the fuel is {fuel}, but the shortest round trip takes {} moves; raise the fuel",
            2 * way_back
        ));
    }
    Ok(alarm)
}

fn check_coverage(maze: &Maze, fuel: u32) -> Result<(), RulesError> {
    let cause = match cells_to_visit(maze) {
        0 => "there is nothing to visit; put floor next to T".into(),
        cells if fuel < cells => {
            format!("the fuel is {fuel}, but there are {cells} cells to visit; raise the fuel")
        }
        _ => return Ok(()),
    };
    Err(RulesError::Unwinnable(cause))
}

pub(crate) fn cells_to_visit(maze: &Maze) -> u32 {
    maze.flood().count() as u32 - 1
}
