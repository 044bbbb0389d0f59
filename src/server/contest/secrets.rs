//! Who may see what of a contest. Every reply asks here.

use super::Contests;
use crate::server::access::Caller;
use crate::server::session::Disclosure;
use crate::server::store::{Contest, Player};
use crate::wire::{Code, ContestName, Problem};

/// Whose rows of a list a caller gets.
pub(super) enum Scope<'a> {
    Everybody,
    /// The player that was asked for, or none if there is no such player.
    Named(String),
    Own(&'a Player),
}

/// What a contest keeps from everybody but its host.
#[derive(Clone, Copy)]
enum Secrecy {
    /// Nothing is kept back any more.
    Revealed,
    /// The mazes are secret. No maze is played twice, so watching a game helps nobody.
    OwnMazes,
    /// The mazes are secret, and so is each game from the other players, who would learn its maze.
    SharedMazes,
}

impl Secrecy {
    fn of(contest: &Contest) -> Self {
        if contest.is_revealed {
            Self::Revealed
        } else if contest.has_own_mazes() {
            Self::OwnMazes
        } else {
            Self::SharedMazes
        }
    }

    fn towards(caller: &Caller, contest: &Contest) -> Self {
        if is_host(caller) { Self::Revealed } else { Self::of(contest) }
    }
}

impl Contests {
    /// How much the caller gets of a game of this contest whose id or watch id they have.
    pub async fn disclosure(
        &self,
        caller: &Caller,
        name: &ContestName,
    ) -> Result<Disclosure, Problem> {
        Ok(match Secrecy::towards(caller, &self.named(name).await?) {
            Secrecy::Revealed => Disclosure::Everything,
            Secrecy::OwnMazes | Secrecy::SharedMazes => Disclosure::WhatWasSeen,
        })
    }
}

/// Whether the caller may know the mazes' cells, names, seeds and best routes.
pub(super) fn may_see_mazes(caller: &Caller, contest: &Contest) -> bool {
    matches!(Secrecy::towards(caller, contest), Secrecy::Revealed)
}

pub(super) fn may_see_groups(caller: &Caller) -> bool {
    is_host(caller)
}

/// Whether anyone may list the games, which gives them each game's watch id.
pub(super) fn has_public_games(contest: &Contest) -> bool {
    match Secrecy::of(contest) {
        Secrecy::Revealed | Secrecy::OwnMazes => !contest.is_private,
        Secrecy::SharedMazes => false,
    }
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

pub(super) fn games_scope<'a>(
    caller: &'a Caller,
    contest: &Contest,
    player: Option<String>,
) -> Result<Scope<'a>, Problem> {
    scope(caller, has_public_games(contest), player).ok_or_else(|| {
        Code::Unauthorized
            .because("these games are secret; a player's key shows its own, the admin key all")
    })
}

fn scope(caller: &Caller, is_public: bool, player: Option<String>) -> Option<Scope<'_>> {
    match caller {
        _ if is_public || is_host(caller) => Some(player.map_or(Scope::Everybody, Scope::Named)),
        Caller::Player(own) if player.is_none_or(|name| name.eq_ignore_ascii_case(&own.name)) => {
            Some(Scope::Own(own))
        }
        _ => None,
    }
}

fn is_host(caller: &Caller) -> bool {
    matches!(caller, Caller::Host(_))
}
