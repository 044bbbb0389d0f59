//! A class list becomes players.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::aliases::Aliases;
use super::identify::{MatchKeys, words_of};
use super::{Players, identify};
use crate::server::access::{Host, PlayerKey};
use crate::server::class_list::{ClassList, Person};
use crate::server::spreadsheet::Sheet;
use crate::server::store::{NewPlayer, Player, RosterChanges};
use crate::wire::{Details, Difference, ImportReport, ImportedPerson, PersonState, Problem};

#[derive(Clone, Copy)]
pub(crate) struct ImportMode {
    /// Known players take the name, e-mail and groups of their row.
    pub updates: bool,
    pub is_dry_run: bool,
}

impl Players {
    /// Makes all the changes that the list calls for, or none.
    pub async fn import(
        &self,
        _: Host,
        list: ClassList,
        mode: ImportMode,
    ) -> Result<ImportReport, Problem> {
        let decide = move |players: &[Player], changes: &mut RosterChanges| {
            plan(&list, players, mode, changes).map(|people| (list, people))
        };
        let (list, people) = match mode.is_dry_run {
            true => decide(&self.store.all_players().await?, &mut RosterChanges::default())?,
            false => self.store.change_roster(self.clock.now(), decide).await??,
        };
        Ok(report(&list, people, mode))
    }
}

/// Works out who each person is, and notes in `changes` what is to be stored.
pub(super) fn plan(
    list: &ClassList,
    players: &[Player],
    mode: ImportMode,
    changes: &mut RosterChanges,
) -> Result<Vec<ImportedPerson>, Problem> {
    let known = identify(&list.people, players, mode.updates)?;
    let people = list.people.iter().zip(known);
    let mut aliases = Aliases::reserve(players, people.clone())?;
    let by_name: HashMap<_, _> = (players.iter())
        .filter_map(|it| Some((words_of(it.details.full_name.as_ref()?), &it.name)))
        .collect();
    let enter = |(person, player): (&Person, Option<&Player>)| {
        let mut entry = ImportedPerson::new(person.line(), person.details.clone());
        if let Some(player) = player {
            let details = compare(&player.details, &mut entry, mode.updates);
            changes.details.extend((details != player.details).then_some((player.id, details)));
            entry.player = Some(player.name.clone());
            return entry;
        }
        let full_name = person.details.full_name.as_deref().map(words_of);
        entry.namesake = full_name.and_then(|name| by_name.get(&name).copied().cloned());
        if !mode.is_dry_run {
            let name = person.handle.clone().unwrap_or_else(|| aliases.random());
            let (key, details) = (PlayerKey::random(), person.details.clone());
            let new =
                NewPlayer { name: name.clone(), key: key.hash(), details, is_made_by_host: true };
            changes.added.push(new);
            (entry.player, entry.key) = (Some(name), Some(key.0));
        }
        entry
    };
    Ok(people.map(enter).collect())
}

/// Notes in `entry` how its row differs from the stored details, and returns those to store now.
/// What the row leaves empty is never compared.
fn compare(stored: &Details, entry: &mut ImportedPerson, updates: bool) -> Details {
    let listed = &entry.details;
    let (old, new) = (MatchKeys::of(stored), MatchKeys::of(listed));
    let (mut filled, mut updated) = (stored.clone(), Vec::new());
    if old.id.is_none() && new.id.is_some() {
        filled.student_id.clone_from(&listed.student_id);
        entry.filled_in.push("student_id".into());
    }
    if old.email.is_none() && new.email.is_some() {
        filled.email.clone_from(&listed.email);
        entry.filled_in.push("email".into());
    }

    let mut wanted = filled.clone();
    // A name that differs only in letter case counts as different. Otherwise an import could never
    // correct it.
    let spelling = |name: &Option<String>| name.as_ref().map(|it| it.nfc().collect::<String>());
    if new.name.is_some() && spelling(&stored.full_name) != spelling(&listed.full_name) {
        wanted.full_name.clone_from(&listed.full_name);
        updated.push(("full_name", stored.full_name.clone(), listed.full_name.clone()));
    }
    if old.email.is_some() && new.email.is_some() && old.email != new.email {
        wanted.email.clone_from(&listed.email);
        updated.push(("email", stored.email.clone(), listed.email.clone()));
    }
    if !new.groups.is_empty() && old.groups != new.groups {
        wanted.groups.clone_from(&listed.groups);
        updated.push(("groups", stored.group(), listed.group()));
    }
    entry.state = if updated.is_empty() { PersonState::Unchanged } else { PersonState::Different };
    entry.differences = (updated.into_iter())
        .map(|(field, stored, listed)| Difference {
            field: field.into(),
            stored,
            listed: listed.unwrap_or_default(),
        })
        .collect();
    if updates { wanted } else { filled }
}

fn report(list: &ClassList, people: Vec<ImportedPerson>, mode: ImportMode) -> ImportReport {
    let count = |state| people.iter().filter(|person| person.state == state).count();
    let mut names = people.iter().filter_map(|person| person.details.full_name.as_ref());
    let columns = list.columns_used().map(|(field, heading)| (field.to_string(), heading.into()));
    ImportReport {
        columns: columns.collect(),
        encoding: list.encoding().map(|encoding| encoding.name().into()),
        accented_name: names.find(|name| !name.is_ascii()).cloned(),
        new: count(PersonState::New),
        unchanged: count(PersonState::Unchanged),
        different: count(PersonState::Different),
        updated: mode.updates && !mode.is_dry_run,
        csv: (!mode.is_dry_run).then(|| with_keys(list, &people)),
        skipped: list.skipped.clone(),
        people,
    }
}

/// The people's rows with two more columns. A person who is on two rows has their key on the first.
fn with_keys(list: &ClassList, entries: &[ImportedPerson]) -> String {
    let by_line: HashMap<usize, &ImportedPerson> = (list.people.iter().zip(entries))
        .flat_map(|(person, entry)| person.lines.iter().map(move |&line| (line, entry)))
        .collect();
    let mut rows = list.rows_without_keys();
    let headings = rows.next().into_iter().flat_map(|(_, headings)| headings);
    let mut sheet = Sheet::new(headings.chain(["player".into(), "key".into()]));
    for (line, cells) in rows {
        let Some(entry) = by_line.get(&line) else { continue };
        let added = [entry.player.clone(), entry.key.clone().filter(|_| line == entry.line)];
        sheet.add(cells.into_iter().chain(added.map(Option::unwrap_or_default)));
    }
    sheet.into_text()
}
