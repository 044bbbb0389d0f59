//! Many games, several at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Bot, GameSetup, Report, Source, play};

/// The reports are in the order of `sources`. The first game that cannot be run stops the rest.
pub(crate) fn play_all(
    sources: &[Source],
    setup: &GameSetup,
    bot: &Bot,
    jobs: usize,
    after_each: impl Fn() + Sync,
) -> anyhow::Result<Vec<Report>> {
    let next = AtomicUsize::new(0);
    let play_one = |source| {
        let finished = play(setup.open(source)?, bot, |_| Ok(()))?;
        anyhow::Ok(Report::new(&finished, source, setup, bot))
    };
    let work = || {
        let mut reports = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(source) = sources.get(index) else { return Ok(reports) };
            let report = play_one(source).inspect_err(|_| next.store(sources.len(), Relaxed))?;
            after_each();
            reports.push((index, report));
        }
    };
    let shares: anyhow::Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.min(sources.len())).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("a game does not panic")).collect()
    });
    let mut reports: Vec<_> = shares?.into_iter().flatten().collect();
    reports.sort_by_key(|&(index, _)| index);
    Ok(reports.into_iter().map(|(_, report)| report).collect())
}
