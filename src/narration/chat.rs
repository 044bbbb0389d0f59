//! A game played in a conversation, where the model has no tools.

use super::answer::read_moves;
use super::{AnswerError, Briefing, Medium, Outcome, ViewMode, count, describe, ending};
use crate::game::{Game, Rules};
use crate::maze::Direction;

/// Writes what a model is told, and reads the moves in its replies.
///
/// ```
/// use labyrinth::game::{Game, Options};
/// use labyrinth::maze::Map;
/// use labyrinth::narration::{Chat, ViewMode};
///
/// let chat = Chat::new(ViewMode::Map, 100);
/// let mut game = Game::new(&Map::read("1 3 2\nT.C")?, Options::default())?;
/// assert!(chat.at_start(&game).contains("C is at row 0, col 2."));
///
/// let moves = chat.read("There and back. <answer>R2 L2</answer>")?;
/// let played = game.play_batch(&moves);
/// assert!(chat.after_moves(&game, played, moves.len()).contains("You won"));
/// assert!(chat.after_moves(&game, 0, 1).starts_with("Nothing was played. You won"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chat {
    view: ViewMode,
    max_moves: usize,
}

impl Chat {
    /// `max_moves` is the most moves that one reply may hold.
    pub fn new(view: ViewMode, max_moves: usize) -> Self {
        Self { view, max_moves }
    }

    /// The goal, the rules, the picture's legend and how to answer.
    pub fn instructions(&self, rules: &Rules) -> String {
        let briefing = Briefing::new(rules, self.view, Medium::Chat);
        format!("{briefing}\nHow to answer: {}", self.how_to_answer())
    }

    /// What the model sees before its first move.
    pub fn at_start(&self, game: &Game) -> String {
        self.describe(game, 0)
    }

    /// What the model is told once `played` of the `sent` moves of its reply have been played.
    ///
    /// # Panics
    ///
    /// It may panic if `played` is more than the moves of the whole game.
    pub fn after_moves(&self, game: &Game, played: usize, sent: usize) -> String {
        let (seen, status) = (game.observation(), game.status());
        let mut sentences = match played {
            0 => vec!["Nothing was played.".to_owned()],
            _ => Outcome::new(seen, status, played, sent).sentences,
        };
        sentences.extend(game.reason().map(|reason| ending(seen, status, reason.name())));
        format!("{}\n{}", sentences.join(" "), self.describe(game, played))
    }

    /// What the model is told after a reply that played nothing.
    pub fn after_error(&self, game: &Game, error: AnswerError) -> String {
        format!("Nothing was played: {error}. {}\n{}", self.how_to_answer(), self.describe(game, 0))
    }

    /// Reads the moves in the reply's last `<answer>…</answer>`; else in its last `\boxed{…}`; else
    /// in its last `[…]`; else in the whole text. They are written as for
    /// [`parse_moves`](crate::game::parse_moves), and quotes or emphasis around them do no harm.
    pub fn read(&self, reply: &str) -> Result<Vec<Direction>, AnswerError> {
        read_moves(reply, self.max_moves)
    }

    /// A reply that plays this one move.
    pub fn reply_with(direction: Direction) -> String {
        format!("<answer>{direction}</answer>")
    }

    fn describe(&self, game: &Game, played: usize) -> String {
        describe(game.observation(), game.cells_left(), self.view, played)
    }

    fn how_to_answer(&self) -> String {
        let example = Self::reply_with(Direction::Right);
        if self.max_moves == 1 {
            return format!("End your reply with one move in answer tags, such as {example}.");
        }
        format!(
            "End your reply with your moves in answer tags, such as {example} or \
             <answer>UP LEFT</answer>. A count repeats a move, so R2 is RIGHT RIGHT. Send at most \
             {} a reply.",
            count(self.max_moves, "move")
        )
    }
}
