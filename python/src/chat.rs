//! The text environment's part of the native module. `_native.pyi` describes it.

use labyrinth::maze::Direction;
use labyrinth::narration::{self, ViewMode};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::Result;
use crate::games::Games;

#[pyclass(module = "labyrinth_env._native", frozen)]
pub struct Chat {
    view: ViewMode,
    max_moves: usize,
}

#[pymethods]
impl Chat {
    #[new]
    fn new(view: &str, max_moves: usize) -> Result<Self> {
        Ok(Self { view: view.parse()?, max_moves })
    }

    fn begin(&self, games: &mut Games) -> Result<(String, String)> {
        let (chat, episode) = (self.chat(), games.live_episode()?);
        Ok((chat.instructions(episode.seen().rules()), chat.at_start(&episode.game)))
    }

    fn play<'py>(
        &self,
        games: &mut Games,
        reply: Bound<'py, PyString>,
    ) -> PyResult<(String, f64, bool, Bound<'py, PyDict>)> {
        let (chat, episode) = (self.chat(), games.live_episode()?);
        // A model's text may be cut in the middle of a character.
        let moves = chat.read(&reply.to_string_lossy());
        let (text, reward) = match &moves {
            Ok(moves) => {
                let (played, reward) = episode.play_batch(moves);
                (chat.after_moves(&episode.game, played, moves.len()), reward)
            }
            Err(error) => (chat.after_error(&episode.game, *error), 0.0),
        };
        let is_over = episode.is_over();
        let (_, info) = games.show_first(reply.py())?;
        info.set_item("invalid", moves.is_err())?;
        Ok((text, reward, is_over, info))
    }

    #[staticmethod]
    fn reply_with(action: usize) -> String {
        narration::Chat::reply_with(Direction::ALL[action])
    }

    fn __getnewargs__(&self) -> (&str, usize) {
        (self.view.name(), self.max_moves)
    }
}

impl Chat {
    fn chat(&self) -> narration::Chat {
        narration::Chat::new(self.view, self.max_moves)
    }
}
