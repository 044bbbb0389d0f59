//! Who may see what of a contest. Every reply asks here.

use super::Contests;
use crate::server::access::Caller;
use crate::server::session::{Disclosure, Session};
use crate::server::store::{Contest, Player, Remarks};
use crate::wire::{Code, ContestName, Kind, Problem};

/// Whose rows of a list a caller gets.
pub(in crate::server) enum Scope<'a> {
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
    /// Each game is secret even from its player, who never saw it. A program could print its maze.
    JudgedMazes,
}

impl Secrecy {
    fn of(contest: &Contest) -> Self {
        if contest.is_revealed {
            Self::Revealed
        } else if contest.has_own_mazes() {
            Self::OwnMazes
        } else if contest.code.is_some() {
            Self::JudgedMazes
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
            Secrecy::JudgedMazes => {
                let cause = "until this contest is revealed, only its host may watch its games";
                return Err(Code::Forbidden.because(cause).of_kind(Kind::GameIsSecret));
            }
        })
    }

    /// What the program wrote in a judged game, if the caller is its author or the host. It may
    /// give the program away, so nobody else ever gets it.
    pub async fn remarks(
        &self,
        caller: &Caller,
        game: &Session,
    ) -> Result<Option<Remarks>, Problem> {
        let is_author = matches!(caller, Caller::Player(player) if game.is_played_by(player));
        if !game.is_judged() || !(is_author || is_host(caller)) {
            return Ok(None);
        }
        Ok(Some(self.store.remarks(game.watch_id().0).await?))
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
        Secrecy::SharedMazes | Secrecy::JudgedMazes => false,
    }
}

/// Whether a player may watch their own games.
pub(super) fn has_own_replays(contest: &Contest) -> bool {
    !matches!(Secrecy::of(contest), Secrecy::JudgedMazes)
}

pub(in crate::server) fn submissions_scope(
    caller: &Caller,
    player: Option<String>,
) -> Result<Scope<'_>, Problem> {
    scope(caller, false, player).ok_or_else(|| {
        Code::Unauthorized.because(
            "submissions are secret; a player's key shows their own, and the admin key all",
        )
    })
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
