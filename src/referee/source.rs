//! Which game to play, and where.

use std::path::PathBuf;

use anyhow::{Context, bail};
use serde_json::value::to_raw_value;

use super::game::{LocalGame, RefereedGame};
use super::remote::RemoteGame;
use crate::client::Client;
use crate::game::{Game, Mode, Options, Walls};
use crate::maze::{Catalogue, Map, Recipe};
use crate::util::quoting::quote;
use crate::wire::{ContestName, SessionRequest};

/// Command-line flags: each name, without its dashes, and its value.
pub(crate) type Flags = Vec<(&'static str, String)>;

#[derive(Clone)]
pub(crate) enum Source {
    Named(String),
    File(PathBuf, Map),
    /// The flag is true if the user chose the seed. If they did not, a server draws its own.
    Generated(Recipe, bool),
    Ranked,
    /// The player's next game in that contest.
    Contest(ContestName),
}

/// Where games are played, and by which rules.
pub(crate) struct GameSetup {
    pub server: Option<Client>,
    pub options: Options,
}

impl Source {
    pub fn map(&self) -> anyhow::Result<Map> {
        Ok(match self {
            Self::Named(name) => Catalogue::bundled().get(name).cloned().with_context(|| {
                format!(
                    "{} is neither a file nor a bundled map; `labyrinth maps list` names those",
                    quote(name)
                )
            })?,
            Self::File(_, map) => map.clone(),
            Self::Generated(recipe, _) => recipe.generate(),
            Self::Ranked | Self::Contest(_) => bail!("only a server has this game; give --server"),
        })
    }

    pub(super) fn recipe(&self) -> Option<&Recipe> {
        if let Self::Generated(recipe, _) = self { Some(recipe) } else { None }
    }

    /// Whether a server counts the game towards its player's standing.
    pub(super) fn is_scored(&self) -> bool {
        matches!(self, Self::Ranked | Self::Contest(_))
    }

    /// What reports call the maze, given the recipe that the finished game revealed.
    pub(super) fn name(&self, recipe: Option<&Recipe>) -> String {
        match (self, recipe) {
            (Self::Named(name), _) => name.clone(),
            (Self::File(path, _), _) => path.to_string_lossy().into(),
            (_, Some(recipe)) => format!("{}:{}", recipe.generator(), recipe.seed()),
            (_, None) => "unknown".into(),
        }
    }

    /// The flags that choose this maze again, if any do.
    pub(super) fn flags(&self, recipe: Option<&Recipe>) -> Option<Flags> {
        if matches!(self, Self::Named(_) | Self::File(..)) {
            return Some(vec![("map", self.name(None))]);
        }
        let recipe = recipe?;
        Some(vec![
            ("generator", recipe.generator().to_string()),
            ("rows", recipe.size().rows().to_string()),
            ("cols", recipe.size().cols().to_string()),
            ("seed", recipe.seed().into()),
        ])
    }
}

impl GameSetup {
    pub fn open(&self, source: &Source) -> anyhow::Result<Box<dyn RefereedGame>> {
        if let Some(client) = &self.server {
            return Ok(Box::new(RemoteGame::open(client.clone(), &self.request(source)?)?));
        }
        Ok(Box::new(LocalGame {
            game: Game::new(&source.map()?, self.options)?,
            name: if let Source::Named(name) = source { Some(name.clone()) } else { None },
            recipe: source.recipe().cloned(),
        }))
    }

    pub fn request(&self, source: &Source) -> anyhow::Result<SessionRequest> {
        let Options { mode, fuel, scan_radius, alarm_slack, walls } = self.options;
        let mode = Some(mode.to_string());
        // The default is left out, as a server of version 1.0 does not know the field.
        let walls = (walls != Walls::default()).then(|| walls.to_string());
        let options =
            SessionRequest { mode, fuel, scan_radius, alarm_slack, walls, ..Default::default() };
        Ok(match source {
            Source::Ranked => SessionRequest { ranked: Some(true), ..Default::default() },
            Source::Contest(ContestName(name)) => {
                SessionRequest { contest: Some(name.clone()), ..Default::default() }
            }
            Source::Named(name) => SessionRequest { map: Some(name.clone()), ..options },
            Source::File(_, map) => SessionRequest { layout: Some(map.to_string()), ..options },
            Source::Generated(recipe, is_chosen) => SessionRequest {
                generator: Some(recipe.generator().to_string()),
                rows: Some(recipe.size().rows().try_into()?),
                cols: Some(recipe.size().cols().try_into()?),
                seed: is_chosen.then(|| to_raw_value(recipe.seed())).transpose()?,
                ..options
            },
        })
    }

    /// The flags that give the same rules again.
    pub(super) fn flags(&self, source: &Source) -> Flags {
        let Options { mode, fuel, scan_radius, alarm_slack, walls } = self.options;
        let is_servers_own = || matches!(source, Source::Named(_)) && source.map().is_err();
        let flags = [
            ("mode", (mode != Mode::default()).then(|| mode.to_string())),
            ("fuel", fuel.map(|it| it.to_string())),
            ("scan-radius", scan_radius.map(|it| it.to_string())),
            ("alarm-slack", alarm_slack.map(|it| it.to_string())),
            ("walls", (walls != Walls::default()).then(|| walls.to_string())),
            ("server", self.server.as_ref().filter(|_| is_servers_own()).map(|it| it.url().into())),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
