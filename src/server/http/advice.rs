//! What a caller of the HTTP API can do about a problem.

use crate::wire::{Code, Kind, Problem};

const LOST_LINE_BREAKS: &str =
    "If it came by `curl -d @file`, which strips line breaks, use `--data-binary @file`";

/// The `detail` of a problem reply, which is the cause and then the advice.
pub(super) fn detail(problem: &Problem, code: Code) -> String {
    let cause = &problem.cause;
    let advice = match (problem.kind, code) {
        (Some(Kind::TooFewRows), _) => return format!("{cause}. {LOST_LINE_BREAKS}"),
        (Some(Kind::NoContest), _) => "GET /v1/contests lists them",
        (Some(Kind::NeedsAccessKey), _) => "send `Authorization: Bearer KEY`",
        (Some(Kind::NeedsAdminKey), _) => "send the admin key as `Authorization: Bearer KEY`",
        (Some(Kind::NeedsContestKey), _) => "the host gives them out",
        (Some(Kind::NeedsPlayerKey | Kind::UnknownKey), _) => "POST /v1/players gives one",
        (Some(Kind::ListColumns), _) => "a parameter such as `name_column` chooses a column",
        (Some(Kind::ListEncoding), _) => "or name its encoding with `encoding`",
        (Some(Kind::NeedsUpdate), _) => "if they are one person, `update=true` accepts the row",
        (Some(Kind::NeedsRunKey), _) => "send such a key as `Authorization: Bearer KEY`",
        (Some(Kind::CodeContest), _) => {
            "hand one in with `labyrinth submit`, or POST it to the contest's /submissions"
        }
        (Some(Kind::NoHost), _) => "start it with --admin-key",
        (Some(Kind::DatabaseDown), _) => "try again in a moment, and send `turn` with a move",
        (_, Code::GameOver) => "create a new session to play again",
        (_, Code::TurnConflict) => "get its state and go on from there",
        (_, Code::UnknownMap) => "GET /v1/maps lists them",
        (_, Code::ContestDone) => "the host can grant another attempt",
        _ => return cause.to_string(),
    };
    format!("{cause}; {advice}")
}
