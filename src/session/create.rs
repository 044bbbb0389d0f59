//! New sessions.

use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;

use super::ids::random_hex;
use super::state::cost;
use super::workers::Lane;
use super::{Host, Refusal, Session, SessionId, now};
use crate::autopilot::Strategy;
use crate::game::{Game, Mode, Options, Rules};
use crate::maze::{Generator, Map, Recipe};
use crate::store::{Creation, Entry, NewSession, Origin, Player, Setup};

/// Where a new session's maze comes from.
pub(crate) enum Source {
    Map(String),
    Layout(Bytes),
    Generated(Recipe),
}

/// 128 random bits.
pub(crate) fn secret_seed() -> String {
    random_hex::<16>()
}

impl Host {
    pub async fn create(
        &self,
        source: Source,
        options: Options,
    ) -> Result<(SessionId, Session), Refusal> {
        options.check()?;
        let make: Box<dyn FnOnce() -> Result<(Map, Origin), Refusal> + Send> = match source {
            Source::Map(name) => {
                let map =
                    self.catalogue.get(&name).cloned().ok_or(Refusal::UnknownMap(name.clone()))?;
                Box::new(|| Ok((map, Origin::Map(name.into()))))
            }
            Source::Layout(text) if options.mode == Mode::Escape => {
                Box::new(move || Ok((Map::read_for_escape(&text)?, Origin::Layout)))
            }
            Source::Layout(text) => Box::new(|| Ok((Map::read(text)?, Origin::Layout))),
            Source::Generated(recipe) => Box::new(move || Ok(generate(&recipe))),
        };
        self.open_session(move || {
            let (map, origin) = make()?;
            let rules = Rules::settle(&map, options)?;
            Ok(Setup { maze: map.maze().clone(), rules, origin, entry: None })
        })
        .await
    }

    /// The par is worked out now, so that the move that ends the game has nothing to wait for.
    pub async fn create_ranked(&self, player: Player) -> Result<(SessionId, Session), Refusal> {
        if let Some(live) = player.live_game {
            return Err(Refusal::RankedInProgress(SessionId(live)));
        }
        self.open_session(move || {
            let (map, origin) = generate(&ranked_recipe());
            let mut game = Game::new(&map, Options::default())?;
            Strategy::Scout.play(&mut game, usize::MAX);
            let entry = Entry { player: player.id, name: player.name.into(), par: cost(&game) };
            let rules = *game.observation().rules();
            Ok(Setup { maze: map.maze().clone(), rules, origin, entry: Some(entry) })
        })
        .await
    }

    async fn open_session(
        &self,
        prepare: impl FnOnce() -> Result<Setup, Refusal> + Send + 'static,
    ) -> Result<(SessionId, Session), Refusal> {
        self.check_room().await?;
        let (id, now) = (SessionId::random(), now());
        let watch_id = id.watch_id();
        let start =
            move || prepare().map(|setup| (Session::new(0, watch_id, setup.clone(), now), setup));
        let (mut session, setup) = self.workers.run(Lane::Quick, start).await??;
        let new = NewSession { id: id.0, watch_id: watch_id.0, setup, now };
        session.row = match self.patiently(self.store.create(new)).await? {
            Creation::Stored(row) => row,
            Creation::AlreadyPlaying(live) => {
                return Err(Refusal::RankedInProgress(SessionId(live)));
            }
            Creation::PlayerRemoved => return Err(Refusal::UnknownKey),
        };
        self.stored.fetch_add(1, Relaxed);
        self.metrics.created.inc();
        Ok((id, session))
    }

    async fn check_room(&self) -> Result<(), Refusal> {
        let most = self.policy.max_sessions;
        if self.stored.load(Relaxed) >= most && self.count_sessions().await? >= most {
            return Err(Refusal::Busy(
                "the server is full until some sessions are deleted or expire",
            ));
        }
        Ok(())
    }
}

fn generate(recipe: &Recipe) -> (Map, Origin) {
    let (generator, seed) = (recipe.generator().name().into(), recipe.seed().into());
    (recipe.generate(), Origin::Generated { generator, seed })
}

fn ranked_recipe() -> Recipe {
    let draw = getrandom::u32().expect("the system has a source of randomness");
    let generator = Generator::ALL[draw as usize % Generator::ALL.len()];
    Recipe::new(generator, Recipe::DEFAULT_ROWS, Recipe::DEFAULT_COLS, secret_seed())
        .expect("the usual size is allowed")
}
