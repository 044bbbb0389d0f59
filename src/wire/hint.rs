//! A hint.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::autopilot::Advice;
use crate::maze::Direction;
use crate::record::Position;

/// Where the autopilot would go next.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Hint {
    /// The way to `target`, all over scanned floor.
    #[schema(value_type = Vec<String>)]
    pub directions: Vec<Direction>,
    pub target: Position,
    /// Why: `explore`, `control_room`, `start` or `cover`. More may be added.
    #[schema(value_type = String)]
    pub goal: Cow<'static, str>,
}

impl From<Advice> for Hint {
    fn from(Advice { directions, target, goal }: Advice) -> Self {
        Self { directions, target: target.into(), goal: goal.name().into() }
    }
}
