//! The state of a game.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{ContestRound, Time};
use crate::game::{Game, Observation, Status, View};
use crate::maze::{Cell, Direction};
use crate::record::{Note, Position, Rules};
use crate::util::named::named_enum;

named_enum! {
    /// How much of the view a state holds.
    #[derive(Default)]
    pub(crate) enum Extent as "view" {
        #[default]
        Full = "full",
        Scan = "scan",
    }
}

/// A game as its player sees it.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct State<'a> {
    /// The right to play. Keep it secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, nullable = false)]
    pub id: Option<Uuid>,
    /// The right to look. Share it freely.
    pub watch_id: Uuid,
    pub rules: Rules,
    /// `playing`, `won` or `lost`.
    #[schema(value_type = String)]
    pub status: Status,
    /// Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
    /// `resigned` or `out_of_time`. More may be added.
    #[schema(required, value_type = Option<String>)]
    pub reason: Option<Cow<'static, str>>,
    /// The number of moves made.
    pub turn: u32,
    pub position: Position,
    /// Whether the latest move hit a wall.
    #[serde(default)]
    #[schema(required)]
    pub bumped: bool,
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
    /// The player's name; null outside ranked play and contests.
    #[schema(required, value_type = Option<String>)]
    pub player: Option<Cow<'a, str>>,
    /// Null outside a contest.
    #[schema(required)]
    pub contest: Option<ContestRound>,
    /// When a contest's game is lost unless it has ended; else null.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub deadline: Option<Time>,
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
    #[schema(required, nullable = false, value_type = Vec<String>)]
    pub played: Option<Vec<Direction>>,
    /// In an event: the notes that came with `played`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(required, nullable = false)]
    pub notes: Option<Vec<Note>>,
}

impl<'a> State<'a> {
    /// What a spectator may see of a game that has no player and never expires.
    pub fn new(game: &'a Game, watch_id: Uuid, extent: Extent) -> Self {
        let seen = game.observation();
        let (view_origin, view) = match extent {
            Extent::Full => {
                (Position { row: 0, col: 0 }, seen.view().rows().map(Cow::from).collect())
            }
            Extent::Scan => scanned_square(seen),
        };
        Self {
            id: None,
            watch_id,
            rules: seen.rules().into(),
            status: game.status(),
            reason: game.reason().map(|reason| reason.name().into()),
            turn: seen.turn(),
            position: seen.position().into(),
            bumped: seen.bumped(),
            fuel_left: seen.fuel_left(),
            alarm_left: seen.alarm_left(),
            cells_left: game.cells_left(),
            assisted: false,
            player: None,
            contest: None,
            deadline: None,
            expires_at: None,
            view_origin,
            view,
            played: None,
            notes: None,
        }
    }

    pub fn for_player(self, id: Uuid) -> Self {
        Self { id: Some(id), ..self }
    }

    pub fn after(self, played: Vec<Direction>) -> Self {
        Self { played: Some(played), ..self }
    }
}

fn scanned_square(seen: &Observation) -> (Position, Vec<Cow<'static, str>>) {
    let (centre, radius) = (Position::from(seen.position()), seen.rules().scan_radius as i32);
    let symbol = |row, col| {
        let cell =
            Position { row, col }.on_grid().map_or(Some(Cell::Wall), |at| seen.view().cell(at));
        cell.map_or(View::FOG, Cell::symbol)
    };
    let around = |middle: i32| middle - radius..=middle + radius;
    let rows =
        around(centre.row).map(|row| around(centre.col).map(|col| symbol(row, col)).collect());
    (Position { row: centre.row - radius, col: centre.col - radius }, rows.collect())
}
