//! A session as states, events and records.

use super::Session;
use crate::maze::Direction;
use crate::record::Record;
use crate::server::store::{ContestTerms, Round};
use crate::util::clock::Millis;
use crate::wire::{ContestName, ContestRound, Extent, State, Time};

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

    /// The contest that decides who may see the maze, once the game is over.
    pub fn finished_contest(&self) -> Option<ContestName> {
        self.game.reason().and(self.contest()).map(|terms| ContestName(terms.name.to_string()))
    }

    /// The game so far. Once it is over that includes its maze, unless it is a contest's.
    pub fn to_record(&self) -> Record {
        match self.contest() {
            Some(_) => self.to_record_of_what_was_seen(),
            None => self.to_revealed_record(),
        }
    }

    /// With the maze and where it came from, once the game is over.
    pub fn to_revealed_record(&self) -> Record {
        let record = self.to_record_of_what_was_seen();
        let Some(maze) = self.game.revealed_maze() else { return record };
        let [map, generator, seed] = self.origin.parts().map(|part| part.map(str::to_owned));
        Record { map, generator, seed, ..record.with_maze(maze) }
    }

    fn to_record_of_what_was_seen(&self) -> Record {
        Record {
            cause: self.game.cause(),
            assisted: self.meta.assisted,
            player: self.player().map(str::to_owned),
            notes: self.notes_since(0).collect(),
            ..Record::without_maze(self.game.observation(), self.game.reason())
        }
    }

    fn player(&self) -> Option<&str> {
        self.participant.as_ref().map(|participant| &*participant.name)
    }
}
