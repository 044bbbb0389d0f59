//! Finding the moves in a model's reply. Each step is one pass over the text.

use super::count;
use crate::game::{MovesError, parse_moves};
use crate::maze::Direction;

/// Models put these around moves, as JSON, Markdown, LaTeX or prose would have it.
const SEPARATORS: &str = ",;\"'`*$[]{}";
const LATEX_STYLES: [&str; 5] = [r"\boxed", r"\mathrm", r"\text", r"\textbf", r"\texttt"];

/// Why a reply plays nothing. It never quotes the reply, so what a model is shown stays ASCII.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The answer is empty, or holds something other than moves.
    #[error("your answer could not be read as moves")]
    Unreadable,
    /// The answer has more moves than this limit.
    #[error("your answer has more than {}", count(.0, "move"))]
    TooMany(usize),
}

pub(super) fn read_moves(reply: &str, limit: usize) -> Result<Vec<Direction>, AnswerError> {
    let reply = reply.to_ascii_lowercase();
    let answer = last_between(&reply, "<answer>", "</answer>")
        .or_else(|| last_boxed(&reply))
        .or_else(|| last_between(&reply, "[", "]"))
        .unwrap_or(&reply);
    match parse_moves(&without_decoration(answer), limit) {
        Ok(moves) if !moves.is_empty() => Ok(moves),
        Err(MovesError::TooMany { .. }) => Err(AnswerError::TooMany(limit)),
        _ => Err(AnswerError::Unreadable),
    }
}

fn last_between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    let (_, inside) = text[..text.rfind(close)?].rsplit_once(open)?;
    inside.split(close).next()
}

/// Braces may nest, as in `\boxed{\text{up}}`.
fn last_boxed(text: &str) -> Option<&str> {
    let (_, inside) = text[..text.rfind('}')?].rsplit_once(r"\boxed{")?;
    let mut depth = 1_usize;
    let closes_the_box = |character| {
        depth = depth + usize::from(character == '{') - usize::from(character == '}');
        depth == 0
    };
    inside.split(closes_the_box).next()
}

fn without_decoration(answer: &str) -> String {
    let words = answer.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
    let words = words.filter(|word| !LATEX_STYLES.contains(word));
    words.flat_map(|word| [word.trim_end_matches(['.', '!', '\\']), " "]).collect()
}
