//! The result of each tool. Some clients show a model only the text and others only the structured
//! content, so both hold everything.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};

use super::Snapshot;
use crate::narration::{self, Briefing, Medium, Outcome, ViewMode, open_directions};
use crate::record::{Note, Position, Rules};
use crate::wire::ContestRound;

pub(super) fn success(text: String, structured: Value) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = Some(structured);
    result
}

/// `ignored` names the arguments that `map` won over.
pub(super) fn started(game: &Snapshot, ignored: &[&str], view: ViewMode) -> CallToolResult {
    let rules = game.seen.rules();
    let briefing = Briefing::new(rules, view, Medium::Tools);
    let mut text = briefing.to_string();
    if let Some(url) = &game.watch_url {
        text += &format!("\nPeople can watch at {url}");
    }
    let mut news = Vec::new();
    if !ignored.is_empty() {
        news.push(format!(
            "You gave a map, so these arguments were ignored: {}. Leave out map for a generated maze.",
            ignored.join(", ")
        ));
    }
    if let (Some(round), Some(deadline)) = (&game.contest, game.deadline) {
        let ContestRound { name, attempt, number, games } = round;
        news.push(format!(
            "This is game {number} of {games} in attempt {attempt} at the contest {name}. It is \
             lost unless it ends by {deadline}."
        ));
    }
    if game.seen.turn() > 0 {
        news.push("You began it earlier; look gives your latest note.".into());
    }
    let fields = json!({
        "contest": game.contest,
        "deadline": game.deadline,
        "goal": briefing.goal,
        "how_to_play": briefing.how_to_play,
        "legend": briefing.legend,
        "rules": Rules::from(rules),
        "watch_url": game.watch_url,
    });
    Reply { news, text: Some(text), fields, played: 0 }.about(game, view)
}

/// `sent` is every move of the call, played or not.
pub(super) fn moved(game: &Snapshot, played: usize, sent: usize, view: ViewMode) -> CallToolResult {
    let Outcome { stopped, events, mut sentences } =
        Outcome::new(&game.seen, game.status, played, sent);
    if played == 0 && game.reason.is_none() {
        sentences.push(format!("To play them from here, send turn {}.", game.seen.turn()));
    }
    let fields = json!({"played": played, "stopped": stopped, "events": events});
    Reply { news: sentences, fields, played, text: None }.about(game, view)
}

pub(super) fn looked(game: &Snapshot, note: Option<Note>, view: ViewMode) -> CallToolResult {
    let text = note.as_ref().map(|note| format!("Your note on turn {}: {}", note.turn, note.text));
    let fields = json!({"note": note.map(|note| note.text)});
    Reply { text, fields, ..Reply::default() }.about(game, view)
}

pub(super) fn resigned(game: &Snapshot, view: ViewMode) -> CallToolResult {
    Reply::default().about(game, view)
}

/// What one tool says, beside what they all say of a game.
#[derive(Default)]
struct Reply {
    /// Sentences on what happened.
    news: Vec<String>,
    /// More text, whose content is also in `fields`.
    text: Option<String>,
    fields: Value,
    played: usize,
}

impl Reply {
    fn about(mut self, game: &Snapshot, view: ViewMode) -> CallToolResult {
        let seen = &game.seen;
        self.news.extend(game.reason.as_ref().map(|reason| ending(game, reason)));
        let message = (!self.news.is_empty()).then(|| self.news.join(" "));
        let observation = narration::describe(seen, game.cells_left, view, self.played);
        let mut structured = json!({
            "game": game.handle,
            "status": game.status,
            "reason": game.reason,
            "turn": seen.turn(),
            "position": Position::from(seen.position()),
            "open": open_directions(seen).map(|(way, _)| way).collect::<Vec<_>>(),
            "fuel_left": seen.fuel_left(),
            "alarm_left": seen.alarm_left(),
            "cells_left": game.cells_left,
            "message": message,
        });
        for (name, value) in self.fields.as_object().into_iter().flatten() {
            structured[name] = value.clone();
        }
        structured["observation"] = observation.as_str().into();
        let heading = format!("Game {}: {}.", game.handle, game.status);
        let parts = [Some(heading), message, self.text, Some(observation)];
        success(parts.into_iter().flatten().collect::<Vec<_>>().join("\n"), structured)
    }
}

fn ending(game: &Snapshot, reason: &str) -> String {
    let next = match &game.contest {
        Some(round) if round.number < round.games => " Next, call start_game.",
        Some(_) => " Next, call scorecard.",
        None => "",
    };
    narration::ending(&game.seen, game.status, reason) + next
}
