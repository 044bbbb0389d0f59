//! One hosted game, and how it turns into stored changes and back.

use super::WatchId;
use super::notes::Notes;
use crate::game::{Game, Reason, Walls};
use crate::maze::Direction;
use crate::record::Note;
use crate::scoring::{cost, worth};
use crate::server::access::disabled_player;
use crate::server::store::{
    Change, Competition, ContestResult, ContestTerms, Metadata, Origin, Outcome, Participant,
    Progress, RankedResult, RowId, Setup,
};
use crate::util::clock::Millis;
use crate::wire::{Code, Moves, Problem};

/// The metadata and the turn. Every change alters one of them.
type Version = (Metadata, u32);

#[derive(Clone)]
pub(crate) struct Session {
    pub(super) row: RowId,
    pub(super) watch_id: WatchId,
    pub(super) game: Game,
    pub(super) meta: Metadata,
    pub(super) is_kept: bool,
    is_player_disabled: bool,
    is_revealed: bool,
    notes: Notes,
    pub(super) origin: Origin,
    pub(super) participant: Option<Box<Participant>>,
}

impl Session {
    /// A session before its first move.
    pub(crate) fn new(row: RowId, watch_id: WatchId, setup: Setup, now: Millis) -> Self {
        Self {
            row,
            watch_id,
            game: Game::with_rules(setup.maze, setup.rules),
            meta: Metadata::new(watch_id.0, now),
            is_kept: setup.participant.is_some(),
            is_player_disabled: false,
            is_revealed: false,
            notes: Notes::default(),
            origin: setup.origin,
            participant: setup.participant,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn changed_at(&self) -> Millis {
        self.meta.changed_at
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.game.heap_bytes() + self.notes.heap_bytes()
    }

    /// About how long the moves and notes of that turn and later ones are as JSON.
    pub(super) fn json_bytes_since(&self, turn: u32) -> usize {
        r#""RIGHT","#.len() * (self.turn() - turn) as usize + self.notes.json_bytes_since(turn)
    }

    /// About how long its record is as JSON.
    pub fn record_bytes(&self) -> usize {
        self.json_bytes_since(0) + 2 * self.game.observation().rules().size.cells()
    }

    /// The notes of that turn and later ones.
    pub fn notes_since(&self, turn: u32) -> impl DoubleEndedIterator<Item = Note> {
        self.notes.since(turn)
    }

    pub fn contest(&self) -> Option<&ContestTerms> {
        self.participant.as_ref()?.contest()
    }

    /// Whether the game has no ending yet, although its deadline has passed. After the reveal it
    /// has passed whatever the clock says.
    pub(super) fn is_overdue(&self, now: Millis) -> bool {
        let is_up = |terms: &ContestTerms| terms.deadline <= now || self.is_revealed;
        self.game.reason().is_none() && self.contest().is_some_and(is_up)
    }

    pub(super) fn turn(&self) -> u32 {
        self.game.observation().turn()
    }

    /// Whether the stored game is this one, or a later state of it. After a failover it may be neither.
    pub(super) fn leads_to(&self, progress: &Progress) -> bool {
        let is_later = progress.meta.revision > self.meta.revision && self.game.reason().is_none();
        (is_later || progress.meta == self.meta)
            && self.meta.fingerprint_after(&progress.directions) == progress.meta.fingerprint
    }

    /// `progress` must hold the moves made after this session's turn.
    pub(crate) fn catch_up(&mut self, progress: Progress) {
        self.game.play_all(progress.directions);
        let turn = self.turn();
        for note in progress.notes.iter().filter(|note| note.turn < turn) {
            self.notes.push(note.turn, &note.text);
        }
        if progress.meta.resigned {
            self.game.resign();
        }
        if progress.meta.timed_out {
            self.game.time_out();
        }
        self.meta = progress.meta;
        self.is_kept = progress.is_kept;
        self.is_player_disabled = progress.is_player_disabled;
        self.is_revealed = progress.is_revealed;
        if let (Some(participant), Some(name)) = (&mut self.participant, progress.player) {
            participant.name = name.into();
            if let Competition::Contest(terms) = &mut participant.competition {
                terms.deadline = progress.deadline.unwrap_or(terms.deadline);
            }
        }
    }

    /// Plays the moves, unless they were played before, and returns how many it played.
    pub fn play(&mut self, moves: &Moves) -> Result<usize, Problem> {
        self.check_player()?;
        if moves.turn.is_some_and(|turn| self.is_retry(&moves.directions, turn)) {
            return Ok(0);
        }
        self.check_turn(moves.turn)?;
        if let Some(note) = &moves.note {
            self.notes.check_room(note)?;
            self.notes.push(self.turn(), note);
        }
        Ok(self.game.play_batch(&moves.directions))
    }

    /// Plays the autopilot's moves, if it made any, and marks the game as assisted.
    pub(super) fn assist(&mut self, turn: Option<u64>, moves: &[Direction]) -> Result<(), Problem> {
        self.check_turn(turn)?;
        self.game.play_batch(moves);
        self.meta.assisted = true;
        Ok(())
    }

    pub fn resign(&mut self) {
        self.game.resign();
    }

    pub(super) fn time_out(&mut self) {
        self.game.time_out();
    }

    /// Whether these moves were played from that turn: all, or up to a wall or the end of the game.
    fn is_retry(&self, moves: &[Direction], turn: u64) -> bool {
        if turn >= self.turn().into() {
            return false;
        }
        let seen = self.game.observation();
        let stored = seen.path().since(turn as u32);
        let stored_count = stored.len();
        let same = stored.zip(moves).take_while(|(a, b)| a == *b).count();
        let last_move_ended_it =
            self.game.reason().is_some() && !self.meta.resigned && !self.meta.timed_out;
        let one_hit_a_wall = || {
            let trail: Vec<_> = seen.trail().skip(turn as usize).take(same + 1).collect();
            trail.windows(2).any(|step| step[0] == step[1])
        };
        same == moves.len()
            || (same == stored_count && last_move_ended_it)
            || (same > 0 && seen.rules().walls == Walls::Block && one_hit_a_wall())
    }

    /// Checks that the game can take a move from a client that last saw `turn`.
    pub(super) fn check_turn(&self, turn: Option<u64>) -> Result<(), Problem> {
        match turn {
            Some(claimed) if claimed != u64::from(self.turn()) => {
                let current = self.turn();
                let detail = format!("the game is at turn {current}, not {claimed}");
                Err(Problem { turn: Some(current), ..Code::TurnConflict.because(detail) })
            }
            _ => Ok(self.game.check_playing()?),
        }
    }

    /// A game is played by its id and not with a key, so a disabled player is stopped here.
    pub(super) fn check_player(&self) -> Result<(), Problem> {
        if self.is_player_disabled { Err(disabled_player()) } else { Ok(()) }
    }

    pub(super) fn check_casual(&self, action: &str) -> Result<(), Problem> {
        let kind = match self.participant.as_ref().map(|it| &it.competition) {
            Some(Competition::Ladder { .. }) => "ranked",
            Some(Competition::Contest(_)) => "contest",
            None => return Ok(()),
        };
        Err(Code::Forbidden
            .because(format!("a {kind} game allows no {action}; play it out, or resign")))
    }

    pub(super) fn version(&self) -> Version {
        (self.meta, self.turn())
    }

    /// What must be stored, if anything has changed. The session is then at the next revision.
    pub(super) fn change_since(
        &mut self,
        (base, base_turn): Version,
        now: Millis,
    ) -> Option<Change> {
        self.meta.resigned = self.game.reason() == Some(Reason::Resigned);
        self.meta.timed_out = self.game.reason() == Some(Reason::OutOfTime);
        if self.version() == (base, base_turn) {
            return None;
        }
        let directions: Vec<_> = self.game.observation().path().since(base_turn).collect();
        self.meta.revision += 1;
        self.meta.changed_at = now.max(base.changed_at);
        self.meta.fingerprint = base.fingerprint_after(&directions);
        // A contest's game changes without a move only when it is resigned or runs out of time.
        let moved_at = if directions.is_empty() { base.changed_at } else { self.meta.changed_at };
        Some(Change {
            session: self.row,
            base_revision: base.revision,
            base_fingerprint: base.fingerprint,
            base_turn,
            directions,
            meta: self.meta,
            note: self.notes.since(base_turn).next().map(|note| note.text.into()),
            outcome: self.outcome(moved_at).map(Box::new),
        })
    }

    fn outcome(&self, moved_at: Millis) -> Option<Outcome> {
        let (participant, reason) = (self.participant.as_ref()?, self.game.reason()?);
        let (player, moves) = (participant.player, self.turn());
        Some(match participant.competition {
            Competition::Ladder { par } => {
                let (watch_id, finished_at) = (self.watch_id.0, self.meta.changed_at);
                let cost = cost(&self.game);
                let result = RankedResult { watch_id, reason, moves, cost, par, finished_at };
                Outcome::Ranked { player, result }
            }
            Competition::Contest(ContestTerms { contest, round, optimum, .. }) => {
                let worth = worth(reason.status(), optimum, moves);
                let moved_at = (moves > 0).then_some(moved_at);
                let result = ContestResult { contest, round, reason, moves, worth, moved_at };
                Outcome::Contest { player, result }
            }
        })
    }
}
