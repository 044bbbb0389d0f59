//! What goes into the store and comes out of it.

mod contests;
mod entrants;
mod submissions;

use uuid::Uuid;

pub(crate) use self::contests::*;
pub(crate) use self::entrants::Entrant;
pub(crate) use self::submissions::*;

use crate::game::{Reason, Rules};
use crate::maze::{Direction, Maze};
use crate::record::Note;
use crate::scoring::Tally;
use crate::util::clock::Millis;
use crate::wire::Details;

/// The database's own key of a row. After a failover, one that was lost may be given out again.
pub(crate) type RowId = i64;

/// The SHA-256 of a player's key.
pub(crate) type KeyHash = [u8; 32];

/// The part of a session that never changes.
#[derive(Clone)]
pub(crate) struct Setup {
    pub maze: Maze,
    pub rules: Rules,
    pub origin: Origin,
    pub participant: Option<Box<Participant>>,
}

/// Where a maze came from. It is only ever shown: a stored game has its cells.
#[derive(Clone)]
pub(crate) enum Origin {
    Layout,
    Map(Box<str>),
    Generated { generator: Box<str>, seed: Box<str> },
}

impl Origin {
    /// The map, the generator and the seed, each where it applies.
    pub fn parts(&self) -> [Option<&str>; 3] {
        match self {
            Self::Layout => [None; 3],
            Self::Map(name) => [Some(name), None, None],
            Self::Generated { generator, seed } => [None, Some(generator), Some(seed)],
        }
    }
}

/// The player of a game that counts for something.
#[derive(Clone)]
pub(crate) struct Participant {
    pub player: RowId,
    pub name: Box<str>,
    pub competition: Competition,
}

#[derive(Clone)]
pub(crate) enum Competition {
    Ladder { par: u32 },
    Contest(ContestTerms),
}

impl Participant {
    pub fn contest(&self) -> Option<&ContestTerms> {
        match &self.competition {
            Competition::Contest(terms) => Some(terms),
            Competition::Ladder { .. } => None,
        }
    }
}

pub(crate) struct NewSession {
    /// Stored only while a player's game is live, so that the player can take it up again.
    pub id: Uuid,
    pub watch_id: Uuid,
    pub setup: Setup,
    pub now: Millis,
}

pub(crate) enum Creation {
    Stored(RowId),
    /// The player has been removed or has started another game since, or the contest has changed.
    Declined,
}

/// All that changes in a session, besides its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Metadata {
    pub revision: i64,
    pub changed_at: Millis,
    pub resigned: bool,
    pub timed_out: bool,
    pub assisted: bool,
    /// A running hash of the watch id and the moves. After a failover, a row of the same id and
    /// revision may hold another game, or other moves.
    pub fingerprint: i64,
}

impl Metadata {
    pub fn new(watch_id: Uuid, now: Millis) -> Self {
        let fingerprint = watch_id.as_u64_pair().0 as i64;
        Self {
            revision: 0,
            changed_at: now,
            resigned: false,
            timed_out: false,
            assisted: false,
            fingerprint,
        }
    }

    /// FNV-1a, carried on over more moves.
    pub fn fingerprint_after(&self, directions: &[Direction]) -> i64 {
        let add = |hash: i64, &it| (hash ^ (it as i64 + 1)).wrapping_mul(0x100_0000_01b3);
        directions.iter().fold(self.fingerprint, add)
    }
}

pub(crate) struct Progress {
    pub meta: Metadata,
    pub directions: Vec<Direction>,
    /// They may reach past `directions`, if more moves were stored while this was read.
    pub notes: Vec<Note>,
    /// The player's name, which the host may have changed.
    pub player: Option<String>,
    /// Whether the host has disabled the game's player.
    pub is_player_disabled: bool,
    /// Whether the game's contest is revealed.
    pub is_revealed: bool,
    /// Of a contest's game. The host may have moved it.
    pub deadline: Option<Millis>,
    /// Whether it never expires: a contest's game, or a ranked one that is live or still counts.
    pub is_kept: bool,
}

pub(crate) struct Change {
    pub session: RowId,
    pub base_revision: i64,
    pub base_fingerprint: i64,
    /// The turn that `directions` start from.
    pub base_turn: u32,
    pub directions: Vec<Direction>,
    pub meta: Metadata,
    pub note: Option<Box<str>>,
    pub outcome: Option<Box<Outcome>>,
}

impl Change {
    /// About how much room it takes when it is first stored.
    pub fn bytes(&self) -> usize {
        size_of::<Metadata>() + self.directions.len() + self.note.as_ref().map_or(0, |it| it.len())
    }
}

/// What a game counts for. It is stored in one transaction with the change that ends the game.
pub(crate) enum Outcome {
    Ranked { player: RowId, result: RankedResult },
    Contest { player: RowId, result: ContestResult },
}

pub(crate) struct RankedResult {
    pub watch_id: Uuid,
    pub reason: Reason,
    pub moves: u32,
    pub cost: u32,
    pub par: u32,
    pub finished_at: Millis,
}

#[derive(Default)]
pub(crate) struct Player {
    pub id: RowId,
    pub name: String,
    pub details: Details,
    pub is_made_by_host: bool,
    pub is_disabled: bool,
    /// The id of their live ranked game.
    pub live_game: Option<Uuid>,
    pub tally: Tally,
}

impl Player {
    /// Whether the host made this player or put them in a group. Any other player signed up by
    /// themselves, and could do so again under another name.
    pub fn is_known_to_host(&self) -> bool {
        self.is_made_by_host || !self.details.groups.is_empty()
    }
}

pub(crate) struct NewPlayer {
    pub name: String,
    pub key: KeyHash,
    pub details: Details,
    pub is_made_by_host: bool,
}

/// Writes to many players, which are stored together or not at all.
#[derive(Default)]
pub(crate) struct RosterChanges {
    pub added: Vec<NewPlayer>,
    pub details: Vec<(RowId, Details)>,
    pub keys: Vec<(RowId, KeyHash)>,
}

/// How an edit of a player ended.
pub(crate) enum Edit<E> {
    Stored(Box<Player>),
    Refused(E),
    NotFound,
    NameTaken,
}

pub(crate) enum Removal {
    Removed,
    NotFound,
    /// Such a player is removed only by force, as other players' ranks would change.
    HasContestGames,
}

#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub limit: u32,
    pub offset: u32,
}

impl Page {
    /// This page of a list that is in memory, and the length of the whole list.
    pub fn of<T>(self, all: Vec<T>) -> (Vec<T>, u64) {
        let total = all.len() as u64;
        (all.into_iter().skip(self.offset as usize).take(self.limit as usize).collect(), total)
    }
}
