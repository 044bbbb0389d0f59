//! The ranked ladder: its games, its standings, and the end of abandoned games.

mod idle;

use std::sync::Arc;
use std::time::Duration;

use crate::autopilot::Strategy;
use crate::game::{Game, Options};
use crate::maze::{Generator, Recipe};
use crate::scoring::cost;
use crate::server::access::{ClientAddress, disabled_player, not_a_player};
use crate::server::session::{Place, SessionId, Sessions, StartedGame, generate};
use crate::server::store::{Competition, Page, Participant, Player, RankedResult, Setup, Store};
use crate::util::random::{random_below, secret_seed};
use crate::wire::{self, Code, Leaderboard, Problem, RankedGame, Standing, Time};

pub(crate) struct Ladder {
    store: Arc<Store>,
    sessions: Arc<Sessions>,
    /// A game with no move for this long is resigned.
    max_idle: Duration,
}

impl Ladder {
    pub fn new(store: Arc<Store>, sessions: Arc<Sessions>, max_idle: Duration) -> Self {
        Self { store, sessions, max_idle }
    }

    pub async fn start_game(
        &self,
        client: ClientAddress,
        mut player: Player,
    ) -> Result<StartedGame, Problem> {
        loop {
            if player.is_disabled {
                return Err(disabled_player());
            }
            if let Some(live) = player.live_game {
                let detail = "this player has a live ranked game; finish or resign it first";
                return Err(Problem { id: Some(live), ..Code::RankedInProgress.because(detail) });
            }
            self.sessions.check_room_for_game().await?;
            let (id, name) = (player.id, player.name);
            if let Some(started) =
                self.sessions.create(Place::Worker(client), move |_| prepare_game(id, name)).await?
            {
                return Ok(started);
            }
            // Another request came first, or the player was disabled or removed.
            player = self.store.player_with_id(id).await?.ok_or_else(not_a_player)?;
        }
    }

    /// A player's standing, with a page of their finished games, newest first.
    pub async fn player(&self, player: Player, page: Page) -> Result<wire::Player, Problem> {
        let results = self.store.results(player.id, page).await?;
        let rank = self.ranks(std::slice::from_ref(&player)).await?[0];
        Ok(with_games(player, rank, results))
    }

    /// A page of the players whose names contain `search`, in any letter case.
    pub async fn leaderboard(&self, search: String, page: Page) -> Result<Leaderboard, Problem> {
        // No name has a control character, and PostgreSQL would refuse a NUL.
        let (players, total) = match search.contains(char::is_control) {
            true => Default::default(),
            false => self.store.leaderboard(search, page).await?,
        };
        Ok(Leaderboard {
            ranks: self.ranks(&players).await?,
            players: players.into_iter().map(|each| Standing::new(each.name, each.tally)).collect(),
            total,
        })
    }

    /// A player without a score has no rank.
    async fn ranks(&self, players: &[Player]) -> Result<Vec<Option<u64>>, Problem> {
        let scores: Vec<_> = players.iter().map(|player| player.tally.score()).collect();
        let higher = match scores.iter().flatten().copied().reduce(f64::min) {
            Some(lowest) => self.store.scores_above(lowest).await?,
            None => Vec::new(),
        };
        Ok(scores.into_iter().map(|score| Some(rank(score?, &higher))).collect())
    }
}

/// A rank is one more than the number of higher scores, so equal scores share it. `best_scores`
/// runs from the highest down, and holds at least all that are higher.
fn rank(score: f64, best_scores: &[f64]) -> u64 {
    1 + best_scores.partition_point(|&other| other > score) as u64
}

/// Sets up a ranked game. Its par is worked out now, so that the move that ends the game does not
/// have to wait for it.
fn prepare_game(player: i64, name: String) -> Result<Setup, Problem> {
    let generator = Generator::ALL[random_below(Generator::ALL.len())];
    let recipe = Recipe::new(generator, Recipe::DEFAULT_ROWS, Recipe::DEFAULT_COLS, secret_seed());
    let (map, origin) = generate(&recipe.expect("the default size is allowed"));
    let mut game = Game::new(&map, Options::default())?;
    Strategy::Scout.play(&mut game, usize::MAX);
    let competition = Competition::Ladder { par: cost(&game) };
    Ok(Setup {
        maze: map.maze().clone(),
        rules: *game.observation().rules(),
        origin,
        participant: Some(Box::new(Participant { player, name: name.into(), competition })),
    })
}

pub(crate) fn with_games(
    player: Player,
    rank: Option<u64>,
    results: Vec<RankedResult>,
) -> wire::Player {
    let game = |RankedResult { watch_id, reason, moves, cost, par, finished_at }| RankedGame {
        watch_id,
        status: reason.status().name(),
        reason: reason.name(),
        moves,
        cost,
        par,
        finished_at: Time(finished_at),
    };
    wire::Player {
        standing: Standing::new(player.name, player.tally),
        rank,
        live_watch_id: player.live_game.map(|id| SessionId(id).watch_id().0),
        latest_games: results.into_iter().map(game).collect(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_equal_scores_share_a_rank() {
        let scores = [120.0, 90.0, 90.0, 89.99];
        assert_eq!(scores.map(|score| super::rank(score, &scores)), [1, 2, 2, 4]);
    }
}
