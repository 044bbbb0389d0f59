//! A session as states, events and records.

use std::borrow::Cow;

use super::{Session, WatchId};
use crate::game::Reason;
use crate::maze::Direction;
use crate::record::{Forfeit, Record};
use crate::server::store::{ContestTerms, Player, Round};
use crate::util::clock::Millis;
use crate::wire::{ContestName, ContestRound, Extent, State, Time};

/// How much of a game goes into its record. For a contest's game, `contest::secrets` decides.
#[derive(Clone, Copy)]
pub(crate) enum Disclosure {
    /// Once the game is over, the record also has the maze and where it came from.
    Everything,
    /// The record has only the cells that the player scanned.
    WhatWasSeen,
}

impl Session {
    /// What a spectator may see.
    pub fn to_state(&self, expiry: Option<Millis>, extent: Extent) -> State<'_> {
        let round = |terms: &ContestTerms| {
            let Round { attempt, number } = terms.round;
            ContestRound { name: terms.name.to_string(), attempt, number, games: terms.games }
        };
        State {
            reason: self.reason(),
            assisted: self.meta.assisted,
            player: self.player().map(Into::into),
            contest: self.contest().map(round),
            deadline: self.contest().map(|terms| Time(terms.deadline)),
            expires_at: expiry.map(Time),
            ..State::new(&self.game, self.watch_id.0, extent)
        }
    }

    /// Adds the latest moves and their notes to a state of this session.
    pub fn to_event<'a>(&self, state: State<'a>, played: Vec<Direction>) -> State<'a> {
        let notes = self.notes_since(self.turn() - played.len() as u32).collect();
        State { notes: Some(notes), ..state.after(played) }
    }

    /// The contest that this game belongs to, which decides who may see how much of it.
    pub fn contest_name(&self) -> Option<ContestName> {
        self.contest().map(|terms| ContestName(terms.name.to_string()))
    }

    /// The game so far.
    pub fn to_record(&self, disclosure: Disclosure) -> Record {
        let record = Record {
            reason: self.reason(),
            // A judged game's cause is among its remarks, which not everybody may see.
            cause: self.game.cause().filter(|_| !self.is_judged()),
            assisted: self.meta.assisted,
            player: self.player().map(str::to_owned),
            notes: self.notes_since(0).collect(),
            ..Record::without_maze(self.game.observation(), self.game.reason())
        };
        let (Disclosure::Everything, Some(maze)) = (disclosure, self.game.revealed_maze()) else {
            return record;
        };
        let [map, generator, seed] = self.origin.parts().map(|part| part.map(str::to_owned));
        Record { map, generator, seed, ..record.with_maze(maze) }
    }

    pub fn watch_id(&self) -> WatchId {
        self.watch_id
    }

    /// Whether a judge played it with a player's program.
    pub fn is_judged(&self) -> bool {
        self.contest().is_some_and(|terms| terms.is_judged)
    }

    pub fn is_played_by(&self, player: &Player) -> bool {
        self.participant.as_ref().is_some_and(|participant| participant.player == player.id)
    }

    fn reason(&self) -> Option<Cow<'static, str>> {
        let forfeit = self.contest().and_then(|terms| terms.forfeit);
        forfeit.map(Forfeit::name).or(self.game.reason().map(Reason::name)).map(Into::into)
    }

    fn player(&self) -> Option<&str> {
        self.participant.as_ref().map(|participant| &*participant.name)
    }
}
