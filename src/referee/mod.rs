//! Refereeing a bot that speaks the stdio protocol, in process or on a server.

mod bot;
mod bout;
mod client;
mod diagnosis;
mod process_groups;
mod protocol;
mod remote;
mod report;
mod source;
mod suite;
mod table;

pub(crate) use self::bot::check_command;
pub(crate) use self::bout::{Bout, Contender, play};
pub(crate) use self::client::{Client, KEY_VARIABLE};
pub(crate) use self::process_groups::end_all_bots;
pub(crate) use self::protocol::{FUEL_VARIABLE, SCAN_RADIUS_VARIABLE, answer_as_bot};
pub(crate) use self::report::{Report, Summary};
pub(crate) use self::source::{Source, Venue};
pub(crate) use self::suite::play_all;
pub(crate) use self::table::Table;
