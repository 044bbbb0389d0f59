//! The record of a game, and a hint.

use serde::Serialize;
use utoipa::ToSchema;

use super::state::{Position, Rules, names};
use crate::autopilot::Advice;
use crate::game::{Mode, Reason};
use crate::session::Session;
use crate::store::Origin;

/// A game so far. To redraw a turn, uncover the scanned squares of `view` along `directions`.
#[derive(Serialize, ToSchema)]
pub(in crate::http) struct Record<'a> {
    rules: Rules,
    start: Position,
    /// Every move, in order.
    directions: Vec<&'static str>,
    /// `playing`, `won` or `lost`.
    status: &'static str,
    /// Why the game ended, as in the state.
    #[schema(required)]
    reason: Option<&'static str>,
    /// Whether a hint or the autopilot was ever used.
    assisted: bool,
    /// The player's name; null outside ranked play.
    #[schema(required)]
    player: Option<&'a str>,
    /// The turn on which `C` was first entered.
    #[schema(required)]
    alarm_started_at: Option<u32>,
    /// The latest view.
    view: Vec<&'a str>,
    /// The whole maze, once the game is over.
    #[schema(required)]
    maze: Option<Vec<String>>,
    /// The name of its map, once the game is over.
    #[schema(required)]
    map: Option<&'a str>,
    /// Its generator, once the game is over.
    #[schema(required)]
    generator: Option<&'a str>,
    /// Its seed, once the game is over.
    #[schema(required)]
    seed: Option<&'a str>,
    #[schema(required)]
    optimum: Option<Optimum>,
}

/// A shortest round trip, given once a game of escape is over.
#[derive(Serialize, ToSchema)]
struct Optimum {
    moves: usize,
    directions: Vec<&'static str>,
}

impl<'a> Record<'a> {
    pub fn new(session: &'a Session) -> Self {
        let (game, seen) = (session.game(), session.game().observation());
        let [map, generator, seed] = session.revealed_origin().map_or([None; 3], Origin::parts);
        let escaped_from = game.revealed_maze().filter(|_| seen.rules().mode == Mode::Escape);
        let round_trip = escaped_from.and_then(|maze| maze.shortest_round_trip());
        Self {
            rules: seen.rules().into(),
            start: seen.start().into(),
            directions: names(seen.directions()),
            status: game.status().name(),
            reason: game.reason().map(Reason::name),
            assisted: session.is_assisted(),
            player: session.player(),
            alarm_started_at: seen.alarm_started_at(),
            view: seen.view().rows().collect(),
            maze: game.revealed_maze().map(|maze| maze.rows().collect()),
            map,
            generator,
            seed,
            optimum: round_trip.map(|trip| Optimum { moves: trip.len(), directions: names(trip) }),
        }
    }
}

/// Where the autopilot would go next.
#[derive(Serialize, ToSchema)]
pub(in crate::http) struct Hint {
    /// The way to `target`, all over scanned floor.
    directions: Vec<&'static str>,
    target: Position,
    /// Why: `explore`, `control_room`, `start` or `cover`. More may be added.
    goal: &'static str,
}

impl From<Advice> for Hint {
    fn from(Advice { directions, target, goal }: Advice) -> Self {
        Self { directions: names(directions), target: target.into(), goal: goal.name() }
    }
}
