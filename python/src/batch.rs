//! Environments that are reset and stepped together, on one thread or several.

use std::{io, thread};

use labyrinth::maze::Direction;

use crate::ending::Ending;
use crate::episode::Episode;
use crate::error::{Error, Result};
use crate::levels::{Draws, Levels};
use crate::output::{Form, Output};

/// This many environments go through each stage of a step together, as they fit the fastest cache.
const BLOCK: usize = 32;

#[derive(Clone)]
pub struct Env {
    pub episode: Episode,
    pub draws: Draws,
}

#[derive(Clone)]
pub struct Batch {
    pub levels: Levels,
    pub form: Form,
    /// There is always at least one.
    pub envs: Vec<Env>,
    pub threads: usize,
    /// The turn on which an episode is truncated.
    pub max_steps: u32,
}

/// How to reset one environment.
pub struct Reset {
    pub seed: Option<u64>,
    pub level: Option<u64>,
}

/// What a step gives besides the [`Output`].
pub struct Outcomes {
    pub rewards: Vec<f64>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
}

impl Batch {
    /// Resets the environments that have a [`Reset`], and shows them all.
    pub fn reset(&mut self, resets: &[Option<Reset>]) -> Result<Output> {
        let len = self.part_len();
        let mut output = Output::new(self.form, self.envs.len());
        let jobs = self.envs.chunks_mut(len).zip(output.parts(len)).zip(resets.chunks(len));
        in_parallel(jobs, |((envs, mut part), resets)| {
            for (index, (env, reset)) in envs.iter_mut().zip(resets).enumerate() {
                if let Some(Reset { seed, level }) = *reset {
                    env.draws = seed.map_or(env.draws, |seed| Draws { seed, count: 0 });
                    env.episode = Episode::start(&self.levels, level, &mut env.draws)?;
                }
                part.write(index, &env.episode);
            }
            Ok(())
        })?;
        Ok(output)
    }

    /// Plays an action in each environment. One whose episode has ended is reset instead.
    pub fn step(&mut self, actions: &[Direction]) -> Result<(Output, Outcomes)> {
        let (count, len) = (self.envs.len(), self.part_len());
        let mut output = Output::new(self.form, count);
        let mut rewards = vec![0.0; count];
        let (mut terminated, mut truncated) = (vec![false; count], vec![false; count]);
        let flags = terminated.chunks_mut(len).zip(truncated.chunks_mut(len));
        let outcomes = rewards.chunks_mut(len).zip(flags);
        let inputs = self.envs.chunks_mut(len).zip(actions.chunks(len));
        let jobs = inputs.zip(output.parts(len)).zip(outcomes);
        let (levels, max_steps) = (&self.levels, self.max_steps);
        in_parallel(jobs, |(((envs, actions), mut part), (rewards, (terminated, truncated)))| {
            for (first, block) in (0..).step_by(BLOCK).zip(envs.chunks_mut(BLOCK)) {
                for Env { episode, .. } in &*block {
                    episode.scanner.prefetch(episode.seen().position());
                }
                for (index, Env { episode, draws }) in (first..).zip(block.iter_mut()) {
                    if episode.has_ended(max_steps) {
                        *episode = Episode::start(levels, None, draws)?;
                        continue;
                    }
                    rewards[index] = episode.step(actions[index]);
                    if episode.has_ended(max_steps) {
                        terminated[index] = episode.is_over();
                        truncated[index] = episode.seen().turn() >= max_steps;
                    }
                }
                for (index, env) in (first..).zip(block) {
                    part.write(index, &env.episode);
                }
            }
            Ok(())
        })?;
        Ok((output, Outcomes { rewards, terminated, truncated }))
    }

    /// The expert's action in each environment, and 0 where the game is over.
    pub fn expert_actions(&mut self) -> Result<Vec<i64>> {
        let len = self.part_len();
        let mut actions = vec![0; self.envs.len()];
        in_parallel(self.envs.chunks_mut(len).zip(actions.chunks_mut(len)), |(envs, actions)| {
            for (env, action) in envs.iter_mut().zip(actions) {
                *action = env.episode.expert_action().map_or(0, |direction| direction as i64);
            }
            Ok(())
        })?;
        Ok(actions)
    }

    pub fn first_ended(&self) -> Option<usize> {
        self.envs.iter().position(|env| env.episode.has_ended(self.max_steps))
    }

    pub fn endings(&self, terminated: &[bool]) -> Vec<(usize, Ending)> {
        let ended = terminated.iter().zip(&self.envs).enumerate().filter(|(_, (ended, _))| **ended);
        ended.filter_map(|(index, (_, env))| Some((index, Ending::of(&env.episode)?))).collect()
    }

    fn part_len(&self) -> usize {
        self.envs.len().div_ceil(self.threads)
    }
}

/// Does the first job on this thread, and each other on a new one. A pool would start sooner, but
/// would hang in a process that was forked, as Python's workers are.
fn in_parallel<Job: Send>(
    mut jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Result<()> + Sync,
) -> Result<()> {
    let first = jobs.next().expect("a batch is never empty");
    let mut others = jobs.peekable();
    if others.peek().is_none() {
        return work(first);
    }
    thread::scope(|scope| {
        let work = &work;
        let threads = others
            .map(|job| thread::Builder::new().spawn_scoped(scope, move || work(job)))
            .collect::<io::Result<Vec<_>>>()
            .map_err(Error::Thread)?;
        work(first)?;
        threads.into_iter().try_for_each(|thread| thread.join().expect("no job panics"))
    })
}
