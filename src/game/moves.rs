//! Moves as people and models write them.

use crate::maze::Direction;
use crate::util::quoting::quote;

const COMPASS: [(&str, Direction); 4] = [
    ("north", Direction::Up),
    ("south", Direction::Down),
    ("west", Direction::Left),
    ("east", Direction::Right),
];

/// Why text could not be read as moves.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A word is no direction and no run of letters.
    #[error(
        "{} is not a direction; use one of: UP, DOWN, LEFT, RIGHT, or short moves such as RRD or R3",
        quote(.0)
    )]
    UnknownWord(String),
    /// A count is 0, or does not follow a single direction.
    #[error("the count in {} must be at least 1 and follow one direction, as in R3 or right 3", quote(.0))]
    BadCount(String),
    /// There are more moves than the caller allows.
    #[error("a request may have {limit} moves, not {count}; send several")]
    TooMany {
        /// The moves that the text holds, or `u64::MAX` if they are more.
        count: u64,
        /// The most that were allowed.
        limit: usize,
    },
}

/// Reads at most `limit` moves from words that spaces or commas separate, in any letter case.
///
/// A word is a direction (`up`), a compass word (`north`) or a run of the letters `U`, `D`, `L` and
/// `R`. A count repeats the direction before it.
///
/// ```
/// use labyrinth::game::parse_moves;
///
/// assert_eq!(parse_moves("R2D, north 2", 100), parse_moves("right right down up up", 100));
/// ```
pub fn parse_moves(text: &str, limit: usize) -> Result<Vec<Direction>, MovesError> {
    let (mut moves, mut total) = (Vec::new(), 0_u64);
    // Past the limit the moves are only counted, so a huge count costs no memory.
    let mut add = |direction, count: u64| {
        total = total.saturating_add(count);
        if total <= limit as u64 {
            moves.resize(total as usize, direction);
        }
    };
    let mut repeatable = None;
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
    {
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            let direction = repeatable.take().ok_or_else(|| MovesError::BadCount(word.into()))?;
            add(direction, count(word, word)? - 1);
        } else {
            repeatable = named(word);
            read_word(word, &mut add)?;
        }
    }
    if total > limit as u64 { Err(MovesError::TooMany { count: total, limit }) } else { Ok(moves) }
}

/// A word is letters and a count, any number of times: `right`, `R3D2`, `RRD`.
fn read_word(word: &str, add: &mut impl FnMut(Direction, u64)) -> Result<(), MovesError> {
    let unknown = || MovesError::UnknownWord(word.into());
    let mut rest = word;
    while !rest.is_empty() {
        let (letters, after) = split_where(rest, |c| c.is_ascii_digit());
        let (digits, after) = split_where(after, |c| !c.is_ascii_digit());
        let last = match named(letters) {
            Some(direction) => direction,
            None => {
                let mut run = letters.chars().map(|letter| initial(letter).ok_or_else(unknown));
                let last = run.next_back().ok_or_else(unknown)??;
                for direction in run {
                    add(direction?, 1);
                }
                last
            }
        };
        add(last, if digits.is_empty() { 1 } else { count(digits, word)? });
        rest = after;
    }
    Ok(())
}

fn split_where(text: &str, is_end: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

fn named(word: &str) -> Option<Direction> {
    let names = Direction::ALL.iter().map(|&direction| (direction.name(), direction));
    let found = names.chain(COMPASS).find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, direction)| direction).or_else(|| initial(word.parse().ok()?))
}

fn initial(letter: char) -> Option<Direction> {
    let letter = letter.to_ascii_uppercase();
    Direction::ALL.iter().copied().find(|direction| direction.name().starts_with(letter))
}

fn count(digits: &str, word: &str) -> Result<u64, MovesError> {
    match digits.parse().unwrap_or(u64::MAX) {
        0 => Err(MovesError::BadCount(word.into())),
        count => Ok(count),
    }
}

#[cfg(test)]
mod tests {
    use super::{MovesError, parse_moves};

    fn letters(text: &str) -> Result<String, MovesError> {
        Ok(parse_moves(text, 10)?.iter().map(|direction| &direction.name()[..1]).collect())
    }

    #[test]
    fn every_spelling_gives_its_moves() {
        for (text, expected) in [
            ("up,DOWN\n Left right", "UDLR"),
            ("north South west EAST", "UDLR"),
            ("u d l r", "UDLR"),
            ("RRdd", "RRDD"),
            ("R3", "RRR"),
            ("right 3, up", "RRRU"),
            ("r 2 east2", "RRRR"),
            ("R2D3L", "RRDDDL"),
            ("UR3", "URRR"),
            ("R10", "RRRRRRRRRR"),
            (" ", ""),
        ] {
            assert_eq!(letters(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn slips_are_named() {
        for word in ["sideways", "RX", "3R", "R-1", "é", "n"] {
            assert_eq!(letters(word), Err(MovesError::UnknownWord(word.into())));
        }
        for (text, word) in
            [("3", "3"), ("R0", "R0"), ("R2 3", "3"), ("RD 3", "3"), ("up 2 2", "2")]
        {
            assert_eq!(letters(text), Err(MovesError::BadCount(word.into())));
        }
    }

    #[test]
    fn the_limit_counts_moves_without_expanding_them() {
        assert_eq!(letters("R6 L5"), Err(MovesError::TooMany { count: 11, limit: 10 }));
        let endless = letters("R99999999999999999999999 L5");
        assert_eq!(endless, Err(MovesError::TooMany { count: u64::MAX, limit: 10 }));
    }
}
