//! A game on a server. Only the fields that are needed are read, so a newer server will do.

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use uuid::Uuid;

use super::client::{Client, Refused};
use super::table::Table;
use crate::autopilot::Advice;
use crate::game::{Observation, Reason, Rules, View};
use crate::maze::{Cell, Direction, Map, Maze, Position, Recipe, Size};

pub(super) struct Remote {
    client: Client,
    id: Uuid,
    state: State,
    seen: Observation,
}

#[derive(Deserialize)]
struct State {
    id: Uuid,
    watch_id: Uuid,
    reason: Option<Named<Reason>>,
    turn: u32,
    cells_left: Option<u32>,
    view_origin: Corner,
    view: Vec<String>,
}

#[derive(Deserialize)]
struct Record {
    rules: Figures,
    start: Place,
    directions: Vec<Named<Direction>>,
    view: Vec<String>,
    maze: Option<Vec<String>>,
    generator: Option<String>,
    seed: Option<String>,
}

#[derive(Deserialize)]
struct Figures {
    mode: Named<crate::game::Mode>,
    alarm: Option<u32>,
    fuel: u32,
    scan_radius: u8,
}

#[derive(Deserialize)]
struct Hint {
    directions: Vec<Named<Direction>>,
    target: Place,
    goal: Named<crate::autopilot::Goal>,
}

#[derive(Deserialize)]
struct Place {
    row: usize,
    col: usize,
}

#[derive(Deserialize)]
struct Corner {
    row: isize,
    col: isize,
}

#[derive(Clone, Copy)]
struct Named<T>(T);

impl<'de, T: std::str::FromStr<Err = crate::UnknownName>> Deserialize<'de> for Named<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

impl Remote {
    /// Creates a session, or takes up the ranked game that the player left.
    pub fn open(client: Client, request: &Value) -> anyhow::Result<Self> {
        let state: State = match client.call("/v1/sessions?view=scan", Some(request)) {
            Ok(state) => state,
            Err(error) => match error.downcast_ref::<Refused>().and_then(|refused| refused.id) {
                Some(live) => client.call(&format!("/v1/sessions/{live}?view=scan"), None)?,
                None => return Err(error),
            },
        };
        let record: Record = client.call(&format!("/v1/sessions/{}/replay", state.id), None)?;
        let view = View::from_rows(&record.view).context("the server's view is ill-formed")?;
        let Figures { mode: Named(mode), alarm, fuel, scan_radius } = record.rules;
        let rules = Rules {
            mode,
            size: view.size(),
            alarm,
            fuel,
            scan_radius: scan_radius.into(),
            walls: Default::default(),
        };
        let start = Position { row: record.start.row, col: record.start.col };
        ensure!(view.is_open(start), "the server's start is not on the floor");
        let seen =
            Observation::replayed(rules, start, record.directions.iter().map(|it| it.0), &view);
        Ok(Self { client, id: state.id, state, seen })
    }

    fn call<T: DeserializeOwned>(&self, action: &str, body: Option<Value>) -> anyhow::Result<T> {
        self.client.call(&format!("/v1/sessions/{}{action}", self.id), body.as_ref())
    }
}

impl State {
    fn cell(&self, at: Position) -> Option<Cell> {
        let row = at.row.checked_add_signed(self.view_origin.row.checked_neg()?)?;
        let col = at.col.checked_add_signed(self.view_origin.col.checked_neg()?)?;
        Cell::from_symbol(self.view.get(row)?.chars().nth(col)?)
    }
}

impl Table for Remote {
    fn seen(&self) -> &Observation {
        &self.seen
    }

    fn reason(&self) -> Option<Reason> {
        self.state.reason.map(|Named(reason)| reason)
    }

    fn cells_left(&self) -> Option<u32> {
        self.state.cells_left
    }

    fn watch_link(&self) -> Option<String> {
        Some(format!("{}/watch/{}", self.client.url(), self.state.watch_id))
    }

    fn play(&mut self, direction: Direction) -> anyhow::Result<()> {
        let turn = self.seen.turn();
        match self
            .call("/moves?view=scan", Some(json!({"direction": direction.name(), "turn": turn})))
        {
            Ok(state) => self.state = state,
            // The server resigned it while the player was away.
            Err(error)
                if error.downcast_ref().is_some_and(|it: &Refused| it.code == "game_over") =>
            {
                return self.resign();
            }
            Err(error) => return Err(error),
        }
        ensure!(self.state.turn == turn + 1, "somebody else is playing this game too");
        self.seen.advance(direction, |at| self.state.cell(at).unwrap_or(Cell::Wall));
        Ok(())
    }

    fn hint(&mut self) -> anyhow::Result<Option<Advice>> {
        let Hint { directions, target: Place { row, col }, goal } =
            self.call("/hint", Some(json!({})))?;
        let directions = directions.into_iter().map(|it| it.0).collect();
        Ok(Some(Advice { directions, target: Position { row, col }, goal: goal.0 }))
    }

    fn resign(&mut self) -> anyhow::Result<()> {
        self.state = self.call("/resign?view=scan", Some(json!({})))?;
        Ok(())
    }

    fn reveal(&self) -> anyhow::Result<(Maze, Option<Recipe>)> {
        let record: Record = self.call("/replay", None)?;
        let size: Size = self.seen.rules().size;
        let rows = record.maze.context("the game is not over")?.join("\n");
        let map = Map::read(format!("{} {} 0\n{rows}", size.rows(), size.cols()))?;
        let recipe = || {
            Recipe::new(record.generator?.parse().ok()?, size.rows(), size.cols(), record.seed?)
                .ok()
        };
        Ok((map.maze().clone(), recipe()))
    }
}
