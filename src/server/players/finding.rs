//! Finding players by what the host types.

use unicode_normalization::char::is_combining_mark;

use super::{Players, listed};
use crate::server::access::Host;
use crate::server::store::{Page, Player};
use crate::util::matching::match_key;
use crate::wire::{PlayerList, Problem, line_of_text};

/// Which players to list. Each of these that is given must hold.
pub(crate) struct PlayerFilter {
    pub group: Option<String>,
    /// All of a player's name, full name, e-mail or student id.
    pub player: Option<String>,
    /// Words that each occur in one of those, or in a group.
    pub search: Option<String>,
}

impl Players {
    pub async fn list(
        &self,
        host: Host,
        filter: PlayerFilter,
        page: Page,
    ) -> Result<PlayerList, Problem> {
        let group = line_of_text("group", filter.group)?;
        let text = line_of_text("player", filter.player)?;
        let search = line_of_text("search", filter.search)?.as_deref().map(search_key);
        let mut players = match (&group, &text, &search) {
            (None, None, None) => {
                let players = self.store.players(page).await?;
                let players = players.iter().map(|player| listed(host, player)).collect();
                return Ok(PlayerList { players, total: self.store.player_count().await? });
            }
            (Some(_), ..) => self.store.known_players().await?,
            _ => self.store.all_players().await?,
        };
        players.retain(|player| {
            group.as_ref().is_none_or(|group| player.details.is_in(group))
                && text.as_ref().is_none_or(|text| is_called(player, text))
                && search.as_ref().is_none_or(|search| has_words(player, search))
        });
        let (shown, total) = page.of(players);
        Ok(PlayerList { players: shown.iter().map(|player| listed(host, player)).collect(), total })
    }
}

/// Whether the text is this player's name, full name, e-mail or student id.
pub(crate) fn is_called(player: &Player, text: &str) -> bool {
    let key = match_key(text);
    names(player).any(|name| match_key(name) == key)
}

fn has_words(player: &Player, search: &str) -> bool {
    let texts: Vec<_> =
        names(player).chain(&player.details.groups).map(|it| search_key(it)).collect();
    search.split(' ').all(|word| texts.iter().any(|text| text.contains(word)))
}

fn names(player: &Player) -> impl Iterator<Item = &String> {
    let details = &player.details;
    [&details.full_name, &details.email, &details.student_id]
        .into_iter()
        .flatten()
        .chain([&player.name])
}

/// A search also ignores accents, which the host may not know how to type.
fn search_key(text: &str) -> String {
    match_key(text).replace(is_combining_mark, "")
}
