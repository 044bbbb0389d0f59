//! Refusals as tool errors, which reach the model. A model cannot call a route or change its own
//! connection, so the advice names a tool, or says what to ask of the user.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::json;

use crate::maze::Catalogue;
use crate::wire::{Code, Kind, Problem};

pub(super) fn refused(problem: &Problem) -> CallToolResult {
    let cause = &problem.cause;
    let text = match problem.kind.and_then(cure_for_kind).or_else(|| cure_for_code(problem)) {
        Some(cure) => format!("Error: {cause}; {cure}."),
        None => format!("Error: {cause}."),
    };
    let mut result = CallToolResult::error(vec![ContentBlock::text(&*text)]);
    result.structured_content = Some(json!({"error": problem.code, "message": text}));
    result
}

fn cure_for_kind(kind: Kind) -> Option<String> {
    let ask = |what| format!("no argument can mend this, so ask the user to {what}");
    Some(match kind {
        Kind::NoContest => ask("check the contest's name in the connection's settings"),
        Kind::NeedsAccessKey => ask("connect with the server's access key"),
        Kind::NeedsContestKey => ask("connect with the player's key that the host gave out"),
        Kind::NotAnEntrant | Kind::PlayerDisabled | Kind::StorageFull => ask("speak to the host"),
        Kind::CodeContest => ask("hand in a program with `labyrinth submit`"),
        Kind::DatabaseDown => "call again in a moment, and send turn with a move".into(),
        _ => return None,
    })
}

fn cure_for_code(problem: &Problem) -> Option<String> {
    Some(match problem.code.parse().ok()? {
        Code::GameOver => "call start_game to play again".into(),
        Code::ContestClosed => "no game can start now, so call scorecard, and tell the user".into(),
        Code::ContestDone => "call scorecard for the result".into(),
        Code::TurnConflict => format!(
            "nothing was played. Call look, plan from there, and send turn {}",
            problem.turn?
        ),
        Code::UnknownMap => {
            let maps = Catalogue::bundled();
            let names: Vec<_> = maps.iter().map(|(name, _)| name).collect();
            format!("leave out map for a generated maze, or use one of: {}", names.join(", "))
        }
        Code::Unauthorized => {
            "no argument can mend this, so ask the user to connect with the right key".into()
        }
        _ => return None,
    })
}

pub(super) fn no_game() -> Problem {
    Code::NotFound.because(
        "there is no game with that handle; send as game the exact value that start_game returned, \
         or call start_game for a new one",
    )
}

/// In a call about one game, only that game can be missing. So "not found" is reworded to say that
/// the handle is wrong.
pub(super) fn about_game(problem: Problem) -> Problem {
    if problem.is(Code::NotFound) { no_game() } else { problem }
}
