//! Who may see what of a contest. Every reply asks here.

use crate::server::access::Caller;
use crate::server::store::{Contest, Player};
use crate::wire::{Code, Problem};

/// Whose rows of a list a caller gets.
pub(super) enum Scope<'a> {
    Everybody,
    /// The player that was asked for, or none if there is no such player.
    Named(String),
    Own(&'a Player),
}

/// Their cells, names, seeds and optima.
pub(super) fn may_see_mazes(caller: &Caller, contest: &Contest) -> bool {
    contest.is_revealed || matches!(caller, Caller::Host(_))
}

pub(super) fn may_see_groups(caller: &Caller) -> bool {
    matches!(caller, Caller::Host(_))
}

pub(super) fn standings_scope<'a>(
    caller: &'a Caller,
    contest: &Contest,
    player: Option<String>,
) -> Result<Scope<'a>, Problem> {
    scope(caller, !contest.is_private, player).ok_or_else(|| {
        Code::Unauthorized.because(
            "these standings are private; a player's key shows its own row, the admin key all",
        )
    })
}

/// A game's watch id shows what its player scanned, which would give a shared maze away.
pub(super) fn games_scope<'a>(
    caller: &'a Caller,
    contest: &Contest,
    player: Option<String>,
) -> Result<Scope<'a>, Problem> {
    let is_public = !contest.is_private && (contest.is_revealed || contest.has_own_mazes());
    scope(caller, is_public, player).ok_or_else(|| {
        Code::Unauthorized
            .because("these games are secret; a player's key shows its own, the admin key all")
    })
}

fn scope(caller: &Caller, is_public: bool, player: Option<String>) -> Option<Scope<'_>> {
    match caller {
        _ if is_public || matches!(caller, Caller::Host(_)) => {
            Some(player.map_or(Scope::Everybody, Scope::Named))
        }
        Caller::Player(own) if player.is_none_or(|name| name.eq_ignore_ascii_case(&own.name)) => {
            Some(Scope::Own(own))
        }
        _ => None,
    }
}
