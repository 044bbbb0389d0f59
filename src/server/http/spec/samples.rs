//! What the examples share, so that they all tell of one session, one player and one time.

use serde::Serialize;
use serde_json::Value;
use uuid::uuid;

use crate::server::session::SessionId;
use crate::util::clock::Millis;
use crate::wire::Time;

pub(super) const ID: SessionId = SessionId(uuid!("3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b"));
pub(super) const NOW: Millis = 1_800_000_000_000;
pub(super) const PLAYER: &str = "wall-hugger";

pub(super) fn time() -> Time {
    Time(NOW)
}

pub(super) fn value(reply: &impl Serialize) -> Value {
    serde_json::to_value(reply).expect("wire types are plain data")
}
