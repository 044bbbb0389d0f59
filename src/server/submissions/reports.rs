//! What a judge's report does to its work.

use uuid::Uuid;

use super::{CHECK_MAP, Submissions};
use crate::game::Rules;
use crate::scoring::optimum;
use crate::server::access::{ClientAddress, Judge};
use crate::server::contest::MazeSource;
use crate::server::store::{
    Competition, Contest, ContestTerms, JudgedGame, NewSession, Participant, Remarks, Round, RowId,
    Setup, Subject, SubmissionKey, Work, WorkStep,
};
use crate::util::clock::Millis;
use crate::util::quoting::printable;
use crate::wire::judge::{PlayedGame, TaskGame, TaskReport};
use crate::wire::{Code, Problem, ProgramState};

/// Work has failed once this many judges in turn could not finish it.
const MAX_FAILURES: u32 = 3;
/// A judge cuts a build's output at 16 KiB, and may add a little to it.
const MAX_MESSAGE_BYTES: usize = 20 << 10;

impl Submissions {
    pub async fn report(
        &self,
        _: Judge,
        client: ClientAddress,
        lease: Uuid,
        report: TaskReport,
    ) -> Result<(), Problem> {
        let work = self.store.leased_work(lease).await?.ok_or_else(no_lease)?;
        let step = match report {
            TaskReport::Played(games) => self.accept_games(client, work, games).await,
            TaskReport::Rejected(mut output) => {
                output.truncate(output.floor_char_boundary(MAX_MESSAGE_BYTES));
                Ok(WorkStep::Stop {
                    outcome: ProgramState::Rejected,
                    message: output,
                    record: None,
                })
            }
            TaskReport::Failed(cause) => Ok(failure(work, &cause)),
        };
        match step {
            Ok(step) => self.take_step(work, step).await,
            Err(problem) if problem.is(Code::InvalidRequest) => {
                self.take_step(work, failure(work, &problem.cause)).await?;
                Err(problem)
            }
            Err(problem) => Err(problem),
        }
    }

    pub(super) async fn take_step(&self, work: Work, step: WorkStep) -> Result<(), Problem> {
        let has_held = self.store.take_step(work, step).await?;
        self.new_work.notify_waiters();
        if has_held { Ok(()) } else { Err(no_lease()) }
    }

    async fn accept_games(
        &self,
        client: ClientAddress,
        work: Work,
        games: Vec<PlayedGame>,
    ) -> Result<WorkStep, Problem> {
        let key = match work.subject {
            Subject::Run(run) => return self.accept_run(client, run, work, games).await,
            Subject::Submission(key) => key,
        };
        let contest = self.store.contest_with_id(key.contest).await?.ok_or_else(no_lease)?;
        if work.needs_check {
            return accept_first_check(&self.first_check_game(&contest)?, games);
        }
        let mazes = self.next_mazes(&contest, key, work).await?;
        check_count(&games, mazes.len())?;
        let (last, _) = mazes[games.len() - 1];
        let step = match last.number == contest.games {
            true => WorkStep::MakeAttempt { attempt: last.attempt },
            false => WorkStep::Advance { games_done: last.number },
        };
        let now = self.sessions.now();
        let replay = move || {
            let judge = |((round, maze), played)| judged(&contest, key, round, maze, played, now);
            mazes.into_iter().zip(games).map(judge).collect::<Result<_, _>>()
        };
        let games = self.sessions.on_worker(client, replay).await??;
        if self.store.stage_games(work, key.id, games).await? { Ok(step) } else { Err(no_lease()) }
    }

    async fn accept_run(
        &self,
        client: ClientAddress,
        run: RowId,
        work: Work,
        games: Vec<PlayedGame>,
    ) -> Result<WorkStep, Problem> {
        let setups = self.store.run_games_after(run, work.games_done).await?;
        check_count(&games, setups.len())?;
        let replay = move || {
            setups
                .iter()
                .zip(&games)
                .try_for_each(|(it, played)| it.game.replay(played).map(drop))?;
            Ok(WorkStep::PlayRun { is_last: games.len() == setups.len(), games })
        };
        self.sessions.on_worker(client, replay).await?
    }
}

pub(crate) fn no_lease() -> Problem {
    Code::NotFound
        .because("there is no such lease; it has expired, or its task was reported already")
}

/// The step to take when a judge could not finish the work. The cause goes only to the log, because
/// a program could have put a secret maze into it.
pub(super) fn failure(work: Work, cause: &str) -> WorkStep {
    let subject = match work.subject {
        Subject::Run(_) => "a run".into(),
        Subject::Submission(key) => format!("submission {}", key.id),
    };
    let cause = &cause[..cause.floor_char_boundary(1000)];
    tracing::warn!("a judge could not finish {subject}: {}", printable(cause));
    if work.failures + 1 < MAX_FAILURES {
        return WorkStep::Retry;
    }
    let message = format!(
        "{MAX_FAILURES} judges in turn could not finish this program; the server's log says why"
    );
    WorkStep::Stop { outcome: ProgramState::Failed, message, record: None }
}

fn check_count(games: &[PlayedGame], most: usize) -> Result<(), Problem> {
    match games.len() {
        count if (1..=most).contains(&count) => Ok(()),
        count => Err(Problem::invalid(format!("this report takes 1 to {most} games, not {count}"))),
    }
}

/// Only a forfeit fails the first check. A program that loses by the rules of the game passes,
/// because it has shown that it can play.
fn accept_first_check(setup: &TaskGame, mut games: Vec<PlayedGame>) -> Result<WorkStep, Problem> {
    check_count(&games, 1)?;
    let played = games.remove(0);
    let game = setup.replay(&played)?;
    let Some(forfeit) = played.forfeit else { return Ok(WorkStep::PassCheck) };
    let cause = played.cause.clone().unwrap_or_else(|| format!("lost by {forfeit}"));
    let mut record = played.into_record(&game);
    record.map = Some(CHECK_MAP.into());
    let message = format!("on the practice map {CHECK_MAP}, the program {cause}");
    Ok(WorkStep::Stop { outcome: ProgramState::Rejected, message, record: Some(record.into()) })
}

fn judged(
    contest: &Contest,
    key: SubmissionKey,
    round: Round,
    source: MazeSource,
    played: PlayedGame,
    now: Millis,
) -> Result<JudgedGame, Problem> {
    let (map, origin) = source.make()?;
    let (maze, rules) = (map.maze().clone(), Rules::settle(&map, contest.options)?);
    let game = TaskGame::new(&maze, &rules).replay(&played)?;
    let optimum = optimum(&maze, rules.mode).expect("the rules found it winnable");
    let competition = Competition::Contest(ContestTerms::new(contest, round, optimum, now));
    let participant = Participant { player: key.player, name: "".into(), competition };
    let setup = Setup { maze, rules, origin, participant: Some(participant.into()) };
    Ok(JudgedGame {
        number: round.number,
        // Nobody plays this session, so its watch id need not come from its id.
        session: NewSession { id: Uuid::nil(), watch_id: Uuid::new_v4(), setup, now },
        directions: game.observation().directions().collect(),
        optimum,
        reason: game.reason().expect("a replayed game is over"),
        forfeit: played.forfeit,
        remarks: Remarks { cause: played.cause_of(&game), notes: played.notes },
    })
}
