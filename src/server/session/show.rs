//! A session as states, events and records.

use super::Session;
use crate::maze::Direction;
use crate::record::Record;
use crate::server::store::{ContestTerms, Round};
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
            cause: self.game.cause(),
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

    fn player(&self) -> Option<&str> {
        self.participant.as_ref().map(|participant| &*participant.name)
    }
}
