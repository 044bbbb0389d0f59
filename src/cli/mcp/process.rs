//! The games of one `labyrinth mcp` process, as the tools call them.

use std::sync::Arc;

use tokio::sync::Mutex;
use uuid::Uuid;

use super::backend::{Backend, Current};
use super::history::History;
use crate::game::Options;
use crate::maze::Recipe;
use crate::record::Note;
use crate::referee::Source;
use crate::server::mcp::{Games, Scorecard, Snapshot};
use crate::util::random::secret_seed;
use crate::wire::{self, Moves, NewGame, Problem, SessionRequest};

pub(super) struct ProcessGames {
    /// The maze that the flags fix, if they do.
    source: Option<Source>,
    options: Options,
    state: Arc<Mutex<State>>,
}

struct State {
    backend: Box<dyn Backend>,
    history: History,
}

impl ProcessGames {
    pub fn new(
        backend: Box<dyn Backend>,
        source: Option<Source>,
        options: Options,
        history: History,
    ) -> Self {
        Self { source, options, state: Arc::new(Mutex::new(State { backend, history })) }
    }

    /// Chooses the maze and the rules: by the flags, and by the model's request where they are silent.
    fn choose(&self, request: SessionRequest) -> Result<(Source, Options), Problem> {
        let (has_seed, has_mode) = (request.seed.is_some(), request.mode.is_some());
        let (chosen, mode) = match request.check()? {
            NewGame::Casual(wire::Source::Map(name), options) => {
                (Source::Named(name), options.mode)
            }
            NewGame::Casual(wire::Source::Generated(recipe), options) => {
                (Source::Generated(recipe, has_seed), options.mode)
            }
            _ => unreachable!("start_game has no argument for any other game"),
        };
        let source = match &self.source {
            Some(Source::Generated(recipe, false)) => {
                let (rows, cols) = (recipe.size().rows(), recipe.size().cols());
                let fresh = Recipe::new(recipe.generator(), rows, cols, secret_seed());
                Source::Generated(fresh.map_err(Problem::invalid)?, false)
            }
            Some(fixed) => fixed.clone(),
            None => chosen,
        };
        Ok((source, if has_mode { Options { mode, ..self.options } } else { self.options }))
    }

    /// Runs calls one at a time, in order, on a thread where they may block.
    async fn run<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut State) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let mut state = self.state.clone().lock_owned().await;
        let outcome = tokio::task::spawn_blocking(move || call(&mut state)).await;
        outcome.map_err(|_| Problem::busy("the call failed"))?
    }
}

impl State {
    fn remember(&mut self, current: Current) -> Snapshot {
        self.history.update(&current);
        current.0
    }
}

impl Games for ProcessGames {
    async fn start(&self, request: SessionRequest) -> Result<Snapshot, Problem> {
        let (source, options) = self.choose(request)?;
        self.run(move |state| state.backend.start(&source, options).map(|it| state.remember(it)))
            .await
    }

    async fn play(&self, game: Uuid, moves: Moves) -> Result<(Snapshot, usize), Problem> {
        self.run(move |state| {
            let (current, played) = state.backend.play(game, moves)?;
            Ok((state.remember(current), played))
        })
        .await
    }

    async fn look(&self, game: Uuid) -> Result<(Snapshot, Option<Note>), Problem> {
        let (snapshot, mut record) = self.run(move |state| state.backend.read(game)).await?;
        Ok((snapshot, record.notes.pop()))
    }

    async fn resign(&self, game: Uuid) -> Result<Snapshot, Problem> {
        self.run(move |state| state.backend.resign(game).map(|it| state.remember(it))).await
    }

    async fn scorecard(&self) -> Result<Scorecard, Problem> {
        self.run(|State { backend, history }| {
            Ok(backend.contest_scorecard()?.unwrap_or_else(|| history.scorecard()))
        })
        .await
    }
}
