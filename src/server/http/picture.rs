//! A state as text, for people.

use crate::wire::State;

pub(super) fn draw(state: &State<'_>, origin: &str) -> String {
    let labelled = [
        ("id", state.id.map(|id| id.to_string())),
        ("watch", Some(format!("{origin}/watch/{}", state.watch_id))),
        ("player", state.player.as_deref().map(str::to_owned)),
        (
            "contest",
            state.contest.as_ref().map(|it| {
                format!(" {}, attempt {}, game {} of {}", it.name, it.attempt, it.number, it.games)
            }),
        ),
        (
            "played",
            state
                .played
                .as_ref()
                .map(|played| played.iter().map(|it| it.name()).collect::<Vec<_>>().join(" ")),
        ),
        (
            "status",
            Some(
                state
                    .reason
                    .as_ref()
                    .map_or(state.status.to_string(), |why| format!("{} ({why})", state.status)),
            ),
        ),
    ];
    let mut lines: Vec<String> = labelled
        .into_iter()
        .filter_map(|(label, value)| Some(format!("{label:<7}{}", value?)))
        .collect();
    lines.extend([counters(state), String::new()]);
    for (row, symbols) in (state.view_origin.row..).zip(&state.view) {
        let is_player = |col| (row, col) == (state.position.row, state.position.col);
        let marked = (state.view_origin.col..).zip(symbols.chars());
        lines.push(marked.map(|(col, symbol)| if is_player(col) { '@' } else { symbol }).collect());
    }
    lines.join("\n") + "\n"
}

fn counters(state: &State<'_>) -> String {
    let goal = match (state.rules.alarm, state.alarm_left) {
        (Some(_), Some(left)) => format!("alarm {left} (running)"),
        (Some(alarm), None) => format!("alarm {alarm} (not started)"),
        (None, _) => format!("cells left {}", state.cells_left.unwrap_or(0)),
    };
    let (turn, fuel, at) = (state.turn, state.fuel_left, state.position);
    format!("turn   {turn}   fuel {fuel}   {goal}   row {}, col {}", at.row, at.col)
}
