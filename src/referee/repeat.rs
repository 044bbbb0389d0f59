//! The command that plays a game again.

use std::env;
use std::time::Duration;

use super::bot::{Bot, Timeouts};
use super::source::{Flags, GameSetup, Source};
use crate::maze::Recipe;

/// Quoted for a shell, and with this program called what the user called it. `None` if the maze is
/// still a secret.
pub(super) fn command(
    source: &Source,
    recipe: Option<&Recipe>,
    setup: &GameSetup,
    bot: &Bot,
) -> Option<String> {
    let program = env::args_os()
        .next()
        .map_or("labyrinth".into(), |name| name.to_string_lossy().into_owned());
    let mut flags = [source.flags(recipe)?, setup.flags(source)].concat();
    let bot: Vec<String> = match bot {
        Bot::Autopilot(strategy) => {
            vec![program.clone(), "bot".into(), "--strategy".into(), strategy.to_string()]
        }
        Bot::Command { words, timeouts } => {
            flags.extend(timeout_flags(*timeouts));
            words.iter().map(|word| word.to_string_lossy().into()).collect()
        }
    };
    let flags = flags.into_iter().flat_map(|(name, value)| match value.starts_with('-') {
        true => vec![format!("--{name}={value}")],
        false => vec![format!("--{name}"), value],
    });
    let words = [program, "run".into()].into_iter().chain(flags).chain(["--".into()]).chain(bot);
    Some(words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" "))
}

/// Those that differ from their defaults.
fn timeout_flags(Timeouts { first, later }: Timeouts) -> Flags {
    let spell = |limit: Option<Duration>| {
        limit.map_or("never".into(), |time| humantime::format_duration(time).to_string())
    };
    let flags = [
        ("timeout", later, Timeouts::DEFAULT),
        ("first-timeout", first, Timeouts::new(later).first),
    ];
    let changed = flags.into_iter().filter(|(_, limit, default)| limit != default);
    changed.map(|(name, limit, _)| (name, spell(limit))).collect()
}

fn shell_word(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if !word.contains(char::is_control) => quoted.into(),
        // Bash and zsh read escapes in $'…', so no control character has to be printed.
        _ => {
            let spell = |byte: u8| match byte {
                b' '..=b'~' if !b"\\'".contains(&byte) => char::from(byte).to_string(),
                _ => format!("\\x{byte:02x}"),
            };
            format!("$'{}'", word.bytes().map(spell).collect::<String>())
        }
    }
}
