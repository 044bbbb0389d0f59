//! What the reader of a format gives back.

use crate::maze::draft::Draft;
use crate::maze::error::MapError;
use crate::maze::text::header::Header;

/// `None` if the file is not in that format at all.
pub type Attempt = Option<Result<Found, MapError>>;

pub struct Found {
    pub draft: Draft,
    /// Whether the goals are candidates, of which the nearest counts. If not, two are an error.
    pub takes_nearest_goal: bool,
    pub header: Option<Header>,
    pub description: String,
    pub assumptions: Vec<String>,
}

impl From<Draft> for Found {
    fn from(draft: Draft) -> Self {
        Self {
            draft,
            takes_nearest_goal: false,
            header: None,
            description: String::new(),
            assumptions: Vec::new(),
        }
    }
}
