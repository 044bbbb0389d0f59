//! What the person who connects an agent decides, and the model cannot change.

use crate::game::Walls;
use crate::named::named_enum;
use crate::wire::MAX_MOVES;

named_enum! {
    /// How much of the maze a picture shows.
    #[derive(Default)]
    pub(crate) enum ViewMode as "view" {
        /// All that was ever scanned.
        #[default]
        Map = "map",
        /// Only what the call's own moves scanned.
        Scan = "scan",
    }
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub view: ViewMode,
    pub walls: Walls,
    /// In one call.
    pub max_moves: usize,
    pub may_choose_maze: bool,
    pub may_choose_mode: bool,
    pub has_scorecard: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view: ViewMode::default(),
            // Otherwise one miscounted column would end a model's game.
            walls: Walls::Block,
            max_moves: MAX_MOVES,
            may_choose_maze: true,
            may_choose_mode: true,
            has_scorecard: false,
        }
    }
}
