//! New sessions.

use std::sync::atomic::Ordering::Relaxed;

use super::{Session, SessionId, Sessions};
use crate::access::Client;
use crate::clock::Millis;
use crate::game::{Mode, Options, Rules};
use crate::maze::{Limits, Map, Recipe};
use crate::quoting::quote;
use crate::store::{Creation, NewSession, Origin, Setup};
use crate::wire::{Code, MapCheck, Problem, Source};

/// Reads or generates a map, which is work for a worker.
type MakeMap = Box<dyn FnOnce() -> Result<(Map, Origin), Problem> + Send>;

pub(crate) struct StartedGame {
    pub id: SessionId,
    pub session: Session,
    /// False for a contest's game that was live already.
    pub is_new: bool,
}

impl Sessions {
    /// A game that counts for nothing.
    pub async fn create_casual(
        &self,
        client: Client,
        source: Source,
        options: Options,
    ) -> Result<StartedGame, Problem> {
        options.check_within(Limits::Server)?;
        let make = self.map_maker(source, options.mode == Mode::Escape)?;
        let prepare = move |_| {
            let (map, origin) = make()?;
            let rules = Rules::settle(&map, options)?;
            Ok(Setup { maze: map.maze().clone(), rules, origin, participant: None })
        };
        Ok(self.create(client, prepare).await?.expect("only a player's game can be turned down"))
    }

    /// What such a game would be. Nothing is stored.
    pub async fn check_map(
        &self,
        client: Client,
        source: Source,
        options: Options,
    ) -> Result<MapCheck, Problem> {
        options.check_within(Limits::Server)?;
        let make = self.map_maker(source, false)?;
        self.on_worker(client, move || Ok(MapCheck::new(make()?.0, options)?)).await?
    }

    fn map_maker(&self, source: Source, needs_control_room: bool) -> Result<MakeMap, Problem> {
        Ok(match source {
            Source::Map(name) => {
                let map = self.catalogue.get(&name).cloned().ok_or_else(|| unknown_map(&name))?;
                Box::new(|| Ok((map, Origin::Map(name.into()))))
            }
            Source::Layout(text) => {
                Box::new(move || Ok((read_layout(&text, needs_control_room)?, Origin::Layout)))
            }
            Source::Generated(recipe) => Box::new(move || Ok(generate(&recipe))),
        })
    }

    /// Stores the game that `prepare` sets up, given the time. `None` means that its player may no
    /// longer start it.
    pub async fn create(
        &self,
        client: Client,
        prepare: impl FnOnce(Millis) -> Result<Setup, Problem> + Send + 'static,
    ) -> Result<Option<StartedGame>, Problem> {
        self.check_room().await?;
        let (id, now) = (SessionId::random(), self.now());
        let watch_id = id.watch_id();
        let start = move || {
            prepare(now).map(|setup| (Session::new(0, watch_id, setup.clone(), now), setup))
        };
        let (mut session, setup) = self.on_worker(client, start).await??;
        let new = NewSession { id: id.0, watch_id: watch_id.0, setup, now };
        let Creation::Stored(row) = self.store.create(new).await? else { return Ok(None) };
        session.row = row;
        self.stored.fetch_add(1, Relaxed);
        self.metrics.created.inc();
        Ok(Some(StartedGame { id, session, is_new: true }))
    }

    async fn check_room(&self) -> Result<(), Problem> {
        let limit = self.policy.max_sessions;
        if self.stored.load(Relaxed) >= limit && self.count().await? >= limit {
            return Err(Problem::busy(
                "the server is full until some sessions are deleted or expire",
            ));
        }
        Ok(())
    }
}

pub(crate) fn read_layout(text: &[u8], needs_control_room: bool) -> Result<Map, Problem> {
    Ok(Map::read_within(text, Limits::Server, needs_control_room)?)
}

pub(crate) fn generate(recipe: &Recipe) -> (Map, Origin) {
    let (generator, seed) = (recipe.generator().name().into(), recipe.seed().into());
    (recipe.generate(), Origin::Generated { generator, seed })
}

fn unknown_map(name: &str) -> Problem {
    Code::UnknownMap
        .because(format!("there is no map named {}; GET /v1/maps lists them", quote(name)))
}
