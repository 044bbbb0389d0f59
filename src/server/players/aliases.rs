//! The public names of imported players.

use std::collections::HashSet;

use crate::server::class_list::Person;
use crate::server::store::Player;
use crate::util::random::random_below;
use crate::wire::{Name, Problem};

const ADJECTIVES: &[&str] = &[
    "amber", "brave", "brisk", "calm", "eager", "gentle", "keen", "lively", "lucky", "merry",
    "nimble", "plucky", "quiet", "silver", "steady", "swift",
];
const ANIMALS: &[&str] = &[
    "badger", "crane", "falcon", "finch", "fox", "gecko", "hare", "heron", "ibis", "lynx",
    "marten", "newt", "otter", "owl", "puffin", "wren",
];

/// The names that are in use or asked for, in lower case.
pub(super) struct Aliases(HashSet<String>);

impl Aliases {
    /// Fails if a row's handle is no name, or belongs to a player other than its own.
    pub fn reserve<'a>(
        players: &[Player],
        people: impl Iterator<Item = (&'a Person, Option<&'a Player>)>,
    ) -> Result<Self, Problem> {
        let mut taken: HashSet<_> = players.iter().map(|it| it.name.to_lowercase()).collect();
        for (person, player) in people {
            let Some(handle) = &person.handle else { continue };
            let bad_row = |cause| Problem::invalid(format!("line {}: {cause}", person.line()));
            handle.parse::<Name>().map_err(|error| bad_row(format!("in the handle, {error}")))?;
            let is_own = player.is_some_and(|player| player.name.eq_ignore_ascii_case(handle));
            if !taken.insert(handle.to_lowercase()) && !is_own {
                return Err(bad_row(format!("another player has the handle {handle}; change it")));
            }
        }
        Ok(Self(taken))
    }

    /// Such as `swift-otter-42`. Each miss makes the number longer, so that one is always found.
    pub fn random(&mut self) -> String {
        let pick = |words: &[&'static str]| words[random_below(words.len())];
        let name = |misses: usize| {
            let number = random_below(100 + 1000 * misses);
            format!("{}-{}-{number}", pick(ADJECTIVES), pick(ANIMALS))
        };
        (0..).map(name).find(|name| self.0.insert(name.clone())).expect("the range has no end")
    }
}
