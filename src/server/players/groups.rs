//! What the host does with many players at once.

use std::collections::{BTreeMap, HashSet};

use super::{Players, listed, no_player};
use crate::server::access::{Host, PlayerKey};
use crate::server::spreadsheet::Sheet;
use crate::server::store::{Page, Player, RosterChanges};
use crate::util::matching::match_key;
use crate::util::quoting::quote;
use crate::wire::{
    Code, Group, GroupList, GroupRemoval, KeysRequest, NewKeys, PlayerWithKey, Problem,
};

impl Players {
    /// Each group is spelled as its oldest player has it.
    pub async fn groups(&self, _: Host, page: Page) -> Result<GroupList, Problem> {
        let mut groups = BTreeMap::new();
        for name in self.store.known_players().await?.into_iter().flat_map(|it| it.details.groups) {
            groups.entry(match_key(&name)).or_insert(Group { name, players: 0 }).players += 1;
        }
        let (groups, total) = page.of(groups.into_values().collect());
        Ok(GroupList { groups, total })
    }

    /// Removes the group's players with all their games. Those who are in another group only
    /// leave this one. If it is cut off, asking again removes the rest.
    pub async fn remove_group(
        &self,
        host: Host,
        group: String,
        is_dry_run: bool,
    ) -> Result<GroupRemoval, Problem> {
        let decide = move |players: &[Player], changes: &mut RosterChanges| {
            let mut removal = GroupRemoval::default();
            for player in members(players, &group)? {
                let mut details = player.details.clone();
                details.groups.retain(|own| match_key(own) != match_key(&group));
                if details.groups.is_empty() {
                    removal.removed.push(listed(host, player));
                } else {
                    removal.kept.push(listed(host, player));
                    changes.details.push((player.id, details));
                }
            }
            Ok(removal)
        };
        if is_dry_run {
            return decide(&self.store.known_players().await?, &mut RosterChanges::default());
        }
        let removal = self.store.change_roster(self.clock.now(), decide).await??;
        // One at a time, as a whole class's games could hold up everybody's moves for seconds.
        for player in &removal.removed {
            self.store.remove_player(player.name.clone(), true).await?;
        }
        Ok(removal)
    }

    /// Replaces the keys of all these players, or of none.
    pub async fn replace_keys(&self, host: Host, request: KeysRequest) -> Result<NewKeys, Problem> {
        let decide = move |players: &[Player], changes: &mut RosterChanges| {
            let chosen = match (&request.group, &request.players) {
                (Some(group), None) => members(players, group)?,
                (None, Some(names)) => named(players, names)?,
                _ => return Err(Problem::invalid("give either group or players")),
            };
            let with_key = |player: &Player| {
                let key = PlayerKey::random();
                changes.keys.push((player.id, key.hash()));
                PlayerWithKey { player: listed(host, player), key: key.0 }
            };
            Ok(chosen.into_iter().map(with_key).collect::<Vec<_>>())
        };
        let players = self.store.change_roster(self.clock.now(), decide).await??;
        let mut sheet = Sheet::new(["full_name", "email", "student_id", "groups", "player", "key"]);
        for PlayerWithKey { player, key } in &players {
            let details = &player.details;
            let cells = [&details.full_name, &details.email, &details.student_id, &details.group()];
            let cells = cells.map(|cell| cell.as_deref().unwrap_or_default().to_owned());
            sheet.add(cells.iter().chain([&player.name, key]));
        }
        Ok(NewKeys { players, csv: sheet.into_text() })
    }
}

fn members<'a>(players: &'a [Player], group: &str) -> Result<Vec<&'a Player>, Problem> {
    let members: Vec<_> = players.iter().filter(|player| player.details.is_in(group)).collect();
    match members.is_empty() {
        true => Err(Code::NotFound.because(format!("nobody is in the group {}", quote(group)))),
        false => Ok(members),
    }
}

fn named<'a>(players: &'a [Player], names: &[String]) -> Result<Vec<&'a Player>, Problem> {
    let mut wanted: HashSet<_> = names.iter().map(|name| name.to_ascii_lowercase()).collect();
    let found = players.iter().filter(|it| wanted.remove(&it.name.to_ascii_lowercase())).collect();
    match wanted.iter().min() {
        Some(name) => Err(Problem {
            cause: format!("there is no player named {}", quote(name)).into(),
            ..no_player()
        }),
        None => Ok(found),
    }
}
