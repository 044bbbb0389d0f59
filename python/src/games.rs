//! The class that Python calls. `_native.pyi` describes it.

use std::num::NonZeroUsize;

use labyrinth::maze::Direction;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::{Batch, Env, Outcomes, Reset};
use crate::cells;
use crate::ending::Ending;
use crate::episode::Episode;
use crate::error::{Error, Result};
use crate::levels::Draws;
use crate::output::{Dicts, Output, array};
use crate::settings::Settings;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Step<'py> = (Bound<'py, PyDict>, f64, bool, bool, Bound<'py, PyDict>);
type Steps<'py> =
    (Dicts<'py>, Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, Vec<(usize, Ending)>);
/// An environment in a pickle: its seed and count of draws, level, actions, and `assisted`.
type Saved = (u64, u64, u64, Vec<u8>, bool);

#[pyclass(module = "labyrinth_env._native")]
pub struct Games {
    settings: Py<PyAny>,
    batch: Batch,
    /// A single environment writes each observation here, so that a step allocates less.
    scratch: Output,
    #[pyo3(get)]
    needs_reset: bool,
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        settings: Bound<'_, PyAny>,
        count: NonZeroUsize,
        threads: NonZeroUsize,
        max_steps: Option<u32>,
    ) -> PyResult<Self> {
        let batch = settings.extract::<Settings>()?.batch(
            count.get(),
            threads.get(),
            max_steps.unwrap_or(u32::MAX),
        )?;
        let scratch = Output::new(batch.form, 1);
        Ok(Self { settings: settings.unbind(), batch, scratch, needs_reset: true })
    }

    #[getter]
    fn view_shape(&self) -> (usize, usize) {
        self.batch.form.view.into()
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        resets: Vec<(usize, Option<u64>, Option<u64>)>,
        batched: bool,
    ) -> PyResult<Dicts<'py>> {
        let mut each: Vec<_> = self.batch.envs.iter().map(|_| None).collect();
        for (index, seed, level) in resets {
            *each.get_mut(index).ok_or(Error::NoSuchEnv(index))? = Some(Reset { seed, level });
        }
        if each.iter().any(Option::is_none) {
            self.check_reset()?;
        }
        let output = py.detach(|| self.batch.reset(&each));
        self.needs_reset = output.is_err();
        let output = output?;
        if batched { output.into_dicts(py) } else { self.show_first(py) }
    }

    fn step_one<'py>(&mut self, py: Python<'py>, action: u32) -> PyResult<Step<'py>> {
        let episode = self.live_episode()?;
        let (reward, is_over) = (episode.step(direction(action.into())?), episode.is_over());
        let (observation, info) = self.show_first(py)?;
        Ok((observation, reward, is_over, false, info))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        may_reset: bool,
    ) -> PyResult<Steps<'py>> {
        self.check_reset()?;
        let actions = directions(actions.as_slice()?)?;
        if actions.len() != self.batch.envs.len() {
            return Err(Error::ActionCount.into());
        }
        if !may_reset && let Some(index) = self.batch.first_ended() {
            return Err(Error::NotReset(index).into());
        }
        let stepped = py.detach(|| self.batch.step(&actions));
        self.needs_reset = stepped.is_err();
        let (output, Outcomes { rewards, terminated, truncated }) = stepped?;
        let endings = self.batch.endings(&terminated);
        let (terminated, truncated) = (terminated.into_pyarray(py), truncated.into_pyarray(py));
        Ok((output.into_dicts(py)?, rewards.into_pyarray(py), terminated, truncated, endings))
    }

    fn expert_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        self.check_reset()?;
        Ok(py.detach(|| self.batch.expert_actions())?.into_pyarray(py))
    }

    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.check_reset()?;
        let mask =
            |Env { episode, .. }: &Env| episode.scanner.action_mask(episode.seen().position());
        let masks = self.batch.envs.iter().flat_map(mask).map(|open| open == 1).collect();
        Ok(array(py, masks, [self.batch.envs.len(), 4]))
    }

    fn record(&self, index: usize) -> PyResult<String> {
        let record = self.episode(index)?.record(&self.batch.levels);
        Ok(serde_json::to_string(&record).expect("a record has only text for keys"))
    }

    fn picture<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        let seen = self.episode(index)?.seen();
        let size = seen.rules().size;
        Ok(array(py, cells::picture(seen), [size.rows(), size.cols()]))
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: Bound<'_, PyAny>) -> Self {
        Self {
            settings: self.settings.clone_ref(py),
            batch: self.batch.clone(),
            scratch: self.scratch.clone(),
            ..*self
        }
    }

    fn __getnewargs__(&self) -> (&Py<PyAny>, usize, usize, u32) {
        (&self.settings, self.batch.envs.len(), self.batch.threads, self.batch.max_steps)
    }

    fn __getstate__(&self) -> (bool, Vec<Saved>) {
        let save = |Env { episode, draws }: &Env| {
            let actions = episode.seen().directions().map(|direction| direction as u8).collect();
            (draws.seed, draws.count, episode.level, actions, episode.assisted)
        };
        (self.needs_reset, self.batch.envs.iter().map(save).collect())
    }

    /// Plays each game again.
    fn __setstate__(&mut self, state: (bool, Vec<Saved>)) -> PyResult<()> {
        self.needs_reset = state.0;
        for (env, (seed, count, level, actions, assisted)) in
            self.batch.envs.iter_mut().zip(state.1)
        {
            let mut episode = Episode::new(&self.batch.levels, level)?;
            for action in actions {
                episode.step(direction(action.into())?);
            }
            episode.assisted = assisted;
            *env = Env { episode, draws: Draws { seed, count } };
        }
        Ok(())
    }
}

impl Games {
    /// The single environment's episode, which must not be over.
    pub fn live_episode(&mut self) -> Result<&mut Episode> {
        self.check_reset()?;
        let episode = &mut self.batch.envs[0].episode;
        episode.game.reason().map_or(Ok(episode), |reason| Err(Error::EpisodeOver(reason)))
    }

    /// The single environment's observation and info.
    pub fn show_first<'py>(&mut self, py: Python<'py>) -> PyResult<Dicts<'py>> {
        self.scratch.show_one(py, &self.batch.envs[0].episode)
    }

    fn check_reset(&self) -> Result<()> {
        if self.needs_reset {
            return Err(Error::NotStarted);
        }
        Ok(())
    }

    fn episode(&self, index: usize) -> Result<&Episode> {
        self.check_reset()?;
        Ok(&self.batch.envs.get(index).ok_or(Error::NoSuchEnv(index))?.episode)
    }
}

fn direction(action: i64) -> Result<Direction> {
    match action {
        0..4 => Ok(Direction::ALL[action as usize]),
        _ => Err(Error::Action(action)),
    }
}

/// All are checked before any is played, so a bad one changes nothing.
fn directions(actions: &[i64]) -> Result<Vec<Direction>> {
    actions.iter().try_for_each(|&action| direction(action).map(drop))?;
    Ok(actions.iter().map(|&action| Direction::ALL[action as usize % 4]).collect())
}
