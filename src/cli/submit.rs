//! `labyrinth submit`

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use indicatif::ProgressBar;
use serde::Deserialize;
use serde_json::Value;

use super::run::stderr_section;
use super::{Outcome, note, print};
use crate::client::{Client, KEY_VARIABLE, problem};
use crate::judge::{language_of_extension, stderr_example};
use crate::record::Forfeit;
use crate::referee::last_lines;
use crate::util::input::read_input;
use crate::util::quoting::printable;
use crate::util::text::decode;
use crate::wire::{Code, ContestName, Kind, Languages, Program, ProgramState, Submission};

pub(super) const EXAMPLES: &str = "\
Example:
  labyrinth submit bot.py --contest homework-1 --server http://localhost:8080 --key KEY

Exit status: 0 judged, 1 rejected, 2 anything else.";

/// The server has the real limit, which is lower. This one only keeps a wrong file from being sent.
const MAX_FILE_BYTES: usize = 1 << 20;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const MAX_PAUSE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The program, as one source file
    file: PathBuf,

    /// The code contest to hand it in to
    #[arg(long, value_name = "NAME")]
    contest: ContestName,

    /// The server's address
    #[arg(long, value_name = "URL")]
    server: String,

    /// Your own key, which the contest's host gave you
    #[arg(long, env = KEY_VARIABLE, hide_env_values = true)]
    key: String,

    /// The program's language [default: from the file's extension]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,

    /// Print the submission as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let program = read_program(&args.file, args.language)?;
    let client = Client::new(&args.server, Some(args.key))?;
    let path = format!("/v1/contests/{}/submissions", args.contest.0);
    // This is sent only once, because "too many" and "no judge" are answers to be shown at once.
    let handed_in: Submission = client.post(&path, &program).map_err(explain_refusal)?;
    let id = handed_in.id;
    note(match handed_in.state {
        ProgramState::Judged => {
            format!("You have already handed in this very program, as submission {id}.")
        }
        _ => format!("Handed in as submission {id}. It is judged even if you stop waiting."),
    });
    if is_waiting(&handed_in)
        && client.get("/v1/languages").is_ok_and(|it: Languages| it.judges == 0)
    {
        note("No judge is running now, so this may take long. Tell the contest's host.");
    }

    let (submission, json) =
        wait(&client.with_retries(), &format!("{path}/{id}")).with_context(|| {
            format!(
                "submission {id} is handed in, but its result is unknown; run this command again"
            )
        })?;
    if args.json {
        print(json)?;
    }
    let text = match submission.state {
        ProgramState::Judged => result(&submission),
        ProgramState::Rejected => rejection(&submission),
        _ => bail!(
            "the judges could not finish submission {id}, so it cost no attempt; tell the contest's host"
        ),
    };
    if !args.json {
        print(text)?;
    }
    Ok((submission.state == ProgramState::Judged).into())
}

fn read_program(file: &Path, language: Option<String>) -> anyhow::Result<Program> {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let language = language.or(language_of_extension(&extension)?).with_context(|| {
        format!(
            "cannot tell the language of {file:?} from its name; hand in the source file, such as \
             bot.py or Bot.java, or add --language NAME"
        )
    })?;
    let bytes = read_input(file, MAX_FILE_BYTES, "a program")
        .with_context(|| format!("cannot read {file:?}"))?;
    Ok(Program { language, source: decode(&bytes).into() })
}

/// The server's own advice for these is meant for somebody who calls its routes.
fn explain_refusal(error: anyhow::Error) -> anyhow::Error {
    match problem(&error) {
        Some(problem) if problem.kind == Some(Kind::NoContest) => {
            anyhow!("the server has no contest of that name; check the spelling of --contest")
        }
        Some(problem) if problem.is(Code::Unauthorized) => {
            anyhow!("--key is not a player's key; use the one that the contest's host gave you")
        }
        _ => error,
    }
}

fn is_waiting(submission: &Submission) -> bool {
    matches!(submission.state, ProgramState::Queued | ProgramState::Judging)
}

/// Shows progress on a terminal until the submission has its result. Also returns the server's own
/// JSON, which may have fields that this release does not know.
fn wait(client: &Client, path: &str) -> anyhow::Result<(Submission, Value)> {
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(FIRST_PAUSE);
    let mut pause = FIRST_PAUSE;
    loop {
        let json: Value = client.get(path)?;
        let submission = Submission::deserialize(&json)?;
        if !is_waiting(&submission) {
            return Ok((submission, json));
        }
        let text = progress(&submission);
        if spinner.is_hidden() && spinner.message() != text {
            note(&text);
        }
        spinner.set_message(text);
        sleep(pause);
        pause = MAX_PAUSE.min(pause.mul_f32(1.2));
    }
}

fn progress(&Submission { games, games_judged, ahead, .. }: &Submission) -> String {
    match ahead {
        Some(ahead @ 1..) => format!("Waiting for a judge, with {ahead} ahead in the queue."),
        Some(0) if games_judged == 0 => "Waiting for a judge, next in the queue.".into(),
        _ => format!("Judging: {games_judged} of {games} games are played."),
    }
}

fn result(Submission { attempt, wins, efficiency, games, message, .. }: &Submission) -> String {
    let (attempt, wins) = (attempt.unwrap_or_default(), wins.unwrap_or_default());
    let efficiency =
        efficiency.map(|it| format!(", at an efficiency of {it:.1}")).unwrap_or_default();
    let remark =
        message.as_deref().map(|it| format!("\n{}", printable_lines(it))).unwrap_or_default();
    format!(
        "Judged as attempt {attempt}: your program won {wins} of {games} games{efficiency}.{remark}"
    )
}

fn rejection(Submission { language, message, record, .. }: &Submission) -> String {
    let message = printable_lines(message.as_deref().unwrap_or_default());
    let why = match record {
        None => format!("Rejected, because your program does not build:\n\n{message}\n"),
        Some(record) => {
            let tail = last_lines(record.notes.iter().flat_map(|note| note.text.lines()));
            let stderr = stderr_section(&tail).map(|it| format!("\n{it}"));
            let is_stray_print = record.reason.as_deref() == Some(Forfeit::BadCommand.name());
            let example = stderr_example(language).filter(|_| is_stray_print);
            let example =
                example.map(|it| format!("Print only moves. For anything else, use {it}\n"));
            format!(
                "Rejected: {message}\n{}{}",
                example.unwrap_or_default(),
                stderr.unwrap_or_default()
            )
        }
    };
    format!("{why}\nThis cost no attempt. Correct the program, and hand it in again.")
}

fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
