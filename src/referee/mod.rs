//! Refereeing a bot that speaks the stdio protocol, in process or on a server.

mod diagnosis;
mod handle;
mod play;
mod process;
mod process_groups;
mod protocol;
mod remote;
mod report;
mod series;
mod source;

pub(crate) use self::handle::GameHandle;
pub(crate) use self::play::{Bot, FinishedGame, play};
pub(crate) use self::process::check_command;
pub(crate) use self::process_groups::end_all_bots;
pub(crate) use self::protocol::{FUEL_VARIABLE, SCAN_RADIUS_VARIABLE, answer_as_bot};
pub(crate) use self::report::{Report, Summary};
pub(crate) use self::series::play_all;
pub(crate) use self::source::{GameSetup, Source};
