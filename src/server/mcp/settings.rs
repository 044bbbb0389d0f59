//! What the person who connects an agent decides, and the model cannot change.

use crate::game::Walls;
use crate::narration::ViewMode;
use crate::wire::MAX_MOVES;

#[derive(Clone)]
pub(crate) struct Settings {
    pub view: ViewMode,
    pub walls: Walls,
    /// The most moves in one call.
    pub max_moves: usize,
    pub may_choose_maze: bool,
    pub may_choose_mode: bool,
    pub has_scorecard: bool,
    pub is_contest: bool,
}

impl Settings {
    /// A contest decides the mazes and the rules.
    pub fn for_contest(self) -> Self {
        let (may_choose_maze, may_choose_mode) = (false, false);
        Self { may_choose_maze, may_choose_mode, has_scorecard: true, is_contest: true, ..self }
    }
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
            is_contest: false,
        }
    }
}
