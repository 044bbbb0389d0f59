//! Runs: a program plays practice games that its caller chose, and nothing is marked.

use std::time::Duration;

use uuid::Uuid;

use super::{Submissions, check_source};
use crate::record::Record;
use crate::server::access::{Caller, ClientAddress};
use crate::server::contest::bot_time;
use crate::server::store::{NewRun, RunSetup};
use crate::util::clock::Millis;
use crate::util::quoting::quote;
use crate::wire::judge::{PlayedGame, TaskGame};
use crate::wire::{
    Code, Kind, NewGame, Problem, Program, ProgramState, Run, RunRequest, SessionRequest,
};

pub(super) const RUN_LIFETIME: Millis = 3_600_000;
const MAX_GAMES: usize = 20;
const MAX_BOT_TIME: Duration = Duration::from_secs(60);
const MAX_UNFINISHED: usize = 2;

/// Who may have programs run.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum RunsAccess {
    /// The host, and the players whom the host made or put in a group
    Known,
    /// Whoever may create a session
    Anyone,
}

impl Submissions {
    pub fn check_may_run(&self, caller: &Caller) -> Result<(), Problem> {
        match caller {
            _ if self.runs_access == RunsAccess::Anyone => Ok(()),
            Caller::Host(_) => Ok(()),
            Caller::Player(player) if player.is_known_to_host() => Ok(()),
            _ => Err(Code::Unauthorized
                .because("this server runs programs only for its host, and for the players whom the host made or put in a group")
                .of_kind(Kind::NeedsRunKey)),
        }
    }

    pub async fn start_run(
        &self,
        caller: &Caller,
        client: ClientAddress,
        request: RunRequest,
    ) -> Result<Run, Problem> {
        let program = Program { language: request.language, source: request.source };
        check_source(&program)?;
        let bot_time = bot_time(request.bot_time.as_deref(), MAX_BOT_TIME)?;
        let games = self.set_up_games(client, request.games).await?;
        self.check_live_judge(&program.language).await?;
        self.sessions.check_storage()?;
        let (player, owner) = match caller {
            Caller::Player(player) if player.is_known_to_host() => {
                (Some(player.id), format!("player {}", player.id))
            }
            Caller::Host(_) => (None, "host".into()),
            // Anybody can sign up again, so the runs of other callers are counted by their address.
            Caller::Player(player) => (Some(player.id), client.to_string()),
            Caller::Anyone | Caller::Guest => (None, client.to_string()),
        };
        let slots = (1..=MAX_UNFINISHED).map(|slot| format!("{owner} #{slot}")).collect();
        let (id, now) = (Uuid::new_v4(), self.sessions.now());
        if !self.store.add_run(NewRun { id, player, slots, program, bot_time, games, now }).await? {
            let cause = format!(
                "{MAX_UNFINISHED} runs of this caller are unfinished; wait for one of them"
            );
            return Err(Code::RateLimited.because(cause).of_kind(Kind::TooManyWaiting));
        }
        self.new_work.notify_waiters();
        Ok(Run { id, state: ProgramState::Queued, message: None, records: Vec::new() })
    }

    pub async fn run(&self, client: ClientAddress, id: Uuid) -> Result<Run, Problem> {
        let stored = self.store.run_created_since(id, self.sessions.now() - RUN_LIFETIME).await?;
        let stored = stored.ok_or_else(no_run)?;
        let mut run = Run { id, state: stored.state, message: stored.message, records: Vec::new() };
        if !stored.games.is_empty() {
            let replay = move || stored.games.into_iter().map(record).collect::<Result<_, _>>();
            run.records = self.sessions.on_worker(client, replay).await??;
        }
        Ok(run)
    }

    async fn set_up_games(
        &self,
        client: ClientAddress,
        requests: Vec<SessionRequest>,
    ) -> Result<Vec<RunSetup>, Problem> {
        if !(1..=MAX_GAMES).contains(&requests.len()) {
            let cause = format!("a run has from 1 to {MAX_GAMES} games, not {}", requests.len());
            return Err(Problem::invalid(cause).in_field("games"));
        }
        let mut games = Vec::new();
        for (number, request) in (1..).zip(requests) {
            let in_game = |problem: Problem| Problem {
                cause: format!("game {number}: {}", problem.cause).into(),
                ..problem.in_field("games")
            };
            games.push(self.set_up_game(client, request).await.map_err(in_game)?);
        }
        Ok(games)
    }

    async fn set_up_game(
        &self,
        client: ClientAddress,
        request: SessionRequest,
    ) -> Result<RunSetup, Problem> {
        let NewGame::Casual(source, options) = request.check()? else {
            return Err(Problem::invalid(
                "a run plays only casual games; give map, layout or generator",
            ));
        };
        let setup =
            self.sessions.on_worker(client, self.sessions.casual_setup(source, options)?).await??;
        let [map, generator, seed] = setup.origin.parts().map(|part| part.map(str::to_owned));
        Ok(RunSetup { game: TaskGame::new(&setup.maze, &setup.rules), map, generator, seed })
    }

    async fn check_live_judge(&self, language: &str) -> Result<(), Problem> {
        let judges = self.live_judges().await?;
        let mut offered: Vec<_> = judges.into_iter().flat_map(|judge| judge.languages).collect();
        if offered.iter().any(|each| each == language) {
            return Ok(());
        }
        offered.sort();
        offered.dedup();
        let others = match offered.is_empty() {
            true => "the host must start one".into(),
            false => format!("the live judges offer {}", offered.join(", ")),
        };
        let cause = format!("no judge for the language {} is alive; {others}", quote(language));
        Err(Code::Unavailable.because(cause).of_kind(Kind::NoLiveJudge).retry_after(10))
    }
}

pub(crate) fn no_run() -> Problem {
    Code::NotFound.because("there is no such run; its id is wrong, or it is over an hour old")
}

fn record((setup, played): (RunSetup, PlayedGame)) -> Result<Record, Problem> {
    let RunSetup { game, map, generator, seed } = setup;
    let game = game.replay(&played)?;
    Ok(Record { map, generator, seed, ..played.into_record(&game) })
}
