//! A game as the referee and the terminal see it, wherever it is played.

use anyhow::Context;

use crate::autopilot::{Advice, Strategy};
use crate::game::{Game, Observation, Reason};
use crate::maze::{Direction, Maze, Recipe};

pub(crate) trait Table {
    fn seen(&self) -> &Observation;
    fn reason(&self) -> Option<Reason>;
    fn cells_left(&self) -> Option<u32>;
    fn watch_link(&self) -> Option<String>;
    fn play(&mut self, direction: Direction) -> anyhow::Result<()>;
    fn hint(&mut self) -> anyhow::Result<Option<Advice>>;
    fn resign(&mut self) -> anyhow::Result<()>;
    /// The maze of a finished game, and how to make it again if it was generated.
    fn reveal(&self) -> anyhow::Result<(Maze, Option<Recipe>)>;
}

/// In this process.
pub(super) struct Local {
    pub game: Game,
    pub recipe: Option<Recipe>,
}

impl Table for Local {
    fn seen(&self) -> &Observation {
        self.game.observation()
    }

    fn reason(&self) -> Option<Reason> {
        self.game.reason()
    }

    fn cells_left(&self) -> Option<u32> {
        self.game.cells_left()
    }

    fn watch_link(&self) -> Option<String> {
        None
    }

    fn play(&mut self, direction: Direction) -> anyhow::Result<()> {
        self.game.play(direction)?;
        Ok(())
    }

    fn hint(&mut self) -> anyhow::Result<Option<Advice>> {
        Ok(Strategy::default().advise(self.seen()))
    }

    fn resign(&mut self) -> anyhow::Result<()> {
        self.game.resign();
        Ok(())
    }

    fn reveal(&self) -> anyhow::Result<(Maze, Option<Recipe>)> {
        let maze = self.game.revealed_maze().context("the game is not over")?;
        Ok((maze.clone(), self.recipe.clone()))
    }
}
