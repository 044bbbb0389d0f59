//! Rows that repeat an earlier person, or that clash with one.

use std::collections::HashMap;

use super::{ClassListError, Fault, Person};
use crate::util::matching::{distinct, match_key};
use crate::wire::MAX_GROUPS;

/// The people so far. The maps lead from a [`match_key`] to a place in `people`.
#[derive(Default)]
pub(super) struct People {
    people: Vec<Person>,
    by_id: HashMap<String, usize>,
    by_email: HashMap<String, usize>,
    by_handle: HashMap<String, usize>,
}

impl People {
    /// Adds a row's person, or joins them to the earlier one with the same id or e-mail.
    pub fn add(&mut self, row: Person) -> Result<(), Fault> {
        let [id, email, handle] =
            [&row.details.student_id, &row.details.email, &row.handle].map(key);
        let with_id = id.as_ref().and_then(|id| self.by_id.get(id).copied());
        let with_email = email.as_ref().and_then(|email| self.by_email.get(email).copied());
        let differs = |index: usize, field: fn(&Person) -> &Option<String>| {
            key(field(&self.people[index])).zip(key(field(&row))).is_some_and(|(a, b)| a != b)
        };
        if let Some(index) = with_email {
            let line = self.people[index].line();
            if differs(index, |it| &it.details.full_name) {
                return Err(Fault::RepeatedEmail(line));
            }
            if differs(index, |it| &it.details.student_id) || with_id.is_some_and(|it| it != index)
            {
                return Err(Fault::EmailWithOtherId(line));
            }
        }
        if let Some(index) = with_id
            && (differs(index, |it| &it.details.full_name)
                || differs(index, |it| &it.details.email))
        {
            return Err(Fault::RepeatedId(self.people[index].line()));
        }

        let index = with_id.or(with_email).unwrap_or(self.people.len());
        match self.people.get_mut(index) {
            Some(person) => join(person, row)?,
            None => self.people.push(row),
        }
        self.by_id.extend(id.map(|id| (id, index)));
        self.by_email.extend(email.map(|email| (email, index)));
        match handle.map(|handle| *self.by_handle.entry(handle).or_insert(index)) {
            Some(owner) if owner != index => Err(Fault::RepeatedHandle(self.people[owner].line())),
            _ => Ok(()),
        }
    }

    /// Fails if a later import could not tell two of them apart. Namesakes in one group must both
    /// have an id, or both have an e-mail.
    pub fn checked(self) -> Result<Vec<Person>, ClassListError> {
        // For each name and group, the first line with each combination of an id and an e-mail.
        let mut namesakes: HashMap<_, HashMap<(bool, bool), usize>> = HashMap::new();
        for person in &self.people {
            let details = &person.details;
            let Some(name) = key(&details.full_name) else { continue };
            let (has_id, has_email) = (details.student_id.is_some(), details.email.is_some());
            let groups = details.groups.iter().map(|group| Some(match_key(group)));
            for group in groups.chain(details.groups.is_empty().then_some(None)) {
                let earlier = namesakes.entry((name.clone(), group)).or_default();
                let clashes = earlier
                    .iter()
                    .filter(|&(&(id, email), _)| !(id && has_id || email && has_email));
                if let Some(line) = clashes.map(|(_, &line)| line).min() {
                    return Err(Fault::RepeatedName(line).at(person.line()));
                }
                earlier.entry((has_id, has_email)).or_insert(person.line());
            }
        }
        Ok(self.people)
    }
}

fn join(person: &mut Person, row: Person) -> Result<(), Fault> {
    let details = &mut person.details;
    person.lines.extend(row.lines);
    person.handle = person.handle.take().or(row.handle);
    details.full_name = details.full_name.take().or(row.details.full_name);
    details.email = details.email.take().or(row.details.email);
    details.student_id = details.student_id.take().or(row.details.student_id);
    details.groups = distinct(details.groups.drain(..).chain(row.details.groups));
    if details.groups.len() > MAX_GROUPS { Err(Fault::TooManyGroups) } else { Ok(()) }
}

fn key(field: &Option<String>) -> Option<String> {
    field.as_deref().map(match_key)
}
