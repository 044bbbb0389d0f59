//! What only the host may know of a player, and which groups that puts them in.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Problem;
use super::fields::line_of_text;
use crate::util::matching::{distinct, match_key, split_section};

/// The most groups that one player can be in.
pub(crate) const MAX_GROUPS: usize = 100;

/// What only the host may know of a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Details {
    #[schema(required)]
    pub full_name: Option<String>,
    #[schema(required)]
    pub email: Option<String>,
    /// What the school or its course system calls this person.
    #[schema(required)]
    pub student_id: Option<String>,
    /// The classes or teams that the player is in.
    #[serde(default)]
    #[schema(required)]
    pub groups: Vec<String>,
}

impl Details {
    /// The groups as one text, if there are any.
    pub fn group(&self) -> Option<String> {
        (!self.groups.is_empty()).then(|| self.groups.join(", "))
    }

    pub fn is_in(&self, group: &str) -> bool {
        let key = match_key(group);
        self.groups.iter().any(|own| match_key(own) == key)
    }

    /// Whether a contest for this group lets the player in. Release 1.1 took the Canvas section
    /// `A and B` for one group, so a contest for it is also for whoever is in both.
    pub fn is_admitted_by(&self, group: &str) -> bool {
        let mut parts = split_section(group).peekable();
        self.is_in(group) || (parts.peek().is_some() && parts.all(|part| self.is_in(part)))
    }

    /// Trims each field, and drops those that are empty and the groups that repeat.
    pub(super) fn check(self) -> Result<Self, Problem> {
        let email = line_of_text("email", self.email)?;
        if email.as_ref().is_some_and(|email| !email.contains('@')) {
            return Err(Problem::invalid("email has no @; mend it, or leave it out"));
        }
        if self.groups.len() > MAX_GROUPS {
            return Err(Problem::invalid(format!("a player is in at most {MAX_GROUPS} groups")));
        }
        let groups = self.groups.into_iter().map(|group| line_of_text("group", Some(group)));
        Ok(Self {
            full_name: line_of_text("full_name", self.full_name)?,
            email,
            student_id: line_of_text("student_id", self.student_id)?,
            groups: distinct(groups.filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?),
        })
    }
}
