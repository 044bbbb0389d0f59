//! What this machine can judge: it tries the sandbox and each language, and then plays tasks.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::bot::{self, BuiltProgram};
use super::build::{self, build};
use super::languages::{self, Language};
use super::sandbox::{Cancelled, Contents, Ending, Excess, Limits, Output, Sandbox};
use crate::game::{Game, Options};
use crate::maze::Map;
use crate::referee::Exit;
use crate::util::quoting::printable;
use crate::wire::judge::{self, FULL_REPORT_BYTES, Lane, Task, TaskReport};

const SANDBOX_CURES: &str = "it needs bubblewrap 0.8 or later, and user namespaces. \
    In Docker, add --security-opt seccomp=unconfined --security-opt apparmor=unconfined \
    --security-opt systempaths=unconfined. On Ubuntu 24.04 and later, give bwrap an AppArmor profile \
    that allows userns, as docs/judge.md shows. Elsewhere, set the sysctl user.max_user_namespaces \
    above 0";
const TRIAL_TIME: Duration = Duration::from_secs(10);
const CACHED_BYTES: u64 = 64 << 20;
const CACHED_BUILDS: usize = 256;

pub(crate) struct Machine {
    sandbox: Sandbox,
    languages: BTreeMap<String, Language>,
    /// Each language's version if it works here, or else an error with the cause and the cure.
    pub trials: BTreeMap<String, anyhow::Result<String>>,
    /// Recent builds by language and source, since a submission comes as several tasks.
    builds: Cache<(String, String), Arc<[u8]>, BuildSize>,
}

#[derive(Clone)]
struct BuildSize;

impl Weighter<(String, String), Arc<[u8]>> for BuildSize {
    fn weight(&self, (_, source): &(String, String), file: &Arc<[u8]>) -> u64 {
        (source.len() + file.len() + 1) as u64
    }
}

impl Machine {
    /// Fails if the sandbox does not work. `languages_file` is laid over the built-in languages.
    pub fn inspect(languages_file: Option<&Path>) -> anyhow::Result<Self> {
        let sandbox = Sandbox::new()?;
        let languages = languages::load(languages_file)?;
        try_sandbox(&sandbox)
            .map_err(|error| anyhow!("the sandbox does not work: {error:#}; {SANDBOX_CURES}"))?;
        let trials = thread::scope(|scope| {
            let threads: Vec<_> =
                languages.values().map(|it| scope.spawn(|| try_language(&sandbox, it))).collect();
            let results = threads.into_iter().map(|it| it.join().expect("a trial does not panic"));
            languages.keys().cloned().zip(results).collect()
        });
        let builds = Cache::with_weighter(CACHED_BUILDS, CACHED_BYTES, BuildSize);
        Ok(Self { sandbox, languages, trials, builds })
    }

    /// The languages that work. It is an error if there is none.
    pub fn offer(&self) -> anyhow::Result<Vec<judge::Language>> {
        let working = self.trials.iter().filter_map(|(name, trial)| {
            Some(judge::Language {
                name: name.clone(),
                version: trial.as_ref().ok()?.clone(),
                extension: self.languages[name].extension().into(),
            })
        });
        let working: Vec<_> = working.collect();
        ensure!(
            !working.is_empty(),
            "no language works in the sandbox; install one, such as python3"
        );
        Ok(working)
    }

    /// Builds the task's program, and plays its games until the lane's time is up or the report is
    /// full. An error means that the judge failed.
    pub(super) fn judge(
        &self,
        task: Task,
        lane: Lane,
        is_cancelled: Cancelled,
    ) -> anyhow::Result<TaskReport> {
        let (started_at, sandbox) = (Instant::now(), &self.sandbox);
        let language = self.languages.get(&task.language).context("the language is unknown")?;
        let key = (task.language, task.source);
        let file = match self.builds.get(&key) {
            Some(file) => file,
            None => match build(sandbox, language, &key.1, is_cancelled)? {
                Ok(file) => file,
                Err(message) => return Ok(TaskReport::Rejected(message)),
            },
        };
        self.builds.insert(key, Arc::clone(&file));

        let bot_time = Duration::from_millis(task.bot_time_ms);
        let program = BuiltProgram { sandbox, language, file: &file, bot_time };
        let (mut played, mut report_bytes) = (Vec::new(), 0);
        for game in task.games {
            let game = match program.play(game.rules.start_game(&game.maze)?, is_cancelled) {
                Ok(game) => game,
                Err(error) if played.is_empty() => return Err(error),
                // The finished games are kept, and this one begins the next task.
                Err(_) => break,
            };
            report_bytes += serde_json::to_vec(&game)?.len();
            played.push(game);
            if started_at.elapsed() >= lane.time_per_task() || report_bytes >= FULL_REPORT_BYTES {
                break;
            }
        }
        Ok(TaskReport::Played(played))
    }
}

/// A sandbox must start, and the meter must stop a program in it that grows too large.
fn try_sandbox(sandbox: &Sandbox) -> anyhow::Result<()> {
    let (contents, limits) = (Contents::default(), bot::limits(TRIAL_TIME));
    first_line(sandbox.run_script("echo ready", &contents, limits, &|| false)?)?;
    let limits = Limits { memory_bytes: 16 << 20, ..limits };
    let grow = "exec dd if=/dev/zero of=/dev/null bs=32M";
    let ending = sandbox.run_script(grow, &contents, limits, &|| false)?.ending;
    ensure!(matches!(ending, Ending::Exceeded(Excess::Memory)), "/proc does not show its memory");
    Ok(())
}

/// Returns the language's version, once its sample has been built and has won a game.
fn try_language(sandbox: &Sandbox, language: &Language) -> anyhow::Result<String> {
    let (script, limits) = (format!("exec 2>&1\n{}", language.version), build::limits(language));
    let output = sandbox.run_script(&script, &language.contents(), limits, &|| false)?;
    let version = first_line(output).map_err(|error| match &language.install {
        Some(what) => anyhow!("{error}; install {what}"),
        None => error,
    })?;
    let Some(sample) = &language.sample else { return Ok(version) };
    let file = build(sandbox, language, sample, &|| false)?
        .map_err(|message| anyhow!("its sample does not build: {message}"))?;
    let program = BuiltProgram { sandbox, language, file: &file, bot_time: TRIAL_TIME };
    let game = program.play(Game::new(&Map::read("1 2 1\nTC")?, Options::default())?, &|| false)?;
    let Some(cause) = game.cause else { return Ok(version) };
    let stderr: Vec<String> = game.notes.into_iter().map(|note| note.text).collect();
    bail!("its sample {cause}; it printed {:?}", stderr.concat())
}

/// Returns the first line that a script printed. If the script failed, that line is the error.
fn first_line(Output { ending, stdout, stderr }: Output) -> anyhow::Result<String> {
    const MAX_CHARS: usize = 100;
    let printed = [stdout, stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    let line = printed.trim().lines().next().unwrap_or("it printed nothing");
    let line: String = printable(line).chars().take(MAX_CHARS).collect();
    ensure!(matches!(ending, Ending::Exited(Exit::Code(0))), line);
    Ok(line)
}
