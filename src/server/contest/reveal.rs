//! Telling the host who holds up a reveal.

use super::Contests;
use crate::server::store::{Contest, Entrant};
use crate::wire::{Kind, Problem, who};

/// A refusal names at most this many players.
const MAX_NAMED: usize = 20;

impl Contests {
    /// Rewords the refusal of a reveal, so that it names the players who can still play.
    pub(super) async fn name_who_can_play(
        &self,
        contest: &Contest,
        refusal: Problem,
    ) -> Result<Problem, Problem> {
        let (entrants, now) = (self.entrants(contest).await?, self.sessions.now());
        let playing =
            entrants.iter().filter(|it| contest.can_play(&it.player, &it.participation(), now));
        let extended =
            entrants.iter().filter(|it| it.grant.closes_at.is_some_and(|close| close > now));
        let is_extended = refusal.kind == Some(Kind::ExtensionsRunning);
        let obstacle = match (names(playing), names(extended)) {
            (Some(names), _) if is_extended => format!("{names} can still play by an extension"),
            (Some(names), _) => format!("the contest has not closed, and {names} can still play"),
            (None, Some(names)) if is_extended => format!("time is still granted to {names}"),
            (None, _) => return Ok(refusal),
        };
        Ok(Problem { cause: format!("{obstacle}; close the contest first").into(), ..refusal })
    }
}

fn names<'a>(entrants: impl Iterator<Item = &'a Entrant>) -> Option<String> {
    let mut players = entrants.map(|entrant| &entrant.player);
    let named: Vec<_> = (players.by_ref().take(MAX_NAMED))
        .map(|player| who(&player.name, player.details.full_name.as_deref()))
        .collect();
    (!named.is_empty()).then(|| match players.count() {
        0 => named.join(", "),
        others => format!("{} and {others} more", named.join(", ")),
    })
}
