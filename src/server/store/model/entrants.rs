//! All that is stored about one player's part in a contest.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::{Attempt, Grant, HeldAttempts, Participation, Player, Round};
use crate::util::clock::Millis;

pub(crate) struct Entrant {
    pub player: Player,
    pub grant: Grant,
    /// The attempts that they have begun, earliest first.
    pub attempts: Vec<Attempt>,
    /// By the number of the attempt, the time of the last move in its finished games.
    pub last_moves: BTreeMap<u32, Millis>,
    /// The watch id of their game that has no result yet.
    pub live_game: Option<Uuid>,
    pub held: HeldAttempts,
    /// Whether they have handed in a program that is waiting, or that the judges could not finish.
    pub is_pending: bool,
}

impl Entrant {
    /// A player who has done nothing in the contest.
    pub fn new(player: Player) -> Self {
        Self {
            player,
            grant: Grant::default(),
            attempts: Vec::new(),
            last_moves: BTreeMap::new(),
            live_game: None,
            held: HeldAttempts::default(),
            is_pending: false,
        }
    }

    /// Their attempt in the standings.
    pub fn best(&self) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.is_best)
    }

    /// Whether any of their games is over.
    pub fn has_result(&self) -> bool {
        let begun: u32 = self.attempts.iter().map(|attempt| attempt.played).sum();
        begun > u32::from(self.live_game.is_some())
    }

    pub fn participation(&self) -> Participation {
        let latest = self.attempts.last().map(|it| Round { attempt: it.number, number: it.played });
        Participation {
            grant: self.grant,
            latest,
            is_live: self.live_game.is_some(),
            held: self.held,
        }
    }
}
