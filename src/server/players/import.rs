//! A class list becomes players.

use std::collections::{HashMap, HashSet};

use super::Players;
use crate::server::access::{Host, PlayerKey};
use crate::server::class_list::{ClassList, Person};
use crate::server::spreadsheet::Sheet;
use crate::server::store::{NewPlayer, Player};
use crate::util::random::random_below;
use crate::wire::{Details, Name, Problem};

const ADJECTIVES: &[&str] = &[
    "amber", "brave", "brisk", "calm", "eager", "gentle", "keen", "lively", "lucky", "merry",
    "nimble", "plucky", "quiet", "silver", "steady", "swift",
];
const ANIMALS: &[&str] = &[
    "badger", "crane", "falcon", "finch", "fox", "gecko", "hare", "heron", "ibis", "lynx",
    "marten", "newt", "otter", "owl", "puffin", "wren",
];

impl Players {
    /// Adds all who are not there yet, or nobody, and returns the list as CSV with names and keys.
    pub async fn import(&self, _: Host, list: ClassList) -> Result<Vec<u8>, Problem> {
        let choose = move |players| {
            let mut roster = Roster::of(players, &list.people);
            let mut sheet =
                Sheet::new([list.headings, vec!["player".into(), "key".into()]].concat());
            let enter = |person| roster.enter(person).map(|row| sheet.add(row));
            match list.people.into_iter().try_for_each(enter) {
                Ok(()) => (roster.new_players, Ok(sheet.into_csv())),
                Err(problem) => (Vec::new(), Err(problem)),
            }
        };
        self.store.add_players(self.clock.now(), choose).await?
    }
}

/// Who is there so far. The keys of the maps are in lower case.
#[derive(Default)]
struct Roster {
    names: HashSet<String>,
    /// Those that rows ask for, which no random name may take first.
    handles: HashSet<String>,
    by_email: HashMap<String, String>,
    by_full_name_and_group: HashMap<(String, Option<String>), String>,
    new_players: Vec<NewPlayer>,
}

impl Roster {
    fn of(players: Vec<Player>, people: &[Person]) -> Self {
        let handles = people.iter().filter_map(|person| lower(&person.handle)).collect();
        let mut roster = Self { handles, ..Self::default() };
        players.iter().for_each(|player| roster.remember(&player.name, &player.details));
        roster
    }

    /// Returns the person's row, with the player's name and, if it is new, its key.
    fn enter(&mut self, person: Person) -> Result<Vec<String>, Problem> {
        let Person { line, full_name, email, group, handle, cells } = person;
        let groups = group.into_iter().collect();
        let details = Details { full_name: Some(full_name), email, student_id: None, groups };
        let known = self.find(&details).cloned();
        if let Some(handle) = &handle {
            let bad_row = |cause| Problem::invalid(format!("line {line}: {cause}"));
            handle.parse::<Name>().map_err(|error| bad_row(format!("in the handle, {error}")))?;
            let is_own = known.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(handle));
            if !is_own && self.names.contains(&handle.to_lowercase()) {
                return Err(bad_row(format!("another player has the handle {handle}; change it")));
            }
        }
        if let Some(name) = known {
            return Ok([cells, vec![name, String::new()]].concat());
        }
        let (name, key) = (handle.unwrap_or_else(|| self.free_name()), PlayerKey::random());
        self.remember(&name, &details);
        let new = NewPlayer { name: name.clone(), key: key.hash(), details, is_made_by_host: true };
        self.new_players.push(new);
        Ok([cells, vec![name, key.0]].concat())
    }

    fn find(&self, details: &Details) -> Option<&String> {
        match lower(&details.email) {
            Some(email) => self.by_email.get(&email),
            None => self
                .by_full_name_and_group
                .get(&(lower(&details.full_name)?, lower(&details.group()))),
        }
    }

    fn remember(&mut self, name: &str, details: &Details) {
        self.names.insert(name.to_lowercase());
        if let Some(email) = lower(&details.email) {
            self.by_email.entry(email).or_insert_with(|| name.into());
        }
        if let Some(full_name) = lower(&details.full_name) {
            let key = (full_name, lower(&details.group()));
            self.by_full_name_and_group.entry(key).or_insert_with(|| name.into());
        }
    }

    /// Such as `swift-otter-42`. Each miss makes the number longer, so that one is always found.
    fn free_name(&self) -> String {
        let pick = |words: &[&'static str]| words[random_below(words.len())];
        let name = |misses: usize| {
            let number = random_below(100 + 1000 * misses);
            format!("{}-{}-{number}", pick(ADJECTIVES), pick(ANIMALS))
        };
        let is_free = |name: &String| !self.names.contains(name) && !self.handles.contains(name);
        (0..).map(name).find(is_free).expect("the range has no end")
    }
}

fn lower(text: &Option<String>) -> Option<String> {
    text.as_deref().map(str::to_lowercase)
}
