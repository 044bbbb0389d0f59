//! One hosted game, and how it turns into stored changes and back.

use super::{Refusal, WatchId};
use crate::game::{Game, Reason, Status};
use crate::maze::Direction;
use crate::record::Record;
use crate::store::{Change, Entry, Metadata, Millis, Origin, Progress, RankedResult, RowId, Setup};

#[derive(Clone)]
pub(crate) struct Session {
    pub(super) row: RowId,
    pub(super) watch_id: WatchId,
    pub(super) game: Game,
    pub(super) meta: Metadata,
    pub(super) is_kept: bool,
    origin: Origin,
    entry: Option<Entry>,
}

impl Session {
    /// Turn 0.
    pub(crate) fn new(row: RowId, watch_id: WatchId, setup: Setup, now: Millis) -> Self {
        Self {
            row,
            watch_id,
            game: Game::with_rules(setup.maze, setup.rules),
            meta: Metadata { revision: 0, changed_at: now, resigned: false, assisted: false },
            is_kept: setup.entry.is_some(),
            origin: setup.origin,
            entry: setup.entry,
        }
    }

    pub fn watch_id(&self) -> WatchId {
        self.watch_id
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_assisted(&self) -> bool {
        self.meta.assisted
    }

    pub fn player(&self) -> Option<&str> {
        self.entry.as_ref().map(|entry| &*entry.name)
    }

    /// The game so far. Once it is over, that includes its maze and where the maze came from.
    pub fn to_record(&self) -> Record {
        let origin = self.game.reason().map_or([None; 3], |_| self.origin.parts());
        let [map, generator, seed] = origin.map(|part| part.map(str::to_owned));
        let (assisted, player) = (self.meta.assisted, self.player().map(str::to_owned));
        Record { assisted, player, map, generator, seed, ..Record::of(&self.game) }
    }

    pub(super) fn turn(&self) -> u32 {
        self.game.observation().turn()
    }

    /// `progress` must hold the moves made after this session's turn.
    pub(crate) fn catch_up(&mut self, progress: Progress) {
        self.game.play_all(progress.directions);
        if progress.meta.resigned {
            self.game.resign();
        }
        self.meta = progress.meta;
        self.is_kept = progress.is_kept;
    }

    /// Plays the moves, unless they were played before.
    pub(super) fn play(&mut self, moves: &[Direction], turn: Option<u64>) -> Result<(), Refusal> {
        if turn.is_some_and(|turn| self.is_retry(moves, turn)) {
            return Ok(());
        }
        self.check_turn(turn)?;
        self.game.play_all(moves.iter().copied());
        Ok(())
    }

    fn is_retry(&self, moves: &[Direction], turn: u64) -> bool {
        turn < self.turn().into() && {
            let stored = self.game.observation().path().since(turn as u32);
            let ended_the_game = self.game.reason().is_some_and(|why| why != Reason::Resigned);
            (stored.len() >= moves.len() || ended_the_game)
                && stored.zip(moves).all(|(a, &b)| a == b)
        }
    }

    /// Checks that the game can take a move from a client that last saw `turn`.
    pub(super) fn check_turn(&self, turn: Option<u64>) -> Result<(), Refusal> {
        match turn {
            Some(claimed) if claimed != u64::from(self.turn()) => {
                Err(Refusal::TurnConflict { claimed, current: self.turn() })
            }
            _ => Ok(self.game.check_playing()?),
        }
    }

    pub(super) fn refuse_if_ranked(&self, action: &'static str) -> Result<(), Refusal> {
        self.entry.as_ref().map_or(Ok(()), |_| Err(Refusal::Ranked(action)))
    }

    /// Runs `act`, and returns what must be stored if it changed anything.
    /// An act that refuses must change nothing.
    pub(super) fn record(
        &mut self,
        now: Millis,
        act: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<Option<Change>, Refusal> {
        let (base, base_turn) = (self.meta, self.turn());
        act(self)?;
        self.meta.resigned = self.game.reason() == Some(Reason::Resigned);
        if (self.meta, self.turn()) == (base, base_turn) {
            return Ok(None);
        }
        self.meta.revision += 1;
        self.meta.changed_at = now.max(base.changed_at);
        Ok(Some(Change {
            session: self.row,
            base_revision: base.revision,
            base_turn,
            directions: self.game.observation().path().since(base_turn).collect(),
            meta: self.meta,
            is_ranked: self.entry.is_some(),
            finish: self.ranked_result().map(Box::new),
        }))
    }

    fn ranked_result(&self) -> Option<(RowId, RankedResult)> {
        let (entry, reason) = (self.entry.as_ref()?, self.game.reason()?);
        let result = RankedResult {
            watch_id: self.watch_id.0,
            reason,
            moves: self.turn(),
            cost: cost(&self.game),
            par: entry.par,
            finished_at: self.meta.changed_at,
        };
        Some((entry.player, result))
    }
}

/// What a finished game counts for in a score.
pub(super) fn cost(game: &Game) -> u32 {
    let seen = game.observation();
    if game.status() == Status::Won { seen.turn() } else { seen.rules().fuel }
}
