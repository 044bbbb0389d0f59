//! The checks of fields that several of the host's requests have.

use crate::util::clock::Millis;
use crate::util::quoting::quote;
use crate::wire::{Kind, Problem, Time, line_of_text};

const MAX_COUNT: u32 = 1000;

/// Checks a number of games or attempts.
pub(super) fn count(field: &str, count: u32) -> Result<u32, Problem> {
    match count {
        1..=MAX_COUNT => Ok(count),
        _ => Err(Problem::invalid(format!("{field} must be from 1 to {MAX_COUNT}, not {count}"))
            .in_field(field)),
    }
}

pub(super) fn instant(field: &str, text: &str, now: Millis) -> Result<Millis, Problem> {
    if text == "now" {
        return Ok(now);
    }
    text.parse().map(|Time(instant)| instant).map_err(|_| {
        Problem::invalid(format!(
            "{field} must be a time since 1970 with its zone, such as 2027-01-15T23:59:00+01:00, not {}",
            quote(text)
        ))
        .in_field(field)
    })
}

pub(super) fn future_instant(field: &str, text: &str, now: Millis) -> Result<Millis, Problem> {
    Some(instant(field, text, now)?).filter(|&it| it > now).ok_or_else(|| has_passed(field, now))
}

pub(super) fn has_passed(field: &str, now: Millis) -> Problem {
    Problem::invalid(format!("{field} has passed; it is now {}", Time(now)))
        .of_kind(Kind::TimeHasPassed)
        .in_field(field)
}

/// A list that is absent or empty lets every group enter, and gives `None`.
pub(super) fn groups(groups: Option<Vec<String>>) -> Result<Option<Vec<String>>, Problem> {
    let Some(groups) = groups.filter(|groups| !groups.is_empty()) else { return Ok(None) };
    if groups.len() > MAX_COUNT as usize {
        return Err(Problem::invalid(format!("a contest is for at most {MAX_COUNT} groups")));
    }
    groups
        .into_iter()
        .map(|group| required_text("a group", group))
        .collect::<Result<_, _>>()
        .map(Some)
}

pub(super) fn required_text(field: &str, text: String) -> Result<String, Problem> {
    line_of_text(field, Some(text))?.ok_or_else(|| Problem::invalid(format!("{field} is empty")))
}
