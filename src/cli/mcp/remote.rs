//! Games on a server, through its HTTP API.

use serde_json::json;
use uuid::Uuid;

use super::backend::{Backend, Current};
use crate::client::{self, Client};
use crate::game::Options;
use crate::record::Record;
use crate::referee::{GameSetup, Source};
use crate::server::mcp::{Scorecard, Snapshot};
use crate::server::store::Page;
use crate::wire::{Code, ContestName, MoveRequest, Moves, Problem, SessionRequest, State};

pub(super) struct Remote {
    pub client: Client,
    pub contest: Option<ContestName>,
}

impl Remote {
    fn state(&self, game: Uuid) -> anyhow::Result<State<'static>> {
        self.client.get(&format!("/v1/sessions/{game}?view=scan"))
    }

    /// Adds the record to a reply, as the picture needs the whole path.
    fn current(&self, state: anyhow::Result<State>) -> Result<Current, Problem> {
        let state = state.map_err(problem)?;
        let handle = state.id.ok_or_else(|| Code::Unavailable.because("the server sent no id"))?;
        let record: Record =
            self.client.get(&format!("/v1/sessions/{handle}/replay")).map_err(problem)?;
        let snapshot = Snapshot {
            handle,
            seen: record.observation().map_err(|error| problem(error.into()))?,
            status: record.status,
            reason: record.reason.clone(),
            cells_left: state.cells_left,
            watch_url: Some(format!("{}/watch/{}", self.client.url(), state.watch_id)),
            contest: state.contest,
            deadline: state.deadline,
        };
        Ok((snapshot, record))
    }
}

impl Backend for Remote {
    fn start(&mut self, source: &Source, options: Options) -> Result<Current, Problem> {
        let request = match &self.contest {
            Some(name) => SessionRequest { contest: Some(name.0.clone()), ..Default::default() },
            None => {
                GameSetup { server: None, options }.request(source).map_err(Problem::invalid)?
            }
        };
        self.current(self.client.post("/v1/sessions?view=scan", &request))
    }

    fn play(&mut self, game: Uuid, moves: Moves) -> Result<(Current, usize), Problem> {
        let before = self.state(game).map_err(problem)?.turn;
        let request = MoveRequest {
            direction: None,
            directions: Some(moves.directions.iter().map(ToString::to_string).collect()),
            // The client sends a request again after an outage, and the turn makes that safe.
            turn: moves.turn.or(Some(before.into())),
            note: moves.note,
        };
        let state = self.client.post(&format!("/v1/sessions/{game}/moves?view=scan"), &request);
        let current = self.current(state)?;
        let played = current.0.seen.turn().saturating_sub(before) as usize;
        Ok((current, played))
    }

    fn read(&mut self, game: Uuid) -> Result<Current, Problem> {
        self.current(self.state(game))
    }

    fn resign(&mut self, game: Uuid) -> Result<Current, Problem> {
        self.current(self.client.post(&format!("/v1/sessions/{game}/resign?view=scan"), &json!({})))
    }

    fn contest_scorecard(&self) -> Result<Option<Scorecard>, Problem> {
        let Some(ContestName(name)) = &self.contest else { return Ok(None) };
        let contest = self.client.get(&format!("/v1/contests/{name}")).map_err(problem)?;
        let (player, Page { limit, offset }) = Scorecard::games_to_list(&contest)?;
        let games =
            format!("/v1/contests/{name}/games?player={player}&limit={limit}&offset={offset}");
        let games = self.client.get(&games).map_err(problem)?;
        let standings = self.client.get(&format!("/v1/contests/{name}/standings?player={player}"));
        Ok(Some(Scorecard::of_contest(contest, standings.map_err(problem)?, games)))
    }
}

fn problem(error: anyhow::Error) -> Problem {
    let unanswered = || Code::Unavailable.because(format!("{error:#}"));
    client::problem(&error).cloned().unwrap_or_else(unanswered)
}
