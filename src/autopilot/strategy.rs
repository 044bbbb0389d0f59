//! The strategies by name, and the advice that they give.

use crate::maze::{Direction, Position};
use crate::util::named::named_enum;

named_enum! {
    /// A way to play. Each plays both modes, and takes over at any point of a game.
    ///
    /// ```
    /// use labyrinth::autopilot::Strategy;
    /// use labyrinth::game::{Game, Options, Status};
    /// use labyrinth::maze::Catalogue;
    ///
    /// let maps = Catalogue::bundled();
    /// let mut game = Game::new(maps.get("corridor").unwrap(), Options::default())?;
    /// let played = Strategy::Scout.play(&mut game, 100);
    /// assert_eq!((game.status(), played.len()), (Status::Won, 14));
    /// # Ok::<(), labyrinth::game::RulesError>(())
    /// ```
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Strategy as "strategy" {
        /// Explores the whole maze, nearest fog first, and only then enters the control room.
        Bfs = "bfs",
        /// Keeps a stack of junctions and their unused exits.
        Junctions = "junctions",
        /// Aims for the fewest moves.
        #[default]
        Scout = "scout",
    }
}

named_enum! {
    /// Why a strategy wants to go somewhere.
    #[non_exhaustive]
    pub enum Goal as "goal" {
        /// To see more.
        Explore = "explore",
        /// To enter the control room.
        ControlRoom = "control_room",
        /// To get back before the alarm.
        Start = "start",
        /// To stand on a new cell.
        Cover = "cover",
    }
}

/// Where a strategy wants to go next.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The way there: at least one move, and all over scanned floor.
    pub directions: Vec<Direction>,
    /// Where that way ends.
    pub target: Position,
    /// The reason for going there.
    pub goal: Goal,
}
