//! The command that plays a game again.

use std::env;

use super::bot::Bot;
use super::source::{GameSetup, Source};
use crate::maze::Recipe;

/// The name by which the user called this program.
pub(crate) fn program_name() -> String {
    env::args_os().next().map_or("labyrinth".into(), |name| name.to_string_lossy().into_owned())
}

/// The command, quoted for a shell. It is `None` while the maze is a secret.
pub(super) fn command(
    source: &Source,
    recipe: Option<&Recipe>,
    setup: &GameSetup,
    bot: &dyn Bot,
) -> Option<String> {
    let (bot_flags, bot) = bot.arguments();
    let flags = [source.flags(recipe)?, setup.flags(source), bot_flags].concat();
    let flags = flags.into_iter().flat_map(|(name, value)| match value.starts_with('-') {
        true => vec![format!("--{name}={value}")],
        false => vec![format!("--{name}"), value],
    });
    let words =
        [program_name(), "run".into()].into_iter().chain(flags).chain(["--".into()]).chain(bot);
    Some(words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" "))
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
