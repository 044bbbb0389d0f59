//! The players of a server.

use std::sync::Arc;

use crate::access::PlayerKey;
use crate::clock::Clock;
use crate::store::{Player, Store};
use crate::wire::{Code, Name, Problem};

pub(crate) struct Players {
    store: Arc<Store>,
    clock: Clock,
}

impl Players {
    pub fn new(store: Arc<Store>, clock: Clock) -> Self {
        Self { store, clock }
    }

    pub async fn add(&self, name: Name) -> Result<PlayerKey, Problem> {
        let key = PlayerKey::random();
        let is_added = self.store.add_player(name.0, key.hash(), self.clock.now()).await?;
        is_added.then_some(key).ok_or_else(Problem::name_taken)
    }

    pub async fn named(&self, name: Name) -> Result<Player, Problem> {
        self.store.player_named(name.0).await?.ok_or_else(no_player)
    }
}

pub(crate) fn no_player() -> Problem {
    Code::NotFound.because("there is no player of that name")
}
