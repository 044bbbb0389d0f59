//! From a player's attempts to their grade.

use super::entrants::is_late;
use crate::server::store::{Attempt, Contest, Entrant};

/// What an attempt is worth in a gradebook.
#[derive(Clone, Copy)]
pub(crate) struct Grading {
    /// The highest grade.
    pub points: f64,
    /// The efficiency that earns all the points. Without one, the grade goes by the games won.
    pub full_marks_at: Option<f64>,
}

#[derive(Default)]
pub(super) struct Grade {
    pub value: f64,
    pub is_late: bool,
}

impl Grading {
    pub const DEFAULT_POINTS: f64 = 100.0;

    /// The grade of the player's highest attempt. Of equal ones the earliest counts, so a late
    /// attempt that gained nothing does not make the grade late.
    pub(super) fn grade(self, contest: &Contest, entrant: &Entrant) -> Grade {
        let grades = entrant.attempts.iter().map(|attempt| Grade {
            value: self.value(contest, attempt),
            is_late: is_late(contest, entrant, attempt),
        });
        grades
            .reduce(|best, next| if next.value > best.value { next } else { best })
            .unwrap_or_default()
    }

    fn value(self, contest: &Contest, attempt: &Attempt) -> f64 {
        let games = f64::from(contest.games);
        let Some(target) = self.full_marks_at else {
            return self.points * f64::from(attempt.wins) / games;
        };
        // The rounded sum is used so that attempts which tie in the standings tie here too.
        let efficiency = 100.0 * (attempt.worth_billionths as f64 / 1e9) / games;
        self.points * (efficiency / target).min(1.0)
    }
}

/// Writes a grade or an efficiency. With three decimals, a spreadsheet in some languages would take
/// the point for a separator of thousands.
pub(super) fn two_decimals(value: f64) -> String {
    format!("{value:.2}")
}
