//! Who is asking, and whether they may create a session or a player now. Moves are never limited.

mod client_address;
mod guesses;
mod keys;
mod rate;
mod shares;
mod turns;

use std::sync::Arc;

pub(crate) use self::client_address::ClientAddress;
use self::guesses::Guesses;
pub(crate) use self::keys::PlayerKey;
use self::keys::ServerKey;
use self::rate::CreateRate;
pub(crate) use self::shares::{Reservation, Shares};
pub(crate) use self::turns::{Turn, Turns};
use crate::server::store::{Player, Store};
use crate::util::clock::Clock;
use crate::wire::{Code, Kind, Problem};

/// What a request brings to say who it is from.
#[derive(Clone)]
pub(crate) struct Credentials {
    pub client: ClientAddress,
    pub key: Option<String>,
}

/// Whose key a request has.
pub(crate) enum Caller {
    /// The request has no key, or a wrong one.
    Anyone,
    /// The request has the server's access key.
    Guest,
    Player(Box<Player>),
    Host(Host),
}

/// Proof that a request has the admin key. Whatever only the host may do or see asks for one.
#[derive(Clone, Copy)]
pub(crate) struct Host(());

/// Proof that a request has the judges' key. That key makes no [`Caller`], so it opens nothing else.
#[derive(Clone, Copy)]
pub(crate) struct Judge(());

/// A key of this many characters is too long to guess.
const UNGUESSABLE_LENGTH: usize = 32;

pub(crate) struct Access {
    store: Arc<Store>,
    access_key: Option<ServerKey>,
    admin_key: Option<ServerKey>,
    judge_key: Option<ServerKey>,
    create_rate: CreateRate,
    guesses: Guesses,
}

impl Access {
    pub fn new(
        store: Arc<Store>,
        clock: Clock,
        access_key: Option<&str>,
        admin_key: Option<&str>,
        judge_key: Option<&str>,
        creations_per_minute: u32,
    ) -> Self {
        let create_rate = CreateRate::per_minute(creations_per_minute);
        Self {
            store,
            access_key: access_key.map(ServerKey::new),
            admin_key: admin_key.map(ServerKey::new),
            judge_key: judge_key.map(ServerKey::new),
            create_rate,
            guesses: Guesses::new(clock),
        }
    }

    /// Finds out whose key the request has. Once an address is past the limit on wrong keys, even
    /// the right access key or admin key is refused. Otherwise it could go on guessing until one
    /// worked. A player's key is too random to guess, so it always works.
    pub async fn identify(&self, credentials: &Credentials) -> Result<Caller, Problem> {
        let Some(key) = &credentials.key else { return Ok(Caller::Anyone) };
        if self.admin_key.as_ref().is_some_and(|it| it.matches(key)) {
            return self.guesses.check(credentials.client).map(|()| Caller::Host(Host(())));
        }
        if self.access_key.as_ref().is_some_and(|it| it.matches(key)) {
            return self.guesses.check(credentials.client).map(|()| Caller::Guest);
        }
        let player = match PlayerKey::parse(key) {
            Some(key) => self.store.player_with_key(key.hash()).await?,
            None => None,
        };
        match player {
            Some(player) if player.is_disabled => Err(disabled_player()),
            Some(player) => Ok(Caller::Player(player.into())),
            None => self.guesses.count(credentials.client, key).map(|()| Caller::Anyone),
        }
    }

    pub fn check_host(&self, caller: &Caller) -> Result<Host, Problem> {
        match caller {
            Caller::Host(host) => Ok(*host),
            _ if self.admin_key.is_some() => Err(Code::Unauthorized
                .because("only the host may do this")
                .of_kind(Kind::NeedsAdminKey)),
            _ => Err(Code::Forbidden
                .because("only a host may do this, and this server has none")
                .of_kind(Kind::NoHost)),
        }
    }

    /// A long key works even past the limit on wrong keys, so that no student who shares a judge's
    /// address can shut that judge out.
    pub fn check_judge(&self, credentials: &Credentials) -> Result<Judge, Problem> {
        let Some(judge_key) = &self.judge_key else {
            return Err(
                Code::Forbidden.because("this server takes no judges; start it with --judge-key")
            );
        };
        match &credentials.key {
            Some(key) if judge_key.matches(key) => {
                if key.len() < UNGUESSABLE_LENGTH {
                    self.guesses.check(credentials.client)?;
                }
                return Ok(Judge(()));
            }
            Some(key) => self.guesses.count(credentials.client, key)?,
            None => {}
        }
        Err(Code::Unauthorized.because("only a judge may do this, with the server's --judge-key"))
    }

    pub fn check_may_create_session(&self, caller: &Caller) -> Result<(), Problem> {
        match caller {
            Caller::Anyone if self.access_key.is_some() => Err(needs_access_key()),
            _ => Ok(()),
        }
    }

    pub fn check_may_create_player(&self, caller: &Caller) -> Result<(), Problem> {
        match caller {
            Caller::Anyone | Caller::Player(_) if self.access_key.is_some() => {
                Err(needs_access_key())
            }
            _ => Ok(()),
        }
    }

    pub fn count_creation(&self, client: ClientAddress) -> Result<(), Problem> {
        self.create_rate.count(client)
    }
}

pub(crate) fn disabled_player() -> Problem {
    Code::Forbidden.because("the host has disabled this player").of_kind(Kind::PlayerDisabled)
}

pub(crate) fn not_a_player() -> Problem {
    Code::Unauthorized.because("that is no player's key").of_kind(Kind::UnknownKey)
}

pub(crate) fn needs_access_key() -> Problem {
    Code::Unauthorized.because("this server needs its access key").of_kind(Kind::NeedsAccessKey)
}
