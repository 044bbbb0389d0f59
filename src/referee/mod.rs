//! Refereeing a bot that speaks the stdio protocol, in process or on a server.

mod baseline;
mod bot;
mod failure;
mod game;
mod index_page;
mod play;
mod process;
mod protocol;
mod recording;
mod remote;
mod repeat;
mod report;
mod series;
mod source;

pub(crate) use self::baseline::{Baseline, Comparison};
pub(crate) use self::bot::{Answer, Bot, PilotBot, RunningBot, StoppedBot, play_out};
pub(crate) use self::failure::{BotFailure, Exit, FailureKind};
pub(crate) use self::game::{LocalGame, RefereedGame};
pub(crate) use self::play::{FinishedGame, NoFirstMove, Referee};
pub(crate) use self::process::{
    BotProcess, Streams, Timeouts, check_command, end_all_bots, is_supervisor, last_lines,
    supervise, tree,
};
pub(crate) use self::protocol::{
    FUEL_VARIABLE, SCAN_RADIUS_VARIABLE, WALLS_VARIABLE, answer_as_bot, read_move, turn_text,
    variables,
};
pub(crate) use self::recording::{RecordFile, RecordFolder, read_record};
pub(crate) use self::repeat::program_name;
pub(crate) use self::report::{Report, Summary, worst_first};
pub(crate) use self::series::{EarlyStop, Progress, Results, Series};
pub(crate) use self::source::{Flags, GameSetup, Source};
