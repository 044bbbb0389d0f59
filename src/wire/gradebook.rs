//! The reply to a gradebook that the host sent to be filled in.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::SkippedRow;
use crate::util::named::named_enum;

named_enum! {
    pub(crate) enum WhyLeft as "reason" {
        NoPlayer = "no_player",
        NotAnEntrant = "not_an_entrant",
        CanStillPlay = "can_still_play",
        Pending = "pending",
    }
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct FilledGradebook {
    /// The file's bytes in Base64. They differ from those that were sent only in the one column.
    pub file: String,
    /// The heading of that column.
    pub column: String,
    /// Whether the column is new.
    pub added: bool,
    /// Whether a workbook was sent, which comes back as CSV.
    pub converted: bool,
    /// How many rows got a grade.
    pub filled: usize,
    /// The rows of people who got none.
    pub left: Vec<LeftRow>,
    /// The rows that are not people, which are left too.
    pub skipped: Vec<SkippedRow>,
    /// The players who may enter or have a result, but have no row.
    pub missing: Vec<MissingPlayer>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct LeftRow {
    /// Counted from 1.
    pub line: usize,
    /// The name in the row, or else its student id.
    pub who: String,
    /// `no_player`, `not_an_entrant`, `can_still_play`, or `pending` for a submission that is
    /// waiting or has failed.
    #[schema(value_type = String)]
    pub reason: WhyLeft,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct MissingPlayer {
    pub name: String,
    #[schema(required)]
    pub full_name: Option<String>,
}
