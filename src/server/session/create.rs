//! New sessions.

use std::sync::atomic::Ordering::Relaxed;

use super::{Session, SessionId, Sessions};
use crate::game::{Mode, Options, Rules};
use crate::maze::{Limits, Map, Recipe};
use crate::server::access::ClientAddress;
use crate::server::store::{Creation, NewSession, Origin, Setup};
use crate::util::clock::Millis;
use crate::util::quoting::quote;
use crate::wire::{Code, MapCheck, Problem, Source};

/// Up to this many cells, a maze is made faster than a worker could be woken.
const MAX_INLINE_CELLS: usize = 512;

/// About what a stored game takes besides its maze.
const ROW_BYTES: usize = 200;

/// Reads or generates a map.
type MakeMap = Box<dyn FnOnce() -> Result<(Map, Origin), Problem> + Send>;

/// Where a new game is set up.
pub(crate) enum Place {
    /// On the request's own thread, which suits a small maze.
    Inline,
    /// On a worker thread, once it is this client's turn.
    Worker(ClientAddress),
}

pub(crate) struct StartedGame {
    pub id: SessionId,
    pub session: Session,
    /// False for a contest's game that was live already.
    pub is_new: bool,
}

impl Sessions {
    /// Starts a casual game, which counts for no ladder and no contest.
    pub async fn create_casual(
        &self,
        client: ClientAddress,
        source: Source,
        options: Options,
    ) -> Result<StartedGame, Problem> {
        let place = if self.is_small(&source) { Place::Inline } else { Place::Worker(client) };
        let set_up = self.casual_setup(source, options)?;
        self.check_room_for_game().await?;
        Ok(self
            .create(place, |_| set_up())
            .await?
            .expect("only a player's game can be turned down"))
    }

    /// The work that sets up a casual game. For a large maze, it belongs on a worker.
    pub fn casual_setup(
        &self,
        source: Source,
        options: Options,
    ) -> Result<impl FnOnce() -> Result<Setup, Problem> + Send + use<>, Problem> {
        options.check_within(Limits::Server)?;
        let make = self.map_maker(source, options.mode == Mode::Escape)?;
        Ok(move || {
            let (map, origin) = make()?;
            let rules = Rules::settle(&map, options)?;
            Ok(Setup { maze: map.maze().clone(), rules, origin, participant: None })
        })
    }

    /// Describes the casual game that this source and these options would give. Nothing is stored.
    pub async fn check_map(
        &self,
        client: ClientAddress,
        source: Source,
        options: Options,
    ) -> Result<MapCheck, Problem> {
        options.check_within(Limits::Server)?;
        let make = self.map_maker(source, false)?;
        self.on_worker(client, move || Ok(MapCheck::new(make()?.0, options)?)).await?
    }

    /// Whether the maze is known to be small. A layout never is, because a short text can describe
    /// a large maze.
    fn is_small(&self, source: &Source) -> bool {
        let size = match source {
            Source::Map(name) => self.catalogue.get(name).map(|map| map.maze().size()),
            Source::Generated(recipe) => Some(recipe.size()),
            Source::Layout(_) => None,
        };
        size.is_some_and(|size| size.cells() <= MAX_INLINE_CELLS)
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
    /// longer start it. This does not check for room, because a contest's game needs none.
    pub async fn create(
        &self,
        place: Place,
        prepare: impl FnOnce(Millis) -> Result<Setup, Problem> + Send + 'static,
    ) -> Result<Option<StartedGame>, Problem> {
        let ((watch_id, id), now) = (self.unused_ids.take(), self.now());
        let start = move || {
            prepare(now).map(|setup| (Session::new(0, watch_id, setup.clone(), now), setup))
        };
        let (mut session, setup) = match place {
            Place::Inline => start()?,
            Place::Worker(client) => self.on_worker(client, start).await??,
        };
        self.storage.expect(ROW_BYTES + setup.maze.floor().as_bytes().len());
        let new = Box::new(NewSession { id: id.0, watch_id: watch_id.0, setup, now });
        let Creation::Stored(row) = self.store.create(new).await? else { return Ok(None) };
        session.row = row;
        self.stored.fetch_add(1, Relaxed);
        self.metrics.created.inc();
        Ok(Some(StartedGame { id, session, is_new: true }))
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
    Code::UnknownMap.because(format!("there is no map named {}", quote(name)))
}
