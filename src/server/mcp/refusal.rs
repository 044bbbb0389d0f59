//! Refusals as tool errors, which reach the model. Where the API's cure names a route, theirs names a tool.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::json;

use crate::maze::Catalogue;
use crate::wire::{Code, Problem};

pub(super) fn refused(problem: &Problem) -> CallToolResult {
    let cause = &problem.cause;
    let text = match cure(problem) {
        Some(cure) => format!("Error: {cause}; {cure}."),
        None => format!("Error: {cause}."),
    };
    let mut result = CallToolResult::error(vec![ContentBlock::text(&*text)]);
    result.structured_content = Some(json!({"error": problem.code, "message": text}));
    result
}

fn cure(problem: &Problem) -> Option<String> {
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

/// For a call about one game, where nothing else can be missing.
pub(super) fn about_game(problem: Problem) -> Problem {
    if problem.is(Code::NotFound) { no_game() } else { problem }
}
