//! A game that a judge reports, replayed by the server's own rules.

use crate::game::{Game, Status};
use crate::maze::Direction;
use crate::record::{Note, Record};
use crate::wire::Problem;
use crate::wire::judge::{PlayedGame, TaskGame};

const MAX_CAUSE_BYTES: usize = 16 << 10;

impl TaskGame {
    /// The finished game. It is refused unless the report tells of one whole game that can happen.
    pub(super) fn replay(&self, played: &PlayedGame) -> Result<Game, Problem> {
        let refuse = |fault: &str| Problem::invalid(format!("a reported game {fault}"));
        let mut game = self.rules.start_game(&self.maze).map_err(Problem::invalid)?;
        for letter in played.moves.chars() {
            let direction = Direction::ALL.iter().find(|each| each.name().starts_with(letter));
            let direction =
                direction.ok_or_else(|| refuse("has a move other than U, D, L and R"))?;
            game.play(*direction).map_err(|_| refuse("has moves after its end"))?;
        }
        match (game.status(), played.forfeit) {
            (Status::Playing, Some(_)) => game.resign(),
            (Status::Playing, None) => return Err(refuse("is not over")),
            (_, Some(_)) => return Err(refuse("was forfeited after its end")),
            (_, None) => {}
        }
        let notes = &played.notes;
        if !notes.is_sorted_by_key(|note| note.turn)
            || notes.last().is_some_and(|note| note.turn > game.observation().turn())
        {
            return Err(refuse("has notes that are out of turn"));
        }
        if notes.iter().map(|note| note.text.len()).sum::<usize>() > Note::MAX_BYTES_PER_GAME
            || played.cause.as_ref().is_some_and(|cause| cause.len() > MAX_CAUSE_BYTES)
        {
            return Err(refuse("has more text than a record holds"));
        }
        Ok(game)
    }
}

impl PlayedGame {
    /// Why the game was lost. Only for a forfeit does the judge know more than the server.
    pub(super) fn cause_of(&self, game: &Game) -> Option<String> {
        if self.forfeit.is_some() { self.cause.clone() } else { game.cause() }
    }

    /// `game` is what [`TaskGame::replay`] made of this.
    pub(super) fn into_record(self, game: &Game) -> Record {
        let record = Record::of(game);
        let reason = self.forfeit.map(|it| it.name().into()).or(record.reason);
        Record { reason, cause: self.cause_of(game), notes: self.notes, ..record }
    }
}
