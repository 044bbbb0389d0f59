//! Games in this process. They are a server's sessions without its store, so that retries and notes
//! follow the same rules.

use std::collections::HashMap;

use uuid::Uuid;

use super::backend::{Backend, Current};
use crate::game::{Options, Rules};
use crate::referee::Source;
use crate::server::mcp::Snapshot;
use crate::server::session::{Disclosure, Session, SessionId, generate, no_session};
use crate::server::store::{Origin, Setup};
use crate::util::clock::Clock;
use crate::wire::{Code, Moves, Problem};

#[derive(Default)]
pub(super) struct Local(HashMap<Uuid, Session>);

impl Local {
    fn session(&mut self, game: Uuid) -> Result<&mut Session, Problem> {
        self.0.get_mut(&game).ok_or_else(no_session)
    }
}

impl Backend for Local {
    fn start(&mut self, source: &Source, options: Options) -> Result<Current, Problem> {
        let read = || source.map().map_err(|error| Code::UnknownMap.because(error));
        let (map, origin) = match source {
            Source::Generated(recipe, _) => generate(recipe),
            Source::Named(name) => (read()?, Origin::Map(name.as_str().into())),
            _ => (read()?, Origin::Layout),
        };
        let rules = Rules::settle(&map, options)?;
        let setup = Setup { maze: map.maze().clone(), rules, origin, participant: None };
        let game = Uuid::new_v4();
        self.0.insert(
            game,
            Session::new(0, SessionId(game).watch_id(), setup, Clock::system().now()),
        );
        self.read(game)
    }

    fn play(&mut self, game: Uuid, moves: Moves) -> Result<(Current, usize), Problem> {
        let played = self.session(game)?.play(&moves)?;
        Ok((self.read(game)?, played))
    }

    fn read(&mut self, game: Uuid) -> Result<Current, Problem> {
        let session = self.session(game)?;
        Ok((Snapshot::of(game, session), session.to_record(Disclosure::Everything)))
    }

    fn resign(&mut self, game: Uuid) -> Result<Current, Problem> {
        self.session(game)?.resign();
        self.read(game)
    }
}
