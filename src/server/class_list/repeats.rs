//! Rows that clash with an earlier one.

use std::collections::HashMap;

use super::{Fault, Person};

/// What the rows so far have taken, in lower case, with the line that first took it.
#[derive(Default)]
pub(super) struct Seen {
    /// With the name.
    emails: HashMap<String, (usize, String)>,
    /// With the e-mail.
    handles: HashMap<String, (usize, Option<String>)>,
    /// By name and group, with whether that row has an e-mail.
    names: HashMap<(String, Option<String>), (usize, bool)>,
}

impl Seen {
    pub fn add(&mut self, person: &Person) -> Result<(), Fault> {
        let lower = |field: &Option<String>| field.as_deref().map(str::to_lowercase);
        let (line, name, email) =
            (person.line, person.full_name.to_lowercase(), lower(&person.email));

        if let Some(email) = email.clone() {
            let (first, first_name) = self.emails.entry(email).or_insert((line, name.clone()));
            if *first_name != name {
                return Err(Fault::RepeatedEmail(*first));
            }
        }
        let &mut (first, first_has_email) =
            self.names.entry((name, lower(&person.group))).or_insert((line, email.is_some()));
        if first != line && !(first_has_email && email.is_some()) {
            return Err(Fault::RepeatedName(first));
        }
        if let Some(handle) = lower(&person.handle) {
            let (first, first_email) = self.handles.entry(handle).or_insert((line, email.clone()));
            if *first != line && (email.is_none() || *first_email != email) {
                return Err(Fault::RepeatedHandle(*first));
            }
        }
        Ok(())
    }
}
