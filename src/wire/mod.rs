//! The JSON of requests and replies, for the server and for its clients. It knows nothing of HTTP.
//! The comments on these types become the text of the spec.

mod catalogue;
mod contest_requests;
mod contests;
mod details;
mod entrants;
mod fields;
mod gradebook;
mod grants;
mod groups;
mod hint;
mod imports;
pub(crate) mod judge;
mod map_check;
mod move_requests;
mod name;
mod players;
mod problem;
mod ranking;
mod session_requests;
mod state;
mod submissions;
mod time;

pub(crate) use self::catalogue::*;
pub(crate) use self::contest_requests::*;
pub(crate) use self::contests::*;
pub(crate) use self::details::*;
pub(crate) use self::entrants::*;
pub(crate) use self::fields::{MAX_FIELD_CHARS, line_of_text, named, named_or_default};
pub(crate) use self::gradebook::*;
pub(crate) use self::grants::*;
pub(crate) use self::groups::*;
pub(crate) use self::hint::*;
pub(crate) use self::imports::*;
pub(crate) use self::map_check::*;
pub(crate) use self::move_requests::*;
pub(crate) use self::name::*;
pub(crate) use self::players::*;
pub(crate) use self::problem::*;
pub(crate) use self::ranking::*;
pub(crate) use self::session_requests::*;
pub(crate) use self::state::*;
pub(crate) use self::submissions::*;
pub(crate) use self::time::*;
