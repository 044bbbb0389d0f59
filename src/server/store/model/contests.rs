//! Contests, as they are stored.

use uuid::Uuid;

use super::{CodeTerms, HeldAttempts, Player, RowId};
use crate::game::{Options, Reason};
use crate::maze::{Generator, Size};
use crate::record::Forfeit;
use crate::util::clock::Millis;

#[derive(Clone)]
pub(crate) struct Contest {
    pub id: RowId,
    /// Each edit and each grant raises this. A game starts only if the revision has not changed
    /// since the server checked that the player may play.
    pub revision: i64,
    pub name: String,
    pub title: String,
    pub created_at: Millis,
    pub opens_at: Millis,
    pub closes_at: Option<Millis>,
    /// The latest close that any player was granted.
    pub granted_until: Option<Millis>,
    pub game_time: Millis,
    pub games: u32,
    pub attempts: u32,
    /// The groups that may enter. With `None`, every player whom the host knows may.
    pub groups: Option<Vec<String>>,
    pub is_private: bool,
    pub is_revealed: bool,
    pub options: Options,
    /// `None` if the mazes are layouts.
    pub generated: Option<GeneratedMazes>,
    /// `None` if its players play the games themselves.
    pub code: Option<CodeTerms>,
    /// Whether any of its submissions is in the queue.
    pub has_waiting_submissions: bool,
}

impl Contest {
    pub fn has_own_mazes(&self) -> bool {
        self.generated.as_ref().is_some_and(|mazes| mazes.are_own)
    }
}

#[derive(Clone)]
pub(crate) struct GeneratedMazes {
    /// The games use these in turn.
    pub generators: Vec<Generator>,
    pub size: Size,
    /// What every seed is derived from.
    pub secret: String,
    /// Whether each player gets new mazes in each attempt.
    pub are_own: bool,
}

/// What the host gave one player beyond the rules. The default gives nothing, and is not stored.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Grant {
    pub extra_attempts: u32,
    pub closes_at: Option<Millis>,
}

/// How far a player has got in a contest, which decides what they can do next.
#[derive(Default)]
pub(crate) struct Participation {
    pub grant: Grant,
    /// The latest game that they began.
    pub latest: Option<Round>,
    /// Whether that game is still being played.
    pub is_live: bool,
    /// Only a code contest has any.
    pub held: HeldAttempts,
}

/// One change that the host makes. `contest` has the new settings, but still the revision at which
/// it was read.
pub(crate) struct ContestEdit {
    pub contest: Contest,
    pub grant: Option<(RowId, Grant)>,
    pub ends_grants: bool,
    pub now: Millis,
}

/// Which game of which attempt, both counted from 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Round {
    pub attempt: u32,
    pub number: u32,
}

/// What makes a session a contest's game.
#[derive(Clone)]
pub(crate) struct ContestTerms {
    pub contest: RowId,
    pub revision: i64,
    pub name: Box<str>,
    pub games: u32,
    pub round: Round,
    pub optimum: u32,
    pub deadline: Millis,
    /// Whether a judge played it. Only such a game can have a forfeit.
    pub is_judged: bool,
    pub forfeit: Option<Forfeit>,
}

impl ContestTerms {
    pub fn new(contest: &Contest, round: Round, optimum: u32, deadline: Millis) -> Self {
        Self {
            contest: contest.id,
            revision: contest.revision,
            name: contest.name.as_str().into(),
            games: contest.games,
            round,
            optimum,
            deadline,
            is_judged: contest.code.is_some(),
            forfeit: None,
        }
    }
}

pub(crate) struct ContestResult {
    pub contest: RowId,
    pub round: Round,
    pub reason: Reason,
    pub moves: u32,
    pub worth: f64,
    /// When its last move was made, if it had any.
    pub moved_at: Option<Millis>,
}

pub(crate) struct ContestGame {
    pub player: RowId,
    pub player_name: String,
    pub round: Round,
    pub watch_id: Uuid,
    /// The session's id, until the game has a result.
    pub live_id: Option<Uuid>,
    pub optimum: u32,
    pub reason: Option<Reason>,
    /// Why the bot lost, if a judge ended the game. The rules then count it as resigned.
    pub forfeit: Option<Forfeit>,
    /// It is 0 until the game has a result.
    pub moves: u32,
}

/// Which of a contest's games to list. They come by player, attempt and number.
#[derive(Clone, Copy, Default)]
pub(crate) struct GameFilter {
    pub player: Option<RowId>,
    pub is_live: bool,
    /// Only those that come after this player's game.
    pub after: Option<(RowId, Round)>,
}

pub(crate) struct StandingsPage {
    /// Best first.
    pub attempts: Vec<BestAttempt>,
    pub first_rank: u64,
    /// On all pages.
    pub total: u64,
}

/// The attempt that a player has in the standings.
pub(crate) struct BestAttempt {
    pub player: Player,
    pub attempt: Attempt,
}

/// The totals of one attempt.
pub(crate) struct Attempt {
    pub number: u32,
    /// Whether it is the one in the standings.
    pub is_best: bool,
    pub played: u32,
    pub wins: u32,
    /// `worth_sum` in billionths, so that rounding splits no tie.
    pub worth_billionths: i64,
    pub worth_sum: f64,
    pub worth_squares: f64,
}

impl Attempt {
    /// The standings are in the order of this.
    pub fn score(&self) -> (u32, i64) {
        (self.wins, self.worth_billionths)
    }
}
