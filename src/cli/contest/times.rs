//! Times as the host types and reads them.

use std::env;
use std::fmt::{self, Display};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use crate::util::clock::{Clock, duration, millis};
use crate::wire::Time;

const FORMS: &str =
    "write 2027-01-15 23:59 in your zone, 2027-01-15T23:59:00+01:00, or 7d from now";

#[derive(Clone, Copy)]
pub(super) enum When {
    /// The server reads this from its own clock.
    Now,
    At(Time),
    Never,
}

impl When {
    /// The value of a request's field.
    pub fn field(self) -> Option<String> {
        match self {
            Self::Now => Some("now".into()),
            Self::At(time) => Some(time.to_string()),
            Self::Never => None,
        }
    }
}

pub(super) fn when_or_never(text: &str) -> Result<When, String> {
    if text == "never" { Ok(When::Never) } else { when(text) }
}

pub(super) fn when(text: &str) -> Result<When, String> {
    if text == "now" {
        return Ok(When::Now);
    }
    if let Ok(time) = text.parse() {
        return Ok(When::At(time));
    }
    if let Ok(wait) = span(text) {
        // Times travel in whole seconds, and a deadline must not come early.
        let now = Time((Clock::system().now() + 999) / 1000 * 1000);
        return Ok(When::At(later(now, wait)?));
    }
    let local: DateTime = text.parse().map_err(|_| FORMS)?;
    if !text.contains(':') {
        return Err(format!("a day alone leaves the hour open; {FORMS}"));
    }
    let instant = local_zone()?.to_ambiguous_timestamp(local).unambiguous();
    let instant = instant.map_err(|_| "the clocks change then; add the offset, such as +01:00")?;
    instant.to_string().parse().map(When::At).map_err(|error| error.to_string())
}

/// Reads a length of time such as `90m` or `7d`, and keeps its days apart from its hours.
pub(super) fn span(text: &str) -> Result<Span, String> {
    let exact = duration(text).map_err(|error| error.to_string())?;
    // Only `duration` reads a few spellings, such as `1M`. Those keep the length that it gives them.
    let by_calendar = text.parse().ok().filter(|_| !text.contains('M'));
    Ok(by_calendar.unwrap_or_else(|| Span::new().milliseconds(millis(exact))))
}

/// Days and weeks are those of the local calendar, so 18:00 plus `7d` is 18:00 even if the clocks
/// change in between.
pub(super) fn later(Time(start): Time, span: Span) -> Result<Time, String> {
    let calendar_part = (span.get_years(), span.get_months(), span.get_weeks(), span.get_days());
    let zone = if calendar_part == (0, 0, 0, 0) { TimeZone::UTC } else { local_zone()? };
    let end = Timestamp::from_millisecond(start)
        .and_then(|it| it.to_zoned_datetime(zone).checked_add(span));
    let end = end.map_err(|_| "that time is too far away")?;
    Ok(Time(end.timestamp().as_millisecond()))
}

/// A system that names no zone, as in a container, is on UTC.
fn local_zone() -> Result<TimeZone, &'static str> {
    TimeZone::try_system().or_else(|_| match env::var_os("TZ") {
        Some(_) => Err("the zone in TZ is unknown here; add the offset, such as +01:00"),
        None => Ok(TimeZone::UTC),
    })
}

/// Shows a time in the local zone, with its weekday and its offset; `None` is never.
pub(super) struct LocalTime(pub Option<Time>);

impl Display for LocalTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Time(instant)) = self.0 else { return out.write_str("never") };
        let instant = Timestamp::from_millisecond(instant).unwrap_or(Timestamp::MAX);
        let local = instant.to_zoned_datetime(local_zone().unwrap_or(TimeZone::UTC));
        local.strftime("%a %Y-%m-%d %H:%M:%S %Z (%:z)").fmt(out)
    }
}
