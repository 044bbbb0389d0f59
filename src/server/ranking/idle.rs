//! Resigns the ranked games that their players have left.

use std::time::{Duration, SystemTime};

use tokio::time::sleep;

use super::Ladder;
use crate::server::session::{Session, WatchId};
use crate::util::clock::{Millis, millis};
use crate::wire::Problem;

const TICK: Duration = Duration::from_millis(500);
/// A tick that takes longer means that the process or its machine was suspended, or the database slow.
const MAX_TICK: Duration = Duration::from_millis(1500);

impl Ladder {
    /// Runs until it is dropped. An outage must not count against a player, so a game is idle only
    /// for the time since this server was last out of service.
    pub async fn resign_idle_games_forever(&self, mut in_service_since: Millis) {
        let mut has_failed = self.store.watch_failures();
        loop {
            let started = SystemTime::now();
            sleep(TICK).await;
            let is_reachable = self.sessions.count().await.is_ok();
            let was_on_time = started.elapsed().is_ok_and(|took| took < MAX_TICK);
            if has_failed() || !is_reachable || !was_on_time || self.sessions.refuses_moves() {
                in_service_since = self.sessions.now();
            }
            let cutoff = self.sessions.now() - millis(self.max_idle);
            if in_service_since <= cutoff {
                let _ = self.resign_games_idle_since(cutoff).await;
            }
        }
    }

    async fn resign_games_idle_since(&self, cutoff: Millis) -> Result<(), Problem> {
        let resign_if_idle = |session: &mut Session| {
            if session.changed_at() < cutoff {
                session.resign();
            }
            Ok(())
        };
        for watch_id in self.store.idle_games(cutoff).await? {
            self.sessions.update(WatchId(watch_id), resign_if_idle).await?;
        }
        Ok(())
    }
}
