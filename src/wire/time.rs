//! Instants.

use std::fmt::{self, Display};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::clock::{Millis, millis};

/// An instant, written in RFC 3339.
#[derive(Clone, Copy)]
pub(crate) struct Time(pub Millis);

impl Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since_epoch = Duration::from_millis(self.0.try_into().unwrap_or(0));
        humantime::format_rfc3339_seconds(UNIX_EPOCH + since_epoch).fmt(out)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let time =
            humantime::parse_rfc3339(&String::deserialize(from)?).map_err(de::Error::custom)?;
        Ok(Self(millis(time.duration_since(UNIX_EPOCH).unwrap_or_default())))
    }
}
