//! What a player can do with a session.

use std::sync::atomic::Ordering::Relaxed;

use super::cache::Held;
use super::workers::Lane;
use super::{Host, Refusal, Session, SessionId, WatchId};
use crate::autopilot::{Advice, Pilot, Strategy};
use crate::game::Game;
use crate::maze::Direction;

/// In one request.
pub(crate) const MAX_MOVES: usize = 10_000;

/// On a maze this small, a whole game takes the autopilot milliseconds.
const SMALL_MAZE_CELLS: usize = 1024;
/// So do this few steps on any maze.
const FEW_STEPS: usize = 16;
/// How often the autopilot starts over when other moves keep getting in first.
const TRIES: usize = 16;

impl Host {
    pub async fn play(
        &self,
        id: SessionId,
        moves: &[Direction],
        turn: Option<u64>,
    ) -> Result<Held, Refusal> {
        self.change(id.watch_id(), |session| session.play(moves, turn)).await
    }

    pub async fn resign(&self, id: SessionId) -> Result<Held, Refusal> {
        self.change(id.watch_id(), |session| {
            session.game.resign();
            Ok(())
        })
        .await
    }

    pub async fn autopilot(
        &self,
        id: SessionId,
        strategy: Strategy,
        steps: usize,
        turn: Option<u64>,
    ) -> Result<(Held, Vec<Direction>), Refusal> {
        let mut tries = 1;
        loop {
            let mut game = self.game_to_assist(id, "autopilot", turn).await?;
            let base_turn = game.observation().turn().into();
            let lane = if is_small(&game) || steps <= FEW_STEPS { Lane::Quick } else { Lane::Slow };
            let kept = self.pilots.take((id.watch_id(), strategy));
            let fly = move || {
                let mut pilot = Pilot::resume(kept, strategy, game.observation());
                (pilot.play(&mut game, steps), pilot)
            };
            let (played, pilot) = self.workers.run(lane, fly).await?;
            let commit = |session: &mut Session| {
                session.check_turn(Some(base_turn))?;
                session.game.play_all(played.iter().copied());
                session.meta.assisted = true;
                Ok(())
            };
            match self.change(id.watch_id(), commit).await {
                Err(Refusal::TurnConflict { .. }) if turn.is_none() && tries < TRIES => tries += 1,
                outcome => {
                    let session = outcome?;
                    self.keep_pilot(&session, strategy, pilot);
                    return Ok((session, played));
                }
            }
        }
    }

    pub async fn hint(&self, id: SessionId, strategy: Strategy) -> Result<Advice, Refusal> {
        let game = self.game_to_assist(id, "hint", None).await?;
        let kept = self.pilots.take((id.watch_id(), strategy));
        let think = move || {
            let mut pilot = Pilot::resume(kept, strategy, game.observation());
            (pilot.advise(game.observation()), pilot)
        };
        let (advice, pilot) = self.workers.run(Lane::Quick, think).await?;
        let commit = |session: &mut Session| {
            session.check_turn(None)?;
            session.meta.assisted = true;
            Ok(())
        };
        self.keep_pilot(&*self.change(id.watch_id(), commit).await?, strategy, pilot);
        Ok(advice.expect("a live game was winnable at its start, so there is somewhere to go"))
    }

    fn keep_pilot(&self, session: &Session, strategy: Strategy, pilot: Pilot) {
        if !is_small(&session.game) && session.game.reason().is_none() {
            self.pilots.keep((session.watch_id, strategy), pilot);
        }
    }

    /// A copy to think about, so that the session is not locked meanwhile.
    async fn game_to_assist(
        &self,
        id: SessionId,
        how: &'static str,
        turn: Option<u64>,
    ) -> Result<Game, Refusal> {
        let session = self.read(id.watch_id()).await?;
        session.refuse_if_ranked(how)?;
        session.check_turn(turn)?;
        Ok(session.game.clone())
    }

    pub async fn delete(&self, id: SessionId) -> Result<(), Refusal> {
        let watch_id = id.watch_id();
        let session = self.read(watch_id).await?;
        session.refuse_if_ranked("delete")?;
        let was_there = self.patiently(self.store.delete(session.row)).await?;
        self.cache.remove(watch_id);
        self.feeds.wake(watch_id);
        let _ = self.stored.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
        was_there.then_some(()).ok_or(Refusal::NoSession)
    }

    /// Runs work that grows with a game, such as writing its record, away from the async threads.
    pub async fn study<T: Send + 'static>(
        &self,
        watch_id: WatchId,
        work: impl FnOnce(&Session) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let session = Session::clone(&*self.read(watch_id).await?);
        self.workers.run(Lane::Quick, move || work(&session)).await
    }
}

fn is_small(game: &Game) -> bool {
    game.observation().rules().size.cells() <= SMALL_MAZE_CELLS
}
