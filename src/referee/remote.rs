//! A game on a server, which may be older or newer than this program.

use anyhow::{Context, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use uuid::Uuid;

use super::game::RefereedGame;
use crate::client::{Client, is_refusal, problem};
use crate::game::{Observation, Status};
use crate::maze::{Cell, Direction, Maze, Position, Recipe};
use crate::record::Record;
use crate::wire::{Code, ContestRound, Hint, MoveRequest, SessionRequest, State};

pub(super) struct RemoteGame {
    client: Client,
    id: Uuid,
    state: State<'static>,
    seen: Observation,
}

impl RemoteGame {
    /// Creates a session, or takes up the ranked or contest game that the player left.
    pub fn open(client: Client, request: &SessionRequest) -> anyhow::Result<Self> {
        let state: State = match post(&client, "/v1/sessions?view=scan", request) {
            Ok(state) => state,
            Err(error) => match problem(&error).and_then(|problem| problem.id) {
                Some(live) => client.get(&format!("/v1/sessions/{live}?view=scan"))?,
                None => return Err(error),
            },
        };
        let id = state.id.context("the server gave the game no id")?;
        let record: Record = client.get(&format!("/v1/sessions/{id}/replay"))?;
        Ok(Self { client, id, state, seen: record.observation()? })
    }

    fn path(&self, action: &str) -> String {
        format!("/v1/sessions/{}/{action}", self.id)
    }
}

/// Leaves null fields out, as an older server refuses a field that it does not know.
fn post<T: DeserializeOwned>(
    client: &Client,
    path: &str,
    request: &impl Serialize,
) -> anyhow::Result<T> {
    let mut body = serde_json::to_value(request)?;
    if let Some(fields) = body.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    client.post(path, &body)
}

fn scanned_cell(state: &State, at: Position) -> Option<Cell> {
    let offset = |index: usize, origin: i32| index.checked_add_signed(-(origin as isize));
    let row = state.view.get(offset(at.row, state.view_origin.row)?)?;
    Cell::from_symbol(row.chars().nth(offset(at.col, state.view_origin.col)?)?)
}

impl RefereedGame for RemoteGame {
    fn seen(&self) -> &Observation {
        &self.seen
    }

    fn status(&self) -> Status {
        self.state.status
    }

    fn reason(&self) -> Option<&str> {
        self.state.reason.as_deref()
    }

    fn cells_left(&self) -> Option<u32> {
        self.state.cells_left
    }

    fn contest(&self) -> Option<&ContestRound> {
        self.state.contest.as_ref()
    }

    fn watch_link(&self) -> Option<String> {
        Some(format!("{}/watch/{}", self.client.url(), self.state.watch_id))
    }

    fn play(&mut self, direction: Direction) -> anyhow::Result<()> {
        let turn = self.seen.turn();
        let request = MoveRequest {
            direction: Some(direction.to_string()),
            turn: Some(turn.into()),
            ..MoveRequest::default()
        };
        match post(&self.client, &self.path("moves?view=scan"), &request) {
            Ok(state) => self.state = state,
            // The server ended it while the player was thinking. Resigning only fetches the state.
            Err(error) if is_refusal(&error, Code::GameOver) => {
                return self.resign();
            }
            Err(error) => return Err(error),
        }
        ensure!(self.state.turn == turn + 1, "somebody else is playing this game too");
        self.seen.advance(direction, |at| scanned_cell(&self.state, at).unwrap_or(Cell::Wall));
        Ok(())
    }

    fn hint(&mut self) -> anyhow::Result<Option<Hint>> {
        self.client.post(&self.path("hint"), &json!({}))
    }

    fn resign(&mut self) -> anyhow::Result<()> {
        self.state = self.client.post(&self.path("resign?view=scan"), &json!({}))?;
        Ok(())
    }

    fn reveal(&self) -> anyhow::Result<(Option<Maze>, Option<Recipe>)> {
        let record = self.record()?;
        let (maze, rules) = (record.revealed_maze()?, record.rules);
        let recipe = || {
            Recipe::new(record.generator?.parse().ok()?, rules.rows, rules.cols, record.seed?).ok()
        };
        Ok((maze, recipe()))
    }

    fn record(&self) -> anyhow::Result<Record> {
        self.client.get(&self.path("replay"))
    }
}
