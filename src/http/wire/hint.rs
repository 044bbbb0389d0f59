//! A hint.

use serde::Serialize;
use utoipa::ToSchema;

use super::state::names;
use crate::autopilot::Advice;
use crate::record::Position;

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
