//! The tasks that judges get.

use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, timeout};
use uuid::Uuid;

use super::judges::LEASE_TIME;
use super::{Submissions, no_lease};
use crate::game::{Options, Rules};
use crate::maze::Maze;
use crate::server::access::{ClientAddress, Judge};
use crate::server::contest::MazeSource;
use crate::server::store::{Contest, LiveJudge, Round, Subject, SubmissionKey, Work};
use crate::wire::judge::{Lane, Task, TaskGame, TaskRequest};
use crate::wire::{Problem, Program, named};

/// How long a judge's request may wait for work.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Work that came through another replica is noticed within this time.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// These bound the memory that one task takes.
const MAX_GAMES: usize = 250;
const MAX_CELLS: usize = 1 << 20;

impl Submissions {
    /// Leases the next task. If there is none, this waits until one may be ready and gives `None`.
    ///
    /// A request that has waited takes no task, because its judge may have died in the meantime.
    pub async fn take_task(
        &self,
        _: Judge,
        client: ClientAddress,
        request: TaskRequest,
    ) -> Result<Option<Task>, Problem> {
        let lane = named(&request.lane)?;
        if let Some(judge) = self.live_judge(request.judge).await?
            && let Some(work) =
                self.store.lease_work(judge, lane, self.sessions.now() + LEASE_TIME).await?
        {
            return self.task(client, work).await;
        }
        self.wait_for_work(request.judge, lane).await?;
        Ok(None)
    }

    async fn live_judge(&self, id: Uuid) -> Result<Option<LiveJudge>, Problem> {
        Ok(self.live_judges().await?.into_iter().find(|judge| judge.id == id))
    }

    async fn wait_for_work(&self, judge: Uuid, lane: Lane) -> Result<(), Problem> {
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            let news = pin!(self.new_work.notified());
            if let Some(judge) = self.live_judge(judge).await?
                && self.store.has_ready_work(lane, judge.languages).await?
            {
                break;
            }
            let _ = timeout(POLL_INTERVAL, news).await;
        }
        Ok(())
    }

    /// Gives `None` if the work was removed a moment ago.
    async fn task(&self, client: ClientAddress, work: Work) -> Result<Option<Task>, Problem> {
        let (program, games) = match work.subject {
            Subject::Run(run) => {
                let games = self.store.run_games_after(run, work.games_done).await?;
                (self.store.run_program(run).await?, games.into_iter().map(|it| it.game).collect())
            }
            Subject::Submission(key) => {
                let Some(contest) = self.store.contest_with_id(key.contest).await? else {
                    return Ok(None);
                };
                let bot_time = contest.code.as_ref().map(|terms| terms.bot_time);
                let games = self.games_of(client, &contest, key, work).await?;
                (self.store.submitted_program(key.id).await?.zip(bot_time), games)
            }
        };
        Ok(program.map(|(Program { language, source }, bot_time)| Task {
            lease: work.lease,
            language,
            source,
            bot_time_ms: bot_time.unsigned_abs(),
            games,
        }))
    }

    async fn games_of(
        &self,
        client: ClientAddress,
        contest: &Contest,
        key: SubmissionKey,
        work: Work,
    ) -> Result<Vec<TaskGame>, Problem> {
        if work.needs_check {
            return Ok(vec![self.first_check_game(contest)?]);
        }
        let (mazes, options) = (self.next_mazes(contest, key, work).await?, contest.options);
        let set_up = move |(_, source): (Round, MazeSource)| {
            let (map, _) = source.make()?;
            Ok(TaskGame::new(map.maze(), &Rules::settle(&map, options)?))
        };
        self.sessions.on_worker(client, move || mazes.into_iter().map(set_up).collect()).await?
    }

    /// The game that a program must get through before it costs an attempt.
    pub(super) fn first_check_game(&self, contest: &Contest) -> Result<TaskGame, Problem> {
        let options = Options { mode: contest.options.mode, ..Options::default() };
        let map = &self.first_check_map;
        Ok(TaskGame::new(map.maze(), &Rules::settle(map, options)?))
    }

    /// The mazes of the submission's task. They are the same whenever this is asked during a lease.
    pub(super) async fn next_mazes(
        &self,
        contest: &Contest,
        key: SubmissionKey,
        work: Work,
    ) -> Result<Vec<(Round, MazeSource)>, Problem> {
        let attempt = self.store.attempt_of(key.id).await?.ok_or_else(no_lease)?;
        let (mut mazes, mut cells) = (Vec::new(), 0);
        for number in (work.games_done + 1..=contest.games).take(MAX_GAMES) {
            let round = Round { attempt, number };
            let source = self.contests.maze(contest, key.player, round).await?;
            cells += source.cells();
            mazes.push((round, source));
            if cells >= MAX_CELLS {
                break;
            }
        }
        Ok(mazes)
    }
}

impl TaskGame {
    pub fn new(maze: &Maze, rules: &Rules) -> Self {
        Self { maze: maze.rows().collect(), rules: rules.into() }
    }
}
