//! From the arguments of an environment to a batch of them.

use labyrinth::game::Options;
use labyrinth::maze::{Map, Recipe};
use pyo3::prelude::*;

use crate::batch::{Batch, Env};
use crate::episode::Episode;
use crate::error::{Error, Result};
use crate::levels::{Draws, Levels, Source};
use crate::output::Form;

/// Levels stay below this, so that each fits an `int64`.
const LEVEL_END: u64 = 1 << 63;

/// Python's `Settings`, which has checked the types.
#[derive(FromPyObject)]
pub struct Settings {
    mode: String,
    generator: Option<String>,
    size: (usize, usize),
    layout_bytes: Option<Vec<u8>>,
    fuel: Option<u32>,
    scan_radius: Option<u32>,
    alarm_slack: Option<u32>,
    walls: String,
    observation: String,
    numeric_info: bool,
    start_level: u64,
    num_levels: u64,
}

impl Settings {
    /// It starts one episode, so that settings which cannot work fail here and not in training.
    pub fn batch(&self, count: usize, threads: usize, max_steps: u32) -> Result<Batch> {
        let levels = self.levels()?;
        let episode = Episode::start(&levels, None, &mut Draws::default())?;
        let form = Form::new(self.observation == "map", self.numeric_info, episode.seen().rules());
        let envs = vec![Env { episode, draws: Draws::default() }; count];
        Ok(Batch { levels, form, envs, threads, max_steps })
    }

    fn levels(&self) -> Result<Levels> {
        let mut options = Options::default();
        options.mode = self.mode.parse()?;
        options.fuel = self.fuel;
        options.scan_radius = self.scan_radius;
        options.alarm_slack = self.alarm_slack;
        options.walls = self.walls.parse()?;
        if let Some(layout) = &self.layout_bytes {
            let map = Map::read(layout)?;
            return Ok(Levels { source: Source::Layout(map), options, range: 0..1 });
        }
        let generator = self.generator.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let size = Recipe::new(generator, self.size.0, self.size.1, "0")?.size();
        let end = match self.num_levels {
            0 => LEVEL_END,
            count => self.start_level + count,
        };
        if end > LEVEL_END {
            return Err(Error::LevelsOutOfRange);
        }
        Ok(Levels {
            source: Source::Generated(generator, size),
            options,
            range: self.start_level..end,
        })
    }
}
