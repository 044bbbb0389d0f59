//! The time, passed in so that a test can set it.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// A length of time in milliseconds, or an instant as milliseconds since the Unix epoch.
pub(crate) type Millis = i64;

const CENTURY: Duration = Duration::from_secs(100 * 366 * 24 * 3600);

#[derive(Clone)]
pub(crate) struct Clock(Arc<dyn Fn() -> SystemTime + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(SystemTime::now)
    }

    pub fn now(&self) -> Millis {
        millis(self.0().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default())
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum InvalidDuration {
    #[error("write a number with its unit, such as 150ms, 90s, 12h or 30d")]
    Unreadable,
    #[error("it must be above 0 and at most 100 years")]
    OutOfRange,
}

/// Reads a span such as `90s`.
pub(crate) fn duration(text: &str) -> Result<Duration, InvalidDuration> {
    match humantime::parse_duration(text) {
        Ok(time) if !time.is_zero() && time <= CENTURY => Ok(time),
        Ok(_) => Err(InvalidDuration::OutOfRange),
        Err(_) => Err(InvalidDuration::Unreadable),
    }
}

pub(crate) fn millis(span: Duration) -> Millis {
    span.as_millis() as Millis
}
