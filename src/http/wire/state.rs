//! The state of a game.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Time;
use crate::game::{Observation, Reason, View};
use crate::http::params::Extent;
use crate::maze::{self, Cell, Direction};
use crate::record::{Position, Rules};
use crate::session::{Session, SessionId};
use crate::store::Millis;

/// A game as its player sees it.
#[derive(Serialize, ToSchema)]
pub(in crate::http) struct State<'a> {
    /// The right to play. Keep it secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, nullable = false)]
    pub id: Option<Uuid>,
    /// The right to look. Share it freely.
    pub watch_id: Uuid,
    pub rules: Rules,
    /// `playing`, `won` or `lost`.
    pub status: &'static str,
    /// Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel` or
    /// `resigned`. More may be added.
    #[schema(required)]
    pub reason: Option<&'static str>,
    /// The number of moves made.
    pub turn: u32,
    pub position: Position,
    /// The moves that the tank still holds.
    pub fuel_left: u32,
    /// The moves left to get back; null until `C` is entered.
    #[schema(required)]
    pub alarm_left: Option<u32>,
    /// The cells still to visit; null in escape.
    #[schema(required)]
    pub cells_left: Option<u32>,
    /// Whether a hint or the autopilot was ever used.
    pub assisted: bool,
    /// The player's name; null outside ranked play.
    #[schema(required)]
    pub player: Option<&'a str>,
    /// When the session is removed unless it changes; null if never.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub expires_at: Option<Time>,
    pub view_origin: Position,
    /// Rows of `#` wall, `.` floor, `T` start, `C` control room and `?` unscanned, with the top left
    /// at `view_origin`. The player is not marked.
    #[schema(value_type = Vec<String>)]
    pub view: Vec<Cow<'a, str>>,
    /// The moves that led here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, nullable = false)]
    pub played: Option<Vec<&'static str>>,
}

impl<'a> State<'a> {
    /// What a spectator may see.
    pub fn new(session: &'a Session, expiry: Option<Millis>, extent: Extent) -> Self {
        let (game, seen) = (session.game(), session.game().observation());
        let (view_origin, view) = match extent {
            Extent::Full => {
                (Position { row: 0, col: 0 }, seen.view().rows().map(Cow::from).collect())
            }
            Extent::Scan => scanned_square(seen),
        };
        Self {
            id: None,
            watch_id: session.watch_id().0,
            rules: seen.rules().into(),
            status: game.status().name(),
            reason: game.reason().map(Reason::name),
            turn: seen.turn(),
            position: seen.position().into(),
            fuel_left: seen.fuel_left(),
            alarm_left: seen.alarm_left(),
            cells_left: game.cells_left(),
            assisted: session.is_assisted(),
            player: session.player(),
            expires_at: expiry.map(Time),
            view_origin,
            view,
            played: None,
        }
    }

    pub fn for_player(self, id: SessionId) -> Self {
        Self { id: Some(id.0), ..self }
    }

    pub fn after(self, played: &[Direction]) -> Self {
        Self { played: Some(names(played.iter().copied())), ..self }
    }
}

fn scanned_square(seen: &Observation) -> (Position, Vec<Cow<'static, str>>) {
    let (centre, radius) = (Position::from(seen.position()), seen.rules().scan_radius as i32);
    let symbol = |row: i32, col: i32| match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => {
            seen.view().cell(maze::Position { row, col }).map_or(View::FOG, Cell::symbol)
        }
        _ => Cell::Wall.symbol(),
    };
    let around = |middle: i32| middle - radius..=middle + radius;
    let rows =
        around(centre.row).map(|row| around(centre.col).map(|col| symbol(row, col)).collect());
    (Position { row: centre.row - radius, col: centre.col - radius }, rows.collect())
}

pub(super) fn names(directions: impl IntoIterator<Item = Direction>) -> Vec<&'static str> {
    directions.into_iter().map(Direction::name).collect()
}
