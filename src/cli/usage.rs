//! Mends those of clap's errors that would mislead the user, or show a password.

use std::env;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::server::store::Location;

pub(super) fn mend(mut error: clap::Error) -> clap::Error {
    hide_password(&mut error);
    explain_bot_command(&mut error);
    error
}

/// clap quotes an argument that it does not expect, and a connection string may hold a password.
fn hide_password(error: &mut clap::Error) {
    if let Some(ContextValue::String(argument)) = error.get(ContextKind::InvalidArg)
        && let Ok(Location::Postgres(_)) = argument.parse()
    {
        error.insert(ContextKind::InvalidArg, ContextValue::String("<connection string>".into()));
    }
}

/// Without `--`, a bot's command is taken for maps or flags.
fn explain_bot_command(error: &mut clap::Error) {
    let Some(name) = env::args_os().nth(1).filter(|name| name == "run" || name == "eval") else {
        return;
    };
    let is_misplaced = match error.kind() {
        ErrorKind::UnknownArgument => error.get(ContextKind::SuggestedArg).is_none(),
        kind => kind == ErrorKind::MissingRequiredArgument,
    };
    let has_player = env::args_os().any(|it| it == "--" || it == "--strategy");
    // clap's tip is to put the unknown flag after `--`, which would hand it to the bot.
    error.remove(ContextKind::Suggested);
    if is_misplaced && !has_player {
        let name = name.display();
        let tip = format!("the bot's command follows `--`: labyrinth {name} -- python3 bot.py");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}
