//! All that a server offers, whichever door a request comes through.

use std::sync::Arc;

use crate::maze::{Limits, Sketch};
use crate::scoring::Tally;
use crate::server::access::{Access, Caller, Credentials};
use crate::server::contest::Contests;
use crate::server::players::Players;
use crate::server::ranking::Ladder;
use crate::server::session::{Disclosure, Session, Sessions, StartedGame};
use crate::server::store::Remarks;
use crate::server::submissions::{HandedIn, Submissions};
use crate::wire::{
    Code, ContestName, Details, Kind, MapCheck, MapReading, Name, NewGame, NewPlayer, Problem,
    Program, Run, RunRequest, Standing,
};

pub(crate) struct Service {
    pub access: Access,
    pub sessions: Arc<Sessions>,
    pub players: Players,
    pub ladder: Ladder,
    pub contests: Arc<Contests>,
    pub submissions: Submissions,
}

impl Service {
    /// `request` is read only once the caller is let in, so a stranger learns nothing from its errors.
    pub async fn start_game(
        &self,
        credentials: &Credentials,
        request: impl FnOnce() -> Result<NewGame, Problem>,
    ) -> Result<StartedGame, Problem> {
        let caller = self.access.identify(credentials).await?;
        self.access.check_may_create_session(&caller)?;
        let client = credentials.client;
        let admit = || self.access.count_creation(client);
        // The large futures are boxed, or every casual game would pay for copying them.
        match (request()?, caller) {
            (NewGame::Casual(source, options), _) => {
                admit()?;
                self.sessions.create_casual(client, source, options).await
            }
            (NewGame::Ranked, Caller::Player(player)) => {
                admit()?;
                Box::pin(self.ladder.start_game(client, *player)).await
            }
            (NewGame::Contest(name), Caller::Player(player)) => {
                Box::pin(self.contests.start_game(client, *player, &name, admit)).await
            }
            (NewGame::Contest(_), _) => {
                Err(needs_player("a contest's game", credentials, Kind::NeedsContestKey))
            }
            (NewGame::Ranked, _) => {
                Err(needs_player("a ranked game", credentials, Kind::NeedsPlayerKey))
            }
        }
    }

    /// It costs as much as starting a game, so the same key and limit guard it.
    pub async fn check_map(
        &self,
        credentials: &Credentials,
        request: impl FnOnce() -> Result<NewGame, Problem>,
    ) -> Result<MapCheck, Problem> {
        let caller = self.access.identify(credentials).await?;
        self.access.check_may_create_session(&caller)?;
        let NewGame::Casual(source, options) = request()? else {
            return Err(Problem::invalid(
                "that maze is secret; give map, layout or generator to check one",
            ));
        };
        self.access.count_creation(credentials.client)?;
        self.sessions.check_map(credentials.client, source, options).await
    }

    /// It is guarded in the same way as [`Self::check_map`].
    pub async fn read_map(
        &self,
        credentials: &Credentials,
        file: bytes::Bytes,
    ) -> Result<MapReading, Problem> {
        self.access.check_may_create_session(&self.access.identify(credentials).await?)?;
        self.access.count_creation(credentials.client)?;
        let read = move || Sketch::read(&file, Limits::Server);
        Ok(self.sessions.on_worker(credentials.client, read).await??.into())
    }

    pub async fn hand_in(
        &self,
        credentials: &Credentials,
        contest: &ContestName,
        program: impl FnOnce() -> Result<Program, Problem>,
    ) -> Result<HandedIn, Problem> {
        let Caller::Player(player) = self.access.identify(credentials).await? else {
            return Err(needs_player("handing in", credentials, Kind::NeedsContestKey));
        };
        let admit = || self.access.count_creation(credentials.client);
        self.submissions.hand_in(*player, contest, program()?, admit).await
    }

    pub async fn start_run(
        &self,
        credentials: &Credentials,
        request: impl FnOnce() -> Result<RunRequest, Problem>,
    ) -> Result<Run, Problem> {
        let caller = self.access.identify(credentials).await?;
        self.access.check_may_create_session(&caller)?;
        self.submissions.check_may_run(&caller)?;
        self.access.count_creation(credentials.client)?;
        self.submissions.start_run(&caller, credentials.client, request()?).await
    }

    /// Refuses a caller who may see nothing of the game, which can only be so for a judged one.
    pub async fn check_may_watch(
        &self,
        credentials: &Credentials,
        game: &Session,
    ) -> Result<(), Problem> {
        if let Some(contest) = game.contest_name().filter(|_| game.is_judged()) {
            self.contests.disclosure(&self.access.identify(credentials).await?, &contest).await?;
        }
        Ok(())
    }

    /// How much the caller gets of a game's record. Only a contest has secrets once a game is over.
    pub async fn disclosure(
        &self,
        credentials: &Credentials,
        game: &Session,
    ) -> Result<(Disclosure, Option<Remarks>), Problem> {
        let Some(contest) = game.contest_name() else { return Ok((Disclosure::Everything, None)) };
        let caller = self.access.identify(credentials).await?;
        Ok((
            self.contests.disclosure(&caller, &contest).await?,
            self.contests.remarks(&caller, game).await?,
        ))
    }

    pub async fn add_player(
        &self,
        credentials: &Credentials,
        request: impl FnOnce() -> Result<(Name, Details), Problem>,
    ) -> Result<NewPlayer, Problem> {
        let caller = self.access.identify(credentials).await?;
        self.access.check_may_create_player(&caller)?;
        let (name, details) = request()?;
        let key = if matches!(caller, Caller::Host(_)) || details != Details::default() {
            self.players.add(self.access.check_host(&caller)?, name.clone(), details).await?
        } else {
            self.access.count_creation(credentials.client)?;
            self.players.sign_up(name.clone()).await?
        };
        Ok(NewPlayer { standing: Standing::new(name.0, Tally::default()), key: key.0 })
    }
}

fn needs_player(game: &str, credentials: &Credentials, kind: Kind) -> Problem {
    let sent = if credentials.key.is_some() { ", and no player has the one sent" } else { "" };
    Code::Unauthorized
        .because(format!("{game} needs a player's key as the bearer{sent}"))
        .of_kind(kind)
}
