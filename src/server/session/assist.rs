//! Hints and the autopilot. Both think about a copy of the game, so the session is not locked meanwhile.
//! The copy is made only once a worker is free for it.

use super::update::LockedSession;
use super::{Session, SessionId, Sessions};
use crate::autopilot::{Advice, Pilot, Strategy};
use crate::game::Game;
use crate::maze::Direction;
use crate::server::access::ClientAddress;
use crate::wire::{AutopilotRun, Code, Problem};

/// On a maze this small, a whole game takes the autopilot milliseconds.
const SMALL_MAZE_CELLS: usize = 1024;
/// A run this short takes milliseconds on any maze.
const SHORT_RUN_STEPS: usize = 16;
/// How often the autopilot starts over when other moves keep getting in first.
const MAX_TRIES: usize = 16;

impl Sessions {
    pub async fn autopilot(
        &self,
        client: ClientAddress,
        id: SessionId,
        AutopilotRun { strategy, steps, turn }: AutopilotRun,
    ) -> Result<(LockedSession, Vec<Direction>), Problem> {
        let is_quick = steps <= SHORT_RUN_STEPS
            || is_small(&self.read_to_assist(id, "autopilot", turn).await?.game);
        let queue = if is_quick { &self.workers.hints } else { &self.workers.long_runs };
        let mut tries = 1;
        loop {
            let worker = queue.wait(client).await?;
            let mut game = self.read_to_assist(id, "autopilot", turn).await?.game.clone();
            let base_turn = game.observation().turn().into();
            let kept = self.pilots.take((id.watch_id(), strategy));
            let play = move || {
                let mut pilot = Pilot::resume(kept, strategy, game.observation());
                (pilot.play(&mut game, steps), pilot)
            };
            let (played, pilot) = worker.run(play).await?;
            let commit = |session: &mut Session| {
                self.check_room_for_move(session, false)?;
                session.assist(Some(base_turn), &played)
            };
            match self.update(id.watch_id(), commit).await {
                Err(it) if it.is(Code::TurnConflict) && turn.is_none() && tries < MAX_TRIES => {
                    tries += 1
                }
                outcome => {
                    let (session, ()) = outcome?;
                    self.keep_pilot(&session, strategy, pilot);
                    return Ok((session, played));
                }
            }
        }
    }

    pub async fn hint(
        &self,
        client: ClientAddress,
        id: SessionId,
        strategy: Strategy,
    ) -> Result<Advice, Problem> {
        let worker = self.workers.hints.wait(client).await?;
        let game = self.read_to_assist(id, "hint", None).await?.game.clone();
        let kept = self.pilots.take((id.watch_id(), strategy));
        let think = move || {
            let mut pilot = Pilot::resume(kept, strategy, game.observation());
            (pilot.advise(game.observation()), pilot)
        };
        let (advice, pilot) = worker.run(think).await?;
        let (session, ()) = self.update(id.watch_id(), |session| session.assist(None, &[])).await?;
        self.keep_pilot(&session, strategy, pilot);
        Ok(advice.expect("a live game was winnable at its start, so there is somewhere to go"))
    }

    async fn read_to_assist(
        &self,
        id: SessionId,
        action: &str,
        turn: Option<u64>,
    ) -> Result<LockedSession, Problem> {
        let session = self.read(id.watch_id()).await?;
        session.check_casual(action)?;
        session.check_turn(turn)?;
        Ok(session)
    }

    fn keep_pilot(&self, session: &Session, strategy: Strategy, pilot: Pilot) {
        if !is_small(&session.game) && session.game.reason().is_none() {
            self.pilots.keep((session.watch_id, strategy), pilot);
        }
    }
}

fn is_small(game: &Game) -> bool {
    game.observation().rules().size.cells() <= SMALL_MAZE_CELLS
}
