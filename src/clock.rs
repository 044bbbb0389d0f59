//! The time, passed in so that a test can set it.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// Milliseconds: of a span, or of an instant since the Unix epoch.
pub(crate) type Millis = i64;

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

pub(crate) fn millis(span: Duration) -> Millis {
    span.as_millis() as Millis
}
