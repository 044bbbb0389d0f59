//! Which game to play, and where.

use std::path::PathBuf;

use anyhow::{Context, bail};
use serde_json::{Value, json};

use super::client::Client;
use super::remote::Remote;
use super::table::{Local, Table};
use crate::game::{Game, Mode, Options};
use crate::maze::{Catalogue, Map, Recipe};
use crate::quoting::quote;

pub(crate) enum Source {
    Named(String),
    File(PathBuf, Map),
    /// With whether the seed was chosen. If not, a server draws its own.
    Generated(Recipe, bool),
    Ranked,
}

/// What all games of one command share.
pub(crate) struct Venue {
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
            Self::Ranked => bail!("a ranked game needs --server"),
        })
    }

    /// The flags that choose this maze again, given the recipe that the finished game revealed.
    pub(super) fn flags(&self, recipe: Option<&Recipe>) -> Vec<(&'static str, String)> {
        match (self, recipe) {
            (Self::Named(name), _) => vec![("map", name.clone())],
            (Self::File(path, _), _) => vec![("map", path.to_string_lossy().into())],
            (_, Some(recipe)) => vec![
                ("generator", recipe.generator().to_string()),
                ("rows", recipe.size().rows().to_string()),
                ("cols", recipe.size().cols().to_string()),
                ("seed", recipe.seed().into()),
            ],
            (_, None) => Vec::new(),
        }
    }
}

impl Venue {
    pub fn open(&self, source: &Source) -> anyhow::Result<Box<dyn Table>> {
        if let Some(client) = &self.server {
            return Ok(Box::new(Remote::open(client.clone(), &self.request(source))?));
        }
        let recipe =
            if let Source::Generated(recipe, _) = source { Some(recipe.clone()) } else { None };
        Ok(Box::new(Local { game: Game::new(&source.map()?, self.options)?, recipe }))
    }

    fn request(&self, source: &Source) -> Value {
        let mut request = match source {
            Source::Ranked => return json!({"ranked": true}),
            Source::Named(name) => json!({"map": name}),
            Source::File(_, map) => json!({"layout": map.to_string()}),
            Source::Generated(recipe, is_chosen) => json!({
                "generator": recipe.generator().name(),
                "rows": recipe.size().rows(),
                "cols": recipe.size().cols(),
                "seed": is_chosen.then_some(recipe.seed()),
            }),
        };
        let Options { mode, fuel, scan_radius, alarm_slack, .. } = self.options;
        request["mode"] = mode.name().into();
        request["fuel"] = fuel.into();
        request["scan_radius"] = scan_radius.into();
        request["alarm_slack"] = alarm_slack.into();
        request
    }

    /// The flags that give the same rules again.
    pub(super) fn flags(&self, source: &Source) -> Vec<(&'static str, String)> {
        let Options { mode, fuel, scan_radius, alarm_slack, .. } = self.options;
        let is_servers_own = || matches!(source, Source::Named(_)) && source.map().is_err();
        let flags = [
            ("mode", (mode != Mode::default()).then(|| mode.to_string())),
            ("fuel", fuel.map(|it| it.to_string())),
            ("scan-radius", scan_radius.map(|it| it.to_string())),
            ("alarm-slack", alarm_slack.map(|it| it.to_string())),
            ("server", self.server.as_ref().filter(|_| is_servers_own()).map(|it| it.url().into())),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
