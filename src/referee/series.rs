//! Many games, several at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::anyhow;
use crossbeam_channel::{Receiver, Sender, bounded, select};

use super::play::{FinishedGame, Referee};
use super::recording::RecordFolder;
use super::report::Report;
use super::source::Source;

/// Each event may hold a whole record, so the queue is short.
const MAX_QUEUED_EVENTS: usize = 16;

pub(crate) struct Series {
    pub referee: Referee,
    pub sources: Vec<Source>,
    pub jobs: usize,
    pub records: Option<RecordFolder>,
}

/// What a series tells while it runs.
pub(crate) enum Progress {
    /// A ranked or contest game has begun, and this is its watch link.
    Started(String),
    Finished,
}

pub(crate) struct Results {
    /// The reports of the games that ended, in the order of their sources.
    pub reports: Vec<Report>,
    pub early_stop: Option<EarlyStop>,
}

pub(crate) enum EarlyStop {
    Signal(i32),
    /// The first game that cannot be run stops the rest.
    Error(anyhow::Error),
}

enum Event {
    Started(String),
    Finished(usize, Box<FinishedGame>),
    Failed(anyhow::Error),
}

struct Queue {
    referee: Referee,
    sources: Vec<Source>,
    next: AtomicUsize,
}

impl Series {
    /// After a signal it returns at once, and the games under way are left to end with the program.
    pub fn play(self, signals: &Receiver<i32>, on_progress: impl Fn(Progress)) -> Results {
        let Self { referee, sources, jobs, records } = self;
        let queue = Arc::new(Queue { referee, sources, next: AtomicUsize::new(0) });
        let (sender, events) = bounded(MAX_QUEUED_EVENTS);
        let start_worker = |sender| {
            let queue = Arc::clone(&queue);
            thread::spawn(move || queue.work(&sender))
        };
        let senders = std::iter::repeat_n(sender, jobs.min(queue.sources.len()));
        let workers: Vec<_> = senders.map(start_worker).collect();

        let (mut reports, mut error) = (Vec::new(), None);
        let mut on_event = |event| {
            let outcome = match event {
                Event::Started(link) => return on_progress(Progress::Started(link)),
                Event::Finished(index, mut game) => {
                    let saved = records.as_ref().map_or(Ok(()), |it| it.save(index, &mut game));
                    reports.push((index, game.report));
                    on_progress(Progress::Finished);
                    saved
                }
                Event::Failed(cause) => Err(cause),
            };
            if let Err(cause) = outcome {
                queue.close();
                error.get_or_insert(cause);
            }
        };
        let signal = loop {
            select! {
                recv(events) -> event => match event {
                    Ok(event) => on_event(event),
                    Err(_) => break None,
                },
                recv(signals) -> signal => break signal.ok(),
            }
        };
        queue.close();
        events.try_iter().for_each(on_event);
        if signal.is_none() && workers.into_iter().any(|worker| worker.join().is_err()) {
            error = Some(anyhow!("a game ended in a panic"));
        }

        reports.sort_by_key(|&(index, _)| index);
        let reports: Vec<Report> = reports.into_iter().map(|(_, report)| report).collect();
        let is_cut_short = signal.is_some() || error.is_some();
        let indexed = records.map_or(Ok(()), |it| it.write_index(&reports, is_cut_short));
        let error = error.or(indexed.err());
        Results {
            reports,
            early_stop: signal.map(EarlyStop::Signal).or(error.map(EarlyStop::Error)),
        }
    }
}

impl Queue {
    fn work(&self, events: &Sender<Event>) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(source) = self.sources.get(index) else { return };
            let event = match self.play(source, events) {
                Ok(game) => Event::Finished(index, Box::new(game)),
                Err(error) => {
                    self.close();
                    Event::Failed(error)
                }
            };
            // After a signal nobody listens, and the queue is closed.
            let _ = events.send(event);
        }
    }

    fn play(&self, source: &Source, events: &Sender<Event>) -> anyhow::Result<FinishedGame> {
        let mut game = self.referee.setup.open(source)?;
        // An earlier game may have run out of time unplayed, so the last one can come early.
        // Opening another after it would begin the next attempt.
        if game.contest().is_some_and(|round| round.number == round.games) {
            self.close();
        }
        if let Some(link) = game.watch_link().filter(|_| source.is_scored()) {
            let _ = events.send(Event::Started(link));
        }
        self.referee.play(source, &mut *game, |_| Ok(()))
    }

    /// Stops any further game from beginning.
    fn close(&self) {
        self.next.store(self.sources.len(), Relaxed);
    }
}
