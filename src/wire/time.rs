//! Instants.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::util::clock::Millis;

/// An instant, written in RFC 3339.
#[derive(Clone, Copy)]
pub(crate) struct Time(pub Millis);

impl Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since_epoch = Duration::from_millis(self.0.try_into().unwrap_or(0));
        humantime::format_rfc3339_seconds(UNIX_EPOCH + since_epoch).fmt(out)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it is not a time since 1970 in RFC 3339")]
pub(crate) struct InvalidTime;

impl FromStr for Time {
    type Err = InvalidTime;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let instant = text.parse().ok().map(jiff::Timestamp::as_millisecond);
        instant.filter(|&it| it >= 0).map(Self).ok_or(InvalidTime)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
