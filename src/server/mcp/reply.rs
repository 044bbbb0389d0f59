//! The result of each tool. Some clients show a model only the text and others only the structured
//! content, so both hold everything.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};

use super::observation::{self, control_room, count, open_directions, place};
use super::{Settings, Snapshot, ViewMode, briefing};
use crate::game::{Mode, Observation};
use crate::maze;
use crate::record::{Note, Position, Rules};
use crate::wire::ContestRound;

pub(super) fn success(text: String, structured: Value) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = Some(structured);
    result
}

pub(super) fn started(game: &Snapshot, settings: &Settings) -> CallToolResult {
    let rules = game.seen.rules();
    let (goal, how_to_play) = (briefing::goal(rules), briefing::how_to_play(rules, settings));
    let legend = briefing::legend(settings.view);
    let mut text = format!("Goal: {goal}\nRules: {how_to_play}\nLegend: {legend}");
    if let Some(url) = &game.watch_url {
        text += &format!("\nPeople can watch at {url}");
    }
    let mut news = Vec::new();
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
        "goal": goal,
        "how_to_play": how_to_play,
        "legend": legend,
        "rules": Rules::from(rules),
        "watch_url": game.watch_url,
    });
    Reply { news, text: Some(text), fields, played: 0 }.about(game, settings.view)
}

/// `sent` is every move of the call, played or not.
pub(super) fn moved(game: &Snapshot, played: usize, sent: usize, view: ViewMode) -> CallToolResult {
    let seen = &game.seen;
    let tally = format!("Played {played} of {}", count(sent, "move"));
    let (stopped, account) = match seen.path().since(0).next_back() {
        _ if played == 0 => ("already_played", format!("{tally}: they were played before.")),
        Some(last) if seen.bumped() => ("wall", format!("{tally}: {last} hit a wall.")),
        _ if game.reason.is_some() => ("game_over", format!("{tally}.")),
        _ => ("done", format!("{tally}.")),
    };
    let events = events(seen, seen.turn() - played as u32);
    let names: Vec<_> = events.iter().map(|(name, _)| name).collect();
    let fields = json!({"played": played, "stopped": stopped, "events": names});
    let news = [account].into_iter().chain(events.into_iter().map(|(_, words)| words)).collect();
    Reply { news, fields, played, text: None }.about(game, view)
}

/// What changed after that turn: a name for programs, and a sentence.
fn events(seen: &Observation, turn: u32) -> Vec<(&'static str, String)> {
    let mut events = Vec::new();
    if seen.last_discovery() > turn {
        events.push(("scanned_new_cells", "Scanned new cells.".into()));
        let room = control_room(seen).filter(|_| seen.rules().mode == Mode::Escape);
        if let Some(room) = room.filter(|&room| !was_scanned_by(seen, room, turn)) {
            events.push(("saw_control_room", format!("Saw C at {}.", place(room))));
        }
    }
    if seen.alarm_started_at().is_some_and(|start| start > turn) {
        events.push(("alarm_started", "You entered C, and the alarm started.".into()));
    }
    events
}

fn was_scanned_by(seen: &Observation, cell: maze::Position, turn: u32) -> bool {
    let (rows, cols) = seen.rules().size.spans(cell, seen.rules().scan_radius as usize);
    seen.trail().take(turn as usize + 1).any(|at| rows.contains(&at.row) && cols.contains(&at.col))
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
    /// Text that `fields` has in parts.
    text: Option<String>,
    fields: Value,
    played: usize,
}

impl Reply {
    fn about(mut self, game: &Snapshot, view: ViewMode) -> CallToolResult {
        let seen = &game.seen;
        self.news.extend(game.reason.as_ref().map(|reason| ending(game, reason)));
        let message = (!self.news.is_empty()).then(|| self.news.join(" "));
        let observation = observation::describe(game, view, self.played);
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
    format!("You {} ({reason}) after {}.{next}", game.status, count(game.seen.turn(), "move"))
}
