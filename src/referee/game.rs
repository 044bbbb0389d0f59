//! A game as the referee and the terminal see it, wherever it is played.

use crate::autopilot::Strategy;
use crate::game::{Game, Observation, Reason, Status, cause_of_loss};
use crate::maze::{Direction, Maze, Recipe};
use crate::record::Record;
use crate::util::quoting::quote;
use crate::wire::{ContestRound, Hint};

pub(crate) trait RefereedGame {
    fn seen(&self) -> &Observation;
    fn status(&self) -> Status;
    /// The name of a [`Reason`], or one that only a newer server knows.
    fn reason(&self) -> Option<&str>;
    fn cells_left(&self) -> Option<u32>;
    fn watch_link(&self) -> Option<String>;
    fn contest(&self) -> Option<&ContestRound>;
    fn play(&mut self, direction: Direction) -> anyhow::Result<()>;
    fn hint(&mut self) -> anyhow::Result<Option<Hint>>;
    fn resign(&mut self) -> anyhow::Result<()>;
    /// The maze of a finished game unless it is kept secret, and its recipe if it was generated.
    fn reveal(&self) -> anyhow::Result<(Option<Maze>, Option<Recipe>)>;
    /// The record of a finished game.
    fn record(&self) -> anyhow::Result<Record>;

    /// For a lost game, a sentence that says what went wrong.
    fn cause(&self) -> Option<String> {
        let reason = self.reason().filter(|_| self.status() == Status::Lost)?;
        match reason.parse() {
            Ok(reason) => cause_of_loss(self.seen(), reason, self.cells_left()),
            Err(_) => Some(format!(
                "the server ended the game on turn {}, as {}",
                self.seen().turn(),
                quote(reason)
            )),
        }
    }
}

/// A game that is played in this process.
pub(crate) struct LocalGame {
    pub game: Game,
    /// The map's name, if it is a bundled one.
    pub name: Option<String>,
    pub recipe: Option<Recipe>,
}

impl RefereedGame for LocalGame {
    fn seen(&self) -> &Observation {
        self.game.observation()
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn reason(&self) -> Option<&str> {
        self.game.reason().map(Reason::name)
    }

    fn cells_left(&self) -> Option<u32> {
        self.game.cells_left()
    }

    fn contest(&self) -> Option<&ContestRound> {
        None
    }

    fn watch_link(&self) -> Option<String> {
        None
    }

    fn play(&mut self, direction: Direction) -> anyhow::Result<()> {
        self.game.play(direction)?;
        Ok(())
    }

    fn hint(&mut self) -> anyhow::Result<Option<Hint>> {
        Ok(Strategy::default().advise(self.seen()).map(Hint::from))
    }

    fn resign(&mut self) -> anyhow::Result<()> {
        self.game.resign();
        Ok(())
    }

    fn reveal(&self) -> anyhow::Result<(Option<Maze>, Option<Recipe>)> {
        Ok((self.game.revealed_maze().cloned(), self.recipe.clone()))
    }

    fn record(&self) -> anyhow::Result<Record> {
        let record = Record { map: self.name.clone(), ..Record::of(&self.game) };
        Ok(match &self.recipe {
            Some(recipe) => record.with_recipe(recipe),
            None => record,
        })
    }
}
