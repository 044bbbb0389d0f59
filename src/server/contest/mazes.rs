//! The maze of each game of a contest.

use sha2::{Digest, Sha256};

use super::{Contests, no_contest};
use crate::maze::{Generator, Map, Recipe};
use crate::server::session::generate;
use crate::server::store::{Contest, GeneratedMazes, Origin, Round, RowId};
use crate::util::random::hex;
use crate::wire::{Layout, Problem};

/// A maze that is yet to be read or generated. That can be slow, so a worker thread does it.
pub(in crate::server) enum MazeSource {
    Layout(Layout),
    Recipe(Recipe),
}

impl MazeSource {
    /// About how many cells the maze has.
    pub fn cells(&self) -> usize {
        match self {
            Self::Layout(layout) => layout.text.len(),
            Self::Recipe(recipe) => recipe.size().cells(),
        }
    }

    pub fn make(self) -> Result<(Map, Origin), Problem> {
        Ok(match self {
            Self::Layout(Layout { name, text }) => (Map::read(text)?, Origin::Map(name.into())),
            Self::Recipe(recipe) => generate(&recipe),
        })
    }
}

impl GeneratedMazes {
    fn generator(&self, number: u32) -> Generator {
        self.generators[(number as usize - 1) % self.generators.len()]
    }

    /// The recipe for the maze of one game. Stored contests depend on this, so it must never
    /// change. Each seed is a hash, so a player who learns one cannot work out another.
    pub(super) fn recipe(&self, player: RowId, round: Round) -> Result<Recipe, Problem> {
        let (player, attempt) = if self.are_own { (player, round.attempt) } else { (0, 0) };
        let digest = Sha256::digest(format!("{} {player} {attempt} {}", self.secret, round.number));
        let (rows, cols) = (self.size.rows(), self.size.cols());
        Recipe::new(self.generator(round.number), rows, cols, hex(&digest[..16]))
            .map_err(Problem::invalid)
    }
}

impl Contests {
    pub(in crate::server) async fn maze(
        &self,
        contest: &Contest,
        player: RowId,
        round: Round,
    ) -> Result<MazeSource, Problem> {
        Ok(match &contest.generated {
            Some(generated) => MazeSource::Recipe(generated.recipe(player, round)?),
            None => MazeSource::Layout(
                self.store.layout(contest.id, round.number).await?.ok_or_else(no_contest)?,
            ),
        })
    }

    /// The names of the mazes, in the order of play. A generated maze goes by the name of its
    /// generator.
    pub(super) async fn maze_names(&self, contest: &Contest) -> Result<Vec<String>, Problem> {
        Ok(match &contest.generated {
            Some(mazes) => (1..=contest.games).map(|it| mazes.generator(it).to_string()).collect(),
            None => self.store.layout_names(contest.id).await?,
        })
    }
}
