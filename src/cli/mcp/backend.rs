//! Where the games of `labyrinth mcp` are played: in this process, or on a server.

use uuid::Uuid;

use crate::game::Options;
use crate::record::Record;
use crate::referee::Source;
use crate::server::mcp::{Scorecard, Snapshot};
use crate::wire::{Moves, Problem};

/// A game as it stands. The snapshot is for the model, and the record is for the scorecard and
/// `--record`.
pub(super) type Current = (Snapshot, Record);

pub(super) trait Backend: Send {
    fn start(&mut self, source: &Source, options: Options) -> Result<Current, Problem>;
    /// Also returns how many moves this call played.
    fn play(&mut self, game: Uuid, moves: Moves) -> Result<(Current, usize), Problem>;
    fn read(&mut self, game: Uuid) -> Result<Current, Problem>;
    fn resign(&mut self, game: Uuid) -> Result<Current, Problem>;

    /// The player's scorecard as the server has it, or `None` outside a contest.
    fn contest_scorecard(&self) -> Result<Option<Scorecard>, Problem> {
        Ok(None)
    }
}
