//! Programs that judges play: submissions for marks, and runs for practice.
//!
//! Both wait in one queue. A judge leases some of a program's games as a task, plays them, and
//! reports the moves. The server replays those moves by its own rules before it stores anything.

mod hand_in;
mod host;
mod judges;
mod played;
mod reports;
mod runs;
mod show;
mod tasks;
mod upkeep;

use std::sync::Arc;

use tokio::sync::Notify;

pub(crate) use self::hand_in::HandedIn;
pub(crate) use self::reports::no_lease;
pub(crate) use self::runs::{RunsAccess, no_run};
pub(crate) use self::show::no_submission;
use self::upkeep::Metrics;
use crate::maze::{Catalogue, Map};
use crate::server::contest::Contests;
use crate::server::session::Sessions;
use crate::server::store::Store;
use crate::wire::judge::MAX_SOURCE_BYTES;
use crate::wire::{Code, Problem, Program};

/// The bundled map on which every submission is checked before it costs an attempt.
const CHECK_MAP: &str = "corridor";

pub(crate) struct Submissions {
    store: Arc<Store>,
    sessions: Arc<Sessions>,
    contests: Arc<Contests>,
    runs_access: RunsAccess,
    first_check_map: Map,
    /// Wakes the judges that wait at this server. Those at other replicas look again every second.
    new_work: Notify,
    metrics: Metrics,
}

impl Submissions {
    pub fn new(
        store: Arc<Store>,
        sessions: Arc<Sessions>,
        contests: Arc<Contests>,
        runs_access: RunsAccess,
        registry: &prometheus::Registry,
    ) -> prometheus::Result<Self> {
        Ok(Self {
            store,
            sessions,
            contests,
            runs_access,
            first_check_map: Catalogue::bundled().get(CHECK_MAP).cloned().expect("it is bundled"),
            new_work: Notify::new(),
            metrics: Metrics::new(registry)?,
        })
    }
}

fn check_source(program: &Program) -> Result<(), Problem> {
    let bytes = program.source.len();
    if bytes > MAX_SOURCE_BYTES {
        let cause = format!(
            "a program has at most {} KiB, and this one has {bytes} bytes",
            MAX_SOURCE_BYTES >> 10
        );
        return Err(Code::TooLarge.because(cause).in_field("source"));
    }
    if program.source.trim().is_empty() {
        return Err(Problem::invalid("the program is empty").in_field("source"));
    }
    Ok(())
}
