//! Which player each person of a list is. When in doubt it stops, as a wrong guess would give one
//! student another's marks, or a second set of attempts.

use std::collections::{BTreeSet, HashMap};

use crate::server::class_list::Person;
use crate::server::store::Player;
use crate::util::matching::match_key;
use crate::wire::{Details, Kind, Problem};

/// The player that each person is, or `None` for somebody new. With `trusts_ids`, a student id is
/// enough even if the name and the e-mail are different.
pub(crate) fn identify<'a>(
    people: &[Person],
    players: &'a [Player],
    trusts_ids: bool,
) -> Result<Vec<Option<&'a Player>>, Problem> {
    let keys: Vec<MatchKeys> =
        players.iter().map(|player| MatchKeys::of(&player.details)).collect();
    let roster = Roster::of(&keys);
    let rows: Vec<Row> = people.iter().map(Row::of).collect();
    let claims = roster.claims(&rows);
    let mut lines = HashMap::new();
    let mut identify = |row: &Row| {
        let Some(player) = roster.find(row, &claims)? else { return Ok(None) };
        if !trusts_ids && row.has_only_the_id_of(&keys[player]) {
            return Err(Doubt::OnlyId(player));
        }
        match lines.insert(player, row.line) {
            Some(other_line) => Err(Doubt::TwoPeople { player, other_line }),
            None => Ok(Some(&players[player])),
        }
    };
    rows.iter().map(|row| identify(row).map_err(|doubt| doubt.problem(row.line, players))).collect()
}

/// A person's details, in the form in which they are compared.
#[derive(Default)]
pub(super) struct MatchKeys {
    pub name: Option<String>,
    pub email: Option<String>,
    pub id: Option<String>,
    pub groups: BTreeSet<String>,
}

impl MatchKeys {
    pub fn of(details: &Details) -> Self {
        let key = |field: &Option<String>| field.as_deref().map(match_key);
        Self {
            name: key(&details.full_name),
            email: key(&details.email),
            id: key(&details.student_id),
            groups: details.groups.iter().map(|group| match_key(group)).collect(),
        }
    }

    fn has_name_and_groups_of(&self, other: &Self) -> bool {
        agree(&self.name, &other.name) && self.groups == other.groups
    }
}

fn both(a: &Option<String>, b: &Option<String>) -> bool {
    a.is_some() && b.is_some()
}

fn agree(a: &Option<String>, b: &Option<String>) -> bool {
    a.is_some() && a == b
}

/// A name without its order, so that `Keller, Mara` and `Mara Keller` are equal.
pub(super) fn words_of(name: &str) -> BTreeSet<String> {
    let key = match_key(name);
    key.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn have_same_words(a: &Option<String>, b: &Option<String>) -> bool {
    let [a, b] = [a, b].map(|name| words_of(name.as_deref().unwrap_or_default()));
    !a.is_empty() && a == b
}

struct Row {
    line: usize,
    keys: MatchKeys,
    as_released: MatchKeys,
}

impl Row {
    fn of(person: &Person) -> Self {
        let as_released = person.as_released.as_ref().map(MatchKeys::of).unwrap_or_default();
        Self { line: person.line(), keys: MatchKeys::of(&person.details), as_released }
    }

    /// Whether the ids match, and yet all else that could be compared differs.
    fn has_only_the_id_of(&self, player: &MatchKeys) -> bool {
        let MatchKeys { name, email, id, .. } = &self.keys;
        agree(id, &player.id)
            && (both(name, &player.name) || both(email, &player.email))
            && !have_same_words(name, &player.name)
            && !agree(email, &player.email)
            && !agree(&self.as_released.name, &player.name)
    }
}

/// The players, each as its place in `keys`.
#[derive(Default)]
struct Roster<'a> {
    keys: &'a [MatchKeys],
    by_id: HashMap<&'a str, Vec<usize>>,
    by_email: HashMap<&'a str, Vec<usize>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    /// A player is under each of their groups, or under `None`.
    by_name_and_group: HashMap<(&'a str, Option<&'a str>), Vec<usize>>,
}

/// For each player who is certainly one of the list's people, the line of that person.
type Claims = HashMap<usize, usize>;

impl<'a> Roster<'a> {
    fn of(keys: &'a [MatchKeys]) -> Self {
        let mut roster = Self { keys, ..Self::default() };
        for (player, MatchKeys { name, email, id, groups }) in keys.iter().enumerate() {
            let maps = [&mut roster.by_id, &mut roster.by_email, &mut roster.by_name];
            for (map, key) in maps.into_iter().zip([id, email, name]) {
                key.iter().for_each(|key| map.entry(key).or_default().push(player));
            }
            let Some(name) = name else { continue };
            let each_group = groups.iter().map(|group| Some(group.as_str()));
            for group in each_group.chain(groups.is_empty().then_some(None)) {
                roster.by_name_and_group.entry((name, group)).or_default().push(player);
            }
        }
        roster
    }

    /// A list may hold namesakes who each fit the other's player too, such as one with no group.
    /// They are told apart by what fits exactly, so that the list can be imported again.
    fn claims(&self, rows: &[Row]) -> Claims {
        let mut claims = Claims::new();
        let mut by_name_alone = Vec::new();
        for row in rows {
            match self.with_id(row).first().or(self.with_email(row).first()) {
                Some(&player) => drop(claims.insert(player, row.line)),
                None => by_name_alone.push(row),
            }
        }
        let current = by_name_alone.iter().map(|row| (row, &row.keys));
        let released = by_name_alone.iter().map(|row| (row, &row.as_released));
        for (row, keys) in current.chain(released) {
            for player in self.with_name(row) {
                if keys.has_name_and_groups_of(&self.keys[player]) {
                    claims.entry(player).or_insert(row.line);
                }
            }
        }
        claims
    }

    fn find(&self, row: &Row, claims: &Claims) -> Result<Option<usize>, Doubt> {
        let mut fits = self.with_id(row).to_vec();
        // Two players may share an e-mail, and then the id decides.
        if !fits.iter().any(|&player| agree(&row.keys.email, &self.keys[player].email)) {
            for &player in self.with_email(row) {
                if both(&row.keys.id, &self.keys[player].id) {
                    return Err(Doubt::OtherId(player));
                }
                fits.push(player);
            }
        }
        if fits.is_empty() {
            fits = self.with_name(row);
            let is_free = |player: &usize| claims.get(player).is_none_or(|&line| line == row.line);
            if fits.iter().any(is_free) {
                fits.retain(is_free);
            }
        }
        match fits[..] {
            [first, second, ..] => Err(Doubt::TwoPlayers(first, second)),
            _ => Ok(fits.first().copied()),
        }
    }

    fn with_id(&self, row: &Row) -> &[usize] {
        look_up(&self.by_id, &row.keys.id)
    }

    fn with_email(&self, row: &Row) -> &[usize] {
        look_up(&self.by_email, &row.keys.email)
    }

    /// The players who have the row's name and share a group with it, where both sides have groups.
    /// The player that release 1.1 would have made of the row fits too.
    fn with_name(&self, Row { keys, as_released, .. }: &Row) -> Vec<usize> {
        let in_group = |name: &Option<String>, group: Option<&String>| {
            let key = name.as_deref().map(|name| (name, group.map(String::as_str)));
            key.and_then(|key| self.by_name_and_group.get(&key)).cloned().unwrap_or_default()
        };
        let mut fits = match keys.groups.is_empty() {
            true => look_up(&self.by_name, &keys.name).to_vec(),
            false => (keys.groups.iter().map(Some).chain([None]))
                .flat_map(|group| in_group(&keys.name, group))
                .collect(),
        };
        let released = in_group(&as_released.name, as_released.groups.first());
        fits.extend(released.into_iter().filter(|&it| self.keys[it].groups == as_released.groups));
        // An id or an e-mail on both sides would have matched already, so this is somebody else.
        fits.retain(|&player| {
            let MatchKeys { id, email, .. } = &self.keys[player];
            !both(id, &keys.id) && (!both(email, &keys.email) || *email == as_released.email)
        });
        fits.sort_unstable();
        fits.dedup();
        fits
    }
}

fn look_up<'a>(map: &'a HashMap<&str, Vec<usize>>, key: &Option<String>) -> &'a [usize] {
    key.as_deref().and_then(|key| map.get(key)).map_or(&[], Vec::as_slice)
}

enum Doubt {
    OtherId(usize),
    OnlyId(usize),
    TwoPlayers(usize, usize),
    TwoPeople { player: usize, other_line: usize },
}

impl Doubt {
    fn problem(self, line: usize, players: &[Player]) -> Problem {
        let name = |player: usize| &players[player].name;
        let cause = match self {
            Self::OtherId(player) => format!(
                "the player {} has this e-mail and another student id; correct the row or the \
                 player, or read the student id from another column",
                name(player)
            ),
            Self::OnlyId(player) => format!(
                "the player {} has this student id, but neither this name nor this e-mail; if \
                 they are two people, correct the id",
                name(player)
            ),
            Self::TwoPlayers(first, second) => format!(
                "the row fits two players, {} and {}; give the row and its player a student id or \
                 an e-mail of their own, or remove the other player",
                name(first),
                name(second)
            ),
            Self::TwoPeople { player, other_line } => format!(
                "this row and line {other_line} both fit the player {}; give that player the \
                 student id or the e-mail of the right one",
                name(player)
            ),
        };
        let kind = matches!(self, Self::OnlyId(_)).then_some(Kind::NeedsUpdate);
        Problem { kind, ..Problem::invalid(format!("line {line}: {cause}")) }
    }
}
