//! The JSON of requests and replies. The comments on these types become the text of the spec.

mod catalogue;
mod hint;
mod ranking;
mod requests;
mod state;

use std::fmt::{self, Display};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Serialize, Serializer};

pub(super) use self::catalogue::Maps;
pub(super) use self::hint::Hint;
pub(super) use self::ranking::{Leaderboard, NewPlayer, Player};
pub(super) use self::requests::{
    AutopilotRequest, HintRequest, MoveRequest, Order, PlayerRequest, SessionRequest,
};
pub(super) use self::state::State;
use crate::store::Millis;

pub(super) fn as_text<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// An instant, written in RFC 3339.
#[derive(Clone, Copy)]
pub(super) struct Time(pub Millis);

impl Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since_epoch = Duration::from_millis(self.0.try_into().unwrap_or(0));
        humantime::format_rfc3339_seconds(UNIX_EPOCH + since_epoch).fmt(out)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text(self, serializer)
    }
}
